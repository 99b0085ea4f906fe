//! `mock_turtles` in an expression.

use lastmove_games::{Coins, MockTurtles};

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "mock_turtles(HTH)", |text| {
        Ok(Position::boxed_impartial(MockTurtles, text.parse()?)
            .with_diagram(MockTurtles)
            .saved_as::<Coins>("mock_turtles"))
    })
    .with_rules("Turn one, two or three coins. The rightmost must go from heads to tails.")
    .with_editor(Editor::Strip(&[('T', "Tails"), ('H', "Heads")]))
    .with_arguments("Heads and tails")
}
