//! A row of cells.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::Deref,
    str::FromStr,
};

use lastmove_core::Player;
use smallvec::SmallVec;

use crate::{PositionError, as_text::serde_as_text, grid::MOST_SQUARES};

/// A row of cells, each a player's or nobody's. It reads as a slice, and short ones do not allocate.
///
/// As text, `x`, `l` or `t` is Left's; `o`, `r` or `f` is Right's; and `.`, `e` or `g` is nobody's.
/// Letter case does not matter, and it prints with `x`, `o` and `.`.
///
/// ```
/// use lastmove_games::Strip;
///
/// let strip: Strip = "TT.F".parse()?;
/// assert_eq!(strip.reversed().colours_swapped().to_string(), "x.oo");
/// assert_eq!(Strip::from(&strip[2..]).to_string(), ".o");
/// # Ok::<(), lastmove_games::PositionError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Strip(SmallVec<[Option<Player>; 24]>);

serde_as_text!(Strip);

impl Strip {
    /// The strip read from its other end.
    #[must_use]
    pub fn reversed(&self) -> Self {
        self.iter().rev().copied().collect()
    }

    /// The strip with each player's cells given to the other.
    #[must_use]
    pub fn colours_swapped(&self) -> Self {
        self.iter().map(|cell| cell.map(Player::opponent)).collect()
    }
}

impl Deref for Strip {
    type Target = [Option<Player>];

    #[inline]
    fn deref(&self) -> &[Option<Player>] {
        &self.0
    }
}

impl std::ops::DerefMut for Strip {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Option<Player>] {
        &mut self.0
    }
}

impl From<&[Option<Player>]> for Strip {
    #[inline]
    fn from(cells: &[Option<Player>]) -> Self {
        Self(SmallVec::from_slice(cells))
    }
}

impl FromIterator<Option<Player>> for Strip {
    fn from_iter<I: IntoIterator<Item = Option<Player>>>(cells: I) -> Self {
        Self(cells.into_iter().collect())
    }
}

impl Hash for Strip {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for cells in self.chunks(32) {
            hasher.write_u64(
                cells
                    .iter()
                    .fold(0, |word, cell| word << 2 | cell.map_or(3, |player| player as u64 + 1)),
            );
        }
    }
}

impl FromStr for Strip {
    type Err = PositionError;

    fn from_str(text: &str) -> Result<Self, PositionError> {
        let cell = |(symbol, place): (char, usize)| match symbol.to_ascii_lowercase() {
            _ if place > MOST_SQUARES => {
                Err(PositionError::new(format!("a strip has at most {MOST_SQUARES} cells")))
            }
            'x' | 'l' | 't' => Ok(Some(Player::Left)),
            'o' | 'r' | 'f' => Ok(Some(Player::Right)),
            '.' | 'e' | 'g' => Ok(None),
            _ => Err(PositionError::new(format!(
                "cell {place} is {symbol:?}, but a cell is one of `xlt` (Left), `orf` (Right) or `.eg`"
            ))),
        };
        text.chars().filter(|symbol| !symbol.is_whitespace()).zip(1..).map(cell).collect()
    }
}

pub(crate) fn symbol(owner: Option<Player>) -> char {
    match owner {
        Some(Player::Left) => 'x',
        Some(Player::Right) => 'o',
        None => '.',
    }
}

impl fmt::Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().copied().map(symbol).collect::<String>())
    }
}

impl fmt::Debug for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
