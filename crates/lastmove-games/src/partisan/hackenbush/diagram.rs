//! A Hackenbush picture, standing on the ground.

use std::collections::VecDeque;

use super::{Hackenbush, Picture, edge_name};
use crate::{
    Network,
    diagram::{Content, Diagram, Illustrated, Place, Point, Shape, Viewpoint},
};

const SPACING: f64 = 1.4;

impl Illustrated<Picture> for Hackenbush {
    fn diagram(&self, Picture(network): &Picture, viewpoint: &Viewpoint) -> Diagram {
        let numbering = viewpoint.numbering();
        let points = layout(network);
        let edges = Vec::from_iter(network.edges().iter().map(|&edge| {
            let [from, to] = edge.ends().map(|end| points[end]);
            let content = edge.owner().map_or(Content::Neutral, Content::Piece);
            Place::new(Shape::Edge(from, to))
                .named(edge_name(edge, numbering))
                .with_content(content)
        }));
        let names = Vec::from_iter(edges.iter().map(Place::name));
        let right = points.iter().map(|[x, _]| *x).fold(0.0, f64::max);
        let ground = Place::new(Shape::Edge([-1.0, 0.0], [right + 1.0, 0.0]));
        let joints = (0..points.len()).filter(|&vertex| network.owners()[vertex].is_none());
        let joint = |vertex: usize| {
            let number = numbering.number(vertex);
            Place::new(Shape::Counter(points[vertex])).named(number).with_text(number)
        };
        Diagram::from_iter([ground.with_content(Content::Blocked)])
            .with_plain_text(format!("edges  {}", names.join(" ")).trim_end())
            .with(edges)
            .with(joints.map(joint))
            .anchored()
    }
}

/// A breadth-first search from the ground makes a forest. A vertex is as high as it is far from the ground,
/// and is centred under the leaves that it holds up.
fn layout(network: &Network) -> Vec<Point> {
    let count = network.owners().len();
    let feet = Vec::from_iter((0..count).filter(|&vertex| network.owners()[vertex].is_some()));
    let mut height: Vec<Option<u32>> =
        network.owners().iter().map(|foot| foot.map(|_| 0)).collect();
    let mut above = vec![Vec::new(); count];
    let mut upwards = Vec::new();
    let mut queue = VecDeque::from(feet.clone());
    while let Some(vertex) = queue.pop_front() {
        upwards.push(vertex);
        for next in network.neighbours(vertex) {
            if height[next].is_none() {
                height[next] = height[vertex].map(|below| below + 1);
                above[vertex].push(next);
                queue.push_back(next);
            }
        }
    }
    let mut leaves = vec![1.0; count];
    for &vertex in upwards.iter().rev() {
        leaves[vertex] = above[vertex].iter().map(|&next| leaves[next]).sum::<f64>().max(1.0);
    }
    let mut left_edge = vec![0.0; count];
    let side_by_side = |vertices: &[usize], mut left: f64, left_edge: &mut [f64]| {
        for &vertex in vertices {
            left_edge[vertex] = left;
            left += leaves[vertex];
        }
    };
    side_by_side(&feet, 0.0, &mut left_edge);
    for &vertex in &upwards {
        side_by_side(&above[vertex], left_edge[vertex], &mut left_edge);
    }
    let point = |vertex: usize| {
        let across = left_edge[vertex] + (leaves[vertex] - 1.0) / 2.0;
        [SPACING * across, -SPACING * f64::from(height[vertex].unwrap_or(0))]
    };
    (0..count).map(point).collect()
}
