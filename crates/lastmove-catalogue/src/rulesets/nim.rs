//! `nim` in an expression.

use lastmove_games::Nim;

use crate::{Kind, Position, Ruleset, arguments::numbers};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "nim(3,5,7)", |text| {
        Ok(Position::boxed_impartial(Nim, numbers(text)?).saved_as::<Vec<u64>>("nim"))
    })
    .with_arguments("The heaps")
}
