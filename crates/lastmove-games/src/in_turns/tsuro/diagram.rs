//! A Tsuro board, with its paths and markers.

use lastmove_core::Player;

use super::{Tile, Tsuro, TsuroPosition};
use crate::{
    diagram::{Clicks, Content, Diagram, Illustrated, Place, Point, Shape, Viewpoint},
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

/// Where a port is, or the point that lies `inwards` from it, square to its side.
fn near_port(square: Square, port: u8, inwards: f64) -> Point {
    let pulled =
        |offset: f64| if offset.abs() == 0.5 { offset * (1.0 - 2.0 * inwards) } else { offset };
    let [across, down] = PORTS[usize::from(port)].map(pulled);
    [square.column() as f64 + across, square.row() as f64 + down]
}

fn paths(square: Square, tile: Tile) -> impl Iterator<Item = Place> {
    let pairs = (0..8).map(move |port| (port, tile.exit(port))).filter(|(port, exit)| port < exit);
    pairs.map(move |(port, exit)| {
        let points = [(port, 0.0), (port, 0.3), (exit, 0.3), (exit, 0.0)];
        Place::new(Shape::Curve(points.map(|(port, inwards)| near_port(square, port, inwards))))
    })
}

/// A move is made by clicking the square that the mover's marker faces, and then choosing a tile.
impl Illustrated<TsuroPosition> for Tsuro {
    fn diagram(&self, position: &TsuroPosition, _: &Viewpoint) -> Diagram {
        let columns = usize::from(position.columns);
        let board = Diagram::grid(position.tiles.len() / columns, columns, |_, place| place);
        let laid = position.tiles.iter().enumerate().filter_map(|(index, tile)| {
            Some(paths(Square::new(index / columns, index % columns), (*tile)?))
        });
        let markers = Player::BOTH.into_iter().filter_map(|player| {
            let (square, port) = position.marker(player)?;
            let marker = Place::new(Shape::Counter(near_port(square, port, 0.0)));
            Some(marker.with_content(Content::Piece(player)))
        });
        board
            .with(laid.flatten().chain(markers))
            .with_plain_text(format!("{position:?}").replace('|', "\n"))
            .with_mover(position.mover)
    }

    fn clicks(&self, position: &TsuroPosition, name: &str, _: &Diagram) -> Vec<Clicks> {
        let tile = Tile::set().flat_map(Tile::rotations).find(|tile| tile.to_string() == name);
        Vec::from_iter(tile.zip(position.marker(position.mover)).map(|(tile, (square, _))| {
            let alone = Diagram::from_iter([Place::new(Shape::Square([0.0; 2]))]);
            let picture = alone.with(paths(Square::new(0, 0), tile));
            Clicks::in_order([square]).with_answer(name).with_picture(picture)
        }))
    }
}
