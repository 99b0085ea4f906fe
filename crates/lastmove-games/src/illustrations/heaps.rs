//! Games on heaps and pits.

use lastmove_core::Player;

use crate::{
    DawsonsChess, DawsonsKayles, Kalah, KalahPosition, Kayles, Nim, Nimania, NimaniaPosition,
    PartisanSubtraction, Wythoff,
    diagram::{Content, Diagram, Place, Shape},
};

illustrate!(Nim, Kayles, DawsonsChess, DawsonsKayles: Vec<u64>, |heaps, viewpoint| {
    Diagram::heaps(heaps.iter().copied(), viewpoint.numbering())
});
illustrate!(Wythoff: [u64; 2], |heaps, viewpoint| Diagram::heaps(*heaps, viewpoint.numbering()));
illustrate!(PartisanSubtraction: u64, |heap, viewpoint| {
    Diagram::heaps([*heap], viewpoint.numbering())
});

// A move is named by the size of its pile.
illustrate!(Nimania: NimaniaPosition, |position, _| {
    let places = position.piles().zip(0u32..).flat_map(|((size, count), column)| {
        let across = 1.5 * f64::from(column);
        let pile = Place::new(Shape::Circle([across, 0.0])).named(size).with_text(size);
        [pile, Place::label([across, 1.0], format!("x{count}"))]
    });
    Diagram::from_iter(places).with_caption(format!("Turn {}", position.turn()))
});

// Left's pits are the bottom row, so that both players sow anticlockwise.
illustrate!(Kalah: KalahPosition, |position, viewpoint| {
    let pits = position.pits();
    let places = position.seeds().enumerate().flat_map(|(index, seeds)| {
        let mover = viewpoint.mover();
        let owner = if index < pits { mover } else { mover.opponent() };
        let pit = index % pits;
        let (column, row, outside) = match owner {
            Player::Left => (pit, 1.0, 2.0),
            Player::Right => (pits - 1 - pit, 0.0, -1.0),
        };
        let place = Place::new(Shape::Circle([column as f64, row]));
        let place = place.with_content(Content::Reserved(owner)).with_text(seeds);
        let number = Place::label([column as f64, outside], format!("[{}]", pit + 1));
        [if owner == mover { place.named(pit + 1) } else { place }, number]
    });
    Diagram::from_iter(places).with_caption("Left's pits are the bottom row")
});
