//! Three Men's Morris.

use std::{fmt, str::FromStr};

use lastmove_boards::internal::{joined, shown_and_stored_as_text};
use lastmove_core::{Game, Player, Verdict, internal::set_bits};

use crate::{
    SetupError,
    grid::{Board, Cell, Square, Symmetry},
};

const MEN: u32 = 3;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
/// The points one step along a line from each.
const NEIGHBOURS: [u16; 9] = [0o032, 0o025, 0o062, 0o121, 0o757, 0o424, 0o230, 0o520, 0o260];

/// Three Men's Morris, on a 3×3 grid of points joined along its rows, columns and long diagonals.
/// Each player places three men in turn, and afterwards slides one a step to an empty point. Three
/// on a line wins in either phase, and a player who cannot move loses.
///
/// ```
/// use lastmove_games::ThreeMensMorris;
/// use lastmove_graph::{Verdict, label};
///
/// let start = ThreeMensMorris.start();
/// assert_eq!(label(&ThreeMensMorris, &start)?.verdict(&start), Some(Verdict::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ThreeMensMorris;

/// The men of [`ThreeMensMorris`], as the mover sees them. As text it is a 3×3 [`Board`] in which
/// `x` is the mover's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MorrisPosition {
    own: u16,
    other: u16,
}

shown_and_stored_as_text!(MorrisPosition);

fn has_line(men: u16) -> bool {
    LINES.contains(&men)
}

fn square(point: u32) -> Square {
    Square::new(point as usize / 3, point as usize % 3)
}

impl ThreeMensMorris {
    /// The empty board.
    pub const fn start(&self) -> MorrisPosition {
        MorrisPosition { own: 0, other: 0 }
    }
}

impl MorrisPosition {
    /// The men, with the mover's as Left's.
    pub fn board(&self) -> Board {
        let men = Player::BOTH.into_iter().zip([self.own, self.other]);
        let pieces = men.flat_map(|(player, men)| {
            set_bits(men.into()).map(move |point| (square(point), Cell::Piece(player)))
        });
        pieces.fold(Board::empty(3, 3).expect("3×3 is a size"), |board, (square, cell)| {
            board.with(square, cell)
        })
    }

    fn from_board(board: &Board) -> Self {
        let [own, other] =
            Player::BOTH.map(|player| board.bits(Cell::Piece(player)).unwrap_or(0) as u16);
        Self { own, other }
    }
}

impl Game for ThreeMensMorris {
    type Position = MorrisPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(
        &self,
        &MorrisPosition { own, other }: &MorrisPosition,
    ) -> impl Iterator<Item = MorrisPosition> {
        let empty = if has_line(own) || has_line(other) { 0 } else { 0o777 & !(own | other) };
        set_bits(empty.into()).flat_map(move |to| {
            let is_placing = own.count_ones() < MEN;
            let slid =
                set_bits(if is_placing { 0 } else { (own & NEIGHBOURS[to as usize]).into() })
                    .map(|from| 1 << from);
            is_placing
                .then_some(0)
                .into_iter()
                .chain(slid)
                .map(move |left| MorrisPosition { own: other, other: own ^ left | 1 << to })
        })
    }

    fn ending(&self, position: &MorrisPosition) -> Verdict {
        if has_line(position.own) && !has_line(position.other) {
            Verdict::Win
        } else {
            Verdict::Loss
        }
    }

    fn representative(&self, position: MorrisPosition) -> MorrisPosition {
        MorrisPosition::from_board(&position.board().least_image(Symmetry::MirrorsAndTurns))
    }

    fn packed(&self, position: &MorrisPosition) -> Option<u128> {
        Some(u128::from(position.own) << 16 | u128::from(position.other))
    }

    fn unpacked(&self, number: u128) -> Option<MorrisPosition> {
        Some(MorrisPosition { own: (number >> 16).try_into().ok()?, other: number as u16 })
    }

    fn move_name(&self, position: &MorrisPosition, child: &MorrisPosition) -> Option<String> {
        let ends = [position.own & !child.other, child.other & !position.own];
        Some(joined(ends.into_iter().flat_map(|points| set_bits(points.into())).map(square)))
    }

    fn is_relative_to_mover(&self, _: &Self::Position) -> bool {
        true
    }
}

impl FromStr for MorrisPosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let board: Board = text.parse()?;
        let has_too_many =
            Player::BOTH.into_iter().any(|player| board.count(Cell::Piece(player)) > MEN as usize);
        if (board.rows(), board.columns()) != (3, 3) || board.has(Cell::Blocked) || has_too_many {
            return Err(SetupError::new(
                "the board is 3x3, with no holes and at most three men a side",
            ));
        }
        Ok(Self::from_board(&board))
    }
}

impl fmt::Display for MorrisPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.board(), f)
    }
}
