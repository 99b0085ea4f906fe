//! The census against published counts and the plain search.

use lastmove_graph::label;
use lastmove_repeat::{Census, CensusCounts, CensusPart, Limit, RepeatError, Shard, Verdict};

use crate::plain::{Listed, PlainRule};

fn columns(counts: CensusCounts) -> [u64; 5] {
    assert_eq!(counts.changed(), 0);
    [counts.won(), counts.lost(), counts.refusal_wins(), counts.refusal_losses(), counts.flips()]
}

fn plain_census(size: usize, step: usize, limit: u32) -> [u64; 5] {
    let pairs: Vec<_> =
        (0..size).flat_map(|i| (0..size).map(move |j| (i, j))).filter(|(i, j)| i != j).collect();
    let mut counts = [0; 5];
    for number in (0..1usize << pairs.len()).step_by(step) {
        let mut game = Listed::normal(vec![Vec::new(); size]);
        pairs
            .iter()
            .enumerate()
            .filter(|(bit, _)| number >> bit & 1 == 1)
            .for_each(|(_, &(i, j))| game.children[i].push(j));
        for start in 0..size {
            let refusal = |limit| PlainRule::refusal(limit).score(&game, &[start]).verdict();
            match label(&game, &start).unwrap().verdict(&start).unwrap() {
                Verdict::Win => counts[0] += 1,
                Verdict::Loss => counts[1] += 1,
                Verdict::Draw => {
                    counts[if refusal(limit) == Verdict::Win { 2 } else { 3 }] += 1;
                    counts[4] += u64::from(refusal(limit) != refusal(limit + 1));
                }
            }
        }
    }
    counts
}

#[test]
fn four_positions() {
    let counts = Census::new(4).run().unwrap();
    assert_eq!(columns(counts), [3076, 2984, 7804, 2520, 1392]);
    assert_eq!(counts.drawn(), 10_324);
}

#[test]
fn five_positions() {
    assert_eq!(
        columns(Census::new(5).run().unwrap()),
        [698_715, 526_600, 1_987_605, 2_029_960, 1_236_065]
    );
}

#[test]
fn other_limits_and_steps_agree_with_the_plain_search() {
    for (size, step, limit) in [
        (1, 1, 2),
        (2, 1, 40),
        (3, 1, 5),
        (4, 37, 3),
        (6, 33_554_467, 2),
        (8, (1 << 54) + 0x1234_5678_9abd, 2),
    ] {
        let census =
            Census::new(size as u32).with_step(step as u64).with_limit(Limit::new(limit).unwrap());
        assert_eq!(
            columns(census.run().unwrap()),
            plain_census(size, step, limit),
            "{size} positions"
        );
    }
}

#[test]
fn parts_merge_only_when_each_is_there_once() {
    let shard = |index| Shard::new(index, 3).unwrap();
    let merge = |indices: &[u32]| {
        CensusPart::merge(
            indices.iter().map(|&index| Census::new(4).run_shard(shard(index)).unwrap()),
        )
    };
    assert_eq!(merge(&[3, 1, 2]), Census::new(4).run());
    assert_eq!(merge(&[3, 1]), Err(RepeatError::MissingPart(shard(2))));
    assert_eq!(merge(&[1, 2, 3, 2]), Err(RepeatError::RepeatedPart(shard(2))));
    assert_eq!(merge(&[]), Err(RepeatError::NoParts));

    let mixed = [(4, 1), (4, 2), (3, 3)]
        .map(|(size, index)| Census::new(size).run_shard(shard(index)).unwrap());
    assert_eq!(CensusPart::merge(mixed), Err(RepeatError::ForeignPart(shard(3))));
}

#[test]
fn sizes_out_of_range_are_refused() {
    for size in [0, 8, 40] {
        assert_eq!(Census::new(size).run(), Err(RepeatError::CensusSize(size)));
    }
    assert_eq!(Census::new(3).with_step(0).run(), Err(RepeatError::ZeroStep));
    assert!(["0/3", "4/3", "1", "a/b"].iter().all(|text| text.parse::<Shard>().is_err()));
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_part_merges_with_a_fresh_one() {
    let stored = include_str!("../fixtures/census-part-v1.json");
    let fresh = Census::new(4).run_shard(Shard::new(2, 2).unwrap()).unwrap();
    let merge =
        |text: &str| CensusPart::merge([serde_json::from_str(text).unwrap(), fresh.clone()]);
    assert_eq!(merge(stored), Census::new(4).run());
    assert_eq!(merge(&stored.replace("\"won\":", "\"won\":1")), Err(RepeatError::DamagedParts));
}

#[cfg(feature = "serde")]
#[test]
fn a_part_with_any_digit_changed_does_not_open() {
    let stored = include_str!("../fixtures/census-part-v2.json").trim();
    let fresh = Census::new(4).run_shard(Shard::new(1, 2).unwrap()).unwrap();
    let open = |text: &str| serde_json::from_str::<CensusPart>(text);
    assert_eq!(open(stored).unwrap(), fresh);
    assert_eq!(serde_json::to_string(&fresh).unwrap(), stored);

    for (place, old) in stored.char_indices().filter(|(_, symbol)| symbol.is_ascii_digit()) {
        for new in ('0'..='9').filter(|&new| new != old) {
            let changed = format!("{}{new}{}", &stored[..place], &stored[place + 1..]);
            assert!(open(&changed).is_err(), "{changed}");
        }
    }
    assert!(open(&stored.replace("checksum", "checksun")).is_err());
}
