//! `col` in an expression.

use lastmove_games::{Col, Network};

use crate::{Kind, Position, Ruleset, arguments::network};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "col(..L;0-1,1-2)", |text| {
        let stones = network(text)?;
        Ok(Position::boxed_partisan(Col, Col.start(&stones))
            .with_numbering(Col.numbering_at_start(&stones))
            .with_diagram(Col)
            .saved_as::<Network>("col"))
    })
    .with_rules("Paint a vertex in your colour, provided that no neighbour has your colour.")
    .with_arguments("A graph")
    .with_complexity("PSPACE-complete (Fenner and others 2015)")
}
