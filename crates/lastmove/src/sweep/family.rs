//! Text with ranges in it.

use std::{ops::RangeInclusive, str::FromStr};

use super::{Axis, Sweep, SweepError};
use crate::Error;

/// Text with one or two ranges in it, such as `domineering(2x{1..12})`. Both ends are included.
///
/// One range is called `n`. Of two, the first is `m` and gives the rows. Other braces are left alone.
///
/// ```
/// use lastmove::{Value, sweep::Family};
///
/// let switches: Family = "{{1..3}|0}".parse()?;
/// let table = switches.sweep(|text| Ok(text.parse::<Value>()?.mean().to_string()))?;
/// assert_eq!(table.cells()[2].as_deref(), Ok("3/2"));
/// # Ok::<(), lastmove::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Family {
    first: Slot,
    second: Option<Slot>,
    tail: String,
}

/// A range, and the text that leads up to it.
#[derive(Clone, Debug)]
struct Slot {
    lead: String,
    range: RangeInclusive<i64>,
}

impl Family {
    /// Calls `cell` with the text of each member.
    ///
    /// # Errors
    /// As for [`Sweep::over`].
    pub fn sweep<T>(
        &self,
        mut cell: impl FnMut(&str) -> Result<T, Error>,
    ) -> Result<Sweep<T>, SweepError> {
        let Self { first, second, tail } = self;
        let axis = |name, slot: &Slot| Axis::new(name, slot.range.clone());
        match second {
            None => Sweep::over(axis("n", first), |n| cell(&format!("{}{n}{tail}", first.lead))),
            Some(second) => Sweep::over_grid(axis("m", first), axis("n", second), |m, n| {
                cell(&format!("{}{m}{}{n}{tail}", first.lead, second.lead))
            }),
        }
    }
}

impl FromStr for Family {
    type Err = SweepError;

    fn from_str(text: &str) -> Result<Self, SweepError> {
        let mut slots = Vec::new();
        let mut pieces = text.split('{');
        let mut lead = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let Some(([low, high], rest)) = ends_of_range(piece) else {
                lead.extend(["{", piece]);
                continue;
            };
            let range = match (low.parse(), high.parse()) {
                (Ok(low), Ok(high)) if low <= high => low..=high,
                _ => return Err(SweepError::BadRange { range: format!("{{{low}..{high}}}") }),
            };
            slots.push(Slot { lead: std::mem::replace(&mut lead, rest.into()), range });
        }
        let found = slots.len();
        let mut slots = slots.into_iter();
        match slots.next() {
            Some(first) if found <= 2 => Ok(Self { first, second: slots.next(), tail: lead }),
            _ => Err(SweepError::RangeCount { found }),
        }
    }
}

/// If a range follows an opening brace, its two ends, and the text after its closing brace.
fn ends_of_range(after_brace: &str) -> Option<([&str; 2], &str)> {
    let (inside, rest) = after_brace.split_once('}')?;
    let (low, high) = inside.split_once("..")?;
    let ends = [low.trim(), high.trim()];
    let is_integer = |end: &&str| {
        let digits = end.strip_prefix('-').unwrap_or(end);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    ends.iter().all(is_integer).then_some((ends, rest))
}
