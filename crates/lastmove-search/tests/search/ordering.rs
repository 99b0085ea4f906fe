//! Searches that are long enough to change their order of moves, against plain recursion.

use std::{collections::HashMap, hash::Hash};

use lastmove_partisan::{Value, value};
use lastmove_search::*;

/// Domineering on the free squares of 8 columns, in reading order. It says what its parts are if `splits`.
#[derive(Clone, Copy)]
pub(crate) struct Dominoes {
    pub(crate) splits: bool,
}

pub(crate) fn rectangle(rows: u32, columns: u32) -> u64 {
    (0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum()
}

impl Partisan for Dominoes {
    type Position = u64;

    fn options(&self, &free: &u64, player: Player) -> impl Iterator<Item = u64> {
        let domino: u64 = if player == Player::Left { 0x101 } else { 3 };
        (0..48)
            .map(move |place| domino << place)
            .filter(move |it| free & it == *it)
            .map(move |it| free ^ it)
    }

    fn parts(&self, mut free: u64) -> impl Iterator<Item = u64> {
        std::iter::from_fn(move || {
            let mut part = if self.splits { free & free.wrapping_neg() } else { free };
            (0..32).for_each(|_| part |= (part << 1 | part >> 1 | part << 8 | part >> 8) & free);
            free ^= part;
            (part != 0).then_some(part)
        })
        .chain((!self.splits && free == 0).then_some(0))
    }

    fn size(&self, free: &u64) -> Option<u32> {
        Some(free.count_ones())
    }
}

/// Whoever cannot move loses only if the opponent can, and otherwise it is a draw.
pub(crate) struct WithDraws;

impl Game for WithDraws {
    type Position = (u64, Player);

    fn children(&self, &(free, mover): &(u64, Player)) -> impl Iterator<Item = (u64, Player)> {
        Vec::from_iter(Turns(Dominoes { splits: false }).children(&(free, mover))).into_iter()
    }

    fn ending(&self, &(free, mover): &(u64, Player)) -> Verdict {
        if self.children(&(free, mover.opponent())).next().is_some() {
            Verdict::Loss
        } else {
            Verdict::Draw
        }
    }
}

/// A domino on the first column earns another turn, and being stuck costs a point for each move of the opponent's.
struct WithPoints;

impl ScoringGame for WithPoints {
    type Position = (u64, Player);

    fn scoring_moves(
        &self,
        position @ &(free, mover): &(u64, Player),
    ) -> impl Iterator<Item = ScoringMove<(u64, Player)>> {
        WithDraws.children(position).map(move |child| match (free ^ child.0) & 1 {
            0 => ScoringMove::new(child, 0),
            _ => ScoringMove::with_extra_turn((child.0, mover), 1),
        })
    }

    fn final_margin(&self, &(free, mover): &(u64, Player)) -> Score {
        Score::points(-(WithDraws.children(&(free, mover.opponent())).count() as i32))
    }
}

pub(crate) fn plain_verdict<G: Game>(
    game: &G,
    position: &G::Position,
    known: &mut HashMap<G::Position, Verdict>,
) -> Verdict {
    remembered(position, known, |known| {
        let mut best = None;
        for child in game.children(position) {
            if best != Some(Verdict::Win) {
                best = best.max(Some(plain_verdict(game, &child, known).for_opponent()));
            }
        }
        best.unwrap_or_else(|| game.ending(position))
    })
}

fn plain_margin(position: &(u64, Player), known: &mut HashMap<(u64, Player), Score>) -> Score {
    remembered(position, known, |known| {
        let margins = WithPoints
            .scoring_moves(position)
            .map(|play| play.margin(plain_margin(play.child(), known)));
        margins.max().unwrap_or_else(|| WithPoints.final_margin(position))
    })
}

fn remembered<P: Clone + Eq + Hash, T: Copy>(
    position: &P,
    known: &mut HashMap<P, T>,
    find: impl FnOnce(&mut HashMap<P, T>) -> T,
) -> T {
    let found = known.get(position).copied().unwrap_or_else(|| find(known));
    *known.entry(position.clone()).or_insert(found)
}

/// Boards of about 20 squares, each with a mover.
pub(crate) fn boards(count: usize) -> impl Iterator<Item = (u64, Player)> {
    let mut random = fastrand::Rng::with_seed(30);
    (0..count).map(move |index| {
        (rectangle(5, 5) & (random.u64(..) | random.u64(..)), Player::BOTH[index % 2])
    })
}

/// In reading order 6×6 takes over six million positions.
#[test]
fn a_poor_order_is_replaced() {
    let (game, start) = (Dominoes { splits: false }, rectangle(6, 6));
    let budget = Budget::default().with_positions(400_000);
    let mut in_turns = VerdictSolver::new(Turns(game)).with_budget(budget.clone());
    assert_eq!(in_turns.verdict(&(start, Player::Left)), Ok(Verdict::Win));
    let mut alone = OutcomeSolver::new(game).with_budget(budget);
    assert_eq!(alone.verdict(&start, Player::Left), Ok(Verdict::Win));

    // The move that was found is given again, with no search of those before it.
    let quick = Budget::default().with_positions(1000);
    assert!(
        in_turns.with_budget(quick.clone()).best_move(&(start, Player::Left)).unwrap().is_some()
    );
    assert!(alone.with_budget(quick).winning_move(&start, Player::Left).unwrap().is_some());
}

/// The winning move comes first, and leaves the most replies.
#[test]
fn a_good_order_is_kept() {
    let game = from_fn(|&(depth, line): &(u32, u64)| {
        let count = if depth == 0 {
            0
        } else if line.is_multiple_of(8) {
            6
        } else {
            3
        };
        (0..count).map(move |index| (depth - 1, 8 * line + index))
    });
    let mut solver =
        VerdictSolver::new(game).with_budget(Budget::default().with_positions(1_500_000));
    assert_eq!(solver.verdict(&(15, 0)), Ok(Verdict::Win));
    let needed: usize = (0..8).map(|rounds| 2 * 6usize.pow(rounds)).sum();
    assert!(solver.positions_stored() <= needed, "{}", solver.positions_stored());
}

#[test]
fn ranked_verdicts_agree_with_plain_recursion() {
    let mut solver = VerdictSolver::new(WithDraws);
    solver.verdict(&(rectangle(5, 6), Player::Right)).unwrap();
    let known = &mut HashMap::new();
    let mut seen = [false; 3];
    for board in boards(150) {
        let expected = plain_verdict(&WithDraws, &board, known);
        seen[expected as usize] = true;
        assert_eq!(solver.verdict(&board), Ok(expected));
        if let Some(child) = solver.best_move(&board).unwrap() {
            assert_eq!(plain_verdict(&WithDraws, &child, known), expected.for_opponent());
        }
    }
    assert_eq!(seen, [true; 3]);
}

#[test]
fn ranked_outcomes_agree_with_values() {
    for (splits, summand) in [(false, "0"), (true, "0"), (true, "{1|-1/2}")] {
        let (game, summand) = (Dominoes { splits }, summand.parse::<Value>().unwrap());
        let mut solver = OutcomeSolver::new(game).with_summand(summand.clone());
        solver.verdict(&rectangle(6, 6), Player::Left).unwrap();
        let truth =
            |free: u64| (value(&Dominoes { splits: true }, &free).unwrap() + &summand).outcome();
        for (free, mover) in boards(25) {
            assert_eq!(solver.outcome(&free), Ok(truth(free)));
            if let Some(option) = solver.winning_move(&free, mover).unwrap() {
                assert_eq!(truth(option).winner(mover.opponent()), mover);
            }
        }
    }
}

#[test]
fn ranked_margins_agree_with_plain_recursion() {
    let mut solver = MarginSolver::new(WithPoints);
    let known = &mut HashMap::new();
    // This one is long enough to skip the table near its end.
    let start = (rectangle(5, 5), Player::Left);
    for board in [start].into_iter().chain(boards(60)) {
        let expected = plain_margin(&board, known);
        assert_eq!(solver.margin(&board), Ok(expected));
        if let Some(play) = solver.best_move(&board).unwrap() {
            assert_eq!(play.margin(plain_margin(play.child(), known)), expected);
        }
    }
}

#[test]
fn a_lone_position_must_end_in_a_loss() {
    let error = outcome(&Misere(Dominoes { splits: false }), &rectangle(3, 3));
    assert!(matches!(error, Err(SolveError::NotNormalPlay { .. })));
}

/// Each table has a hash function of its own, and a poor one would make it forget and search again.
#[test]
fn pairs_of_small_numbers_are_spread_under_every_seed() {
    let wythoff = from_fn(|&(a, b): &(u32, u32)| {
        let from_both = (1..=a.min(b)).map(move |taken| (a - taken, b - taken));
        (0..a).map(move |a| (a, b)).chain((0..b).map(move |b| (a, b))).chain(from_both)
    });
    for _ in 0..100 {
        let mut solver =
            VerdictSolver::new(wythoff).with_budget(Budget::default().with_positions(9000));
        assert_eq!(solver.verdict(&(60, 70)), Ok(Verdict::Win));
    }
}
