//! The towers of a game of Oshi.

#[cfg(feature = "serde")]
mod stored;

use std::{fmt, iter, str::FromStr};

use lastmove_boards::internal::row_texts;
use lastmove_core::Player;
use smallvec::SmallVec;

use crate::{
    SetupError,
    grid::{Direction, Square},
};

const MOST_SIDE: usize = 64;

/// A row and a column.
type Place = [u8; 2];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Tower {
    pub(super) place: Place,
    pub(super) owner: Player,
    pub(super) height: u8,
    /// Where it stood when its owner's last turn began, and when that ended, if the rule cares.
    pub(super) barred: [Option<Place>; 2],
}

fn square([row, column]: Place) -> Square {
    Square::new(row.into(), column.into())
}

impl Tower {
    pub(super) fn square(&self) -> Square {
        square(self.place)
    }

    pub(super) fn is_barred_from(&self, finish: Square) -> bool {
        self.barred.iter().flatten().any(|&place| square(place) == finish)
    }

    fn symbol(&self) -> char {
        char::from(if self.owner == Player::Left { b'A' } else { b'a' } + self.height - 1)
    }
}

/// The towers and scores of a game of [`Oshi`](super::Oshi), whose turn it is, and what the
/// stalemate rule remembers.
///
/// It is read from rows joined by `|`, with sides of up to 64. `A`, `B` and `C` are Left's towers of
/// heights 1 to 3, and `a`, `b` and `c` Right's; Left moves, and nothing is scored.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct OshiPosition {
    /// In reading order.
    pub(super) towers: SmallVec<[Tower; 4]>,
    pub(super) scores: [u32; 2],
    pub(super) mover: Player,
    size: Place,
}

impl OshiPosition {
    /// The rows and the columns.
    pub(crate) fn size(&self) -> [usize; 2] {
        self.size.map(usize::from)
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.mover
    }

    /// The heights of the opposing towers that have left the board, added up.
    pub fn score(&self, player: Player) -> u32 {
        self.scores[player as usize]
    }

    /// Each tower's square, owner and height, in reading order.
    pub fn towers(&self) -> impl Iterator<Item = (Square, Player, u8)> {
        self.towers.iter().map(|tower| (tower.square(), tower.owner, tower.height))
    }

    fn place(&self, square: Square) -> Option<Place> {
        let is_inside = square.row() < self.size[0].into() && square.column() < self.size[1].into();
        is_inside.then_some([square.row() as u8, square.column() as u8])
    }

    fn tower_at(&self, square: Square) -> Option<usize> {
        self.towers.iter().position(|tower| tower.square() == square)
    }

    /// After the tower at `from` takes a step, if it stays on the board and is strong enough.
    pub(super) fn pushed(&self, from: Square, way: Direction, strength: u8) -> Option<Self> {
        self.place(from.step(way))?;
        let squares = iter::successors(Some(from), |square| Some(square.step(way)));
        let line: SmallVec<[usize; 5]> = squares
            .map_while(|square| self.tower_at(square))
            .take(usize::from(strength) + 2)
            .collect();
        if line.len() > usize::from(strength) + 1 {
            return None;
        }
        let mut after = self.clone();
        // Only the last can fall, so the indices of the others hold until then.
        for index in line {
            let tower = self.towers[index];
            match self.place(tower.square().step(way)) {
                Some(place) => after.towers[index].place = place,
                None => {
                    after.scores[tower.owner.opponent() as usize] +=
                        u32::from(after.towers.remove(index).height)
                }
            }
        }
        Some(after)
    }
}

impl FromStr for OshiPosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let rows: Vec<Vec<char>> = row_texts(text)?
            .map(|line| line.chars().filter(|symbol| !symbol.is_whitespace()).collect())
            .collect();
        let columns = rows.first().map_or(0, Vec::len);
        if columns == 0
            || columns.max(rows.len()) > MOST_SIDE
            || rows.iter().any(|row| row.len() != columns)
        {
            return Err(SetupError::new(format!(
                "an Oshi board is a rectangle with sides of 1 to {MOST_SIDE}"
            )));
        }
        let mut towers = SmallVec::new();
        for (place, &symbol) in (0..).zip(&rows).flat_map(|(row, symbols)| {
            (0..).zip(symbols).map(move |(column, symbol)| ([row, column], symbol))
        }) {
            let (owner, lowest) = match symbol {
                '.' => continue,
                'A'..='C' => (Player::Left, b'A'),
                'a'..='c' => (Player::Right, b'a'),
                _ => {
                    return Err(SetupError::new(format!(
                        "{} is {symbol:?}, but a square is one of `.ABCabc`",
                        square(place)
                    )));
                }
            };
            towers.push(Tower {
                place,
                owner,
                height: symbol as u8 - lowest + 1,
                barred: [None; 2],
            });
        }
        Ok(Self {
            towers,
            scores: [0; 2],
            mover: Player::Left,
            size: [rows.len() as u8, columns as u8],
        })
    }
}

/// The board, the scores, the mover, and the squares that each tower remembers.
impl fmt::Debug for OshiPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol =
            |place| self.tower_at(square(place)).map_or('.', |index| self.towers[index].symbol());
        let rows: Vec<String> = (0..self.size[0])
            .map(|row| (0..self.size[1]).map(|column| symbol([row, column])).collect())
            .collect();
        write!(
            f,
            "{}, {}-{}, {} to move",
            rows.join("|"),
            self.scores[0],
            self.scores[1],
            self.mover
        )?;
        for tower in self.towers.iter().filter(|tower| tower.barred[0].is_some()) {
            let barred: Vec<_> =
                tower.barred.iter().flatten().map(|&place| square(place).to_string()).collect();
            write!(f, ", {} not to {}", tower.square(), barred.join(" or "))?;
        }
        Ok(())
    }
}
