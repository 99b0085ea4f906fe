use lastmove_core::{AsPartisan, Nimber, Pair, Sum, from_fn};
use lastmove_games::{Domineering, Nim};
use lastmove_impartial::{grundy, winning_moves};
use lastmove_partisan::value;
use proptest::prelude::*;

use crate::Bare;

proptest! {
    #[test]
    fn the_formula_agrees_with_search(heaps in prop::collection::vec(0..6u64, 0..4)) {
        prop_assert_eq!(grundy(&Nim, &heaps)?, grundy(&Bare(Nim), &heaps)?);
        prop_assert_eq!(winning_moves(&Nim, &heaps)?, winning_moves(&Bare(Nim), &heaps)?);
    }
}

#[test]
fn a_huge_heap_is_never_searched_even_in_a_sum() {
    const HUGE: u64 = 1_000_000_000_000_000_000;
    let sum = Sum(Nim, from_fn(|&heap: &u32| heap.saturating_sub(3)..heap));
    assert_eq!(
        winning_moves(&sum, &Pair::Both(vec![0, HUGE], 10)),
        Ok(vec![Pair::Both(vec![0, 2], 10)])
    );

    let mixed = value(
        &Sum(AsPartisan(Nim), Domineering),
        &Pair::Both(vec![HUGE], "..|.#".parse().unwrap()),
    );
    assert_eq!(mixed.unwrap().as_nimber(), Some(Nimber::new(HUGE + 1)));
}
