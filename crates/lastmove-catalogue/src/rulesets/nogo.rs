//! `nogo` in an expression.

use lastmove_games::NoGo;

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "nogo(1x9)", |text| Ok(Position::partisan(NoGo, text.parse()?)))
        .with_arguments("A grid")
}
