//! A heap rule as a game.

use std::{fmt, sync::Arc};

use lastmove_core::{Game, NamedMove, Nimber, Numbering, internal::letters};

use super::{HeapRule, Period};

/// A [`HeapRule`] as a [`Game`], for sums, misère play and the other solvers. A position lists the
/// heaps, and what a move leaves of a heap takes its place.
///
/// ```
/// use lastmove_impartial::{Nimber, grundy, heap::{GrundysGame, HeapGame}};
///
/// assert_eq!(grundy(&HeapGame::new(GrundysGame), &vec![13, 5])?, Nimber::new(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct HeapGame<R> {
    rule: R,
    values: Arc<[u32]>,
    period: Option<Period>,
}

pub(super) fn known_nimber(values: &[u32], period: Option<Period>, heap: u64) -> Option<Nimber> {
    let listed = usize::try_from(heap).ok().and_then(|heap| values.get(heap));
    listed.map(|&value| value.into()).or_else(|| period?.value(values, heap)).map(Nimber::new)
}

impl<R: HeapRule> HeapGame<R> {
    /// The game with no values known. [`HeapSolver::into_game`](super::HeapSolver::into_game)
    /// gives one with some, or all.
    pub fn new(rule: R) -> Self {
        Self::solved(rule, Arc::new([]), None)
    }

    pub(super) fn solved(rule: R, values: Arc<[u32]>, period: Option<Period>) -> Self {
        Self { rule, values, period }
    }
}

impl<R: HeapRule> Game for HeapGame<R> {
    type Position = Vec<u64>;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, heaps: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        heaps.iter().enumerate().filter(|(_, heap)| **heap > 0).flat_map(move |(index, &heap)| {
            let members = self.rule.moves(heap).flat_map(|remainder| remainder.into_members());
            members.map(move |left| [&heaps[..index], &left, &heaps[index + 1..]].concat())
        })
    }

    fn parts(&self, heaps: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        heaps.into_iter().map(|heap| vec![heap])
    }

    fn representative(&self, mut heaps: Vec<u64>) -> Vec<u64> {
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
        heaps
    }

    fn known_nimber(&self, heaps: &Vec<u64>) -> Option<Nimber> {
        heaps.iter().map(|&heap| known_nimber(&self.values, self.period, heap)).sum()
    }

    /// `b=3+1` leaves heaps of 3 and 1 in place of heap `b`. The first keeps its letter.
    fn moves_to(
        &self,
        heaps: &Vec<u64>,
        numbering: &Numbering,
        child: &Vec<u64>,
    ) -> Vec<NamedMove> {
        let unchanged = |pairs: &mut dyn Iterator<Item = (&u64, &u64)>| {
            pairs.take_while(|(old, new)| old == new).count()
        };
        let before = unchanged(&mut heaps.iter().zip(child));
        let after = unchanged(&mut heaps.iter().rev().zip(child.iter().rev()));
        let unused = (0..heaps.len()).map(|index| numbering.number(index) + 1).max().unwrap_or(0);
        // Where neighbouring heaps are equal, a move in any of them can have the same result.
        let indices = heaps.len().saturating_sub(after + 1)..heaps.len().min(before + 1);
        let in_heap = |index: usize| {
            let left = child.get(index..(child.len() + index + 1).checked_sub(heaps.len())?)?;
            (heaps[index] > 0
                && self.rule.moves(heaps[index]).any(|remainder| remainder.has_member(left)))
            .then_some(())?;
            let number = |index| numbering.number(index);
            let pieces = [number(index)].into_iter().chain(unused..).take(left.len());
            let numbers =
                (0..index).map(number).chain(pieces).chain((index + 1..heaps.len()).map(number));
            let sizes = if left.is_empty() {
                vec!["0".into()]
            } else {
                Vec::from_iter(left.iter().map(u64::to_string))
            };
            Some(NamedMove::new(
                format!("{}={}", letters(number(index)), sizes.join("+")),
                numbers.collect(),
            ))
        };
        indices.filter_map(in_heap).collect()
    }
}

impl<R: fmt::Debug> fmt::Debug for HeapGame<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeapGame")
            .field("rule", &self.rule)
            .field("period", &self.period)
            .finish_non_exhaustive()
    }
}
