//! Every graph, board or list of heaps of each size, once for each class.
//!
//! | Family | Members | The size is the number of |
//! |---|---|---|
//! | [`Graphs`] | All graphs, connected graphs or trees, up to isomorphism | Vertices |
//! | [`GraphList`] | The graphs of a file in graph6 | Vertices |
//! | [`Polyominoes`] | Connected regions | Squares |
//! | [`Boards`], [`Strips`] | Each way to fill a rectangle, or a row | Squares |
//! | [`Heaps`] | Lists of heaps | Counters |
//! | [`from_fn`] | Whatever you list | |
//!
//! ```
//! use lastmove_boards::family::{Family, Graphs};
//!
//! assert_eq!(Graphs::Trees.members(1..=7)?.count(), 25);
//! let cubic = Graphs::Connected.filter(|graph| graph.degrees().all(|degree| degree == 3));
//! assert_eq!(cubic.members(6..=6)?.count(), 2);
//! # Ok::<(), lastmove_boards::SetupError>(())
//! ```
//!
//! `lastmove::hunt` solves every member of a family, and `lastmove::testing::check_conjecture` finds a smallest counterexample.

mod adapters;
mod fillings;
mod graphs;
mod heaps;
mod polyominoes;

use std::ops::{ControlFlow, RangeInclusive};

use lastmove_core::Shard;

pub use self::{
    adapters::from_fn,
    fillings::{Boards, Strips},
    graphs::{GraphList, Graphs},
    heaps::Heaps,
    polyominoes::Polyominoes,
};
use crate::{SetupError, diagram::Diagram};

/// Gives a random number below the one that it is given, which must not be zero.
pub type Random<'a> = dyn FnMut(usize) -> usize + 'a;

/// Finitely many members of each size, in a fixed order.
///
/// Those of one size come in numbered *batches*, which threads, shards and checkpoints share out. To give a family of your own, the
/// simplest way is [`from_fn`].
pub trait Family: Sync {
    /// Usually the position type of a game.
    type Member;

    /// How many batches have the members of this size. A batch should take no more than seconds to solve.
    ///
    /// # Errors
    /// If the size is too large to list.
    fn batch_count(&self, size: usize) -> Result<u64, SetupError>;

    /// Gives `visit` each member of one of those batches, until it breaks off.
    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(Self::Member) -> ControlFlow<()>,
    ) -> ControlFlow<()>;

    /// A random member of this size, from which annealing starts. It need not be in the form in which its class is listed. The
    /// default is none.
    fn random_member(&self, size: usize, random: &mut Random<'_>) -> Option<Self::Member> {
        let _ = (size, random);
        None
    }

    /// Another member of the same size after a small random change, or `None` if this try has left the family.
    fn neighbour(&self, member: &Self::Member, random: &mut Random<'_>) -> Option<Self::Member> {
        let _ = (member, random);
        None
    }

    /// A member as a board, to show in a message.
    fn diagram(&self, member: &Self::Member) -> Option<Diagram> {
        let _ = member;
        None
    }

    /// The members of these sizes, the smallest first. They are listed a batch at a time, as they are needed.
    ///
    /// # Errors
    /// If the last size is too large to list.
    fn members(
        &self,
        sizes: RangeInclusive<usize>,
    ) -> Result<impl Iterator<Item = Self::Member>, SetupError>
    where
        Self: Sized,
    {
        self.share_of_members(sizes, Shard::WHOLE)
    }

    /// One share of [`members`](Self::members). The shares of one `N` have each member once between them.
    ///
    /// # Errors
    /// If the last size is too large to list.
    fn share_of_members(
        &self,
        sizes: RangeInclusive<usize>,
        shard: Shard,
    ) -> Result<impl Iterator<Item = Self::Member>, SetupError>
    where
        Self: Sized,
    {
        self.batch_count(*sizes.end())?;
        let batches = sizes.flat_map(move |size| {
            let batches = first_batch(size, shard)..self.batch_count(size).unwrap_or(0);
            batches.step_by(shard.count() as usize).map(move |batch| (size, batch))
        });
        Ok(batches.flat_map(|(size, batch)| {
            let mut members = Vec::new();
            let _never_breaks = self.visit_batch(size, batch, &mut |member| {
                members.push(member);
                ControlFlow::Continue(())
            });
            members
        }))
    }

    /// Only the members that `keep` picks.
    fn filter(
        self,
        keep: impl Fn(&Self::Member) -> bool + Sync,
    ) -> impl Family<Member = Self::Member>
    where
        Self: Sized,
    {
        adapters::Filter(self, keep)
    }

    /// Each member as `convert` gives it, such as a board with its mover. The result cannot be annealed, and has no diagrams.
    fn map<M>(self, convert: impl Fn(Self::Member) -> M + Sync) -> impl Family<Member = M>
    where
        Self: Sized,
    {
        adapters::Map(self, convert)
    }
}

/// A shard has this batch of a size, and every `N`-th after it. It depends on the size, so that those with one batch are spread out.
#[doc(hidden)]
pub fn first_batch(size: usize, shard: Shard) -> u64 {
    (size as u64 % u64::from(shard.count()) + u64::from(shard.index())) % u64::from(shard.count())
}

fn check_size(size: usize, most: usize, family: &str, units: &str) -> Result<(), SetupError> {
    if size > most {
        return Err(SetupError::new(format!(
            "{family} can be listed up to {most} {units}, not {size}"
        )));
    }
    Ok(())
}
