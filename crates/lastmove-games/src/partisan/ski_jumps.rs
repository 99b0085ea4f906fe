//! Ski Jumps.

use std::{fmt, iter, str::FromStr};

use lastmove_boards::internal::{row_texts, shown_and_stored_as_text};
use lastmove_core::{Partisan, Player, internal::pad};

use crate::{
    SetupError,
    grid::{Board, Cell, Direction, MOST_SQUARES, Square},
};

/// Ski Jumps: Left slides a skier any distance to the right over empty squares, even off the board, and Right
/// slides one to the left.
///
/// A *jumper* may instead jump down over an enemy directly below it, onto an empty square. That enemy becomes
/// a *slipper*, who only slides. The moves are named `a1-c1`, `a1-off` and `a1-a3`.
///
/// ```
/// use lastmove_games::SkiJumps;
/// use lastmove_partisan::value;
///
/// assert_eq!(value(&SkiJumps, &"L..|..R|...".parse()?)?.to_string(), "1/2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SkiJumps;

/// A slope of [`SkiJumps`], of up to 4,096 squares.
///
/// As text it is rows joined by `|`. `L` and `R` are jumpers, `l` and `r` slippers, and `.` is empty.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SkiJumpsPosition {
    skiers: Board,
    /// The same board without its slippers.
    jumpers: Board,
}

shown_and_stored_as_text!(SkiJumpsPosition);

#[derive(Clone, Copy)]
enum Run {
    Slide(Square),
    Off,
    Jump,
}

impl SkiJumpsPosition {
    /// The skiers of both kinds.
    pub fn board(&self) -> &Board {
        &self.skiers
    }

    /// Whether the square holds a skier who may jump.
    pub fn is_jumper(&self, square: Square) -> bool {
        matches!(self.jumpers.cell(square), Cell::Piece(_))
    }

    pub(crate) fn symbol(&self, square: Square) -> char {
        let Cell::Piece(owner) = self.skiers.cell(square) else { return '.' };
        let jumper = if owner == Player::Left { 'L' } else { 'R' };
        if self.is_jumper(square) { jumper } else { jumper.to_ascii_lowercase() }
    }

    /// Each of `player`'s moves, with the square that it starts from.
    fn runs(&self, player: Player) -> impl Iterator<Item = (Square, Run)> {
        let ahead = if player == Player::Left { Direction::RIGHT } else { Direction::LEFT };
        self.skiers.squares(Cell::Piece(player)).flat_map(move |from| {
            let below = from.step(Direction::DOWN);
            let can_jump = self.is_jumper(from)
                && self.skiers.cell(below) == Cell::Piece(player.opponent())
                && self.skiers.cell(landing(from)) == Cell::Empty;
            let slide_on = move |square: Square| match self.skiers.cell(square.step(ahead)) {
                Cell::Empty => Some(Run::Slide(square.step(ahead))),
                Cell::Blocked => Some(Run::Off),
                Cell::Piece(_) => None,
            };
            let slides = iter::successors(slide_on(from), move |run| match run {
                Run::Slide(square) => slide_on(*square),
                _ => None,
            });
            can_jump.then_some(Run::Jump).into_iter().chain(slides).map(move |run| (from, run))
        })
    }

    fn after(&self, from: Square, run: Run) -> Self {
        let moved = |board: &Board| {
            let lifted = board.clone().with(from, Cell::Empty);
            match run {
                Run::Slide(to) => lifted.with(to, board.cell(from)),
                Run::Jump => lifted.with(landing(from), board.cell(from)),
                Run::Off => lifted,
            }
        };
        let jumpers = match run {
            Run::Jump => moved(&self.jumpers).with(from.step(Direction::DOWN), Cell::Empty),
            _ => moved(&self.jumpers),
        };
        Self { skiers: moved(&self.skiers), jumpers }
    }
}

fn landing(from: Square) -> Square {
    from.step(Direction::new(2, 0))
}

impl Partisan for SkiJumps {
    type Position = SkiJumpsPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(
        &self,
        slope: &SkiJumpsPosition,
        player: Player,
    ) -> impl Iterator<Item = SkiJumpsPosition> {
        slope.runs(player).map(|(from, run)| slope.after(from, run))
    }

    fn negative(&self, slope: &SkiJumpsPosition) -> Option<SkiJumpsPosition> {
        let reflected = |board: &Board| {
            let opposite = |at: Square| Square::new(at.row(), board.columns() - 1 - at.column());
            let image =
                Board::from_fn(board.rows(), board.columns(), |at| board.cell(opposite(at)));
            image.ok().map(|image| image.colours_swapped())
        };
        Some(SkiJumpsPosition {
            skiers: reflected(&slope.skiers)?,
            jumpers: reflected(&slope.jumpers)?,
        })
    }

    fn move_name(
        &self,
        slope: &SkiJumpsPosition,
        player: Player,
        option: &SkiJumpsPosition,
    ) -> Option<String> {
        let own = Cell::Piece(player);
        let from = slope.skiers.squares(own).find(|&square| option.skiers.cell(square) != own)?;
        Some(match option.skiers.squares(own).find(|&square| slope.skiers.cell(square) != own) {
            Some(to) => format!("{from}-{to}"),
            None => format!("{from}-off"),
        })
    }
}

impl FromStr for SkiJumpsPosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let mut rows: Vec<Vec<char>> = Vec::new();
        for (line, row) in row_texts(text)?.zip(1..) {
            let symbols = line.chars().filter(|symbol| !symbol.is_whitespace());
            let symbols = Vec::from_iter(symbols.take(MOST_SQUARES + 1));
            let columns = rows.first().unwrap_or(&symbols).len();
            let fault = if let Some(index) = symbols.iter().position(|&it| !".LlRr".contains(it)) {
                let symbol = symbols[index];
                format!(
                    "row {row}, column {} is {symbol:?}, but a square is one of `.LlRr`",
                    index + 1
                )
            } else if row * symbols.len() > MOST_SQUARES {
                format!("a grid has at most {MOST_SQUARES} squares")
            } else if symbols.len() != columns {
                format!("row {row} has {} squares, but row 1 has {columns}", symbols.len())
            } else {
                rows.push(symbols);
                continue;
            };
            return Err(SetupError::new(fault));
        }
        let board = |[left, right]: [&str; 2]| {
            Board::from_fn(rows.len(), rows.first().map_or(0, Vec::len), |square| {
                match rows[square.row()][square.column()] {
                    symbol if left.contains(symbol) => Cell::Piece(Player::Left),
                    symbol if right.contains(symbol) => Cell::Piece(Player::Right),
                    _ => Cell::Empty,
                }
            })
        };
        Ok(Self { skiers: board(["Ll", "Rr"])?, jumpers: board(["L", "R"])? })
    }
}

impl fmt::Display for SkiJumpsPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = || 0..self.skiers.columns();
        let line =
            |row| String::from_iter(columns().map(|column| self.symbol(Square::new(row, column))));
        pad(f, Vec::from_iter((0..self.skiers.rows()).map(line)).join("|"))
    }
}
