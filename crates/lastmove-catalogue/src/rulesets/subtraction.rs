//! `subtraction` in an expression.

use lastmove_games::Nim;
use lastmove_impartial::heap::TakeAndBreak;

use super::coded;
use crate::{
    Editor, Kind, Ruleset,
    arguments::{fields, numbers},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "subtraction(2,4,7;100)", |text| {
        let [amounts, heaps] = fields(text, ';', "the amounts and the heaps, as in `2,4,7;100`")?;
        Ok(coded(TakeAndBreak::subtraction(numbers(amounts)?)?, heaps)?.with_diagram(Nim))
    })
    .with_rules("Take one of the given amounts from a heap.")
    .with_editor(Editor::Heaps)
    .with_arguments("The amounts that may be taken, and the heaps")
}
