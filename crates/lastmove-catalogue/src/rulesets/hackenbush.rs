//! `hackenbush` in an expression.

use lastmove_games::Hackenbush;

use crate::{Kind, Position, Ruleset, arguments::picture};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "hackenbush(0L1,1R2,0G2)", |text| {
        Ok(Position::boxed_partisan(Hackenbush, picture(text)?))
    })
    .with_arguments("Edges, with vertex 0 as the ground; or a stalk such as `LRG`")
}
