//! `pong_hau_ki` in an expression.

use lastmove_games::{PongHauKi, PongHauKiPosition};

use crate::{Kind, Position, Ruleset, arguments::or_usual};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Loopy, "pong_hau_ki(xoox.,x)", |text| {
        Ok(Position::loopy(PongHauKi, or_usual(text, || PongHauKi.start())?)
            .with_diagram(PongHauKi)
            .saved_as::<PongHauKiPosition>("pong_hau_ki")
            .with_all_positions(|| PongHauKi.positions()))
    })
    .with_rules("Slide one of your pieces along a line to the empty point.")
    .with_arguments("Nothing, or the corners, the centre and the mover")
}
