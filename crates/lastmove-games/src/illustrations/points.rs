//! Games on graphs, and on boards of points and lines.

use std::{collections::HashMap, f64::consts::TAU};

use lastmove_boards::internal::listed;
use lastmove_core::Player;

use super::{
    grids::in_true_colours,
    lines::{in_lines, marked},
};
use crate::{
    ArcKayles, Col, GraphNoGo, MorrisPosition, MuTorere, MuTorerePosition, Network, NodeKayles,
    PongHauKi, PongHauKiPosition, Snort, ThreeMensMorris,
    diagram::{Content, Diagram, Place, Point, Shape},
    grid::Square,
};

illustrate!(ArcKayles, NodeKayles, GraphNoGo: Network, |graph, viewpoint| {
    Diagram::network(graph, viewpoint.numbering())
});

// The position has only the vertices that can still be painted. The rest are those of the start.
illustrate!(Col, Snort: Network, |unpainted, viewpoint| {
    let numbering = viewpoint.numbering();
    let mut contents = HashMap::new();
    for played in viewpoint.history() {
        contents.extend(played.places().iter().map(|it| (it.clone(), Content::Piece(played.player()))));
    }
    for (vertex, owner) in unpainted.owners().iter().enumerate() {
        contents.insert(numbering.name(vertex), owner.map_or(Content::Empty, Content::Reserved));
    }
    let as_it_is_now = |place: Place| match (place.shape(), contents.get(place.name()), place.content()) {
        (Shape::Circle(_), Some(&content), _) => place.with_content(content),
        (Shape::Circle(_), None, Content::Empty | Content::Reserved(_)) => place.with_content(Content::Blocked),
        _ => place,
    };
    let start = viewpoint.start().cloned().unwrap_or_else(|| Diagram::network(unpainted, numbering));
    let graph = start.map(as_it_is_now);
    let (vertices, edges): (Vec<_>, Vec<_>) =
        graph.places().iter().cloned().partition(|place| matches!(place.shape(), Shape::Circle(_)));
    let text = format!("vertices  {}\nedges     {}", listed(&vertices), listed(&edges));
    Diagram::from_iter(edges)
        .with(vertices)
        .with_plain_text(text.trim_end())
        .with_caption("A ringed vertex is for that player only")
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
    let three = in_lines(&board, 3);
    let points = (0..9).map(|point| {
        let square = Square::new(point / 3, point % 3);
        let place = marked(Place::new(Shape::Circle(at(point))), square, &three);
        place.named(square).with_content(board.cell(square))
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
