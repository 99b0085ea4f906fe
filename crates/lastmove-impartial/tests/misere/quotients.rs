//! Misère quotients against playing sums out.
//!
//! A monoid is the quotient if it gives every sum its outcome, and any two of its elements can be told apart.

use std::collections::{HashMap, HashSet};

use lastmove_impartial::{heap::*, misere::*, *};
use proptest::{collection::vec, prelude::*};

use super::{games, plain_nimber};

fn code(text: &str) -> TakeAndBreak {
    text.parse().unwrap()
}

/// Enough for most small quotients. The infinite ones are cut short.
fn small_budget() -> Budget {
    Budget::default().with_steps(100_000)
}

fn ascending<T: Ord>(mut sum: Vec<T>) -> Vec<T> {
    sum.sort();
    sum
}

fn played_out<T: Clone + Ord + std::hash::Hash>(
    game: &impl Game<Position = Vec<T>>,
    sum: &[T],
) -> Verdict {
    let sorted = from_fn(|sum: &Vec<T>| Vec::from_iter(game.children(sum).map(ascending)));
    Nimber::new(plain_nimber(&sorted, sum.to_vec(), &mut HashMap::new())).verdict()
}

fn assert_reduced(quotient: &Quotient) {
    let outcomes = |x| Vec::from_iter(quotient.elements().map(|z| (z * x).verdict()));
    assert_eq!(quotient.elements().map(outcomes).collect::<HashSet<_>>().len(), quotient.order());
}

/// The relations hold, and the products of generators that none of them shortens are as many as the elements.
fn assert_presented(quotient: &Quotient) {
    let generators = Vec::from_iter(quotient.generators());
    let mut left_sides = Vec::new();
    for relation in quotient.relations() {
        assert_eq!(relation.factors().reduce(|x, y| x * y), Some(relation.product()));
        let exponent =
            |&generator| relation.factors().filter(|&factor| factor == generator).count();
        left_sides.push(Vec::from_iter(generators.iter().map(exponent)));
    }
    let mut irreducible = HashSet::new();
    let mut waiting = vec![vec![0; generators.len()]];
    while let Some(word) = waiting.pop() {
        let divides = |left: &Vec<usize>| left.iter().zip(&word).all(|(left, word)| left <= word);
        if !left_sides.iter().any(divides) && irreducible.insert(word.clone()) {
            assert!(irreducible.len() <= quotient.order());
            for generator in 0..word.len() {
                waiting.push(word.clone());
                waiting.last_mut().unwrap()[generator] += 1;
            }
        }
    }
    assert_eq!(irreducible.len(), quotient.order());
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn a_heap_quotient_plays_as_the_sums_do(digits in "[04]\\.[0-7]{1,2}[0-9F]?", sum in vec(0..11u64, 0..5)) {
        let rule = code(&digits);
        let mut solver = HeapQuotientSolver::new(&rule).with_budget(small_budget());
        // What has been verified is of use even if the budget runs out.
        let _ = solver.extend_to(10);
        assert_reduced(solver.quotient());
        assert_presented(solver.quotient());
        let sum = Vec::from_iter(sum.into_iter().filter(|&heap| solver.class_of(heap).is_some()));
        let game = HeapGame::new(&rule);
        prop_assert_eq!(solver.verdict(&sum)?, played_out(&game, &sum));

        let mut search = MisereSolver::new(&game);
        let winning = game.children(&sum).filter(|child| search.verdict(child) == Ok(Verdict::Loss));
        let winning: HashSet<_> = winning.collect();
        prop_assert_eq!(&HashSet::from_iter(solver.winning_moves(&sum)?), &winning);
        let found = solver.winning_move(&sum)?;
        prop_assert_eq!(solver.best_move(&sum)?, found.clone().or(game.children(&sum).next()));
        prop_assert!(found.map_or(winning.is_empty(), |child| winning.contains(&child)));
    }

    #[test]
    fn a_quotient_of_positions_plays_as_the_sums_do(lists in games(), picks in vec(0..60usize, 0..7)) {
        let game = from_fn(|&at: &usize| lists[at].clone());
        let mut solver = QuotientSolver::new(game).with_budget(small_budget());
        let _ = solver.include(&Vec::from_iter(0..lists.len()));
        assert_reduced(solver.quotient());
        assert_presented(solver.quotient());
        let sum = picks.iter().map(|pick| pick % lists.len());
        let sum = Vec::from_iter(sum.filter(|position| solver.class_of(position).is_some()));
        let verdict = played_out(&SumOf(game), &sum);
        prop_assert_eq!(solver.verdict(&sum)?, verdict);
        let children = Vec::from_iter(SumOf(game).children(&sum));
        let mut seen = HashSet::new();
        let wins = |&child: &&Vec<usize>| seen.insert(child.clone()) && played_out(&SumOf(game), child) == Verdict::Loss;
        let winning = Vec::from_iter(children.iter().filter(wins).cloned());
        prop_assert_eq!(solver.winning_move(&sum)?, winning.first().cloned());
        prop_assert_eq!(solver.best_move(&sum)?, winning.first().or(children.first()).cloned());
        prop_assert_eq!(solver.winning_moves(&sum)?, winning);
    }
}

/// The orders, and the numbers of P-positions, that MisereSolver finds.
#[test]
fn known_quotients_are_found() {
    let known = [
        ("0.77", 0, 1, 0),
        ("0.07", 1, 1, 0),
        ("0.[3]", 16, 34, 2),
        ("0.77", 26, 32, 9),
        ("0.07", 30, 360, 65),
        ("0.35", 8, 106, 26),
        ("4.7", 9, 18, 4),
        ("0.3102", 11, 74, 18),
        ("0.6", 16, 304, 38),
    ];
    for (rule, up_to, order, p_positions) in known {
        let quotient = heap_quotient(&code(rule), up_to).unwrap();
        assert_eq!(
            (quotient.order(), quotient.p_positions().count()),
            (order, p_positions),
            "{rule}"
        );
    }
    assert_eq!(heap_quotient(&GrundysGame, 18).unwrap().order(), 24);
    assert_eq!(misere_quotient(&HeapGame::new(code("0.77")), &[vec![9]]).unwrap().order(), 18);
}

/// Nearly all elements have the period 1 or 2, and that is the solver's first guess.
#[test]
fn an_element_may_have_a_longer_period() {
    let lists: [&[usize]; 9] =
        [&[], &[0], &[0, 1], &[0, 1, 2], &[3], &[4], &[1, 2, 3, 5], &[1, 3, 6], &[2]];
    let game = from_fn(|&at: &usize| lists[at].to_vec());
    let mut solver = QuotientSolver::new(game);
    let quotient = solver.include(&[7, 8]).unwrap();
    assert_reduced(quotient);
    let power = |x, exponent| {
        std::iter::repeat_n(x, exponent).fold(quotient.identity(), |power, x| power * x)
    };
    assert!(quotient.generators().any(|x| power(x, 100) != power(x, 102)));
    let known = &mut HashMap::new();
    let sorted =
        from_fn(|sum: &Vec<usize>| Vec::from_iter(SumOf(game).children(sum).map(ascending)));
    for (position, copies) in
        (1..9).flat_map(|position| (0..7).map(move |copies| (position, copies)))
    {
        let sum = ascending([vec![position; copies], vec![7, 8]].concat());
        let verdict = Nimber::new(plain_nimber(&sorted, sum.clone(), known)).verdict();
        assert_eq!(solver.verdict(&sum), Ok(verdict), "{sum:?}");
    }
}

/// A rule that keeps its code to itself, so that no period is proved.
struct Uncoded(TakeAndBreak);

impl HeapRule for Uncoded {
    fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
        self.0.moves(heap)
    }
}

#[test]
fn a_period_gives_the_classes_that_verification_does() {
    for (rule, order, length) in
        [("0.77", 40, 12), ("0.123", 20, 5), ("0.75", 8, 2), ("0.15", 42, 10)]
    {
        let mut full = HeapQuotientSolver::new(code(rule));
        assert_eq!(full.extend_to(u64::MAX).unwrap().order(), order);
        assert_eq!(full.period().map(Period::length), Some(length));
        let mut partial = HeapQuotientSolver::new(Uncoded(code(rule)));
        partial.extend_to(300).unwrap();
        assert!(partial.period().is_none() && partial.class_of(301).is_none());
        for heap in 0..=300 {
            assert_eq!(
                full.class_of(heap).map(Class::index),
                partial.class_of(heap).map(Class::index)
            );
            if let Some(child) = full.winning_move(&[heap, 5]).unwrap() {
                assert!(partial.winning_moves(&[heap, 5]).unwrap().contains(&child));
            } else {
                assert_eq!(partial.verdict(&[heap, 5]).unwrap(), Verdict::Loss);
            }
        }
    }
}

#[test]
fn a_plateau_is_not_taken_for_a_period() {
    let mut solver = HeapQuotientSolver::new(code("0.644"));
    assert_eq!(solver.extend_to(332).unwrap().order(), 108);
    assert_eq!(solver.period(), None);
    assert_eq!(solver.extend_to(333).unwrap().order(), 172);
}

#[test]
fn a_spent_budget_leaves_the_last_verified_quotient() {
    let mut solver = HeapQuotientSolver::new(code("0.31011")).with_budget(small_budget());
    let Err(HeapError::Budget(error)) = solver.extend_to(9) else { panic!("heap 5 is too much") };
    assert!(error.to_string().contains("up to heap 4, where its order is 14"), "{error}");
    assert_eq!(error.spent(), Spent::Steps(100_000));
    assert_eq!((solver.largest_heap(), solver.quotient().order()), (4, 14));
}

#[test]
fn work_that_is_stopped_again_and_again_comes_to_the_same_quotient() {
    let mut solver = HeapQuotientSolver::new(code("0.77"));
    for steps in (0..).step_by(97) {
        solver.set_budget(Budget::default().with_steps(steps));
        if solver.extend_to(30).is_ok() {
            break;
        }
    }
    assert_eq!(
        solver.quotient().to_string(),
        heap_quotient(&code("0.77"), 30).unwrap().to_string()
    );
}

#[test]
fn rules_that_have_no_quotient_are_refused() {
    struct Pass;

    impl HeapRule for Pass {
        fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
            [Remainder::heap(heap.min(3) / 3 * heap)].into_iter()
        }
    }

    assert!(matches!(heap_quotient(&Pass, 5), Err(HeapError::NotSmaller { heap: 3, left: 3, .. })));
    let ring = from_fn(|&at: &u8| [(at + 1) % 3]);
    assert!(matches!(misere_quotient(&ring, &[0]), Err(SolveError::Cycle(_))));
    let reversed = Misere(from_fn(|&heap: &u8| 0..heap));
    let refusal = misere_quotient(&reversed, &[2]);
    assert!(matches!(refusal, Err(SolveError::NotNormalPlay { .. })));
}
