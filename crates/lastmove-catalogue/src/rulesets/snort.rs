//! `snort` in an expression.

use lastmove_games::{Network, Snort, diagram::Diagram};

use crate::{Editor, Kind, Position, Ruleset, arguments::named_network, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new_within(Kind::Partisan, "snort(.R..;0-1,1-2)", |text, catalogue, _| {
        let (stones, names) = named_network(text, catalogue)?;
        let kept = Snort.numbering_at_start(&stones);
        let start = Snort.start(&stones);
        let numbering = names.keeping((0..start.owners().len()).map(|vertex| kept.number(vertex)));
        Ok(Position::partisan(Snort, start)
            .with_numbering(numbering)
            .with_diagram(Snort)
            .with_whole_board(move || Diagram::network(&stones, &names))
            .saved_as::<Network>("snort"))
    })
    .with_rules(
        "Paint a vertex in your colour, provided that no neighbour has the opponent's colour.",
    )
    .with_editor(Editor::GraphWithPieces)
    .with_arguments("A graph")
    .with_complexity("PSPACE-complete (Schaefer 1978)")
    .hunted_by_values(&Snort, Shape::Graphs)
}
