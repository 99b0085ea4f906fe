//! A sum in the middle of a search: some large parts, plus one value that stands for all the rest.
//!
//! The parts are kept in order of their hashes, so that the order in which they arose does not hide
//! a transposition.

use std::{
    cell::OnceCell,
    hash::{BuildHasher, Hash, Hasher},
    rc::Rc,
};

use lastmove_core::{Bounds, Player, Verdict, solver::Held};
use lastmove_partisan::Value;
use smallvec::SmallVec;

use crate::shards::HashBuilder;

/// A representative that is too large to be replaced by its value.
pub(super) struct Part<P> {
    pub(super) position: P,
    /// The same in every thread.
    pub(super) hash: u64,
    pub(super) size: u32,
    pub(super) bounds: Bounds,
    pub(super) negative: OnceCell<Option<P>>,
    /// How many options Left and Right have.
    pub(super) move_counts: OnceCell<[u32; 2]>,
    pub(super) _held: Held,
}

impl<P> Part<P> {
    /// The temperature, as far as the bounds suggest it.
    pub(super) fn heat(&self) -> f64 {
        self.bounds.tax(Player::Left).max(self.bounds.tax(Player::Right))
    }
}

/// Large parts, in order of their hashes, plus a value.
pub(super) struct Sum<P> {
    pub(super) parts: SmallVec<[Rc<Part<P>>; 4]>,
    pub(super) rest: Value,
}

/// A sum and its mover, as the table stores them.
#[derive(PartialEq, Eq)]
pub(super) struct Key<P> {
    pub(super) parts: SmallVec<[P; 1]>,
    pub(super) rest: Value,
    pub(super) mover: Player,
}

impl<P: Hash> Key<P> {
    /// The key for parts in any order, and the hash that a search gives the same [`Sum`] and mover.
    pub(super) fn with_hash(
        parts: Vec<P>,
        rest: Value,
        mover: Player,
        hasher: &HashBuilder,
    ) -> (Self, u64) {
        let mut parts: Vec<_> =
            parts.into_iter().map(|part| (hasher.hash_one(&part), Some(part))).collect();
        let (order, hash) =
            order_and_hash(parts.iter().map(|part| part.0).collect(), &rest, mover, hasher);
        let parts = order.into_iter().filter_map(|index| parts[index].1.take()).collect();
        (Self { parts, rest, mover }, hash)
    }
}

/// Not generic, so that the sort is compiled once.
fn order_and_hash(
    part_hashes: Vec<u64>,
    rest: &Value,
    mover: Player,
    hasher: &HashBuilder,
) -> (Vec<usize>, u64) {
    let mut order = Vec::from_iter(0..part_hashes.len());
    order.sort_unstable_by_key(|&index| part_hashes[index]);
    let mut state = hasher.build_hasher();
    order.iter().for_each(|&index| state.write_u64(part_hashes[index]));
    (rest, mover).hash(&mut state);
    (order, state.finish())
}

impl<P> Key<P> {
    /// The memory that the key owns, given that of each part.
    #[inline]
    pub(super) fn owned_bytes(&self, of_part: impl Fn(&P) -> usize) -> usize {
        let list = if self.parts.spilled() { self.parts.capacity() * size_of::<P>() } else { 0 };
        list + self.parts.iter().map(of_part).sum::<usize>()
    }
}

impl<P: Clone + Eq> Sum<P> {
    pub(super) fn of_value(rest: Value) -> Self {
        Self { parts: SmallVec::new(), rest }
    }

    pub(super) fn size(&self) -> u64 {
        self.parts.iter().map(|part| u64::from(part.size)).sum()
    }

    pub(super) fn has_bounds(&self) -> bool {
        self.parts.iter().all(|part| part.bounds != Bounds::NONE)
    }

    pub(super) fn key(&self, mover: Player) -> Key<P> {
        let parts = self.parts.iter().map(|part| part.position.clone()).collect();
        Key { parts, rest: self.rest.clone(), mover }
    }

    #[inline]
    pub(super) fn has_key(&self, mover: Player, key: &Key<P>) -> bool {
        key.mover == mover
            && key.rest == self.rest
            && self.parts.iter().map(|part| &part.position).eq(&key.parts)
    }

    /// The result for `mover`, if the value or the bounds show it.
    #[inline]
    pub(super) fn evident_verdict(&self, mover: Player) -> Option<Verdict> {
        if self.parts.is_empty() {
            return Some(self.rest.outcome().verdict(mover));
        }
        let bounds: Bounds = self.parts.iter().map(|part| part.bounds).sum();
        if bounds == Bounds::NONE { None } else { (bounds + bounds_of(&self.rest)).verdict(mover) }
    }
}

/// The bounds that a value's mean and temperature give, widened to cover the rounding to floating
/// point.
fn bounds_of(value: &Value) -> Bounds {
    let mean = value.mean().to_f64();
    let tax = value.temperature().to_f64();
    let slack = |real: f64| real.abs() * 4.0 * f64::EPSILON + f64::MIN_POSITIVE;
    let tax = tax + slack(tax);
    Bounds::at_least_when_cooled(mean - slack(mean), tax)
        .and(Bounds::at_most_when_cooled(mean + slack(mean), tax))
}

impl<P> Clone for Sum<P> {
    fn clone(&self) -> Self {
        Self { parts: self.parts.iter().cloned().collect(), rest: self.rest.clone() }
    }
}

impl<P: Eq> PartialEq for Sum<P> {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|sum| sum.parts.iter().map(|part| &part.position));
        self.rest == other.rest && own.eq(others)
    }
}

impl<P: Eq> Eq for Sum<P> {}

impl<P> Hash for Sum<P> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.parts.iter().for_each(|part| hasher.write_u64(part.hash));
        self.rest.hash(hasher);
    }
}
