//! Every combination of the parts of a rule, against the plain search.

use lastmove_graph::label;
use lastmove_repeat::{
    Budget, Game, Limit, RepeatMethod, RepeatRule, RepeatSolver, Repeating, Score, Seat, Spent,
    Verdict, from_fn, verdict_under,
};
use proptest::{collection::vec, option, prelude::*, sample::select};

use crate::plain::{Listed, PlainRule};

pub(crate) fn graphs(size: usize) -> impl Strategy<Value = Vec<Vec<usize>>> {
    vec(prop_oneof![1 => Just(Vec::new()), 7 => vec(0..size, 1..4)], size)
}

pub(crate) fn games(size: usize) -> impl Strategy<Value = Listed> {
    let outright = select(&[Score::LOSS, Score::WIN, Score::ZERO][..]);
    let scores = prop_oneof![
        Just(vec![Score::LOSS; size]),
        vec(outright, size),
        vec((-2..3).prop_map(Score::points), size)
    ];
    (graphs(size), scores).prop_map(|(children, scores)| Listed { children, scores })
}

pub(crate) fn rules(size: usize) -> impl Strategy<Value = PlainRule> {
    let sometimes = |most| prop_oneof![Just(0), 0..=most];
    let exemptions = (
        sometimes(8usize).prop_flat_map(move |n| vec((0..size, 0..size), n)),
        option::weighted(0.2, 0..size),
    );
    (
        any::<bool>(),
        2..4u32,
        option::of(vec(0..size, size)),
        option::weighted(0.2, 0..4usize),
        exemptions,
    )
        .prop_map(|(draws, limit, keys, window, (exempt_moves, exempt))| PlainRule {
            draws,
            limit,
            keys,
            window,
            exempt_moves,
            exempt_positions: Vec::from_iter(exempt),
        })
}

/// Plays the strategy against an opponent who follows `choices`, and returns what it secures.
fn play_out(
    game: &Listed,
    rule: &PlainRule,
    earlier: &[usize],
    seat: Seat,
    choices: &[usize],
) -> Score {
    let mut solver = RepeatSolver::new(game, rule.to_rule()).with_history(earlier.to_vec());
    let mut strategy = solver.solve_for_score(&0).unwrap().into_strategy(seat);
    let mut line = [earlier, &[0]].concat();
    let mut is_ours = seat == Seat::First;
    for choice in choices.iter().cycle().take(300) {
        let position = line[line.len() - 1];
        let legal: Vec<_> = game
            .children(&position)
            .filter(|&child| rule.draws || !rule.acts(&line, child))
            .collect();
        let child = if is_ours {
            strategy.reply(&position).unwrap()
        } else {
            legal.get(choice % legal.len().max(1)).copied()
        };
        let Some(child) = child else {
            assert!(legal.is_empty());
            let score = if game.children[position].is_empty() {
                game.scores[position]
            } else {
                Score::LOSS
            };
            return if is_ours { score } else { -score };
        };
        assert!(legal.contains(&child));
        if rule.acts(&line, child) {
            break;
        }
        line.push(child);
        is_ours = !is_ours;
    }
    Score::ZERO
}

fn check(
    game: &Listed,
    rule: &PlainRule,
    earlier: &[usize],
    choices: &[usize],
) -> Result<RepeatMethod, TestCaseError> {
    let line = [earlier, &[0]].concat();
    let expected = rule.score(game, &line);
    let mut solver = RepeatSolver::new(game, rule.to_rule()).with_history(earlier.to_vec());
    let solution = solver.solve_for_score(&0)?;
    prop_assert_eq!(solution.score(), expected);
    prop_assert_eq!(solver.solve(&0)?.verdict(), expected.verdict());

    prop_assert_eq!(
        solution.best_move().is_some(),
        game.children[0].iter().any(|&child| rule.draws || !rule.acts(&line, child))
    );
    if let Some(&child) = solution.best_move() {
        prop_assert!(rule.draws || !rule.acts(&line, child));
        let after = if rule.acts(&line, child) {
            Score::ZERO
        } else {
            -rule.score(game, &[&line[..], &[child]].concat())
        };
        prop_assert_eq!(after, expected);
    }
    prop_assert!(play_out(game, rule, earlier, Seat::First, choices) >= expected);
    prop_assert!(play_out(game, rule, earlier, Seat::Second, choices) >= -expected);
    Ok(solution.method())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(4000))]

    #[test]
    fn any_rule_agrees_with_the_plain_search(
        (game, rule, earlier) in (2..7usize).prop_flat_map(|size| (games(size), rules(size), prop_oneof![Just(Vec::new()), vec(0..size, 0..4)])),
        choices in vec(0..6usize, 7),
    ) {
        check(&game, &rule, &earlier, &choices)?;

        let playable = Repeating::new(&game, rule.to_rule());
        let start = playable.resume(earlier.clone(), 0);
        prop_assert_eq!(label(&playable, &start)?.verdict(&start), Some(rule.score(&game, &[&earlier[..], &[0]].concat()).verdict()));
    }
}

proptest! {
    #[test]
    fn refusal_on_larger_graphs(children in graphs(15), choices in vec(0..6usize, 7)) {
        check(&Listed::normal(children), &PlainRule::refusal(2), &[], &choices)?;
    }

    #[test]
    fn refusal_with_larger_limits(children in graphs(5), limit in 3..6u32, choices in vec(0..6usize, 7)) {
        check(&Listed::normal(children), &PlainRule::refusal(limit), &[], &choices)?;
    }

    #[test]
    fn undirected_graphs_are_decided_by_matching(edges in vec((0..10usize, 0..10usize), 0..16), earlier in vec(0..10usize, 0..3), choices in vec(0..6usize, 7)) {
        let mut children = vec![Vec::new(); 10];
        for (a, b) in edges.into_iter().chain([(0, 1)]) {
            children[a].push(b);
            children[b].push(a);
        }
        prop_assert_eq!(check(&Listed::normal(children), &PlainRule::refusal(2), &earlier, &choices)?, RepeatMethod::Matching);
    }
}

#[test]
fn a_table_keyed_on_position_alone_would_get_this_wrong() {
    let game = Listed::normal(vec![vec![1, 2], vec![2], vec![1]]);
    assert_eq!(verdict_under(&game, &0, &RepeatRule::refusal(Limit::TWO)), Ok(Verdict::Loss));
}

#[test]
fn play_on_a_ring_lasts_one_move_less_than_all_its_arrivals() {
    for (size, limit) in [(1, 2), (1, 3), (3, 1000), (3, 1001), (4, u32::MAX), (1_000_001, 2)] {
        let ring = from_fn(|&n: &u64| [(n + 1) % size]);
        let moves = u64::from(limit - 1) * size - 1;
        let verdict = verdict_under(&ring, &0, &RepeatRule::refusal(Limit::new(limit).unwrap()));
        assert_eq!(
            verdict,
            Ok(if moves % 2 == 1 { Verdict::Win } else { Verdict::Loss }),
            "{size} at {limit}"
        );
    }
}

#[test]
fn a_search_that_is_too_long_spends_its_budget() {
    let rule = RepeatRule::refusal(Limit::new(u32::MAX).unwrap());
    let mut solver = RepeatSolver::new(from_fn(|&n: &u8| [(n + 1) % 3]), rule)
        .with_budget(Budget::default().with_steps(10_000));
    assert_eq!(solver.solve(&0).unwrap_err().spent(), Spent::Steps(10_000));
}

#[test]
fn exemptions_add_to_those_already_made() {
    let ring = from_fn(|&n: &u8| [(n + 1) % 2]);
    let refusal = RepeatRule::refusal(Limit::TWO);
    let by_moves =
        refusal.clone().with_exempt_moves(|_, &to| to == 0).with_exempt_moves(|_, &to| to == 1);
    let by_positions =
        refusal.with_exempt_positions(|&n| n == 0).with_exempt_positions(|&n| n == 1);
    for rule in [by_moves, by_positions] {
        assert_eq!(RepeatSolver::new(ring, rule).verdict(&0), Ok(Verdict::Draw));
    }
}
