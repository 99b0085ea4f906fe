//! `hackenbush` in an expression.

use lastmove_games::{Hackenbush, hackenbush::Picture};

use crate::{Kind, Position, Ruleset, arguments::picture};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "hackenbush(0L1,1R2,0G2)", |text| {
        let edges = picture(text)?;
        let position = Position::boxed_partisan(Hackenbush, Picture::new(&edges, &[0])?);
        Ok(position
            .with_numbering(Picture::numbering_at_start(&edges, &[0])?)
            .saved_as::<Picture>("hackenbush"))
    })
    .with_arguments("Edges, with vertex 0 as the ground; or a stalk such as `LRG`")
}
