//! `konane` in an expression.

use lastmove_games::{Konane, grid::Board};

use crate::{Kind, Position, Ruleset, arguments::board};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "konane(xo.o.)", |text| {
        Ok(Position::partisan(Konane, board(text, |_, _| None)?).saved_as::<Board>("konane"))
    })
    .with_arguments("A grid")
    .with_complexity("PSPACE-complete (Hearn 2009)")
}
