//! Games on heaps, coins and pits.

use lastmove_core::Player;

use crate::{
    Coins, DawsonsChess, DawsonsKayles, FibonacciNim, FibonacciNimPosition, Kalah, KalahPosition,
    Kayles, MockTurtles, Nim, Nimania, NimaniaPosition, PartisanSubtraction, Ruler, TurningTurtles,
    Wythoff,
    diagram::{Clicks, Content, Diagram, Illustrated, Place, Rows, Shape, Viewpoint},
};

illustrate!(Nim: Vec<u64>, |heaps, viewpoint| {
    Diagram::heaps(heaps.iter().copied(), viewpoint.numbering())
});
illustrate!(
    Kayles, DawsonsKayles: Vec<u64>,
    |rows, viewpoint| Rows::TakingRuns.diagram(rows, viewpoint),
    |name, board| Rows::TakingRuns.clicks(&Vec::new(), name, board)
);
illustrate!(
    DawsonsChess: Vec<u64>,
    |rows, viewpoint| Rows::TakingNeighbours.diagram(rows, viewpoint),
    |name, board| Rows::TakingNeighbours.clicks(&Vec::new(), name, board)
);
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
}, |name, _| [Clicks::in_any_order(name.split([',', '-']))]);

// A move is named by the size of its pile.
illustrate!(Nimania: NimaniaPosition, |position, _| {
    let places = position.piles().zip(0u32..).flat_map(|((size, count), column)| {
        let across = 1.5 * f64::from(column);
        let pile = Place::new(Shape::Circle([across, 0.0])).named(size).with_text(size);
        [pile, Place::label([across, 1.0], format!("x{count}"))]
    });
    Diagram::from_iter(places).with_caption(format!("Turn {}", position.turn()))
});

/// Left's pits are the bottom row, so that both players sow anticlockwise. At the end the seeds that are left go to their
/// owners' stores.
impl Illustrated<KalahPosition> for Kalah {
    fn diagram(&self, position: &KalahPosition, viewpoint: &Viewpoint) -> Diagram {
        let (pits, mover) = (position.pits(), viewpoint.mover());
        let mut stores = [0; 2];
        for played in viewpoint.history() {
            stores[played.player() as usize] += played.gain();
        }
        let hollow =
            |at, owner| Place::new(Shape::Circle(at)).with_content(Content::Reserved(owner));
        let mut places = Vec::new();
        for (index, mut seeds) in position.seeds().enumerate() {
            let owner = if index < pits { mover } else { mover.opponent() };
            if position.is_over() {
                stores[owner as usize] += i32::from(std::mem::take(&mut seeds));
            }
            let pit = index % pits;
            let (column, row, outside) = match owner {
                Player::Left => (pit, 1.0, 1.8),
                Player::Right => (pits - 1 - pit, 0.0, -0.8),
            };
            let place = hollow([column as f64, row], owner).with_text(seeds);
            places.push(if owner == mover { place.named(pit + 1) } else { place });
            places.push(Place::label([column as f64, outside], format!("[{}]", pit + 1)));
        }
        for (owner, column) in [(Player::Left, pits as f64 + 0.25), (Player::Right, -1.25)] {
            let store = Place::new(Shape::Square([column, 0.5])).with_content(Some(owner));
            places.push(store.with_text(stores[owner as usize]));
        }
        Diagram::from_iter(places)
            .with_caption("Left has the bottom row, and the store on the right")
    }
}
