//! `toppling_dominoes` in an expression.

use lastmove_games::{Strip, TopplingDominoes};

use crate::{Editor, Kind, Position, Ruleset, hunting::Shape};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "toppling_dominoes(LRGL)", |text| {
        Ok(Position::boxed_partisan(TopplingDominoes, text.parse()?)
            .with_diagram(TopplingDominoes).saved_as::<Strip>("toppling_dominoes"))
    })
    .with_rules("Topple a domino of your own or a green one to either side. It and all on that side are removed.")
.with_editor(Editor::Strip(&[('.', "Green"), ('x', "Left"), ('o', "Right")]))
    .with_arguments("A strip")
    .hunted(Shape::ReversibleStrips)
}
