//! `tsuro` in an expression.

use lastmove_games::{Tsuro, TsuroPosition, tsuro::Supply};

use crate::{
    CatalogueError, Kind, Position, Ruleset,
    arguments::{fields, numbers, size},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::InTurns, "tsuro(2x2;0,8)", |text| {
        let [board, ports] = fields(text, ';', "the size and the two ports, as in `2x2;0,8`")?;
        let [rows, columns] = size(board)?;
        let game = Tsuro::new(rows, columns, Supply::Pool)?;
        let start = game.start(
            numbers(ports)?.try_into().map_err(|_| CatalogueError::other("give two ports"))?,
        )?;
        Ok(Position::boxed_in_turns(game.clone(), start).with_diagram(game)
            .saved_as::<TsuroPosition>(&format!("tsuro({rows}x{columns})")))
    })
    .with_rules("Lay a tile on the square that your marker faces. The markers follow their paths, and one that reaches the rim is out.")
.with_misere_rules("Lay a tile on the square that your marker faces. The markers follow their paths, and the first \
         to reach the rim wins.")
    .with_arguments(
        "The size, and the markers' ports, clockwise from 0. Tiles come from a common pool",
    )
}
