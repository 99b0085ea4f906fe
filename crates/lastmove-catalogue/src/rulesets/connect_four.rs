//! `connect_four` in an expression.

use lastmove_games::{ConnectFour, ConnectFourPosition};

use crate::{CatalogueError, Kind, Position, Ruleset, arguments::size};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "connect_four(4x5;33)", |text| {
        let (board, played) = text.split_once(';').unwrap_or((text, ""));
        let [rows, columns] = size(board)?;
        let game = ConnectFour::new(rows, columns)?;
        let column = |digit: char| {
            let fault = || format!("`{digit}` is not a column; write the moves as in `6x7;4453`");
            digit.to_digit(10).map(|it| it as usize).ok_or_else(|| CatalogueError::other(fault()))
        };
        let digits = played.chars().filter(|&symbol| symbol != ',' && !symbol.is_whitespace());
        let start = game.after(digits.map(column).collect::<Result<Vec<_>, _>>()?)?;
        Ok(Position::in_turns(game, start)
            .with_packing(game)
            .with_diagram(game)
            .saved_as::<ConnectFourPosition>(&format!("connect_four({rows}x{columns})")))
    })
    .with_rules(
        "Drop a disc in a column that is not full. Four in a line win, and a full board is a draw.",
    )
    .with_misere_rules("Drop a disc in a column that is not full. Four in a line lose, and a full board is a draw.")
    .with_arguments("The rows and columns, and then any columns played, from 1")
}
