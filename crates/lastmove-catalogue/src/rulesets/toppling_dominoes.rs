//! `toppling_dominoes` in an expression.

use lastmove_games::{Strip, TopplingDominoes};

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "toppling_dominoes(LRGL)", |text| {
        Ok(Position::boxed_partisan(TopplingDominoes, text.parse()?)
            .saved_as::<Strip>("toppling_dominoes"))
    })
    .with_arguments("A strip")
}
