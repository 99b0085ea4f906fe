//! The finite rulesets whose positions say whose turn it is.

use lastmove::games::{
    AdjacentHex, Atropos, AtroposPosition, Hex, InARow, Rex, Tsuro, grid::Board, tsuro::Supply,
};

use super::{
    Ruleset,
    arguments::{fields, number, numbers, size},
};
use crate::{failure::Failure, position::Position};

const HEX_BOARD: &str = "A grid, and if need be the mover: `x.|..,o`";

pub(super) const RULESETS: &[Ruleset] = &[
    Ruleset {
        example: "adjacent_hex(4x4)",
        arguments: "A grid, and if need be the mover and the last cell: `x.|..,o,a1`",
        complexity: None,
        read: |text| Ok(Position::in_turns(AdjacentHex, text.parse()?)),
    },
    Ruleset {
        example: "atropos(4)",
        arguments: "The open circles along a side",
        complexity: Some("PSPACE-complete (Burke and Teng)"),
        read: |text| Ok(Position::in_turns(Atropos, AtroposPosition::empty(number(text)?)?)),
    },
    Ruleset {
        example: "hex(4x4)",
        arguments: HEX_BOARD,
        complexity: Some("PSPACE-complete (Reisch 1981)"),
        read: |text| Ok(Position::in_turns(Hex, text.parse()?)),
    },
    Ruleset {
        example: "in_a_row(3x4,3)",
        arguments: "A grid, and the length of a winning line",
        complexity: None,
        read: |text| {
            let [board, length] =
                fields(text, ',', "the grid and the length of a line, as in `3x4,3`")?;
            Ok(Position::in_turns(InARow::new(number(length)?)?, board.parse()?))
        },
    },
    Ruleset {
        example: "rex(3x3)",
        arguments: HEX_BOARD,
        complexity: None,
        read: |text| Ok(Position::in_turns(Rex, text.parse()?)),
    },
    Ruleset {
        example: "tic_tac_toe",
        arguments: "Nothing, or a grid",
        complexity: None,
        read: |text| {
            let board = if text.is_empty() { Board::empty(3, 3)? } else { text.parse()? };
            Ok(Position::in_turns(InARow::TIC_TAC_TOE, board))
        },
    },
    Ruleset {
        example: "tsuro(2x2;0,8)",
        arguments: "The size, and the markers' ports, clockwise from 0. Tiles come from a common pool",
        complexity: None,
        read: |text| {
            let [board, ports] = fields(text, ';', "the size and the two ports, as in `2x2;0,8`")?;
            let [rows, columns] = size(board)?;
            let game = Tsuro::new(rows, columns, Supply::Pool)?;
            let start = game.start(
                numbers(ports)?.try_into().map_err(|_| Failure::bad_input("give two ports"))?,
            )?;
            Ok(Position::in_turns(game, start))
        },
    },
];
