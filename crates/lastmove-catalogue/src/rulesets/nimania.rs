//! `nimania` in an expression.

use lastmove_games::{Nimania, NimaniaPosition};

use crate::{Kind, Position, Ruleset, arguments::numbers};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "nimania(3)", |text| {
        Ok(Position::boxed_impartial(Nimania, NimaniaPosition::new(numbers(text)?))
            .saved_as::<NimaniaPosition>("nimania"))
    })
    .with_arguments("The piles, before the first turn")
}
