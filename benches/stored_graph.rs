//! Labelling a large stored graph, beside a plain breadth-first pass over the same arcs.
//!
//! The memory figure is the whole process's peak, from Linux's `/proc`, so the plain pass comes last.

mod memory;

use std::{env, time::Instant};

use lastmove::{from_fn, graph::Explorer, prelude::*};

/// One position in 21 is an ending, and the others have about 5.25 children each.
fn children(position: u32, count: u32) -> impl Iterator<Item = u32> {
    let mut random =
        fastrand::Rng::with_seed(u64::from(position).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    let degree = if random.u8(..21) == 0 { 0 } else { 5 + u32::from(random.u8(..4) == 0) };
    (0..degree).map(move |_| random.u32(..count))
}

/// The seconds taken to find every position's distance from the first with a move.
fn breadth_first(count: u32) -> f64 {
    let (mut starts, mut targets) = (vec![0], Vec::new());
    for position in 0..count {
        targets.extend(children(position, count));
        starts.push(targets.len() as u32);
    }
    let started = Instant::now();
    let root = starts.iter().take_while(|&&start| start == 0).count() - 1;
    let (mut distances, mut queue, mut next) =
        (vec![u32::MAX; count as usize], vec![root as u32], 0);
    distances[root] = 0;
    while let Some(&parent) = queue.get(next) {
        next += 1;
        let distance = distances[parent as usize] + 1;
        for &child in
            &targets[starts[parent as usize] as usize..starts[parent as usize + 1] as usize]
        {
            if distances[child as usize] == u32::MAX {
                distances[child as usize] = distance;
                queue.push(child);
            }
        }
    }
    assert!(queue.len() as u32 > count / 100 * 99);
    started.elapsed().as_secs_f64()
}

fn main() {
    if env::args()
        .skip(1)
        .any(|filter| !filter.starts_with('-') && !"stored-graph".contains(&filter))
    {
        return;
    }
    println!(
        "| Positions | Arcs | Exploring, s | Labelling, s | Plain pass, s | Ratio | Peak bytes an arc |"
    );
    for count in [1_000_000, 10_000_000] {
        let started = Instant::now();
        let graph = Explorer::new(from_fn(|&position| children(position, count)))
            .explore(0..count)
            .unwrap();
        let (exploring, arcs) = (started.elapsed().as_secs_f64(), graph.arc_count());
        let labelling = graph.into_labelling();
        let (seconds, bytes) = (started.elapsed().as_secs_f64() - exploring, memory::peak_bytes());
        for position in (0..count).step_by(997) {
            let best = children(position, count)
                .map(|child| labelling.verdict(&child).unwrap().for_opponent())
                .max();
            assert_eq!(labelling.verdict(&position), Some(best.unwrap_or(Verdict::Loss)));
        }
        let drawn = labelling.count(Verdict::Draw);
        drop(labelling);
        let plain = breadth_first(count);
        println!(
            "| {count}, {drawn} drawn | {arcs} | {exploring:.2} | {seconds:.3} | {plain:.3} | {:.1} | {:.1} |",
            seconds / plain,
            bytes / arcs as f64
        );
    }
}
