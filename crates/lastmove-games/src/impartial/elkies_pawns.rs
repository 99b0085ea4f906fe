//! Elkies's pawns, as an impartial game on words.
//!
//! A *row* is a run of files whose pawns are all at home. To push a pawn is to attack the enemy pawns beside
//! it, and the opponent must answer at once. Take a push at the end of a row, in the files `p q r …`.
//!
//! - The opponent may capture it, and is captured back. That clears `p` and `q`, and it is the opponent's move
//!   in the row `r …`, as if the push had been one move to that row.
//! - The opponent may push `q` instead. If `p` is not stopped, that is just a push at the end of `q r …`.
//! - If `p` is stopped, the first player cannot afford to capture `q`, and must push `r` in turn.
//!
//! So the opponent has a choice, and the push is *loony* if one of the answers wins whatever else is on the
//! board. Otherwise it is as good as a move to `r …`. A push inside a row is an end push to each side, except
//! that the pawn of a stopped file beside it can only capture.
//!
//! A row's nimber is the mex over its pushes that are not loony, and whether a push is loony depends on the
//! nimbers of shorter rows. Both are tabulated for every row of the word, from the shortest up.

use std::{fmt, iter, ops::Range, str::FromStr, sync::Arc};

use lastmove_core::{
    Game, Nimber,
    internal::{letters, pad},
};

use crate::{SetupError, bit_set::BitSet};

/// The tables take cubic time.
const MOST_FILES: usize = 400;

/// Elkies's pawns: a chess ending that equals a nim heap.
///
/// Each file is three squares long, with a white pawn at one end and a black pawn at the other. Pawns step and
/// capture as in chess. One that reaches the far rank wins the whole game at once, unless its file is *stopped*.
/// Otherwise, whoever cannot move loses. As text the rules are a word of up to 400 digits, with `1` for a
/// stopped file and `0` for another. No two stopped files are adjacent.
///
/// Captures are forced in effect, so a move here is a push together with the exchange that follows. It clears
/// its own file and those beside it, and is named by its file, as `c`. Pushes that lose in every sum are left
/// out. So this is a game on words with the same value as the pawns. Its misère form and its lengths of play are its
/// own, and the catalogue's `elkies_pawns` refuses to give them for the pawns'.
///
/// ```
/// use lastmove_games::ElkiesPawns;
/// use lastmove_impartial::{Nimber, grundy};
///
/// let pawns: ElkiesPawns = "101001000".parse()?;
/// assert_eq!(grundy(&pawns, &pawns.start())?, Nimber::new(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct ElkiesPawns(Arc<Tables>);

/// The files of [`ElkiesPawns`] whose pawns are still at home.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ElkiesPawnsPosition(BitSet);

impl ElkiesPawnsPosition {
    /// Those files, counted from 0.
    pub fn files(&self) -> impl Iterator<Item = usize> {
        self.0.members()
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for ElkiesPawnsPosition {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "ElkiesPawnsPosition")]
        struct Stored(BitSet);

        let Stored(files) = Stored::deserialize(deserializer)?;
        if files.members().any(|file| file >= MOST_FILES) {
            return Err(serde::de::Error::custom(format!("there are at most {MOST_FILES} files")));
        }
        Ok(Self(files))
    }
}

struct Tables {
    is_stopped: Vec<bool>,
    /// By the start and the end of a row. No nimber exceeds the row's length.
    nimbers: Vec<Vec<u16>>,
    /// For a push at one end of a row, by its file and by the file at the other end.
    is_loony: Vec<Vec<bool>>,
}

/// The next file from `file` on the way to `far_end`.
fn towards(file: usize, far_end: usize) -> usize {
    if far_end > file { file + 1 } else { file - 1 }
}

/// What is left of the row from `file` to `far_end`, once `file` and its neighbour are cleared.
fn rest_of_row(file: usize, far_end: usize) -> Range<usize> {
    match file.abs_diff(far_end) {
        0 | 1 => 0..0,
        _ if far_end > file => file + 2..far_end + 1,
        _ => far_end..file - 1,
    }
}

impl Tables {
    fn new(is_stopped: Vec<bool>) -> Self {
        let files = is_stopped.len();
        let nimbers = vec![vec![0; files + 1]; files + 1];
        let mut tables = Self { is_stopped, nimbers, is_loony: vec![vec![false; files]; files] };
        for length in 1..=files {
            for first in 0..=files - length {
                let last = first + length - 1;
                tables.is_loony[first][last] = tables.is_end_push_loony(first, last);
                tables.is_loony[last][first] = tables.is_end_push_loony(last, first);
                let left_by = |file| {
                    tables.nimber(rest_of_row(file, first)) + tables.nimber(rest_of_row(file, last))
                };
                let nimber = Nimber::mex(tables.pushes(first..last + 1).map(left_by));
                tables.nimbers[first][last + 1] = nimber.get() as u16;
            }
        }
        tables
    }

    fn nimber(&self, row: Range<usize>) -> Nimber {
        Nimber::new(self.nimbers[row.start][row.end].into())
    }

    fn is_end_push_loony(&self, file: usize, far_end: usize) -> bool {
        if file == far_end {
            return false;
        }
        // The push can only win where the capture loses, and so where the rest of the game has this nimber.
        let after_capture = self.nimber(rest_of_row(file, far_end));
        let then_wins = |pushed: usize| {
            !self.is_loony[pushed][far_end]
                && self.nimber(rest_of_row(pushed, far_end)) == after_capture
        };
        let neighbour = towards(file, far_end);
        if self.is_stopped[file] {
            neighbour == far_end || !then_wins(towards(neighbour, far_end))
        } else {
            then_wins(neighbour)
        }
    }

    /// The files of `row` in which a push is not loony.
    fn pushes(&self, row: Range<usize>) -> impl Iterator<Item = usize> {
        let ends = [row.start, row.end - 1];
        row.filter(move |&file| {
            let is_refuted_towards = |far_end: usize| {
                self.is_loony[file][far_end]
                    && (ends.contains(&file) || !self.is_stopped[towards(file, far_end)])
            };
            !ends.into_iter().any(is_refuted_towards)
        })
    }
}

impl ElkiesPawns {
    /// Every pawn at home.
    pub fn start(&self) -> ElkiesPawnsPosition {
        ElkiesPawnsPosition((0..self.0.is_stopped.len()).collect())
    }

    pub(crate) fn stopped(&self) -> &[bool] {
        &self.0.is_stopped
    }

    fn rows(&self, position: &ElkiesPawnsPosition) -> impl Iterator<Item = Range<usize>> {
        let mut files = position.files().take_while(|&file| file < self.stopped().len()).peekable();
        iter::from_fn(move || {
            let start = files.next()?;
            let mut end = start + 1;
            while files.next_if_eq(&end).is_some() {
                end += 1;
            }
            Some(start..end)
        })
    }

    /// Each file to push in, with the position after the exchange.
    fn moves(
        &self,
        position: &ElkiesPawnsPosition,
    ) -> impl Iterator<Item = (usize, ElkiesPawnsPosition)> {
        self.rows(position).flat_map(|row| self.0.pushes(row)).map(|pushed| {
            let left = position.files().filter(|file| file.abs_diff(pushed) > 1);
            (pushed, ElkiesPawnsPosition(left.collect()))
        })
    }
}

impl Game for ElkiesPawns {
    type Position = ElkiesPawnsPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position> {
        self.moves(position).map(|(_, child)| child)
    }

    fn known_nimber(&self, position: &Self::Position) -> Option<Nimber> {
        Some(self.rows(position).map(|row| self.0.nimber(row)).sum())
    }

    /// Only the pushes in a row of two have the same child, and those are loony.
    fn move_name(&self, position: &Self::Position, child: &Self::Position) -> Option<String> {
        self.moves(position).find(|(_, after)| after == child).map(|(file, _)| letters(file))
    }
}

impl FromStr for ElkiesPawns {
    type Err = SetupError;

    fn from_str(word: &str) -> Result<Self, SetupError> {
        let mut is_stopped = Vec::new();
        for (digit, place) in word.chars().filter(|symbol| !symbol.is_whitespace()).zip(1..) {
            let fault = match digit {
                _ if place > MOST_FILES => format!("there are at most {MOST_FILES} files"),
                '1' if is_stopped.last() == Some(&true) => {
                    format!(
                        "files {} and {place} are both stopped, but no two stopped files are adjacent",
                        place - 1
                    )
                }
                '0' | '1' => {
                    is_stopped.push(digit == '1');
                    continue;
                }
                _ => {
                    format!("file {place} is {digit:?}, but a file is `0`, or `1` if it is stopped")
                }
            };
            return Err(SetupError::new(fault));
        }
        Ok(Self(Arc::new(Tables::new(is_stopped))))
    }
}

/// The word.
impl fmt::Display for ElkiesPawns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, String::from_iter(self.stopped().iter().map(|&it| if it { '1' } else { '0' })))
    }
}

impl fmt::Debug for ElkiesPawns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ElkiesPawns({self})")
    }
}

impl fmt::Debug for ElkiesPawnsPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", Vec::from_iter(self.files().map(letters)).join(", "))
    }
}
