//! `toppling_dominoes` in an expression.

use lastmove_games::TopplingDominoes;

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "toppling_dominoes(LRGL)", |text| {
        Ok(Position::boxed_partisan(TopplingDominoes, text.parse()?))
    })
    .with_arguments("A strip")
}
