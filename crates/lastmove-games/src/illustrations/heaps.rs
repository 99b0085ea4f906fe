//! Games on heaps, coins and pits.

use lastmove_core::Player;

use crate::{
    Coins, DawsonsChess, DawsonsKayles, FibonacciNim, FibonacciNimPosition, Kalah, KalahPosition,
    Kayles, MockTurtles, Nim, Nimania, NimaniaPosition, PartisanSubtraction, Ruler, TurningTurtles,
    Wythoff,
    diagram::{Content, Diagram, Place, Shape},
};

illustrate!(Nim, Kayles, DawsonsChess, DawsonsKayles: Vec<u64>, |heaps, viewpoint| {
    Diagram::heaps(heaps.iter().copied(), viewpoint.numbering())
});
illustrate!(Wythoff: [u64; 2], |heaps, viewpoint| Diagram::heaps(*heaps, viewpoint.numbering()));
illustrate!(PartisanSubtraction: u64, |heap, viewpoint| {
    Diagram::heaps([*heap], viewpoint.numbering())
});
illustrate!(FibonacciNim: FibonacciNimPosition, |position, viewpoint| {
    Diagram::heaps([position.heap()], viewpoint.numbering())
        .with_caption(format!("Take up to {}", position.most()))
});

illustrate!(TurningTurtles, MockTurtles, Ruler: Coins, |row, _| {
    let places = row.faces().zip(1u32..).flat_map(|(face, number)| {
        let content = if face == 'H' { Content::Neutral } else { Content::Empty };
        let coin = Place::new(Shape::Circle([number.into(), 0.0])).named(number);
        [coin.with_content(content).with_text(face), Place::label([number.into(), -1.0], number)]
    });
    Diagram::from_iter(places)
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
