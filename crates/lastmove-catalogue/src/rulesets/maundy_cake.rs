//! `maundy_cake` in an expression.

use lastmove_games::{Cakes, MaundyCake};

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "maundy_cake(2x6)", |text| {
        Ok(Position::boxed_partisan(MaundyCake, text.parse()?).with_diagram(MaundyCake).saved_as::<Cakes>("maundy_cake"))
    })
    .with_rules(
        "Cut a cake into two or more equal pieces: Left between its columns, and Right between its rows.",
    )
    .with_arguments("The rows and columns of each cake: `2x6,3x3`")
}
