use std::{collections::HashSet, fmt::Debug, hash::Hash, ops::RangeInclusive};

use lastmove_boards::{
    Network,
    family::{Boards, Family, GraphList, Graphs, Heaps, Polyominoes, Strips, from_fn},
    grid::{Cell, Symmetry},
};
use lastmove_core::Shard;
use proptest::prelude::*;

fn counts(family: &impl Family, sizes: RangeInclusive<usize>) -> Vec<usize> {
    sizes.map(|size| family.members(size..=size).unwrap().count()).collect()
}

#[test]
fn graphs_are_as_many_as_in_oeis_a000088_a001349_and_a000055() {
    assert_eq!(counts(&Graphs::All, 0..=9), [1, 1, 2, 4, 11, 34, 156, 1044, 12_346, 274_668]);
    assert_eq!(counts(&Graphs::Connected, 1..=8), [1, 1, 2, 6, 21, 112, 853, 11_117]);
    assert_eq!(
        counts(&Graphs::Trees, 1..=15),
        [1, 1, 1, 2, 3, 6, 11, 23, 47, 106, 235, 551, 1301, 3159, 7741]
    );
}

#[test]
fn polyominoes_are_as_many_as_in_oeis_a001168_a056780_and_a000105() {
    assert_eq!(
        counts(&Polyominoes::FIXED, 0..=10),
        [0, 1, 2, 6, 19, 63, 216, 760, 2725, 9910, 36_446]
    );
    assert_eq!(
        counts(&Polyominoes::up_to(Symmetry::Mirrors), 1..=9),
        [1, 2, 3, 9, 21, 68, 208, 730, 2542]
    );
    let free = Polyominoes::up_to(Symmetry::MirrorsAndTurns);
    assert_eq!(counts(&free, 1..=11), [1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655, 17_073]);
}

#[test]
fn heaps_strips_and_boards_are_as_many_as_in_oeis_a000041_a032120_and_a054247() {
    assert_eq!(counts(&Heaps, 1..=10), [1, 2, 3, 5, 7, 11, 15, 22, 30, 42]);
    assert_eq!(counts(&Heaps, 40..=40), [37_338]);
    assert_eq!(counts(&Strips::default(), 8..=8), [6561]);
    assert_eq!(
        counts(&Strips::default().up_to_reversal(), 1..=8),
        [3, 6, 18, 45, 135, 378, 1134, 3321]
    );
    let boards = Boards::of(&[Cell::Empty, Cell::Blocked]).up_to(Symmetry::MirrorsAndTurns);
    let squares = [1, 2, 3, 4]
        .map(|side| counts(&boards.clone().within(side, side), side * side..=side * side)[0]);
    assert_eq!(squares, [2, 6, 102, 8548]);
}

fn assert_shared_out(family: impl Family<Member: Eq + Hash + Debug>, largest: usize) {
    let whole = Vec::from_iter(family.members(1..=largest).unwrap());
    let share =
        |index| family.share_of_members(1..=largest, Shard::new(index, 3).unwrap()).unwrap();
    let shares = Vec::from_iter([1, 2, 3].into_iter().flat_map(share));
    let distinct: HashSet<_> = whole.iter().collect();
    assert_eq!([distinct.len(), shares.len()], [whole.len(); 2]);
    assert_eq!(distinct, shares.iter().collect());
}

#[test]
fn shards_have_each_member_once() {
    assert_shared_out(Graphs::All.map(Network::canonical), 8);
    assert_shared_out(Graphs::Trees.map(Network::canonical), 14);
    assert_shared_out(Polyominoes::FIXED, 9);
    assert_shared_out(Strips::default(), 8);
    assert_shared_out(Heaps, 30);
    assert_shared_out(from_fn(|size| (0..size).map(move |it| (size, it))), 9);
}

#[test]
fn listing_is_lazy_and_too_much_is_refused_at_once() {
    assert_eq!(Graphs::All.members(1..=12).unwrap().take(5).count(), 5);
    assert!(Graphs::All.members(1..=13).is_err() && Graphs::Trees.members(1..=25).is_err());
    assert!(Polyominoes::FIXED.members(1..=31).is_err() && Heaps.members(1..=usize::MAX).is_err());
    assert!(Strips::default().members(1..=usize::MAX).is_err());
}

#[test]
fn a_list_of_graphs_reads_alike_however_it_was_saved() {
    let clean: GraphList = "Dhc\nBg\n".parse().unwrap();
    for text in ["\u{feff}Dhc\r\nBg\r\n\r\n", "Dhc\rBg", ">>graph6<<Dhc\n# a path\n Bg \n"] {
        assert_eq!(text.parse().as_ref(), Ok(&clean), "{text:?}");
    }
    assert!("Bg\r\nDh\r\n".parse::<GraphList>().unwrap_err().to_string().starts_with("line 2: "));
}

/// A walk from a random member meets only members.
fn assert_closed<F: Family<Member: Debug>, K: Eq + Hash>(
    family: F,
    size: usize,
    choices: &[usize],
    class: impl Fn(&F::Member) -> K,
) {
    let classes: HashSet<_> = family.members(size..=size).unwrap().map(|it| class(&it)).collect();
    let mut choices = choices.iter().copied().chain(0..);
    let random = &mut |count| choices.next().unwrap() % count;
    let mut member = family.random_member(size, random).unwrap();
    for _ in 0..40 {
        assert!(classes.contains(&class(&member)), "{member:?}");
        member = family.neighbour(&member, random).unwrap_or(member);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]
    #[test]
    fn annealing_stays_in_its_family(size in 1..7usize, choices in prop::collection::vec(0..5040usize, 400)) {
        for graphs in [Graphs::All, Graphs::Connected, Graphs::Trees] {
            assert_closed(graphs, size, &choices, |graph| graph.clone().canonical());
        }
        assert_closed(Polyominoes::FIXED, size, &choices, Clone::clone);
        assert_closed(Strips::default(), size, &choices, Clone::clone);
        assert_closed(Boards::of(&[Cell::Empty, Cell::Blocked]), size, &choices, Clone::clone);
        assert_closed(Heaps, size, &choices, Clone::clone);
    }
}
