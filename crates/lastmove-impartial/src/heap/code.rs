//! Take-and-break codes.

use std::{fmt, str::FromStr};

use lastmove_core::SetupError;

use super::{HeapRule, Remainder};

const MOST_DIGITS: u64 = 1_000_000;
const RADIX: u32 = 32;
/// The digit that leaves nothing or one heap.
const SUBTRACT: u8 = 3;

/// A heap rule written as a code d₀.d₁d₂…, such as `0.77` for Kayles.
///
/// The digit dₖ says what may be left after taking k counters from a heap. Add 1 for nothing, 2 for
/// one heap, 4 for two, 8 for three and 16 for four. Digits above 9 are the letters A to V. Digits in
/// brackets at the end repeat for ever, so Nim is `0.[3]`.
///
/// ```
/// use lastmove_impartial::heap::TakeAndBreak;
///
/// assert_eq!(TakeAndBreak::subtraction([2, 4])?, "0.0303".parse()?);
/// assert!("0.7x".parse::<TakeAndBreak>().is_err());
/// # Ok::<(), lastmove_impartial::SetupError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(alias = "octal", alias = "hexadecimal")]
pub struct TakeAndBreak {
    /// Each amount that can be taken, with its digit, in order.
    takes: Vec<(u64, u8)>,
    /// The digits that repeat, the first of them for the amount `repeats_from`.
    block: Vec<u8>,
    repeats_from: u64,
}

impl TakeAndBreak {
    /// The game in which a move takes one of `amounts` from a heap.
    ///
    /// # Errors
    /// If an amount is zero, or above a million.
    pub fn subtraction(amounts: impl IntoIterator<Item = u64>) -> Result<Self, SetupError> {
        let mut digits = vec![0];
        for amount in amounts {
            if !(1..=MOST_DIGITS).contains(&amount) {
                return Err(SetupError::new(format!(
                    "a move takes 1 to {MOST_DIGITS} counters, not {amount}"
                )));
            }
            digits.resize(digits.len().max(amount as usize + 1), 0);
            digits[amount as usize] = SUBTRACT;
        }
        Ok(Self::new(&digits, Vec::new()))
    }

    fn new(digits: &[u8], mut block: Vec<u8>) -> Self {
        let takes: Vec<_> = (0..).zip(digits.iter().copied()).filter(|take| take.1 != 0).collect();
        if block.iter().all(|&digit| digit == 0) {
            block.clear();
        }
        let finite_length = takes.last().map_or(1, |take| take.0 + 1);
        let repeats_from = if block.is_empty() { finite_length } else { digits.len() as u64 };
        Self { takes, block, repeats_from }
    }

    /// Each amount up to `most` that can be taken, with its digit.
    #[inline]
    pub(super) fn takes(&self, most: u64) -> impl Iterator<Item = (u64, u8)> {
        let repeated = (self.repeats_from..=u64::MAX).zip(self.block.iter().copied().cycle());
        let all = self.takes.iter().copied().chain(repeated);
        all.take_while(move |take| take.0 <= most).filter(|take| take.1 != 0)
    }

    /// The largest amount before any digits repeat.
    pub(super) fn last_listed(&self) -> u64 {
        self.repeats_from - 1
    }

    pub(super) fn block_length(&self) -> u64 {
        self.block.len() as u64
    }

    pub(super) fn most_heaps_left(&self) -> u64 {
        let digits = self.takes.iter().map(|take| &take.1).chain(&self.block);
        digits.map(|digit| digit.checked_ilog2().unwrap_or(0)).max().unwrap_or(0).into()
    }
}

impl HeapRule for TakeAndBreak {
    #[inline]
    fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
        self.takes(heap).flat_map(move |(taken, mut digit)| {
            std::iter::from_fn(move || {
                let parts = (digit != 0).then(|| digit.trailing_zeros() as u8)?;
                digit &= digit - 1;
                Some(Remainder::any_split(heap - taken, parts))
            })
        })
    }

    fn code(&self) -> Option<&Self> {
        Some(self)
    }
}

impl FromStr for TakeAndBreak {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let text = text.trim();
        if text.len() as u64 > MOST_DIGITS + 4 {
            return Err(SetupError::new(format!("a code has at most {MOST_DIGITS} digits")));
        }
        let Some((whole, rest)) = text.split_once(['.', '·']).filter(|(whole, _)| whole.len() <= 1)
        else {
            return Err(SetupError::new(format!("`{text}` is not a code such as `0.77`")));
        };
        let bracketed = rest.strip_suffix(']').and_then(|inside| inside.split_once('['));
        let (listed, block) = bracketed.unwrap_or((rest, ""));
        let digits = |part: &str| {
            let digit = |symbol: char| {
                let fault = || {
                    SetupError::new(format!("{symbol:?} in `{text}` is not a digit from 0 to V"))
                };
                symbol.to_digit(RADIX).map(|digit| digit as u8).ok_or_else(fault)
            };
            part.chars().map(digit).collect::<Result<Vec<_>, _>>()
        };
        let first = digits(whole)?.pop().unwrap_or(0);
        if first & SUBTRACT != 0 {
            return Err(SetupError::new(format!(
                "`{text}` lets a move take nothing without splitting; the digit before the point is a multiple of 4"
            )));
        }
        Ok(Self::new(&[vec![first], digits(listed)?].concat(), digits(block)?))
    }
}

impl fmt::Display for TakeAndBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |digits: &[u8]| -> String {
            let symbols = digits.iter().filter_map(|&digit| char::from_digit(digit.into(), RADIX));
            symbols.map(|symbol| symbol.to_ascii_uppercase()).collect()
        };
        let mut digits =
            vec![0; self.repeats_from.max(if self.block.is_empty() { 2 } else { 1 }) as usize];
        self.takes.iter().for_each(|&(taken, digit)| digits[taken as usize] = digit);
        write!(f, "{}.{}", text(&digits[..1]), text(&digits[1..]))?;
        if self.block.is_empty() { Ok(()) } else { write!(f, "[{}]", text(&self.block)) }
    }
}

lastmove_core::debug_as_display!(TakeAndBreak);
