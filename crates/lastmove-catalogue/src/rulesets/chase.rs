//! `chase` in an expression.

use lastmove_core::Player;
use lastmove_games::{
    Chase, TwoSquarePosition, TwoSquareRule,
    grid::{Board, Square},
};

use crate::{Editor, Kind, Position, Ruleset, arguments::number};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Loopy, "chase(x..|..o;3)", |text| {
        let Some((board, limit)) = text.split_once(';') else {
            return Ok(Position::loopy(Chase, (text.parse()?, Player::Left))
                .with_diagram(Chase).saved_as::<(Board, Player)>("chase"));
        };
        let limit = number(limit)?;
        let game = TwoSquareRule::new(Chase, limit);
        Ok(Position::loopy(game, game.start((board.parse()?, Player::Left)))
            .with_diagram(game).saved_as::<TwoSquarePosition<(Board, Player), Square>>(&format!("chase({limit})")))
    })
    .with_rules("Step one of your pieces to a square beside it. Left may capture a piece of Right's by stepping on it.")
.with_editor(Editor::BOARD)
    .with_arguments(
        "A grid in which `x` hunts and starts, and if wanted the limit of the two-square rule",
    )
}
