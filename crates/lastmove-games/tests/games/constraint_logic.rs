use lastmove_core::{Game, Verdict};
use lastmove_games::{
    ConstraintLogic,
    constraint_logic::Gate,
    constraint_logic::Weight::{self, Blue, Red},
    petgraph::graph::{DiGraph, EdgeIndex},
};
use lastmove_graph::label;
use lastmove_search::verdict;
use proptest::{collection::vec, prelude::*};

use crate::{Bare, geography::formulas};

fn graph(gates: &[Gate], edges: &[(u32, u32, Weight)]) -> DiGraph<Gate, Weight> {
    let mut graph = DiGraph::new();
    gates.iter().for_each(|&gate| _ = graph.add_node(gate));
    graph.extend_with_edges(edges);
    graph
}

fn is_won(game: &ConstraintLogic) -> bool {
    label(game, &game.start()).unwrap().verdict(&game.start()) == Some(Verdict::Win)
}

/// Each vertex needs some of what points into it at the start.
fn graphs() -> impl Strategy<Value = DiGraph<Gate, Weight>> {
    (vec((0..5u32, 1..5u32, any::<bool>()), 2..9), [0..4u32, 0..4, 0..4, 0..4, 0..4]).prop_map(
        |(arcs, needs)| {
            let edges: Vec<_> = arcs
                .iter()
                .map(|&(from, gap, is_red)| {
                    (from, (from + gap) % 5, if is_red { Red } else { Blue })
                })
                .collect();
            let inflow = |vertex| {
                edges.iter().filter(|edge| edge.1 == vertex).map(|edge| edge.2 as u32).sum::<u32>()
            };
            graph(
                &Vec::from_iter(
                    (0..5).map(|vertex| Gate::Needs(needs[vertex as usize].min(inflow(vertex)))),
                ),
                &edges,
            )
        },
    )
}

proptest! {
    #[test]
    fn the_puzzle_is_solved_when_the_clauses_are_satisfiable(clauses in formulas()) {
        let satisfies = |values: i32| clauses.iter().all(|clause| clause.iter().any(|&literal| (values >> literal.abs() & 1 == 1) == (literal > 0)));
        let game = ConstraintLogic::from_cnf(clauses.clone())?;
        prop_assert_eq!(verdict(&game, &game.start())? == Verdict::Win, (0..64).any(satisfies));
    }

    #[test]
    fn passing_adds_one_move_until_a_target_is_reversed(graph in graphs()) {
        let targets = [0, 1].map(EdgeIndex::new);
        let white: Vec<_> = graph.edge_indices().step_by(2).collect();
        let strict = ConstraintLogic::two_player(&graph, &white, targets)?;
        let passing = strict.clone().with_passing();
        for now in label(&passing, &passing.start())?.graph().positions() {
            let names = |game: &ConstraintLogic| Vec::from_iter(game.children(now).filter_map(|child| game.move_name(now, &child)));
            let mut expected = names(&strict);
            expected.extend(now.reversed_edges().all(|edge| !targets.contains(&edge)).then(|| "pass".into()));
            prop_assert_eq!(names(&passing), expected);
        }
    }

    #[test]
    fn bounded_games_are_searched_as_they_are_labelled(graph in graphs()) {
        let [first, second] = [0, 1].map(EdgeIndex::new);
        let white: Vec<_> = graph.edge_indices().step_by(2).collect();
        let puzzle = ConstraintLogic::one_player(&graph, first)?;
        prop_assert!(is_won(&puzzle) >= is_won(&puzzle.clone().bounded()));
        for game in [ConstraintLogic::zero_player(&graph, &[second], first)?, puzzle, ConstraintLogic::two_player(&graph, &white, [first, second])?] {
            let game = game.bounded();
            prop_assert_eq!(verdict(&game, &game.start())?, verdict(&Bare(&game), &game.start())?);
            prop_assert_eq!(verdict(&game, &game.start())? == Verdict::Win, is_won(&game));
        }
    }
}

#[test]
fn gates_pass_signals_as_their_names_say() {
    // Vertex 1 is a source, and vertex 2 never lets go of an edge.
    let frees_output = |gate, weight, second_source| {
        let gates =
            [gate, Gate::Free, Gate::Needs(if second_source == 2 { weight as u32 } else { 0 })];
        let game = ConstraintLogic::one_player(
            &graph(&gates, &[(1, 0, Blue), (0, 1, weight), (0, second_source, weight)]),
            0.into(),
        );
        is_won(&game.unwrap())
    };
    assert_eq!(
        [
            frees_output(Gate::And, Red, 1),
            frees_output(Gate::And, Red, 2),
            frees_output(Gate::Or, Blue, 2)
        ],
        [true, false, true]
    );
    assert!(
        ConstraintLogic::one_player(&graph(&[Gate::Or, Gate::Free], &[(1, 0, Blue)]), 0.into())
            .is_err()
    );
    assert!(
        ConstraintLogic::one_player(
            &graph(&[Gate::Needs(1), Gate::Free], &[(0, 1, Blue)]),
            0.into()
        )
        .is_err()
    );
}

#[test]
fn a_signal_runs_down_a_wire_with_no_player() {
    let wire = |need| {
        graph(
            &[Gate::Free, Gate::Needs(1), Gate::Needs(need), Gate::Needs(2)],
            &[(0, 1, Blue), (2, 1, Red), (3, 2, Blue), (0, 3, Blue)],
        )
    };
    let arrives = |need| {
        is_won(&ConstraintLogic::zero_player(&wire(need), &[0.into()], 2.into()).unwrap().bounded())
    };
    assert_eq!([arrives(1), arrives(2)], [true, false]);

    // Unbounded, a signal that cannot go on bounces back, and reverses the edge that it came by.
    let bounces = ConstraintLogic::zero_player(&wire(2), &[0.into()], 2.into()).unwrap();
    assert!(
        !is_won(&bounces)
            && is_won(&ConstraintLogic::zero_player(&wire(2), &[0.into()], 0.into()).unwrap())
    );
    assert!(is_won(&ConstraintLogic::zero_player(&wire(1), &[0.into()], 2.into()).unwrap()));
}

#[test]
fn whoever_takes_a_variable_locks_the_other_out() {
    // Each player's edge of the variable frees their target. Black also has a spare edge to move.
    let gates = [Gate::Variable, Gate::Needs(2), Gate::Needs(2), Gate::Free, Gate::Free];
    let race =
        graph(&gates, &[(1, 0, Blue), (2, 0, Blue), (3, 1, Blue), (3, 2, Blue), (3, 4, Red)]);
    let game =
        ConstraintLogic::two_player(&race, &[0.into(), 2.into()], [2.into(), 3.into()]).unwrap();
    assert!(is_won(&game) && is_won(&game.bounded()));
    assert!(ConstraintLogic::two_player(&race, &[0.into()], [2.into(), 3.into()]).is_err());
}

#[test]
fn passing_saves_a_player_who_would_have_to_let_the_other_in() {
    // White's only move, edge 0, frees Black's target, edge 1. White's own target is locked.
    let gates = [Gate::Free, Gate::Needs(2), Gate::Needs(2)];
    let zugzwang = graph(&gates, &[(1, 0, Blue), (0, 1, Blue), (0, 2, Blue)]);
    let game = ConstraintLogic::two_player(&zugzwang, &[0.into(), 2.into()], [2.into(), 1.into()]);
    let result =
        |game: ConstraintLogic| label(&game, &game.start()).unwrap().verdict(&game.start());
    for game in [game.clone().unwrap(), game.unwrap().bounded()] {
        assert_eq!(result(game.clone()), Some(Verdict::Loss));
        assert_eq!(result(game.with_passing()), Some(Verdict::Draw));
    }
}
