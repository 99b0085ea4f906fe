//! The text of a Dots and Boxes board and of its lines.

use std::{fmt, str::FromStr};

use lastmove_boards::internal::shown_and_stored_as_text;

use super::position::{DotsAndBoxesPosition, Lines};
use crate::SetupError;

/// As in a spreadsheet. A board is at most 32 dots wide, so `af` is the last column.
fn dot_name(position: &DotsAndBoxesPosition, dot: usize) -> String {
    let column = dot % position.width();
    let prefix = if column < 26 { "" } else { "a" };
    format!("{prefix}{}{}", char::from(b'a' + (column % 26) as u8), dot / position.width() + 1)
}

pub(super) fn line_name(position: &DotsAndBoxesPosition, line: Lines) -> String {
    let first = (line.across | line.down).trailing_zeros() as usize;
    let second = first + if line.across == 0 { position.width() } else { 1 };
    format!("{}-{}", dot_name(position, first), dot_name(position, second))
}

impl fmt::Display for DotsAndBoxesPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows(), self.columns())?;
        for (index, line) in self.drawn.each().enumerate() {
            write!(f, "{}{}", if index == 0 { ';' } else { ',' }, line_name(self, line))?;
        }
        Ok(())
    }
}

impl FromStr for DotsAndBoxesPosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let (size, lines) = text.split_once(';').unwrap_or((text, ""));
        let numbers = size.split_once(['x', 'X', '×']).and_then(|(rows, columns)| {
            Some([rows.trim().parse().ok()?, columns.trim().parse().ok()?])
        });
        let [rows, columns] = numbers.ok_or_else(|| {
            SetupError::new(format!("`{}` is not a size such as `2x3`", size.trim()))
        })?;
        let mut position = Self::empty(rows, columns)?;
        for name in lines.split(',').map(str::trim).filter(|_| !lines.trim().is_empty()) {
            let (one, other) = name.split_once('-').unwrap_or((name, ""));
            let [one, other] = [one, other].map(|dot| dot.trim().to_ascii_lowercase());
            let either_way = [format!("{one}-{other}"), format!("{other}-{one}")];
            let line = position
                .free_lines()
                .each()
                .find(|&line| either_way.contains(&line_name(&position, line)));
            position = position.with(line.ok_or_else(|| {
                SetupError::new(format!(
                    "`{name}` is not a free line of this board, such as `a1-b1`"
                ))
            })?);
        }
        Ok(position)
    }
}

shown_and_stored_as_text!(DotsAndBoxesPosition);
