//! Periods, and the proof that a plain one lasts.
//!
//! Nimbers have the *period* `p` from the *preperiod* `n0` if `G(n + p) = G(n) + s` for all `n ≥ n0`. It
//! is *plain* if the *saltus* `s` is zero, and otherwise [`arithmetic`].
//!
//! If a code's moves take a bounded number of counters, every move from a large enough heap leaves a
//! heap of at least `n0 + p`. Taking `p` from that one gives a move from the heap `p` smaller, with the
//! same nimber. So a plain period that holds up to that size holds for ever, by induction. One linear
//! pass finds the preperiod of every possible length.

use std::convert::Infallible;

use lastmove_core::{BudgetError, internal, solver::Meter};

use super::{TakeAndBreak, arithmetic};

/// A proved pattern in a heap game's nimbers: G(n + length) = G(n) + saltus for every n from the
/// preperiod on. The sum is that of ordinary numbers, and both the length and the preperiod are least.
///
/// The classes of a misère quotient can have one too, with no saltus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    pub(super) preperiod: u64,
    pub(super) length: u64,
    pub(super) saltus: u64,
}

impl Period {
    /// The first heap that follows the pattern.
    pub fn preperiod(self) -> u64 {
        self.preperiod
    }

    /// The number of heaps in one round.
    pub fn length(self) -> u64 {
        self.length
    }

    /// How much the nimbers rise in each round. It is zero unless the period is *arithmetic*.
    pub fn saltus(self) -> u64 {
        self.saltus
    }

    /// The value of any heap, from `values` that cover the first round. `None` on overflow.
    #[inline]
    pub(super) fn value(self, values: &[u32], heap: u64) -> Option<u64> {
        let rounds = heap.saturating_sub(self.preperiod) / self.length;
        let first = values[(heap - rounds * self.length) as usize];
        rounds.checked_mul(self.saltus)?.checked_add(first.into())
    }

    /// The plain period that the `values` of the first heaps prove, be they nimbers or misère classes.
    pub(crate) fn plain(code: &TakeAndBreak, values: &[u32]) -> Option<Self> {
        if code.block_length() > 0 {
            return None;
        }
        let count = values.len() as u64;
        let plain =
            repeats(values).map(|(preperiod, length)| Self { preperiod, length, saltus: 0 });
        let mut possible = plain.take((count / code.most_heaps_left().max(1)) as usize);
        possible.find(|period| period.guy_smith_bound(code) <= count)
    }

    /// The smallest heap that is whole rounds away from `heap`.
    pub(crate) fn first_like(self, heap: u64) -> u64 {
        heap - heap.saturating_sub(self.preperiod) / self.length * self.length
    }

    /// How many counters, in whole rounds of a plain period, can be set aside while a move is found in `heap`.
    /// Past the bound the largest heap left is periodic, so it can take them back.
    pub(crate) fn spare_rounds(self, code: &TakeAndBreak, heap: u64) -> u64 {
        heap.saturating_sub(self.guy_smith_bound(code)) / self.length * self.length
    }

    /// From this size on, every move leaves a heap that is a round past the preperiod. The moves
    /// from a heap and from one a round smaller then have the same values (Guy and Smith, 1956).
    pub(super) fn guy_smith_bound(self, code: &TakeAndBreak) -> u64 {
        code.most_heaps_left().max(1) * (self.preperiod.max(1) + self.length) + code.last_listed()
    }
}

/// A period, with what is needed to find moves by it.
#[derive(Clone, Debug)]
pub(super) enum Proof {
    Plain(Period),
    Arithmetic(arithmetic::Proof),
}

impl Proof {
    pub(super) fn find(
        code: &TakeAndBreak,
        values: &[u32],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, BudgetError> {
        let _matches = meter.hold(size_of_val(values))?;
        if let Some(period) = Period::plain(code, values) {
            return Ok(Some(Self::Plain(period)));
        }
        // An octal game's nimbers cannot rise steadily (Austin, 1976).
        if code.block_length() == 0 && code.most_heaps_left() < 3 {
            return Ok(None);
        }
        let _rises = meter.hold(size_of_val(values))?;
        let rises: Vec<_> = values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
        let likeliest = repeats(&rises).min_by_key(|&(preperiod, length)| preperiod + length);
        let Some((preperiod, length)) = likeliest else { return Ok(None) };
        let saltus =
            values[(preperiod + length) as usize].saturating_sub(values[preperiod as usize]).into();
        let proof =
            arithmetic::Proof::find(code, values, Period { preperiod, length, saltus }, meter)?;
        Ok(proof.map(Self::Arithmetic))
    }

    pub(super) fn period(&self) -> Period {
        match self {
            Self::Plain(period) => *period,
            Self::Arithmetic(proof) => proof.period(),
        }
    }
}

/// For each length from 1 up, the first index from which `items` repeat with that length, and the
/// length.
fn repeats(items: &[u32]) -> impl Iterator<Item = (u64, u64)> {
    let found = internal::repeats(items.len(), |a, b| Ok::<_, Infallible>(items[a] == items[b]));
    found.map(|Ok(repeat)| (repeat.preperiod as u64, repeat.length as u64))
}
