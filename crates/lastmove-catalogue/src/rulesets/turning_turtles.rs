//! `turning_turtles` in an expression.

use lastmove_games::{Coins, TurningTurtles};

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "turning_turtles(HTH)", |text| {
        Ok(Position::boxed_impartial(TurningTurtles, text.parse()?)
            .with_diagram(TurningTurtles)
            .saved_as::<Coins>("turning_turtles"))
    })
    .with_rules("Turn one or two coins. The rightmost must go from heads to tails.")
    .with_editor(Editor::Strip(&[('T', "Tails"), ('H', "Heads")]))
    .with_arguments("Heads and tails")
}
