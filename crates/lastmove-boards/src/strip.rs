//! A row of cells.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Range,
    str::FromStr,
    sync::Arc,
};

use either::Either;
use lastmove_core::{
    Player,
    internal::{pad, set_bits},
};

use crate::{SetupError, grid::MOST_SQUARES, shown_and_stored_as_text};

/// A row of cells, each a player's or nobody's. Up to 32 cells it is one word.
///
/// As text, `x`, `l` or `t` is Left's; `o`, `r` or `f` is Right's; and `.`, `e` or `g` is nobody's.
/// Letter case does not matter, and it prints with `x`, `o` and `.`.
///
/// ```
/// use lastmove_boards::Strip;
///
/// let strip: Strip = "TT.F".parse()?;
/// assert_eq!(strip.reversed().colours_swapped().to_string(), "x.oo");
/// assert_eq!(strip.slice(2..4).to_string(), ".o");
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strip(Cells);

/// A strip is `Long` only if it must be, so equal strips have one form.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Cells {
    /// Two bits for each cell, from the lowest. No cell's code is zero.
    Short(u64),
    Long(Arc<Vec<Option<Player>>>),
}

const MOST_SHORT: usize = 32;
/// The lower bit of every cell.
const LOW_BITS: u64 = u64::MAX / 3;

#[inline]
fn code(cell: Option<Player>) -> u64 {
    cell.map_or(3, |player| player as u64 + 1)
}

/// Exchanges the two bits of every cell.
#[inline]
fn swapped_in_pairs(word: u64) -> u64 {
    (word & LOW_BITS) << 1 | word >> 1 & LOW_BITS
}

shown_and_stored_as_text!(Strip);

impl Strip {
    /// The number of cells.
    #[inline]
    pub fn len(&self) -> usize {
        match &self.0 {
            Cells::Short(word) => (64 - word.leading_zeros() as usize).div_ceil(2),
            Cells::Long(cells) => cells.len(),
        }
    }

    /// Whether there are no cells.
    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self.0, Cells::Short(0))
    }

    /// Whether there is a cell at `index`, and it is `owner`'s.
    #[inline]
    pub fn holds(&self, index: usize, owner: Option<Player>) -> bool {
        match &self.0 {
            Cells::Short(word) => index < MOST_SHORT && word >> (2 * index) & 3 == code(owner),
            Cells::Long(cells) => cells.get(index) == Some(&owner),
        }
    }

    /// Each index at which the cells of `pattern` stand in a row, from the lowest.
    #[inline]
    pub fn occurrences<const N: usize>(
        &self,
        pattern: [Option<Player>; N],
    ) -> impl Iterator<Item = usize> {
        match self.0 {
            Cells::Short(word) if (1..=MOST_SHORT).contains(&N) => {
                let starts = (0..N).fold(LOW_BITS, |starts, offset| {
                    let differences = (word >> (2 * offset)) ^ (code(pattern[offset]) * LOW_BITS);
                    starts & !(differences | differences >> 1)
                });
                Either::Left(set_bits(starts).map(|bit| bit as usize / 2))
            }
            _ => Either::Right((0..self.len()).filter(move |start| {
                (0..N).all(|offset| self.holds(start + offset, pattern[offset]))
            })),
        }
    }

    /// How many cells in a row are `owner`'s, from the first.
    #[doc(hidden)]
    #[inline]
    pub fn leading(&self, owner: Option<Player>) -> usize {
        match &self.0 {
            Cells::Short(word) => (word ^ (code(owner) * LOW_BITS)).trailing_zeros() as usize / 2,
            Cells::Long(cells) => cells.iter().take_while(|&&cell| cell == owner).count(),
        }
    }

    /// How many cells in a row are `owner`'s, back from the last.
    #[doc(hidden)]
    #[inline]
    pub fn trailing(&self, owner: Option<Player>) -> usize {
        match &self.0 {
            Cells::Short(word) => {
                let at_the_top = word << (word.leading_zeros() & 62);
                (at_the_top ^ (code(owner) * LOW_BITS)).leading_zeros() as usize / 2
            }
            Cells::Long(cells) => cells.iter().rev().take_while(|&&cell| cell == owner).count(),
        }
    }

    /// Whose each cell is.
    #[inline]
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Option<Player>> + ExactSizeIterator {
        (0..self.len()).map(|index| match &self.0 {
            Cells::Short(word) => [None, Some(Player::Left), Some(Player::Right), None]
                [(word >> (2 * index) & 3) as usize],
            Cells::Long(cells) => cells[index],
        })
    }

    /// The same strip with the cell at `index` given to `owner`. An index past the end is ignored.
    #[inline(always)]
    #[must_use]
    pub fn with(mut self, index: usize, owner: Option<Player>) -> Self {
        let is_inside = index < self.len();
        match &mut self.0 {
            _ if !is_inside => {}
            Cells::Short(word) => *word = *word & !(3 << (2 * index)) | code(owner) << (2 * index),
            Cells::Long(cells) => Arc::make_mut(cells)[index] = owner,
        }
        self
    }

    /// The cells in `range`, as far as the strip goes.
    #[inline(always)]
    #[must_use]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let range = range.start..range.end.min(self.len());
        match &self.0 {
            _ if range.is_empty() => Self::default(),
            Cells::Short(word) => {
                Self(Cells::Short(word >> (2 * range.start) & u64::MAX >> (64 - 2 * range.len())))
            }
            Cells::Long(cells) => Self::copied_from(&cells[range]),
        }
    }

    /// A strip of `count` cells that are nobody's.
    #[doc(hidden)]
    #[inline]
    pub fn gaps(count: usize) -> Self {
        match count {
            1..=MOST_SHORT => Self(Cells::Short(u64::MAX >> (64 - 2 * count))),
            _ => Self::copied_from(&vec![None; count]),
        }
    }

    fn copied_from(cells: &[Option<Player>]) -> Self {
        if cells.len() > MOST_SHORT {
            return Self(Cells::Long(Arc::new(cells.to_vec())));
        }
        cells.iter().copied().collect()
    }

    /// The strip read from its other end.
    #[inline]
    #[must_use]
    pub fn reversed(&self) -> Self {
        match &self.0 {
            Cells::Short(word) => {
                let turned = swapped_in_pairs(word.reverse_bits());
                Self(Cells::Short(turned >> (word.leading_zeros() & 62)))
            }
            Cells::Long(_) => self.cells().rev().collect(),
        }
    }

    /// The strip with each player's cells given to the other.
    #[inline]
    #[must_use]
    pub fn colours_swapped(&self) -> Self {
        match &self.0 {
            Cells::Short(word) => Self(Cells::Short(swapped_in_pairs(*word))),
            Cells::Long(_) => self.cells().map(|cell| cell.map(Player::opponent)).collect(),
        }
    }
}

impl Default for Strip {
    #[inline]
    fn default() -> Self {
        Self(Cells::Short(0))
    }
}

impl FromIterator<Option<Player>> for Strip {
    fn from_iter<I: IntoIterator<Item = Option<Player>>>(cells: I) -> Self {
        let mut cells = cells.into_iter().fuse();
        let word = (0..MOST_SHORT)
            .zip(&mut cells)
            .fold(0, |word, (index, cell)| word | code(cell) << (2 * index));
        let short = Self(Cells::Short(word));
        match cells.next() {
            None => short,
            next => Self(Cells::Long(Arc::new(short.cells().chain(next).chain(cells).collect()))),
        }
    }
}

impl Hash for Strip {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match &self.0 {
            Cells::Short(word) => word.hash(hasher),
            Cells::Long(cells) => cells.hash(hasher),
        }
    }
}

impl FromStr for Strip {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let cell = |(symbol, place): (char, usize)| match symbol.to_ascii_lowercase() {
            _ if place > MOST_SQUARES => {
                Err(SetupError::new(format!("a strip has at most {MOST_SQUARES} cells")))
            }
            'x' | 'l' | 't' => Ok(Some(Player::Left)),
            'o' | 'r' | 'f' => Ok(Some(Player::Right)),
            '.' | 'e' | 'g' => Ok(None),
            _ => Err(SetupError::new(format!(
                "cell {place} is {symbol:?}, but a cell is one of `xlt` (Left), `orf` (Right) or `.eg`"
            ))),
        };
        text.chars().filter(|symbol| !symbol.is_whitespace()).zip(1..).map(cell).collect()
    }
}

/// `x` for Left, `o` for Right, and `.` for nobody.
pub fn symbol(owner: Option<Player>) -> char {
    match owner {
        Some(Player::Left) => 'x',
        Some(Player::Right) => 'o',
        None => '.',
    }
}

impl fmt::Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, self.cells().map(symbol).collect::<String>())
    }
}
