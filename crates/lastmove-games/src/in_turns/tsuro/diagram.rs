//! A Tsuro board, with its paths and markers.

use lastmove_core::Player;

use super::{Tsuro, TsuroPosition};
use crate::{
    diagram::{Content, Diagram, Illustrated, Place, Point, Shape, Viewpoint},
    grid::Square,
};

/// Where each port is, from the centre of its square.
const PORTS: [Point; 8] = [
    [-0.2, -0.5],
    [0.2, -0.5],
    [0.5, -0.2],
    [0.5, 0.2],
    [0.2, 0.5],
    [-0.2, 0.5],
    [-0.5, 0.2],
    [-0.5, -0.2],
];

/// A point `share` of the way from the centre of `square` to one of its ports.
fn towards(square: Square, port: u8, share: f64) -> Point {
    let [across, down] = PORTS[usize::from(port)];
    [square.column() as f64 + share * across, square.row() as f64 + share * down]
}

impl Illustrated<TsuroPosition> for Tsuro {
    fn diagram(&self, position: &TsuroPosition, _: &Viewpoint) -> Diagram {
        let columns = usize::from(position.columns);
        let tile = |square: Square| position.tiles[square.row() * columns + square.column()];
        // A move changes one place: the square that it covers can no longer be clicked on.
        let board = Diagram::grid(position.tiles.len() / columns, columns, |square, place| {
            if tile(square).is_some() { place.named("") } else { place }
        });
        let squares = (0..position.tiles.len()).map(|it| Square::new(it / columns, it % columns));
        let paths = squares.flat_map(|square| {
            let pairs = tile(square)
                .into_iter()
                .flat_map(|it| (0..8).map(move |port| (port, it.exit(port))));
            pairs.filter(|(port, exit)| port < exit).flat_map(move |(port, exit)| {
                let corners = [(port, 1.0), (port, 0.6), (exit, 0.6), (exit, 1.0)]
                    .map(|(port, share)| towards(square, port, share));
                [0, 1, 2].map(|leg| Place::new(Shape::Edge(corners[leg], corners[leg + 1])))
            })
        });
        let markers = Player::BOTH.into_iter().filter_map(|player| {
            let (square, port) = position.marker(player)?;
            let marker = Place::new(Shape::Counter(towards(square, port, 1.0)));
            Some(marker.with_content(Content::Piece(player)))
        });
        board
            .with(paths.chain(markers))
            .with_plain_text(format!("{position:?}").replace('|', "\n"))
            .with_mover(position.mover)
    }
}
