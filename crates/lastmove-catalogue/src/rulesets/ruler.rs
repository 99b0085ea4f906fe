//! `ruler` in an expression.

use lastmove_games::{Coins, Ruler};

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "ruler(HTH)", |text| {
        Ok(Position::boxed_impartial(Ruler, text.parse()?)
            .with_diagram(Ruler)
            .saved_as::<Coins>("ruler"))
    })
    .with_rules("Turn any run of adjacent coins. The rightmost must go from heads to tails.")
    .with_editor(Editor::Strip(&[('T', "Tails"), ('H', "Heads")]))
    .with_arguments("Heads and tails")
}
