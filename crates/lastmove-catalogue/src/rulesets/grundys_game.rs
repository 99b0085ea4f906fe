//! `grundys_game` in an expression.

use lastmove_impartial::heap::GrundysGame;

use crate::{Editor, Kind, Position, Ruleset, arguments::numbers, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "grundys_game(13)", |text| {
        Ok(Position::heaps(GrundysGame, numbers(text)?).saved_as::<Vec<u64>>("grundys_game"))
    })
    .with_rules("Split a heap into two of different sizes.")
    .with_editor(Editor::Heaps)
    .with_arguments("The heaps")
    .hunted(Shape::Heaps)
}
