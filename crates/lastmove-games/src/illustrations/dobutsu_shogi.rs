//! Dōbutsu shōgi, with the first player's home row at the bottom whoever is to move.

use lastmove_core::Player;

use crate::{
    DobutsuPosition, DobutsuShogi,
    diagram::{Diagram, Illustrated, Place, Shape, Viewpoint},
    loopy::dobutsu_shogi::is_turned,
};

fn animal(letter: char) -> &'static str {
    match letter.to_ascii_uppercase() {
        'L' => "Lion",
        'G' => "Giraffe",
        'E' => "Elephant",
        'H' => "Hen",
        _ => "Chick",
    }
}

impl Illustrated<DobutsuPosition> for DobutsuShogi {
    fn diagram(&self, position: &DobutsuPosition, viewpoint: &Viewpoint) -> Diagram {
        let (position, at_bottom) = match is_turned(viewpoint.numbering()) {
            true => (position.turned(), viewpoint.mover().opponent()),
            false => (*position, viewpoint.mover()),
        };
        let owner = |letter: char| -> Player {
            if letter.is_uppercase() { at_bottom } else { at_bottom.opponent() }
        };
        let board = |text: fn(char) -> String| {
            Diagram::grid(4, 3, |square, place| match position.letter_on(square) {
                '.' => place,
                letter => place.with_content(Some(owner(letter))).with_text(text(letter)),
            })
        };
        let held = String::from_iter(position.letters_in_hand());
        let in_hand = if held.is_empty() { String::new() } else { format!("\nIn hand: {held}") };
        // Each hand is beside its owner's home row.
        let hands = [(at_bottom, 3.0), (at_bottom.opponent(), 0.0)].map(|(player, row)| {
            let own = held.chars().filter(move |&letter| owner(letter) == player);
            own.zip(0..).map(move |(letter, column)| {
                let place = Place::new(Shape::Circle([3.3 + 0.9 * f64::from(column), row]));
                place.named(letter).with_content(Some(player)).with_text(animal(letter))
            })
        });
        board(|letter| animal(letter).into())
            .with(hands.into_iter().flatten())
            .with_plain_text(format!("{}{in_hand}", board(String::from)))
            .with_caption(format!("{at_bottom} moves up the board"))
    }
}
