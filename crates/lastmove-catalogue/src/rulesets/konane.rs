//! `konane` in an expression.

use lastmove_games::Konane;

use crate::{Kind, Position, Ruleset, arguments::board};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "konane(xo.o.)", |text| {
        Ok(Position::partisan(Konane, board(text, |_, _| None)?))
    })
    .with_arguments("A grid")
    .with_complexity("PSPACE-complete (Hearn 2009)")
}
