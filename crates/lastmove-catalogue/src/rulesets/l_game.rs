//! `l_game` in an expression.

use lastmove_games::{LGame, grid::Board};

use crate::{Editor, Kind, Position, Ruleset, arguments::or_usual};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Loopy, "l_game", |text| {
        Ok(Position::loopy(LGame, or_usual(text, || LGame.start())?)
            .with_diagram(LGame)
            .saved_as::<Board>("l_game")
            .with_all_positions(|| LGame.positions()))
    })
    .with_rules(
        "Put your L on a different set of free squares. Then move a neutral piece, if you wish.",
    )
    .with_editor(Editor::Grid(&[('.', "Empty"), ('x', "Left"), ('o', "Right"), ('#', "Neutral")]))
    .with_arguments("Nothing, or a grid in which `x` is the mover's and `#` neutral")
}
