//! Compounds against their definitions, and their solver against a search of the whole compound.

use lastmove_impartial::{compound::*, *};
use proptest::{collection::vec, prelude::*};

use super::{Listed, listed};

fn two_four_seven() -> impl Game<Position = u32> + Copy {
    from_fn(|&heap: &u32| [2, 4, 7].into_iter().filter_map(move |taken| heap.checked_sub(taken)))
}

fn all_three<G: Game + Copy>(game: G) -> [Compound<G>; 3] {
    [Compound::conjunctive(game), Compound::continued_conjunctive(game), Compound::selective(game)]
}

/// The children of each of the three, by trying every list of positions.
fn by_definition(game: &Listed, from: &[usize]) -> [Vec<Vec<usize>>; 3] {
    let mut lists = vec![Vec::new()];
    for _ in from {
        let longer = |list: &Vec<usize>| {
            Vec::from_iter((0..game.0.len()).map(|at| [list, &[at][..]].concat()))
        };
        lists = lists.iter().flat_map(longer).collect();
    }
    let may_stay: [fn(&[usize]) -> bool; 3] = [|_| false, <[usize]>::is_empty, |_| true];
    may_stay.map(|may_stay| {
        let is_legal = |(&from, to): (&usize, &usize)| {
            game.0[from].contains(to) || from == *to && may_stay(&game.0[from])
        };
        let is_child = |to: &&Vec<usize>| *to != from && from.iter().zip(*to).all(is_legal);
        lists.iter().filter(is_child).cloned().collect()
    })
}

proptest! {
    #[test]
    fn compounds_have_their_moves_and_their_winners((game, last) in listed(), picks in vec(0..3usize, 0..4)) {
        let start = Vec::from_iter(picks.iter().map(|pick| last.saturating_sub(*pick)));
        for (compound, wanted) in all_three(&game).into_iter().zip(by_definition(&game, &start)) {
            let mut children = Vec::from_iter(compound.children(&start));
            children.sort();
            children.dedup();
            prop_assert_eq!(&children, &wanted);

            let mut solver = CompoundSolver::new(compound);
            prop_assert_eq!(solver.verdict(&start)?, grundy(&compound, &start)?.verdict());
            let winning = winning_moves(&compound, &start)?;
            prop_assert_eq!(&solver.winning_moves(&start)?, &winning);
            let found = solver.winning_move(&start)?;
            prop_assert_eq!(solver.best_move(&start)?, found.clone().or(compound.children(&start).next()));
            prop_assert!(found.map_or(winning.is_empty(), |child| winning.contains(&child)));
        }
    }
}

#[test]
fn a_subtraction_game_has_the_numbers_that_brute_force_gives() {
    let game = two_four_seven();
    let remotenesses = [0, 0, 1, 1, 1, 1, 2, 1, 1, 2, 3, 3, 4, 3, 5, 4, 3, 5, 6, 5, 7];
    let suspenses = [0, 0, 1, 1, 1, 1, 2, 1, 3, 2, 3, 3, 2, 3, 3, 4, 3, 5, 4, 5, 5];
    assert!((0..=20).map(|heap| remoteness(&game, &heap).unwrap()).eq(remotenesses));
    assert!((0..=20).map(|heap| suspense(&game, &heap).unwrap()).eq(suspenses));
    let lost_triples = all_three(game).map(|compound| {
        let mut solver = CompoundSolver::new(compound);
        let triples = (0..1 << 12).map(|bits| [bits >> 8, bits >> 4 & 15, bits & 15]);
        triples.filter(|heaps| solver.verdict(heaps) == Ok(Verdict::Loss)).count()
    });
    assert_eq!(lost_triples, [1674, 1386, 216]);
}

#[test]
fn the_solver_refuses_cycles_and_other_endings() {
    let ring = from_fn(|&at: &u8| [(at + 1) % 3]);
    for compound in all_three(ring) {
        assert!(matches!(
            CompoundSolver::new(compound).verdict(&[0, 1]),
            Err(SolveError::Cycle(_))
        ));
    }
    for compound in all_three(Misere(two_four_seven())) {
        let refusal = CompoundSolver::new(compound).winning_move(&[5, 9]);
        assert!(matches!(refusal, Err(SolveError::NotNormalPlay { .. })));
        assert_eq!(compound.ending(&vec![0, 1]), Verdict::Win);
    }
}
