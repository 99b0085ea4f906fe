//! Games whose graph is endless, of which the rule allows a finite part.

use lastmove_repeat::{
    AsPartisan, Budget, Game, Limit, Player, RepeatMethod, RepeatRule, RepeatSolver, Repeating,
    Score, Scored, Seat, Turns, Verdict, from_fn,
};
use lastmove_search::verdict;
use proptest::{collection::vec, prelude::*};

use crate::{plain::Listed, rules::graphs};

/// A vertex, and something about the play so far that never comes back.
type Stamped = (usize, u64);

/// The stamp is the move number, or else a hash of the whole line, which makes the graph a tree.
struct Stamping {
    game: Listed,
    hashes_line: bool,
}

impl Game for Stamping {
    type Position = Stamped;

    fn children(&self, &(vertex, stamp): &Stamped) -> impl Iterator<Item = Stamped> {
        self.game.children[vertex].iter().map(move |&child| match self.hashes_line {
            true => (child, stamp.wrapping_mul(1_000_003).wrapping_add(child as u64 + 1)),
            false => (child, stamp + 1),
        })
    }

    fn ending(&self, &(vertex, _): &Stamped) -> Verdict {
        assert!(self.game.children[vertex].is_empty(), "only endings may be asked about");
        self.game.ending(&vertex)
    }
}

fn stamping(children: Vec<Vec<usize>>, hashes_line: bool) -> Stamping {
    Stamping { game: Listed::normal(children), hashes_line }
}

fn by_vertex(rule: RepeatRule<Stamped>) -> RepeatRule<Stamped, usize> {
    rule.with_key(|&(vertex, _)| vertex)
}

fn solve(game: &Stamping, positions: u64) -> Verdict {
    let solver = RepeatSolver::new(game, by_vertex(RepeatRule::refusal(Limit::TWO)));
    solver.with_budget(Budget::default().with_positions(positions)).verdict(&(0, 0)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn the_solver_agrees_with_a_search_of_the_plays(
        children in graphs(3),
        scores in vec(-1..2i32, 3),
        hashes_line: bool,
        draws: bool,
        limit in 2..4u32,
        earlier in vec((0..3usize, Just(0)), 0..3),
        // Each of these leaves play finite.
        is_opening_exempt: bool,
        is_start_exempt: bool,
        has_long_window: bool,
    ) {
        let scores = scores.into_iter().map(Score::points).collect();
        let game = Stamping { game: Listed { children, scores }, hashes_line };
        let limit = Limit::new(limit)?;
        let mut rule = by_vertex(if draws { RepeatRule::draw(limit) } else { RepeatRule::refusal(limit) })
            .with_exempt_moves(move |from, _| is_opening_exempt && from.1 == 0)
            .with_exempt_positions(move |position| is_start_exempt && *position == (0, 0));
        if has_long_window {
            rule = rule.with_window(20);
        }
        let plays = Repeating::new(&game, rule.clone());
        let start = plays.resume(earlier.clone(), (0, 0));
        let expected = verdict(&plays, &start)?;

        let solution = RepeatSolver::new(&game, rule).with_history(earlier).solve(&(0, 0))?;
        prop_assert_eq!(solution.verdict(), expected);
        if let Some(&child) = solution.best_move() {
            let after = plays.play(&start, child).expect("the move is legal");
            prop_assert_eq!(verdict(&plays, &after)?.for_opponent(), expected);
        }
    }
}

#[test]
fn a_switch_with_a_move_number_ends_after_one_move() {
    let game = stamping(vec![vec![1], vec![0]], false);
    assert_eq!(solve(&game, 20), Verdict::Win);

    let mut solver = RepeatSolver::new(&game, by_vertex(RepeatRule::refusal(Limit::TWO)));
    let mut strategy = solver.solve(&(0, 0)).unwrap().into_strategy(Seat::First);
    assert_eq!(strategy.reply(&(0, 0)), Ok(Some((1, 1))));
    assert!(strategy.reply(&(0, 2)).is_err());
}

#[test]
fn barred_branches_are_not_followed_to_the_depth_of_a_long_line() {
    // Staying put is always refused, and would double the tree at each of 49 moves.
    let ring = (0..50).map(|vertex| vec![(vertex + 1) % 50, vertex]).collect();
    assert_eq!(solve(&stamping(ring, true), 50_000), Verdict::Win);
}

#[test]
fn too_many_histories_to_walk_are_cut_off_by_counting() {
    // From 0 one move wins at once, and the other enters a clique with 2^29 histories.
    let mut children = vec![vec![1, 2], vec![]];
    children.extend((2..32).map(|_| Vec::from_iter(2..32)));
    assert_eq!(solve(&stamping(children, false), 50_000), Verdict::Win);
}

#[test]
fn a_history_can_shut_play_out_of_an_endless_graph() {
    let counting = from_fn(|&n: &u64| [n + 1]);
    let mut solver = RepeatSolver::new(counting, RepeatRule::refusal(Limit::TWO)).with_history([4]);
    assert_eq!(solver.verdict(&0), Ok(Verdict::Win));
}

#[test]
fn a_small_graph_keeps_its_method_though_part_is_barred() {
    let path = Listed::normal(vec![vec![1], vec![0, 2], vec![1, 3], vec![2]]);
    let mut solver = RepeatSolver::new(path, RepeatRule::refusal(Limit::TWO)).with_history([2]);
    assert_eq!(solver.solve(&0).unwrap().method(), RepeatMethod::Matching);
}

#[test]
fn writing_the_mover_into_a_position_keeps_its_score() {
    let scores = vec![Score::ZERO, Score::points(-3)];
    let game = Turns(AsPartisan(Listed { children: vec![vec![1], vec![]], scores }));
    assert_eq!(game.score(&(1, Player::Right)), Score::points(-3));
}
