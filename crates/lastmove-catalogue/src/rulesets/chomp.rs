//! `chomp` in an expression.

use lastmove_games::{Chomp, grid::Region};

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "chomp(3x4)", |text| {
        Ok(Position::impartial(Chomp, text.parse()?).saved_as::<Region>("chomp"))
    })
    .with_arguments("A grid. The top left square is poisoned")
}
