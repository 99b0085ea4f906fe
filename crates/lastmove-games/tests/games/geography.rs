use lastmove_core::{AnyGame, AnyPosition, Budget, Verdict};
use lastmove_games::{
    Geography, QuantifiedFormula,
    petgraph::graph::{DiGraph, UnGraph},
};
use lastmove_graph::label;
use lastmove_search::verdict;
use proptest::{collection::vec, prelude::*};

/// One way along an edge. An undirected edge has two, with the same number.
#[derive(Clone, Copy)]
struct Arc {
    number: usize,
    from: u32,
    to: u32,
}

/// What a move uses up.
#[derive(Clone, Copy, PartialEq)]
enum Uses {
    Vertex,
    Edge,
}

/// Deletes what has been used from the list of arcs.
fn mover_wins(arcs: &[Arc], token: u32, uses: Uses) -> bool {
    let mut moves =
        arcs.iter().filter(|arc| arc.from == token && (uses == Uses::Edge || arc.to != token));
    moves.any(|taken| {
        let is_left = |arc: &&Arc| match uses {
            Uses::Vertex => arc.to != token,
            Uses::Edge => arc.number != taken.number,
        };
        !mover_wins(&arcs.iter().filter(is_left).copied().collect::<Vec<_>>(), taken.to, uses)
    })
}

pub(crate) fn is_true(clauses: &[Vec<i32>], chosen: &[i32]) -> bool {
    let variable = chosen.len() as i32 + 1;
    let with = |literal| is_true(clauses, &[chosen, &[literal]].concat());
    match variable {
        6 => clauses.iter().all(|clause| clause.iter().any(|literal| chosen.contains(literal))),
        1 | 3 | 5 => with(variable) || with(-variable),
        _ => with(variable) && with(-variable),
    }
}

pub(crate) fn formulas() -> impl Strategy<Value = Vec<Vec<i32>>> {
    let literal = (1..=5i32, any::<bool>())
        .prop_map(|(variable, holds)| if holds { variable } else { -variable });
    vec(vec(literal, 0..5), 0..5)
}

#[test]
fn a_vertex_that_the_graph_lacks_has_no_moves() {
    let game = Geography::vertex(&UnGraph::<(), ()>::from_edges([(0, 1)]));
    assert_eq!(verdict(&game, &game.start(usize::MAX)).unwrap(), Verdict::Loss);
}

proptest! {
    #[test]
    fn all_four_kinds_agree_with_deleting_what_is_used(edges in vec((0..5u32, 0..5u32), 0..9)) {
        let forwards: Vec<_> = edges.iter().enumerate().map(|(number, &(from, to))| Arc { number, from, to }).collect();
        let both_ways: Vec<_> = forwards.iter().flat_map(|&arc| [arc, Arc { from: arc.to, to: arc.from, ..arc }]).collect();
        let directed = DiGraph::<(), ()>::from_edges(&edges);
        let undirected = UnGraph::<(), ()>::from_edges(&edges);
        let kinds = [
            (Geography::vertex(&directed), mover_wins(&forwards, 0, Uses::Vertex)),
            (Geography::edge(&directed), mover_wins(&forwards, 0, Uses::Edge)),
            (Geography::vertex(&undirected), mover_wins(&both_ways, 0, Uses::Vertex)),
            (Geography::edge(&undirected), mover_wins(&both_ways, 0, Uses::Edge)),
        ];
        for (game, wins) in kinds {
            let expected = if wins { Verdict::Win } else { Verdict::Loss };
            prop_assert_eq!(game.solve(0, &Budget::default())?.verdict(), expected);
            prop_assert_eq!(label(&game, &game.start(0))?.verdict(&game.start(0)), Some(expected));
            prop_assert_eq!(verdict(&AnyGame, &AnyPosition::new(game.clone(), game.start(0)))?, expected);
        }
    }

    #[test]
    fn the_first_player_wins_exactly_the_true_formulas(clauses in formulas()) {
        let graph = QuantifiedFormula::new(clauses.clone())?.to_geography();
        let verdict = Geography::vertex(&graph).solve(0, &Budget::default())?.verdict();
        prop_assert_eq!(verdict == Verdict::Win, is_true(&clauses, &[]));
    }
}
