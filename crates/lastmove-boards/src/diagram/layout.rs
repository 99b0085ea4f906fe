//! Where to put the vertices of a graph.
//!
//! The *stress* of a drawing adds up, over all pairs of vertices, how far their distance on the page is from
//! their distance in the graph. It is lowered by stochastic gradient descent (Zheng, Pawar and Goodman 2019):
//! take the pairs in random order, move each towards its right distance, and do so more gently each round.

use std::{collections::VecDeque, f64::consts::TAU};

use super::Point;

const EDGE_LENGTH: f64 = 1.7;
const ROUNDS: i32 = 40;
/// The work is quadratic, so a larger graph stays on a circle.
const MOST_VERTICES: usize = 200;

pub(super) fn by_stress(count: usize, edges: impl Iterator<Item = [usize; 2]>) -> Vec<Point> {
    let radius = count as f64 * EDGE_LENGTH / TAU;
    let on_circle = |vertex| {
        let (sine, cosine) = (TAU * vertex as f64 / count as f64).sin_cos();
        [radius * sine, -radius * cosine]
    };
    let mut points: Vec<Point> = (0..count).map(on_circle).collect();
    if !(2..=MOST_VERTICES).contains(&count) {
        return points;
    }
    let mut pairs = distances(count, edges);
    let longest = pairs.iter().map(|(_, distance)| *distance).fold(1.0, f64::max);
    let mut random = fastrand::Rng::with_seed(0);
    for round in 0..ROUNDS {
        let progress = f64::from(round) / f64::from(ROUNDS - 1);
        let step = (longest * longest).powf(1.0 - progress) * 0.02f64.powf(progress);
        random.shuffle(&mut pairs);
        for &([a, b], distance) in &pairs {
            let gap = [0, 1].map(|axis| points[a][axis] - points[b][axis]);
            let length = gap[0].hypot(gap[1]).max(1e-9);
            let pull = (step / (distance * distance)).min(1.0);
            let shift = pull * (length - distance * EDGE_LENGTH) / (2.0 * length);
            for axis in 0..2 {
                points[a][axis] -= shift * gap[axis];
                points[b][axis] += shift * gap[axis];
            }
        }
    }
    turned_to_lie_flat(&points)
}

/// Each pair of vertices with the edges between them, by breadth-first search. Those in different components
/// count as a little farther apart than any others.
fn distances(count: usize, edges: impl Iterator<Item = [usize; 2]>) -> Vec<([usize; 2], f64)> {
    let mut neighbours = vec![Vec::new(); count];
    for [a, b] in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut pairs = Vec::new();
    for source in 0..count {
        let mut found: Vec<Option<u32>> = vec![None; count];
        let mut queue = VecDeque::from([(source, 0)]);
        while let Some((vertex, distance)) = queue.pop_front() {
            if found[vertex].is_none() {
                found[vertex] = Some(distance);
                queue.extend(neighbours[vertex].iter().map(|&next| (next, distance + 1)));
            }
        }
        pairs.extend((0..source).map(|other| ([other, source], found[other])));
    }
    let apart = pairs.iter().filter_map(|(_, distance)| *distance).max().unwrap_or(0) + 1;
    pairs.into_iter().map(|(pair, distance)| (pair, distance.unwrap_or(apart).into())).collect()
}

/// Centres the points, and turns their principal axis to the horizontal, with vertex 0 at the top left.
fn turned_to_lie_flat(points: &[Point]) -> Vec<Point> {
    let mean = |axis: usize| points.iter().map(|at| at[axis]).sum::<f64>() / points.len() as f64;
    let centre = [mean(0), mean(1)];
    let centred = || points.iter().map(|at| [at[0] - centre[0], at[1] - centre[1]]);
    let skew: f64 = centred().map(|[x, y]| 2.0 * x * y).sum();
    let stretch: f64 = centred().map(|[x, y]| x * x - y * y).sum();
    let (sine, cosine) = (skew.atan2(stretch) / 2.0).sin_cos();
    let turned =
        Vec::from_iter(centred().map(|[x, y]| [x * cosine + y * sine, y * cosine - x * sine]));
    let flip = turned[0].map(|coordinate| -coordinate.signum());
    turned.iter().map(|[x, y]| [x * flip[0], y * flip[1]]).collect()
}
