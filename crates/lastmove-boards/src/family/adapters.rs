//! Families that are made from a closure, or from another family.

use std::ops::ControlFlow;

use super::{Family, Random};
use crate::{SetupError, diagram::Diagram};

const BATCHES: u64 = 16;
/// A filter draws so many random members before it gives up.
const MOST_DRAWS: usize = 1 << 12;

/// The family whose members of each size `list` gives, in the same order each time.
///
/// It has 16 batches of each size, and calls `list` for each. Implement [`Family`] where listing costs more than that allows.
///
/// ```
/// use lastmove_boards::family::{Family, from_fn};
///
/// let two_heaps = from_fn(|counters| (0..=counters / 2).map(move |first| (first, counters - first)));
/// assert_eq!(two_heaps.members(0..=4)?.count(), 9);
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
pub fn from_fn<I: IntoIterator>(list: impl Fn(usize) -> I + Sync) -> impl Family<Member = I::Item> {
    FromFn(list)
}

struct FromFn<L>(L);

impl<I: IntoIterator, L: Fn(usize) -> I + Sync> Family for FromFn<L> {
    type Member = I::Item;

    fn batch_count(&self, _: usize) -> Result<u64, SetupError> {
        Ok(BATCHES)
    }

    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(I::Item) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.0(size).into_iter().skip(batch as usize).step_by(BATCHES as usize).try_for_each(visit)
    }
}

pub(super) struct Filter<F, K>(pub(super) F, pub(super) K);

impl<F: Family, K: Fn(&F::Member) -> bool + Sync> Family for Filter<F, K> {
    type Member = F::Member;

    fn batch_count(&self, size: usize) -> Result<u64, SetupError> {
        self.0.batch_count(size)
    }

    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(F::Member) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.0.visit_batch(size, batch, &mut |it| {
            if self.1(&it) { visit(it) } else { ControlFlow::Continue(()) }
        })
    }

    fn random_member(&self, size: usize, random: &mut Random<'_>) -> Option<F::Member> {
        (0..MOST_DRAWS).map_while(|_| self.0.random_member(size, random)).find(&self.1)
    }

    fn neighbour(&self, member: &F::Member, random: &mut Random<'_>) -> Option<F::Member> {
        self.0.neighbour(member, random).filter(&self.1)
    }

    fn diagram(&self, member: &F::Member) -> Option<Diagram> {
        self.0.diagram(member)
    }
}

pub(super) struct Map<F, C>(pub(super) F, pub(super) C);

impl<F: Family, M, C: Fn(F::Member) -> M + Sync> Family for Map<F, C> {
    type Member = M;

    fn batch_count(&self, size: usize) -> Result<u64, SetupError> {
        self.0.batch_count(size)
    }

    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(M) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.0.visit_batch(size, batch, &mut |member| visit(self.1(member)))
    }
}
