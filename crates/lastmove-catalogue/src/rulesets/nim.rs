//! `nim` in an expression.

use lastmove_games::Nim;

use crate::{Editor, Kind, Position, Ruleset, arguments::numbers, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "nim(3,5,7)", |text| {
        Ok(Position::boxed_impartial(Nim, numbers(text)?)
            .with_diagram(Nim)
            .saved_as::<Vec<u64>>("nim"))
    })
    .with_rules("Take any number of counters from one heap.")
    .with_editor(Editor::Heaps)
    .with_arguments("The heaps")
    .hunted(Shape::Heaps)
}
