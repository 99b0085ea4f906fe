//! The trait for a heap game's moves.

use std::iter;

use smallvec::{SmallVec, smallvec};

use super::TakeAndBreak;

pub(crate) type Heaps = SmallVec<[u64; 4]>;

/// The moves of a heap game, under normal play.
///
/// ```
/// use lastmove_impartial::{Nimber, heap::{HeapRule, HeapSolver, Remainder}};
///
/// /// Lasker's Nim: take any number of counters, or split a heap in two.
/// struct Lasker;
///
/// impl HeapRule for Lasker {
///     fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
///         (0..heap).map(Remainder::heap).chain([Remainder::any_split(heap, 2)])
///     }
/// }
///
/// let values: Vec<u64> = HeapSolver::new(Lasker).grundy_sequence(8)?.map(Nimber::get).collect();
/// assert_eq!(values, [0, 1, 2, 4, 3, 5, 6, 8, 7]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait HeapRule {
    /// What can be left of a heap of one or more counters. Every heap left must be smaller.
    ///
    /// ```
    /// use lastmove_impartial::{Game, heap::{HeapGame, HeapRule, Remainder}};
    ///
    /// /// Take one counter, and leave the rest in one heap or two.
    /// struct TakeOne;
    ///
    /// impl HeapRule for TakeOne {
    ///     fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
    ///         [Remainder::heap(heap - 1), Remainder::any_split(heap - 1, 2)].into_iter()
    ///     }
    /// }
    ///
    /// assert!(HeapGame::new(TakeOne).children(&vec![5]).eq([vec![4], vec![1, 3], vec![2, 2]]));
    /// ```
    fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder>;

    /// The same rule as a code. Periods are proved only from a code, since no run of values can
    /// show what an arbitrary rule does to larger heaps.
    ///
    /// **Law:** the code has the same moves.
    ///
    /// ```
    /// use lastmove_impartial::heap::{HeapRule, Remainder, TakeAndBreak, period};
    ///
    /// /// Take one counter or two.
    /// struct OneOrTwo(TakeAndBreak);
    ///
    /// impl HeapRule for OneOrTwo {
    ///     fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
    ///         (heap.saturating_sub(2)..heap).map(Remainder::heap)
    ///     }
    ///
    ///     fn code(&self) -> Option<&TakeAndBreak> {
    ///         Some(&self.0)
    ///     }
    /// }
    ///
    /// let rule = OneOrTwo("0.33".parse()?);
    /// assert_eq!(period(&rule, 100)?.map(|period| period.length()), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn code(&self) -> Option<&TakeAndBreak> {
        None
    }
}

#[deny(clippy::missing_trait_methods)]
impl<R: HeapRule> HeapRule for &R {
    fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
        R::moves(self, heap)
    }

    fn code(&self) -> Option<&TakeAndBreak> {
        R::code(self)
    }
}

/// What one move, or a family of moves, leaves of a heap.
///
/// Give a family as [`any_split`](Self::any_split) in place of listing it, since the solver then
/// looks at few of its members.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remainder(pub(super) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Zero stands for no heap.
    One(u64),
    Listed(Box<[u64]>),
    Split {
        total: u64,
        parts: u8,
    },
    UnequalSplit(u64),
    Impossible,
}

impl Remainder {
    /// One heap, or nothing if `size` is zero.
    #[inline]
    pub fn heap(size: u64) -> Self {
        Self(Kind::One(size))
    }

    /// These heaps.
    pub fn heaps(sizes: impl IntoIterator<Item = u64>) -> Self {
        Self(Kind::Listed(sizes.into_iter().filter(|&size| size > 0).collect()))
    }

    /// Any way to put `total` counters in exactly `parts` heaps, none of them empty. There may be
    /// no way, and then this is no move.
    #[inline]
    pub fn any_split(total: u64, parts: u8) -> Self {
        Self(match parts {
            _ if total < u64::from(parts) => Kind::Impossible,
            0 if total > 0 => Kind::Impossible,
            0 | 1 => Kind::One(total),
            _ => Kind::Split { total, parts },
        })
    }

    /// Any way to put `total` counters in two heaps of different sizes, neither of them empty.
    #[inline]
    pub fn any_unequal_split(total: u64) -> Self {
        Self(if total < 3 { Kind::Impossible } else { Kind::UnequalSplit(total) })
    }

    #[inline]
    pub(crate) fn largest_heap(&self) -> u64 {
        match self.0 {
            Kind::One(size) => size,
            Kind::Listed(ref sizes) => sizes.iter().copied().max().unwrap_or(0),
            Kind::Split { total, parts } => total - u64::from(parts - 1),
            Kind::UnequalSplit(total) => total - 1,
            Kind::Impossible => 0,
        }
    }

    /// Whether [`into_members`](Self::into_members) would give `heaps`.
    pub(super) fn has_member(&self, heaps: &[u64]) -> bool {
        let is_split_of = |total: u64| {
            heaps.is_sorted()
                && !heaps.contains(&0)
                && heaps.iter().map(|&heap| u128::from(heap)).sum::<u128>() == total.into()
        };
        match self.0 {
            Kind::One(0) => heaps.is_empty(),
            Kind::One(size) => heaps == [size],
            Kind::Listed(ref sizes) => *heaps == **sizes,
            Kind::Split { total, parts } => heaps.len() == parts.into() && is_split_of(total),
            Kind::UnequalSplit(total) => {
                heaps.len() == 2 && heaps[0] != heaps[1] && is_split_of(total)
            }
            Kind::Impossible => false,
        }
    }

    /// Each member of the family, lazily. A split lists its heaps from the smallest.
    pub(crate) fn into_members(self) -> impl Iterator<Item = Heaps> {
        let first_split = |total: u64, parts: u8| {
            iter::repeat_n(1, usize::from(parts) - 1)
                .chain([total - u64::from(parts - 1)])
                .collect()
        };
        let is_split = matches!(self.0, Kind::Split { .. });
        let is_unequal = matches!(self.0, Kind::UnequalSplit(_));
        let first: Option<Heaps> = match self.0 {
            Kind::One(0) => Some(smallvec![]),
            Kind::One(size) => Some(smallvec![size]),
            Kind::Listed(sizes) => Some(sizes.iter().copied().collect()),
            Kind::Split { total, parts } => Some(first_split(total, parts)),
            Kind::UnequalSplit(total) => Some(first_split(total, 2)),
            Kind::Impossible => None,
        };
        iter::successors(first, move |heaps| (is_split || is_unequal).then(|| next_split(heaps))?)
            .filter(move |heaps| !is_unequal || heaps[0] != heaps[1])
    }
}

/// The next ascending list with the same length and sum, in lexicographic order.
fn next_split(heaps: &Heaps) -> Option<Heaps> {
    let last = heaps.len() - 1;
    let mut tail = heaps[last];
    (0..last).rev().find_map(|index| {
        tail += heaps[index];
        let raised = heaps[index] + 1;
        let count = (last - index) as u64;
        (raised <= tail / (count + 1)).then(|| {
            let mut next = heaps.clone();
            next[index..last].fill(raised);
            next[last] = tail - raised * count;
            next
        })
    })
}

/// Grundy's game: split a heap into two of different sizes. No period is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GrundysGame;

impl HeapRule for GrundysGame {
    fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
        iter::once(Remainder::any_unequal_split(heap))
    }
}
