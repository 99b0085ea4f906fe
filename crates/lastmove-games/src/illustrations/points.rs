//! Games on graphs, and on boards of points and lines.

use std::f64::consts::TAU;

use lastmove_boards::internal::listed;
use lastmove_core::Player;

use super::grids::in_true_colours;
use crate::{
    ArcKayles, Col, GraphNoGo, MorrisPosition, MuTorere, MuTorerePosition, Network, NodeKayles,
    PongHauKi, PongHauKiPosition, Snort, ThreeMensMorris,
    diagram::{Content, Diagram, Place, Point, Shape},
    grid::Square,
};

illustrate!(ArcKayles, NodeKayles, GraphNoGo: Network, |graph, viewpoint| {
    Diagram::network(graph, viewpoint.numbering())
});

illustrate!(Col, Snort: Network, |unpainted, viewpoint| {
    let number = |vertex| viewpoint.numbering().number(vertex);
    let vertex = |vertex: usize, place: Place| {
        let reserved = unpainted.owners()[vertex].map_or(Content::Empty, Content::Reserved);
        place.named(number(vertex)).with_text(number(vertex)).with_content(reserved)
    };
    let ends = Vec::from_iter(unpainted.edges().iter().map(|edge| edge.ends()));
    let edge = |edge: usize, place: Place| {
        let [a, b] = ends[edge].map(number);
        place.named(format!("{a}-{b}"))
    };
    Diagram::graph(unpainted.owners().len(), &ends, vertex, edge)
        .with_caption("The unpainted vertices. A marked one is for that player only")
        .anchored()
});

illustrate!(MuTorere: MuTorerePosition, |position, _| {
    let on_ring = (0..8).map(|point| {
        let (sine, cosine) = (TAU * f64::from(point) / 8.0).sin_cos();
        [2.0 * sine, -2.0 * cosine]
    });
    let points = Vec::from_iter(on_ring.chain([[0.0, 0.0]]));
    let lines = (0..8).flat_map(|point| [[point, (point + 1) % 8], [point, 8]]);
    numbered_points(&points, lines, &position.points)
        .with_caption("The centre is 9")
        .with_mover(position.mover())
});

illustrate!(PongHauKi: PongHauKiPosition, |position, _| {
    let points = [[0.0, 0.0], [0.0, 3.0], [3.0, 3.0], [3.0, 0.0], [1.5, 1.5]];
    let lines = [[0, 1], [1, 2], [2, 3], [0, 4], [1, 4], [2, 4], [3, 4]];
    numbered_points(&points, lines.into_iter(), &position.points)
        .with_caption("The centre is 5, and no line joins 1 to 4")
        .with_mover(position.mover())
});

illustrate!(ThreeMensMorris: MorrisPosition, |position, viewpoint| {
    let board = in_true_colours(position.board(), viewpoint);
    let at = |point: usize| [1.5 * (point % 3) as f64, 1.5 * (point / 3) as f64];
    let lines = [[0, 2], [3, 5], [6, 8], [0, 6], [1, 7], [2, 8], [0, 8], [2, 6]];
    let points = (0..9).map(|point| {
        let square = Square::new(point / 3, point % 3);
        Place::new(Shape::Circle(at(point))).named(square).with_content(board.cell(square))
    });
    Diagram::from_iter(lines.map(|[a, b]| Place::new(Shape::Edge(at(a), at(b)))))
        .with(points)
        .with_plain_text(Diagram::board(&board).to_string())
});

/// A board whose points are named by their numbers from 1.
fn numbered_points(
    points: &[Point],
    lines: impl Iterator<Item = [usize; 2]>,
    pieces: &[Option<Player>],
) -> Diagram {
    let circle = |(index, &piece): (usize, &Option<Player>)| {
        let circle = Place::new(Shape::Circle(points[index]));
        circle.named(index + 1).with_text(index + 1).with_content(piece)
    };
    let circles = Vec::from_iter(pieces.iter().enumerate().map(circle));
    Diagram::from_iter(lines.map(|[a, b]| Place::new(Shape::Edge(points[a], points[b]))))
        .with_plain_text(listed(&circles))
        .with(circles)
}
