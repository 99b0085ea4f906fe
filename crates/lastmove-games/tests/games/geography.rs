use lastmove_core::{Budget, Verdict};
use lastmove_games::{
    Geography, QuantifiedFormula,
    petgraph::graph::{DiGraph, UnGraph},
};
use lastmove_graph::label;
use proptest::{collection::vec, prelude::*};

type Edge = (u32, u32);

/// Deletes what has been used from a list of arcs, each with the number of its edge.
fn mover_wins(arcs: &[(usize, Edge)], token: u32, uses_edges: bool) -> bool {
    arcs.iter().filter(|(_, (from, to))| *from == token && (uses_edges || *to != token)).any(
        |&(number, (_, to))| {
            let is_left =
                |arc: &&(usize, Edge)| if uses_edges { arc.0 != number } else { arc.1.1 != token };
            !mover_wins(&arcs.iter().filter(is_left).copied().collect::<Vec<_>>(), to, uses_edges)
        },
    )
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

proptest! {
    #[test]
    fn all_four_kinds_agree_with_deleting_what_is_used(edges in vec((0..5u32, 0..5u32), 0..9)) {
        let forwards: Vec<_> = edges.iter().copied().enumerate().collect();
        let both_ways: Vec<_> = forwards.iter().flat_map(|&(number, (a, b))| [(number, (a, b)), (number, (b, a))]).collect();
        let (directed, undirected) = (DiGraph::<(), ()>::from_edges(&edges), UnGraph::<(), ()>::from_edges(&edges));
        let kinds = [
            (Geography::vertex(&directed), mover_wins(&forwards, 0, false)),
            (Geography::edge(&directed), mover_wins(&forwards, 0, true)),
            (Geography::vertex(&undirected), mover_wins(&both_ways, 0, false)),
            (Geography::edge(&undirected), mover_wins(&both_ways, 0, true)),
        ];
        for (game, wins) in kinds {
            let expected = if wins { Verdict::Win } else { Verdict::Loss };
            prop_assert_eq!(game.solve(0, &Budget::default())?.verdict(), expected);
            prop_assert_eq!(label(&game, &game.start(0))?.verdict(&game.start(0)), Some(expected));
        }
    }

    #[test]
    fn the_first_player_wins_exactly_the_true_formulas(clauses in formulas()) {
        let graph = QuantifiedFormula::new(clauses.clone())?.to_geography();
        let verdict = Geography::vertex(&graph).solve(0, &Budget::default())?.verdict();
        prop_assert_eq!(verdict == Verdict::Win, is_true(&clauses, &[]));
    }
}
