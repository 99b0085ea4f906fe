//! `col` in an expression.

use lastmove_games::{Col, Network, diagram::Diagram};

use crate::{Editor, Kind, Position, Ruleset, arguments::named_network, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new_within(Kind::Partisan, "col(..L;0-1,1-2)", |text, catalogue, _| {
        let (stones, names) = named_network(text, catalogue)?;
        let kept = Col.numbering_at_start(&stones);
        let start = Col.start(&stones);
        let numbering = names.keeping((0..start.owners().len()).map(|vertex| kept.number(vertex)));
        Ok(Position::boxed_partisan(Col, start)
            .with_numbering(numbering)
            .with_diagram(Col)
            .with_whole_board(move || Diagram::network(&stones, &names))
            .saved_as::<Network>("col"))
    })
    .with_rules("Paint a vertex in your colour, provided that no neighbour has your colour.")
    .with_editor(Editor::GraphWithPieces)
    .with_arguments("A graph")
    .with_complexity("PSPACE-complete (Fenner and others 2015)")
    .hunted_by_values(&Col, Shape::Graphs)
}
