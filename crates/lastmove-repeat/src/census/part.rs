//! The counts of a census, and the parts that they are merged from.

use lastmove_core::Shard;

use super::Scope;
use crate::RepeatError;

/// How many starts have each result, for the mover.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CensusCounts {
    pub(super) won: u64,
    pub(super) lost: u64,
    pub(super) refusal_wins: u64,
    pub(super) refusal_losses: u64,
    pub(super) flips: u64,
    pub(super) changed: u64,
}

impl CensusCounts {
    /// The starts that are labelled won.
    pub fn won(&self) -> u64 {
        self.won
    }

    /// The starts that are labelled lost.
    pub fn lost(&self) -> u64 {
        self.lost
    }

    /// The starts that are labelled drawn.
    pub fn drawn(&self) -> u64 {
        self.refusal_wins.saturating_add(self.refusal_losses)
    }

    /// The drawn starts that refusal turns into wins.
    pub fn refusal_wins(&self) -> u64 {
        self.refusal_wins
    }

    /// The drawn starts that refusal turns into losses.
    pub fn refusal_losses(&self) -> u64 {
        self.refusal_losses
    }

    /// The drawn starts whose winner under refusal is the other player when the limit is one higher.
    pub fn flips(&self) -> u64 {
        self.flips
    }

    /// The starts at which the drawing rule did not give the label, or refusal did not keep a won
    /// or lost one. Theory says that there are none; the census counts them to show it.
    pub fn changed(&self) -> u64 {
        self.changed
    }

    /// Saturates, since stored parts may hold anything.
    pub(super) fn plus(self, other: &Self) -> Self {
        Self {
            won: self.won.saturating_add(other.won),
            lost: self.lost.saturating_add(other.lost),
            refusal_wins: self.refusal_wins.saturating_add(other.refusal_wins),
            refusal_losses: self.refusal_losses.saturating_add(other.refusal_losses),
            flips: self.flips.saturating_add(other.flips),
            changed: self.changed.saturating_add(other.changed),
        }
    }
}

/// The result of one [`Shard`] of a census.
///
/// With the `serde` feature it is stored as `version` (2), `census`, `shard`, `counts` and
/// `checksum`, and a part that has changed since it was written does not open. Version 1, which has
/// no checksum, opens too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CensusPart {
    pub(super) census: Scope,
    pub(super) shard: Shard,
    pub(super) counts: CensusCounts,
}

impl CensusPart {
    /// Which share this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The [step](super::Census::with_step) of its census. Above 1, the counts are those of a sample.
    pub fn step(&self) -> u64 {
        self.census.step
    }

    /// The counts of the whole census, from all its parts in any order.
    ///
    /// # Errors
    /// If a part is missing, repeated, damaged, or from another census.
    pub fn merge(parts: impl IntoIterator<Item = Self>) -> Result<CensusCounts, RepeatError> {
        let mut parts: Vec<_> = parts.into_iter().collect();
        let Self { census, shard, .. } = *parts.first().ok_or(RepeatError::NoParts)?;
        let count = shard.count();
        if let Some(part) =
            parts.iter().find(|part| (part.census, part.shard.count()) != (census, count))
        {
            return Err(RepeatError::ForeignPart(part.shard));
        }
        parts.sort_by_key(|part| part.shard.index());
        if let Some(twins) = parts.windows(2).find(|pair| pair[0].shard == pair[1].shard) {
            return Err(RepeatError::RepeatedPart(twins[0].shard));
        }
        let is_missing = |&index: &u32| {
            parts.get(index as usize - 1).is_none_or(|part| part.shard.index() != index)
        };
        if let Some(Ok(shard)) = (1..=count).find(is_missing).map(|index| Shard::new(index, count))
        {
            return Err(RepeatError::MissingPart(shard));
        }
        let total =
            parts.iter().fold(CensusCounts::default(), |total, part| total.plus(&part.counts));
        let starts = total.won.saturating_add(total.lost).saturating_add(total.drawn());
        let adds_up = starts == census.graph_count()? * u64::from(census.positions)
            && total.flips <= total.drawn();
        if adds_up { Ok(total) } else { Err(RepeatError::DamagedParts) }
    }
}
