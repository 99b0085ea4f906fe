//! On how many labelled graphs does the first player win Col? These are the terms of OEIS A291342. Each isomorphism class is solved
//! once, and counts for all its labellings. The hunt is given a solver of our own, since a bare recursion is quickest on so few vertices.
//!
//! `cargo run --release -p lastmove --example labelled_col --features rayon -- 10`

use std::sync::Mutex;

use lastmove::{
    SolveError,
    boards::{Network, family::Graphs},
    hunt::Hunt,
};

/// A bit for each vertex.
type Vertices = u16;

/// Whether the mover wins, given the vertices that each player may still paint.
fn mover_wins(neighbours: &[Vertices], own: Vertices, other: Vertices) -> bool {
    let mut moves = (0..neighbours.len()).filter(|vertex| own >> vertex & 1 == 1);
    moves.any(|vertex| {
        !mover_wins(neighbours, other & !(1 << vertex), own & !(1 << vertex | neighbours[vertex]))
    })
}

fn is_won(graph: &Network) -> bool {
    let row = |vertex| graph.neighbours(vertex).map(|other| 1 << other).sum();
    mover_wins(&Vec::from_iter((0..graph.owners().len()).map(row)), Vertices::MAX, Vertices::MAX)
}

fn labelled_wins(vertices: usize) -> Result<u128, lastmove::Error> {
    let total = Mutex::new(0);
    let hunt = Hunt::new(Graphs::All, vertices..=vertices, |_| {
        |graph: &Network| Ok::<_, SolveError<Network>>(is_won(graph))
    });
    // There are too many to keep, so each is counted and let go.
    hunt.all(|graph, &is_won| {
        if is_won {
            let orders: u128 = (1..=vertices as u128).product();
            let labellings =
                orders / graph.automorphism_count().expect("it divides the number of orders");
            *total.lock().unwrap() += labellings;
        }
        false
    })?;
    Ok(total.into_inner().unwrap())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for vertices in 1..=std::env::args().nth(1).map_or(Ok(8), |text| text.parse())? {
        println!("{vertices} {}", labelled_wins(vertices)?);
    }
    Ok(())
}

#[test]
fn solving_each_labelled_graph_agrees() {
    for (count, expected) in (1..).zip([1, 0, 4, 32, 326, 11_104]) {
        let pairs = Vec::from_iter((0..count).flat_map(|to| (0..to).map(move |from| [from, to])));
        let graph = |chosen: u32| {
            let edges = (0..pairs.len()).filter(|index| chosen >> index & 1 == 1);
            Network::new(vec![None; count], edges.map(|index| (pairs[index], None))).unwrap()
        };
        assert_eq!((0..1 << pairs.len()).map(graph).filter(is_won).count() as u128, expected);
        assert_eq!(labelled_wins(count), Ok(expected));
    }
}

#[test]
fn the_values_of_the_bundled_col_agree() {
    let hunt = Hunt::values(&lastmove_games::Col, Graphs::All, 1..=7);
    let differing = hunt
        .all(|graph, value| (value.outcome() == lastmove::Outcome::Next) != is_won(graph))
        .unwrap();
    assert_eq!((differing.examined(), differing.finds().len()), (1252, 0));
}
