//! The textbook's rules for a row of coins.

use std::{
    collections::BTreeSet,
    iter,
    ops::{Bound, Range, RangeBounds},
};

use super::CoinRule;

/// A rule for a row of coins: how many a move turns, and in what pattern. Coins are indexed from 0 at the
/// left, and named from 1.
///
/// | Game | Rule |
/// |---|---|
/// | Turning Turtles | `Turning::any(1..=2)` |
/// | Mock Turtles | `Turning::any(1..=3)` |
/// | Moebius | `Turning::any(1..=5)` |
/// | Ruler | `Turning::consecutive(1..)` |
/// | Turnips | `Turning::equally_spaced(3..=3)` |
/// | Sym | `Turning::symmetric(1..)` |
/// | Grunt | `Turning::symmetric(4..=4).including_first()` |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turning {
    pattern: Pattern,
    fewest: u64,
    most: u64,
    includes_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Pattern {
    Any,
    Consecutive,
    EquallySpaced,
    Symmetric,
}

type Turns = Box<dyn Iterator<Item = Vec<u32>>>;

impl Turning {
    /// Turn any coins, so long as their number is in `counts`.
    pub fn any(counts: impl RangeBounds<u32>) -> Self {
        Self::new(Pattern::Any, counts)
    }

    /// Turn a run of neighbours, whose length is in `counts`.
    pub fn consecutive(counts: impl RangeBounds<u32>) -> Self {
        Self::new(Pattern::Consecutive, counts)
    }

    /// Turn coins with equal gaps between them, whose number is in `counts`.
    pub fn equally_spaced(counts: impl RangeBounds<u32>) -> Self {
        Self::new(Pattern::EquallySpaced, counts)
    }

    /// Turn coins that are their own mirror image, and whose number is in `counts`.
    pub fn symmetric(counts: impl RangeBounds<u32>) -> Self {
        Self::new(Pattern::Symmetric, counts)
    }

    /// Keeps only the moves that turn the first coin of the row.
    #[must_use]
    pub fn including_first(self) -> Self {
        Self { includes_first: true, ..self }
    }

    fn new(pattern: Pattern, counts: impl RangeBounds<u32>) -> Self {
        let fewest = match counts.start_bound() {
            Bound::Included(&count) => u64::from(count).max(1),
            Bound::Excluded(&count) => u64::from(count) + 1,
            Bound::Unbounded => 1,
        };
        let most = match counts.end_bound() {
            Bound::Included(&count) => count.into(),
            Bound::Excluded(&count) => count.saturating_sub(1).into(),
            Bound::Unbounded => u64::MAX,
        };
        Self { pattern, fewest, most, includes_first: false }
    }

    /// How many coins a move might turn before `last`. Long runs of counts with no move are left out, since no
    /// budget could stop a walk through them.
    fn counts_of_others(self, last: u32) -> Box<dyn Iterator<Item = u32>> {
        let allowed = self.fewest - 1..self.most.min(u64::from(last) + 1);
        match self.pattern {
            // The gaps must fill the row up to `last`.
            Pattern::Consecutive | Pattern::EquallySpaced if self.includes_first && last > 0 => {
                let small = (1..=last.isqrt()).filter(|&divisor| last.is_multiple_of(divisor));
                let divisors =
                    BTreeSet::from_iter(small.flat_map(|divisor| [divisor, last / divisor]));
                Box::new(divisors.into_iter().filter(move |&count| allowed.contains(&count.into())))
            }
            _ => Box::new(allowed.map(|count| count as u32)),
        }
    }

    /// The moves that turn `last` and exactly `others` coins before it.
    fn turns_with(self, last: u32, others: u32) -> Turns {
        if others == 0 {
            return Box::new((last == 0 || !self.includes_first).then(Vec::new).into_iter());
        }
        // A move's span is the distance from its first coin to its last.
        let (longest, step) = match self.pattern {
            Pattern::Consecutive => (others, 1),
            Pattern::EquallySpaced => (last, others),
            // An odd number of coins needs a place in the middle.
            Pattern::Symmetric if others.is_multiple_of(2) => (last, 2),
            Pattern::Any | Pattern::Symmetric => (last, 1),
        };
        let shortest = if self.includes_first { last } else { others };
        let spans = (shortest..=longest).step_by(step as usize);
        let spans = spans.filter(move |span| span.is_multiple_of(step));
        Box::new(spans.flat_map(move |span| self.pattern.turns(last - span, last, others)))
    }
}

impl Pattern {
    /// Every way to choose `count` coins before `last` that begin at `first`. The span suits the pattern.
    fn turns(self, first: u32, last: u32, count: u32) -> Turns {
        let span = last - first;
        match self {
            Self::Consecutive | Self::EquallySpaced => {
                Box::new(iter::once((first..last).step_by((span / count) as usize).collect()))
            }
            Self::Any => Box::new(
                subsets(first + 1..last, count - 1).map(move |inner| [vec![first], inner].concat()),
            ),
            Self::Symmetric => {
                let middle = count.is_multiple_of(2).then_some(first + span / 2);
                let left_halves = subsets(first + 1..first + span.div_ceil(2), (count - 1) / 2);
                Box::new(left_halves.map(move |left| {
                    let right = left.iter().rev().map(|coin| last - (coin - first));
                    iter::once(first)
                        .chain(left.iter().copied())
                        .chain(middle)
                        .chain(right)
                        .collect()
                }))
            }
        }
    }
}

/// The subsets of `coins` with `size` members, in lexicographic order.
fn subsets(coins: Range<u32>, size: u32) -> impl Iterator<Item = Vec<u32>> {
    let least = (size as usize <= coins.len()).then(|| coins.clone().take(size as usize).collect());
    iter::successors(least, move |subset: &Vec<u32>| {
        let has_room = |&index: &usize| subset[index] < coins.end - (size - index as u32);
        let raised = (0..subset.len()).rfind(has_room)?;
        let rest = subset[raised] + 1..coins.end;
        Some(subset[..raised].iter().copied().chain(rest).take(subset.len()).collect())
    })
}

impl CoinRule for Turning {
    type Coin = u32;

    fn turns(&self, &last: &u32) -> impl Iterator<Item = Vec<u32>> {
        self.counts_of_others(last).flat_map(move |others| self.turns_with(last, others))
    }

    fn coin_name(&self, &coin: &u32) -> Option<String> {
        Some((u64::from(coin) + 1).to_string())
    }
}
