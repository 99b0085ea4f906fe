//! `quixo` in an expression.

use lastmove_games::{Quixo, QuixoPosition};

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Loopy, "quixo(3x3)", |text| {
        let start: QuixoPosition = text.parse()?;
        let side = start.side();
        Ok(Position::indexed(Quixo::new(side)?, start)
            .saved_as::<QuixoPosition>(&format!("quixo({side})")))
    })
    .with_arguments("A square grid in which `x` is the mover's")
}
