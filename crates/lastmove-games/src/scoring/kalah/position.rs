//! The pits of a Kalah board, a byte each, so that one addition sows a whole run of them.

use std::{fmt, str::FromStr};

use lastmove_boards::internal::shown_and_stored_as_text;

use crate::SetupError;

pub(super) const MOST_PITS: usize = 7;
/// So that no pit, and no sum of pits, overflows its byte.
const MOST_SEEDS: usize = u8::MAX as usize;
/// The bytes of a side that hold pits.
const PITS: u64 = u64::MAX >> 8;

/// `ONE_EACH[n]` has a seed in each of the first n bytes.
const ONE_EACH: [u128; 16] = {
    let mut table = [0; 16];
    let mut count = 1;
    while count < table.len() {
        table[count] = table[count - 1] << 8 | 1;
        count += 1;
    }
    table
};

/// The seeds in the pits of a [`Kalah`](super::Kalah) board, as the mover sees it. The stores are no part
/// of it. There are up to 7 pits on a side, and 255 seeds in all.
///
/// Its text is the mover's pits and then the opponent's, each in the order of sowing.
///
/// ```
/// use lastmove_games::KalahPosition;
///
/// assert_eq!(KalahPosition::start(3, 4)?.to_string(), "4,4,4/4,4,4");
/// assert_eq!("0,2/1,5".parse(), KalahPosition::new(&[0, 2], &[1, 5]));
/// # Ok::<(), lastmove_games::SetupError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct KalahPosition {
    // In each side, the low bytes are the pits and the top byte is their number.
    own: u64,
    other: u64,
}

/// The board after sowing and before any capture.
pub(super) struct Sown {
    pub(super) board: KalahPosition,
    /// The seeds that fell in the mover's store.
    pub(super) stored: i32,
    /// Where the last seed fell. The mover's pits count from 0, then the store, then the opponent's pits.
    pub(super) last_place: usize,
}

fn check_size(pits: usize, seeds: usize) -> Result<(), SetupError> {
    if !(1..=MOST_PITS).contains(&pits) {
        return Err(SetupError::new(format!("a side has from 1 to {MOST_PITS} pits")));
    }
    if seeds > MOST_SEEDS {
        return Err(SetupError::new(format!("a board has at most {MOST_SEEDS} seeds")));
    }
    Ok(())
}

impl KalahPosition {
    /// The usual start, with `pits` on each side and `seeds` in each pit.
    ///
    /// # Errors
    /// If there is no pit, or too many pits or seeds.
    pub fn start(pits: usize, seeds: usize) -> Result<Self, SetupError> {
        check_size(pits, pits.saturating_mul(seeds).saturating_mul(2))?;
        let side = &[seeds as u8; MOST_PITS][..pits];
        Self::new(side, side)
    }

    /// The mover's pits and the opponent's, each ending beside its owner's store.
    ///
    /// # Errors
    /// If the sides differ in length, or there is no pit, or too many pits or seeds.
    pub fn new(mover: &[u8], opponent: &[u8]) -> Result<Self, SetupError> {
        if mover.len() != opponent.len() {
            return Err(SetupError::new("both sides have the same number of pits"));
        }
        check_size(
            mover.len(),
            mover.iter().chain(opponent).map(|&seeds| usize::from(seeds)).sum(),
        )?;
        let packed = |side: &[u8]| {
            let mut bytes = [0; 8];
            bytes[..side.len()].copy_from_slice(side);
            bytes[MOST_PITS] = side.len() as u8;
            u64::from_le_bytes(bytes)
        };
        Ok(Self { own: packed(mover), other: packed(opponent) })
    }

    /// The number of pits on each side.
    #[inline]
    pub fn pits(&self) -> usize {
        (self.own >> (8 * MOST_PITS)) as usize
    }

    /// The seeds in the mover's pits, and then in the opponent's, in the order of sowing.
    pub fn seeds(&self) -> impl Iterator<Item = u8> + use<> {
        let pits = self.pits();
        [self.own, self.other]
            .into_iter()
            .flat_map(move |side| side.to_le_bytes().into_iter().take(pits))
    }

    #[inline]
    pub(super) fn own(&self, pit: usize) -> u8 {
        (self.own >> (8 * pit)) as u8
    }

    /// The seeds that face the mover's `pit`.
    #[inline]
    pub(super) fn opposite(&self, pit: usize) -> u8 {
        self.turned().own(self.pits() - 1 - pit)
    }

    #[inline]
    pub(super) fn empty_with_opposite(&mut self, pit: usize) {
        self.other &= !(0xff << (8 * (self.pits() - 1 - pit)));
        self.own &= !(0xff << (8 * pit));
    }

    /// The board as the opponent sees it.
    #[inline]
    pub(super) fn turned(&self) -> Self {
        Self { own: self.other, other: self.own }
    }

    #[inline]
    pub(super) fn own_seeds(&self) -> i32 {
        // The product's top byte is the sum of all the bytes.
        ((self.own & PITS).wrapping_mul(ONE_EACH[8] as u64) >> 56) as i32
    }

    #[inline]
    pub(super) fn own_pits_with_seeds(&self) -> i32 {
        (self.own & PITS).to_le_bytes().into_iter().map(|seeds| i32::from(seeds > 0)).sum()
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.own & PITS == 0 || self.other & PITS == 0
    }

    /// The pits that the mover may sow, the nearest to the store first.
    #[inline]
    pub(super) fn playable(&self) -> impl Iterator<Item = usize> {
        let pits = if self.is_over() { 0 } else { self.pits() };
        (0..pits).rev().filter(|&pit| self.own(pit) > 0)
    }

    #[inline]
    pub(super) fn sow(&self, pit: usize) -> Sown {
        let pits = self.pits();
        let places = 2 * pits + 1;
        let mut ring = u128::from(self.own & PITS & !(0xff << (8 * pit)))
            | u128::from(self.other & PITS) << (8 * (pits + 1));
        let mut last_place = pit + usize::from(self.own(pit));
        // Sow from the very first place, and then take back the seeds up to `pit`.
        let mut sown = 0;
        while last_place >= places {
            sown += ONE_EACH[places];
            last_place -= places;
        }
        ring += sown + ONE_EACH[last_place + 1] - ONE_EACH[pit + 1];
        let count = self.own & !PITS;
        let board = Self {
            own: count | ring as u64 & ((1 << (8 * pits)) - 1),
            other: count | (ring >> (8 * (pits + 1))) as u64,
        };
        Sown { board, stored: i32::from((ring as u64 >> (8 * pits)) as u8), last_place }
    }
}

impl fmt::Display for KalahPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seeds: Vec<_> = self.seeds().map(|seeds| seeds.to_string()).collect();
        let (own, other) = seeds.split_at(self.pits());
        write!(f, "{}/{}", own.join(","), other.join(","))
    }
}

impl FromStr for KalahPosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let side = |text: &str| -> Result<Vec<u8>, SetupError> {
            let pit = |seeds: &str| {
                seeds.trim().parse().map_err(|_| {
                    SetupError::new(format!(
                        "`{}` is not a number of seeds from 0 to {MOST_SEEDS}",
                        seeds.trim()
                    ))
                })
            };
            text.split(',').take(MOST_PITS + 1).map(pit).collect()
        };
        let (mover, opponent) = text.split_once('/').ok_or_else(|| {
            SetupError::new("give the mover's pits and the opponent's, as in `4,4,0/1,5,5`")
        })?;
        Self::new(&side(mover)?, &side(opponent)?)
    }
}

shown_and_stored_as_text!(KalahPosition);
