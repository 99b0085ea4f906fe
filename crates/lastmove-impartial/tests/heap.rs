//! Heap games against the definition, and against published periods.

use std::{fs, path::PathBuf, time::Duration};

use lastmove_impartial::{heap::*, *};
use proptest::{collection::vec, prelude::*};

fn solver(code: &str) -> HeapSolver<TakeAndBreak> {
    HeapSolver::new(code.parse().unwrap())
}

fn values(rule: impl HeapRule, last: u64) -> Vec<u64> {
    HeapSolver::new(rule).grundy_sequence(last).unwrap().map(Nimber::get).collect()
}

/// The same moves with no code, so that no period stands in for computing.
struct Uncoded<R>(R);

impl<R: HeapRule> HeapRule for Uncoded<R> {
    fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
        self.0.moves(heap)
    }
}

/// Straight from the meaning of the digits.
fn plain_values(digit: impl Fn(usize) -> u8, last: usize) -> Vec<u64> {
    fn mark(values: &[u64], total: usize, parts: usize, least: usize, sum: u64, seen: &mut [bool]) {
        match parts {
            0 => seen[sum as usize] |= total == 0,
            1 if total >= least => seen[(sum ^ values[total]) as usize] = true,
            _ => (least..=total / parts).for_each(|first| {
                mark(values, total - first, parts - 1, first, sum ^ values[first], seen)
            }),
        }
    }
    let mut values = vec![0];
    for heap in 1..=last {
        let mut seen = vec![false; 2 * *values.iter().max().unwrap() as usize + 2];
        for taken in (0..=heap).filter(|&taken| digit(taken) != 0) {
            (0..5)
                .filter(|parts| digit(taken) >> parts & 1 == 1)
                .for_each(|parts| mark(&values, heap - taken, parts, 1, 0, &mut seen));
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u64);
    }
    values
}

fn text(digits: &[u8]) -> String {
    digits.iter().map(|&digit| char::from_digit(digit.into(), 32).unwrap()).collect()
}

fn agrees_with_definition(digits: &[u8], block: &[u8], last: usize) {
    let code: TakeAndBreak =
        format!("{}.{}[{}]", text(&digits[..1]), text(&digits[1..]), text(block)).parse().unwrap();
    assert_eq!(code.to_string().parse(), Ok(code.clone()));
    let repeated = |taken: usize| {
        (taken - digits.len()).checked_rem(block.len()).map_or(0, |index| block[index])
    };
    let expected =
        plain_values(|taken| digits.get(taken).copied().unwrap_or_else(|| repeated(taken)), last);
    assert_eq!(values(&code, last as u64), expected, "{code}");
    assert_eq!(values(Uncoded(&code), last as u64), expected, "{code}");
}

/// Whether some move takes `heap` to exactly these heaps.
fn is_move(code: &str, heap: u64, left: &[u64]) -> bool {
    let (listed, block) = code.trim_end_matches(']').split_once('[').unwrap_or((code, "0"));
    let listed = listed.replace('.', "");
    let taken = (heap - left.iter().sum::<u64>()) as usize;
    let symbol = listed
        .as_bytes()
        .get(taken)
        .unwrap_or_else(|| &block.as_bytes()[(taken - listed.len()) % block.len()]);
    !left.contains(&0) && char::from(*symbol).to_digit(32).unwrap() >> left.len() & 1 == 1
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn octal_games(splits in any::<bool>(), digits in vec(0..8u8, 1..5)) {
        agrees_with_definition(&[vec![4 * u8::from(splits)], digits].concat(), &[], 1500);
    }

    #[test]
    fn longer_and_repeating_codes(first in 0..8u8, digits in vec(0..32u8, 0..4), block in vec(0..8u8, 0..3)) {
        agrees_with_definition(&[vec![4 * first], digits].concat(), &block, 45);
    }

    #[test]
    fn sums_are_played_as_a_search_plays_them(digits in vec(0..8u8, 1..4), heaps in vec(0..12u64, 0..4)) {
        let code = format!("0.{}", String::from_iter(digits.iter().map(u8::to_string)));
        let mut solver = solver(&code);
        let mut search = GrundySolver::new(HeapGame::new(solver.rule().clone()));
        prop_assert_eq!(solver.verdict(&heaps)?, search.verdict(&heaps)?);
        let winning = search.winning_moves(&heaps)?;
        prop_assert_eq!(&solver.winning_moves(&heaps)?, &winning);
        let best = solver.best_move(&heaps)?;
        prop_assert_eq!(best.is_some(), search.game().children(&heaps).next().is_some());
        prop_assert!(winning.is_empty() || winning.contains(&best.unwrap()));
    }

    #[test]
    fn a_winning_move_from_a_huge_heap_is_legal_and_wins(
        code in prop::sample::select(&["0.77", "0.137", "0.0330003", "4.7", "0.3F", "0.137F", "0.[3]", "0.3003330[3]"][..]),
        heap in prop_oneof![0..400u64, 0..1u64 << 60],
        other in prop_oneof![0..40u64, 0..1u64 << 60],
    ) {
        let mut solver = solver(code);
        let Some(after) = solver.winning_move(&[heap, other])? else {
            prop_assert_eq!(solver.grundy_of_sum(&[heap, other])?, Nimber::ZERO);
            return Ok(());
        };
        prop_assert_eq!(solver.grundy_of_sum(&after)?, Nimber::ZERO);
        let moved_first = after.last() == Some(&other) && is_move(code, heap, &after[..after.len() - 1]);
        prop_assert!(moved_first || after[0] == heap && is_move(code, other, &after[1..]), "{after:?}");
    }
}

#[test]
fn sparse_spaces_change_no_value() {
    // The last two count the heap's parity in their masks.
    for digits in [&[0, 1, 6][..], &[0, 5, 6], &[0, 6], &[0, 3, 5, 4], &[0, 1, 0, 6], &[0, 1, 2, 7]]
    {
        agrees_with_definition(digits, &[], 9000);
    }
    let mut expected = vec![0u64; 3];
    for heap in 3..9000 {
        let sums =
            (1..=(heap - 1) / 2).map(|small| Nimber::new(expected[small] ^ expected[heap - small]));
        expected.push(Nimber::mex(sums).get());
    }
    assert_eq!(values(GrundysGame, 8999), expected);
}

/// A false proof would show as values that leave the period.
#[test]
fn every_proved_arithmetic_period_holds() {
    let finite = (0..16).flat_map(|a| (8..16).map(move |b| format!("0.{a:X}{b:X}")));
    let repeating = (0..8).flat_map(|a| [2, 3, 6, 7].map(move |b| format!("0.{a}[{b}]")));
    let mut proved = 0;
    for code in finite.chain(repeating) {
        let mut solver = solver(&code);
        if solver.period(160).unwrap().is_some_and(|period| period.saltus() > 0) {
            let by_period: Vec<_> = solver.grundy_sequence(500).unwrap().map(Nimber::get).collect();
            assert_eq!(
                by_period,
                values(Uncoded(code.parse::<TakeAndBreak>().unwrap()), 500),
                "{code}"
            );
            proved += 1;
        }
    }
    assert!(proved >= 20, "{proved}");
}

/// From Flammenkamp's table of octal games, and *Winning Ways* for 0.3F.
#[test]
fn published_periods() {
    let table = [
        ("0.77", 71, 12, 0),
        ("0.137", 52, 34, 0),
        ("0.07", 53, 34, 0),
        ("0.4", 54, 34, 0),
        ("0.17", 33, 34, 0),
        ("0.44", 143, 24, 0),
        ("0.45", 498, 20, 0),
        ("0.055", 259, 148, 0),
        ("0.156", 3479, 349, 0),
        ("0.644", 3256, 442, 0),
        ("0.165", 5181, 1550, 0),
        ("0.356", 7315, 142, 0),
        ("0.127", 46578, 4, 0),
        ("0.16", 105351, 149459, 0),
        ("4.344", 998, 51, 0),
        ("4.364", 11687, 62, 0),
        ("0.3F", 0, 6, 3),
    ];
    for (code, preperiod, length, saltus) in table {
        let period = solver(code).period(u64::MAX).unwrap().unwrap();
        assert_eq!(
            (period.preperiod(), period.length(), period.saltus()),
            (preperiod, length, saltus),
            "{code}"
        );
    }
}

#[test]
fn a_repetition_short_of_the_bound_is_not_a_period() {
    assert_eq!(solver("0.77").period(166).unwrap(), None);
    assert!(solver("0.77").period(167).unwrap().is_some());
    assert_eq!(
        HeapSolver::new(Uncoded("0.77".parse::<TakeAndBreak>().unwrap())).period(1000).unwrap(),
        None
    );
}

#[test]
fn bad_rules_and_codes_are_errors() {
    struct Stuck;

    impl HeapRule for Stuck {
        fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
            [Remainder::heaps([1, heap.min(3)])].into_iter()
        }
    }

    assert!(matches!(
        HeapSolver::new(Stuck).grundy(9),
        Err(HeapError::NotSmaller { heap: 1, left: 1, .. })
    ));
    for code in ["", "77", "0.7x", "2.7", "0.[3", "10.3", "é.3", "0.3[3]3"] {
        assert!(code.parse::<TakeAndBreak>().is_err(), "{code}");
    }
    assert!(TakeAndBreak::subtraction([0]).is_err());
    let mut endless = solver("0.6").with_budget(Budget::default().with_positions(1000));
    assert!(matches!(endless.grundy(u64::MAX), Err(HeapError::Budget(_))));
}

fn scratch(name: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_file(&path);
    path
}

#[test]
fn a_run_that_is_stopped_resumes() {
    let path = scratch("resumed.heap");
    let open = |code| {
        solver(code)
            .with_budget(Budget::default().with_positions(2000))
            .with_checkpoint(&path, Duration::MAX)
    };
    assert!(open("0.6").unwrap().grundy(3000).is_err());
    let mut resumed = open("0.6").unwrap();
    assert_eq!(resumed.positions_stored(), 2000);
    assert!(
        resumed.grundy_sequence(3000).unwrap().eq(solver("0.6").grundy_sequence(3000).unwrap())
    );

    assert!(matches!(open("0.06"), Err(HeapError::Checkpoint(FileError::OtherGame { .. }))));
    let whole = fs::read(&path).unwrap();
    for place in [0, 26, 30, 40, 5000, whole.len() - 1] {
        let mut flipped = whole.clone();
        flipped[place] ^= 1;
        for damaged in [&flipped[..], &whole[..place]] {
            fs::write(&path, damaged).unwrap();
            assert!(matches!(open("0.6"), Err(HeapError::Checkpoint(_))), "{place}");
        }
    }
}

#[test]
fn a_rule_with_no_code_is_told_apart_by_its_values() {
    let path = scratch("uncoded.heap");
    HeapSolver::new(GrundysGame)
        .with_checkpoint(&path, Duration::ZERO)
        .unwrap()
        .grundy(600)
        .unwrap();
    let other = HeapSolver::new(Uncoded("4.0".parse::<TakeAndBreak>().unwrap()))
        .with_checkpoint(&path, Duration::ZERO);
    assert!(matches!(other, Err(HeapError::Checkpoint(FileError::OtherGame { .. }))));
}

#[test]
fn a_version_1_checkpoint_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/officers-v1.heap");
    let mut opened = solver("0.6").with_checkpoint(path, Duration::MAX).unwrap();
    assert_eq!(opened.positions_stored(), 601);
    assert!(opened.grundy_sequence(600).unwrap().eq(solver("0.6").grundy_sequence(600).unwrap()));
}
