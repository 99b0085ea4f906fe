//! `cutcake` in an expression.

use lastmove_games::{Cakes, Cutcake};

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "cutcake(2x6)", |text| {
        Ok(Position::boxed_partisan(Cutcake, text.parse()?)
            .with_diagram(Cutcake)
            .saved_as::<Cakes>("cutcake"))
    })
    .with_rules("Left cuts a cake between two of its columns, and Right between two of its rows.")
    .with_arguments("The rows and columns of each cake: `2x6,3x3`")
}
