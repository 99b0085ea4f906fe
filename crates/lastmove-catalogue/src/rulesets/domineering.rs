//! `domineering` in an expression.

use lastmove_games::Domineering;

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "domineering(4x5)", |text| {
        Ok(Position::partisan(Domineering, text.parse()?))
    })
    .with_arguments("A grid. Left plays vertically")
}
