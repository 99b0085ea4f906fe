//! `snort` in an expression.

use lastmove_games::{Network, Snort};

use crate::{Kind, Position, Ruleset, arguments::network};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "snort(.R..;0-1,1-2)", |text| {
        let stones = network(text)?;
        Ok(Position::partisan(Snort, Snort.start(&stones))
            .with_numbering(Snort.numbering_at_start(&stones))
            .with_diagram(Snort)
            .saved_as::<Network>("snort"))
    })
    .with_rules(
        "Paint a vertex in your colour, provided that no neighbour has the opponent's colour.",
    )
    .with_arguments("A graph")
    .with_complexity("PSPACE-complete (Schaefer 1978)")
}
