//! Grids as text.

use std::fmt::{self, Write};

use super::{Square, planes::Planes};
use crate::SetupError;

/// The symbol of each code. A grid of `N` planes uses the first `2^N`.
const SYMBOLS: [char; 4] = ['#', '.', 'x', 'o'];
const EMPTY: u8 = 1;

fn dimensions(text: &str) -> Option<Result<(usize, usize), SetupError>> {
    let (rows, columns) = text.split_once(['x', 'X', '×'])?;
    let sides = [rows.trim(), columns.trim()];
    sides
        .iter()
        .all(|side| !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| {
            let sizes = sides[0].parse().ok().zip(sides[1].parse().ok());
            sizes.ok_or_else(|| SetupError::new(format!("a grid of {text} is too large")))
        })
}

/// The names of the squares, such as `a1-a2`.
pub fn joined(squares: impl IntoIterator<Item = Square>) -> String {
    squares.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join("-")
}

/// The rows of a grid, which bars, slashes or line breaks separate.
///
/// # Errors
/// If bars seem to stand between the squares of a row.
pub fn row_texts(text: &str) -> Result<impl Iterator<Item = &str> + Clone, SetupError> {
    let has_text = |piece: &&str| !piece.trim().is_empty();
    let rows = text.split(['|', '/', '\n', '\r']).filter(has_text);
    let lines = text.split(['\n', '\r']).filter(has_text).count();
    if lines > 1
        && rows.clone().count() > lines
        && rows.clone().all(|row| row.trim().chars().count() == 1)
    {
        return Err(SetupError::new(
            "a bar ends a row, so this would be one column; take out the bars between squares",
        ));
    }
    Ok(rows)
}

/// Reads a grid that is exactly as it prints, without allocating. A saved table has millions of those.
fn parse_printed<const N: usize>(text: &[u8]) -> Option<Planes<N>> {
    const CODES: [u8; 256] = {
        let mut codes = [u8::MAX; 256];
        let mut code = 0;
        while code < SYMBOLS.len() {
            codes[SYMBOLS[code] as usize] = code as u8;
            code += 1;
        }
        codes
    };
    let columns = text.iter().position(|&symbol| symbol == b'|').unwrap_or(text.len());
    let is_row = |row: &[u8]| {
        row.split_at_checked(columns).is_some_and(|(squares, end)| {
            matches!(end, [] | [b'|'])
                && squares.iter().all(|&symbol| CODES[usize::from(symbol)] < 1 << N)
        })
    };
    let rows = text.chunks(columns + 1);
    let code =
        |square: Square| CODES[usize::from(text[square.row * (columns + 1) + square.column])];
    rows.clone().all(is_row).then(|| Planes::from_fn(rows.len(), columns, code).ok())?
}

pub(super) fn parse<const N: usize>(text: &str) -> Result<Planes<N>, SetupError> {
    if let Some(grid) = parse_printed(text.as_bytes()) {
        return Ok(grid);
    }
    if let Some(dimensions) = dimensions(text) {
        let (rows, columns) = dimensions?;
        return Planes::from_fn(rows, columns, |_| EMPTY);
    }
    let symbols = &SYMBOLS[..1 << N];
    let mut rows: Vec<Vec<u8>> = Vec::new();
    for line in row_texts(text)? {
        let row = rows.len() + 1;
        let codes = line.chars().filter(|symbol| !symbol.is_whitespace()).zip(1..).map(
            |(symbol, column): (_, usize)| {
                let code = symbols.iter().position(|&known| known == symbol.to_ascii_lowercase());
                code.map(|code| code as u8).ok_or_else(|| {
                    let known = match N {
                        1 => "`.` for a square and `#` for a hole, as in `..#|...`",
                        _ => "`.` for an empty square, `#` for a hole, `x` for Left's piece and `o` for Right's, as in `x.#|..o`",
                    };
                    SetupError::new(format!(
                        "row {row}, column {column} is {symbol:?}; give a size alone, or each row with {known}"
                    ))
                })
            },
        );
        rows.push(codes.collect::<Result<_, _>>()?);
        let length = rows[row - 1].len();
        let first_length = rows[0].len();
        if length != first_length {
            return Err(SetupError::new(format!(
                "row {row} has {length} squares, but row 1 has {first_length}"
            )));
        }
    }
    Planes::from_fn(rows.len(), rows.first().map_or(0, Vec::len), |square| {
        rows[square.row][square.column]
    })
}

pub(super) fn print<const N: usize>(grid: &Planes<N>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (rows, columns) = grid.size();
    (0..rows).try_for_each(|row| {
        f.write_str(if row == 0 { "" } else { "|" })?;
        (0..columns).try_for_each(|column| {
            f.write_char(SYMBOLS[usize::from(grid.code(Square::new(row, column)))])
        })
    })
}

/// Gives a wrapper of [`Planes`] its text forms, and the methods that every grid has.
macro_rules! grid_basics {
    ($grid:ident) => {
        impl $grid {
            /// The number of rows.
            #[inline]
            pub fn rows(&self) -> usize {
                self.0.size().0
            }

            /// The number of columns.
            #[inline]
            pub fn columns(&self) -> usize {
                self.0.size().1
            }

            /// The same squares without any outer row or column that is all blocked.
            #[inline]
            #[must_use]
            pub fn cropped(&self) -> Self {
                Self(self.0.cropped())
            }

            /// The mirror image in the main diagonal, which turns rows into columns.
            #[inline]
            #[must_use]
            pub fn transposed(&self) -> Self {
                Self(self.0.transposed())
            }

            /// The mirror image from left to right. Nothing is cropped, so rows keep their meaning.
            #[inline]
            #[must_use]
            pub fn mirrored(&self) -> Self {
                Self(self.0.mirrored())
            }

            /// The grid and its size as one number, for a `packed` hook. A region has one if it has up to 64
            /// squares, and a board if it has up to 58. A board of 25 leaves a bit below 2^56 for the mover.
            /// The numbers stay the same in later releases, so saved labellings may hold them.
            #[inline(always)]
            pub fn packed(&self) -> Option<u128> {
                self.0.number()
            }

            /// The grid that [packs](Self::packed) as this number, if there is one.
            #[inline(always)]
            pub fn unpacked(number: u128) -> Option<Self> {
                super::packed::Packed::from_number(number).map(|grid| Self(Planes::Packed(grid)))
            }

            /// One cropped grid that is the same for all images under `symmetry`. This is what a
            /// `representative` hook returns.
            #[inline(always)]
            #[must_use]
            pub fn least_image(&self, symmetry: super::Symmetry) -> Self {
                Self(self.0.least_image(symmetry))
            }
        }

        impl std::str::FromStr for $grid {
            type Err = crate::SetupError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                super::text::parse(text).map(Self)
            }
        }

        impl std::fmt::Display for $grid {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                super::text::print(&self.0, f)
            }
        }

        impl std::hash::Hash for $grid {
            #[inline(always)]
            fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
                self.0.hash(hasher);
            }
        }

        crate::shown_and_stored_as_text!($grid);
    };
}

pub(super) use grid_basics;
