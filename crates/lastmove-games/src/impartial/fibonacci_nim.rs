//! Fibonacci Nim.

use std::{fmt, iter};

use lastmove_core::{Game, NamedMove, Numbering, Verdict};

/// Fibonacci Nim: take from a heap at least one counter, and at most twice as many as were last taken.
///
/// Write the heap as a sum of Fibonacci numbers, each as large as it can be. The mover wins exactly when the
/// smallest of them may be taken, so the winner and a winning move are found at once. Nimbers need a search.
///
/// ```
/// use lastmove_games::{FibonacciNim, FibonacciNimPosition};
/// use lastmove_search::{Verdict, VerdictSolver};
///
/// let mut solver = VerdictSolver::new(FibonacciNim);
/// assert_eq!(solver.verdict(&FibonacciNimPosition::new(89))?, Verdict::Loss);
/// // 100 is 89 + 8 + 3.
/// assert_eq!(solver.winning_move(&FibonacciNimPosition::new(100))?.map(|after| after.heap()), Some(97));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FibonacciNim;

/// A heap of [`FibonacciNim`], and how much of it may be taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct FibonacciNimPosition {
    heap: u64,
    most: u64,
}

impl FibonacciNimPosition {
    /// The usual start, in which the first move may take anything but the whole heap.
    pub fn new(heap: u64) -> Self {
        Self { heap, most: heap.saturating_sub(1) }
    }

    /// The `heap` that is left after a move took `last_taken`.
    pub fn after(heap: u64, last_taken: u64) -> Self {
        Self { heap, most: last_taken.saturating_mul(2).min(heap) }
    }

    /// The counters that are left.
    pub fn heap(self) -> u64 {
        self.heap
    }

    /// The most that the mover may take.
    pub fn most(self) -> u64 {
        self.most
    }

    fn taking(self, amount: u64) -> Self {
        Self::after(self.heap - amount, amount)
    }

    /// The smallest term of the heap's Zeckendorf representation, if the mover may take it.
    fn winning_amount(self) -> Option<u64> {
        let next = |&[smaller, larger]: &[u64; 2]| Some([larger, smaller.checked_add(larger)?]);
        let fibonacci = Vec::from_iter(iter::successors(Some([1, 1]), next).map(|pair| pair[1]));
        let mut rest = self.heap;
        let mut smallest = None;
        for &term in fibonacci.iter().rev() {
            if term <= rest {
                rest -= term;
                smallest = Some(term);
            }
        }
        smallest.filter(|&term| term <= self.most())
    }
}

impl Game for FibonacciNim {
    type Position = FibonacciNimPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, &position: &Self::Position) -> impl Iterator<Item = Self::Position> {
        (1..=position.most()).map(move |amount| position.taking(amount))
    }

    fn known_verdict(&self, position: &Self::Position) -> Option<Verdict> {
        Some(if position.winning_amount().is_some() { Verdict::Win } else { Verdict::Loss })
    }

    fn candidates(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position> {
        let winning = position.winning_amount().map(|amount| position.taking(amount));
        winning.or_else(|| self.children(position).next()).into_iter()
    }

    /// `a=9` leaves 9 counters.
    fn moves_to(
        &self,
        position: &Self::Position,
        numbering: &Numbering,
        child: &Self::Position,
    ) -> Vec<NamedMove> {
        super::nim::heap_move(&[position.heap], numbering, &[child.heap])
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for FibonacciNimPosition {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "FibonacciNimPosition")]
        struct Stored {
            heap: u64,
            most: u64,
        }

        let Stored { heap, most } = Stored::deserialize(deserializer)?;
        let position = (most <= heap).then_some(Self { heap, most });
        position.ok_or_else(|| serde::de::Error::custom("more may be taken than the heap has"))
    }
}

impl fmt::Debug for FibonacciNimPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, take up to {}", self.heap, self.most())
    }
}
