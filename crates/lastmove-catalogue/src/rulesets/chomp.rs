//! `chomp` in an expression.

use lastmove_games::{Chomp, grid::Region};

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "chomp(3x4)", |text| {
        Ok(Position::impartial(Chomp, text.parse()?).with_diagram(Chomp).saved_as::<Region>("chomp"))
    })
    .with_rules("Eat a square of the bar, with every square below it and to its right. The top left square may not be eaten.")
.with_editor(Editor::Grid(&[('.', "Cookie"), ('#', "Eaten")]))
    .with_arguments("A grid. The top left square is poisoned")
}
