//! `nogo` in an expression.

use lastmove_games::{NoGo, grid::Board};

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "nogo(1x9)", |text| {
        Ok(Position::partisan(NoGo, text.parse()?).saved_as::<Board>("nogo"))
    })
    .with_arguments("A grid")
}
