//! `hackenbush` in an expression.

use lastmove_games::{Hackenbush, hackenbush::Picture};

use crate::{Editor, Kind, Position, Ruleset, arguments::picture};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "hackenbush(0L1,1R2,0G2)", |text| {
        let edges = picture(text)?;
        let position = Position::boxed_partisan(Hackenbush, Picture::new(&edges, &[0])?);
        Ok(position
            .with_numbering(Picture::numbering_at_start(&edges, &[0])?)
            .with_diagram(Hackenbush)
            .saved_as::<Picture>("hackenbush"))
    })
    .with_rules(
        "Cut an edge of your own or a green one. Whatever no longer reaches the ground falls.",
    )
    .with_editor(Editor::Hackenbush)
    .with_arguments("Edges, with vertex 0 as the ground; or a stalk such as `LRG`")
}
