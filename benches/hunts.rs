//! Listing graphs, and hunts among them.

mod measure;

use std::collections::HashMap;

use criterion::Criterion;
use lastmove::{
    boards::{
        Network,
        family::{Family, Graphs},
    },
    games::Snort,
    hunt::{Annealing, Hunt},
    prelude::*,
};
use measure::measure;

/// As a user would write it: remove an edge, or a vertex with its edges.
struct GraphChomp;

impl Game for GraphChomp {
    type Position = Network;

    fn children(&self, graph: &Network) -> impl Iterator<Item = Network> {
        let vertices = (0..graph.owners().len()).map(|vertex| graph.without_vertex(vertex));
        vertices.chain((0..graph.edges().len()).map(|edge| graph.without_edge(edge)))
    }

    fn parts(&self, graph: Network) -> impl Iterator<Item = Network> {
        graph.into_components()
    }

    fn representative(&self, graph: Network) -> Network {
        graph.relabelled()
    }
}

/// A solver of that one game, on rows of bits. Vertices are sorted by two rounds of colour refinement.
#[derive(Default)]
struct PlainChomp(HashMap<u64, u32>);

impl PlainChomp {
    fn nimber(&mut self, rows: &[u16]) -> u32 {
        let count = rows.len();
        let neighbours =
            |vertex: usize| (0..count).filter(move |&other| rows[vertex] >> other & 1 == 1);
        let mut colours = [0u64; 9];
        (0..count).for_each(|vertex| colours[vertex] = rows[vertex].count_ones().into());
        for _ in 0..2 {
            let mixed = colours.map(|it| {
                (it + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_pow(2)
            });
            (0..count).for_each(|it| {
                colours[it] = neighbours(it)
                    .fold(colours[it], |sum, other| sum.wrapping_add(mixed[other]))
                    >> 1
            });
        }
        let mut order = [0, 1, 2, 3, 4, 5, 6, 7, 8];
        order[..count].sort_unstable_by_key(|&vertex| colours[vertex]);
        let pairs = (0..count).flat_map(|to| (0..to).map(move |from| (from, to)));
        let bits = pairs
            .clone()
            .fold(0, |key, (from, to)| key << 1 | u64::from(rows[order[from]] >> order[to] & 1));
        let key = bits << 4 | count as u64;
        if let Some(&nimber) = self.0.get(&key) {
            return nimber;
        }
        let (mut seen, mut child) = (0u64, [0; 9]);
        for gone in 0..count {
            let low = (1 << gone) - 1;
            let kept = (0..count)
                .filter(|&vertex| vertex != gone)
                .map(|it| rows[it] & low | rows[it] >> 1 & !low);
            child.iter_mut().zip(kept).for_each(|(row, kept)| *row = kept);
            seen |= 1 << self.nimber(&child[..count - 1]);
        }
        for (from, to) in pairs.filter(|&(from, to)| rows[from] >> to & 1 == 1) {
            child[..count].copy_from_slice(rows);
            (child[from], child[to]) = (rows[from] ^ 1 << to, rows[to] ^ 1 << from);
            seen |= 1 << self.nimber(&child[..count]);
        }
        self.0.insert(key, seen.trailing_ones());
        seen.trailing_ones()
    }
}

fn rows(graph: &Network) -> [u16; 9] {
    std::array::from_fn(|vertex| graph.neighbours(vertex).map(|other| 1 << other).sum())
}

fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work)
}

fn main() {
    const GRAPHS: u64 = 274_668;
    const LOST: u64 = 30_726;
    let criterion = &mut Criterion::default().configure_from_args();
    measure(criterion, "hunts", "listing-9", || {
        assert_eq!(Graphs::All.members(9..=9).unwrap().count() as u64, GRAPHS);
        GRAPHS
    });
    measure(criterion, "hunts", "graph-chomp-9-with-listing", || {
        let report =
            on_one_thread(|| Hunt::nimbers(&GraphChomp, Graphs::All, 9..=9).tally()).unwrap();
        assert_eq!(
            report.finds().iter().find(|it| *it.answer() == Nimber::ZERO).unwrap().count(),
            LOST
        );
        report.examined()
    });
    let graphs = Vec::from_iter(Graphs::All.members(9..=9).unwrap().map(|graph| rows(&graph)));
    measure(criterion, "hunts", "graph-chomp-9-plain", || {
        let mut solver = PlainChomp::default();
        assert_eq!(graphs.iter().filter(|rows| solver.nimber(&rows[..]) == 0).count() as u64, LOST);
        GRAPHS
    });
    for seed in 1001..=1010 {
        measure(criterion, "hunts", &format!("snort-14-seed-{seed}"), || {
            let excess = |graph: &Network, value: &Value| {
                value.temperature().to_f64() - graph.degrees().max().unwrap_or(0) as f64
            };
            let annealing = Annealing::new(seed).with_goal(2.0);
            let report = on_one_thread(|| {
                Hunt::values(&Snort, Graphs::Connected, 14..=14).anneal(annealing, excess)
            })
            .unwrap();
            assert!(excess(report.finds()[0].member(), report.finds()[0].answer()) >= 2.0);
            report.examined()
        });
    }
    criterion.final_summary();
}
