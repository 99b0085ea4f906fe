//! A result, with what its proof assumes about the history.
//!
//! The *premise* of a lemma is a range of room for each of some classes. That of a win comes from
//! its one winning move, and that of a loss from all its moves together. A move contributes what it
//! needs of the class that it enters, and its child's premise as seen from one arrival earlier.

use std::ops::RangeInclusive;

use lastmove_core::solver::Held;

use super::History;
use crate::{duel::Settled, problem::Class};

/// Whenever the premise holds at the lemma's node, so does the conclusion.
#[derive(Debug)]
pub(super) struct Lemma {
    /// The classes that the proof needs used up, and those that it needs free. It says nothing of
    /// any other class, and so nothing of one that can no longer be reached. They are in order of class.
    pub(super) premise: Box<[Bound]>,
    pub(super) conclusion: Settled,
    /// The size of the proof as a tree: a measure of what it would cost to find again.
    pub(super) size: f32,
    _held: Held,
}

/// The least and the most room that one class may have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub(super) class: Class,
    least: u32,
    most: u32,
}

const UNBOUNDED: u32 = u32::MAX;

impl Bound {
    pub(super) fn no_room(class: Class) -> Self {
        Self { class, least: 0, most: 0 }
    }

    pub(super) fn some_room(class: Class) -> Self {
        Self { class, least: 1, most: UNBOUNDED }
    }

    #[inline]
    pub(super) fn holds(self, history: &History) -> bool {
        // This is `least <= room && room <= most` in one comparison: too little room wraps round.
        history.room(self.class).wrapping_sub(self.least) <= self.most - self.least
    }

    /// The intersection with another bound on the same class.
    #[inline]
    fn and(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most), ..self }
    }

    /// Whether it allows some room in this range.
    #[inline]
    pub(super) fn allows(self, rooms: RangeInclusive<u32>) -> bool {
        self.least <= *rooms.end() && *rooms.start() <= self.most
    }

    /// What must hold before an arrival at `class` for this to hold after it, if anything must.
    #[inline]
    fn before_arrival(self, class: Option<Class>, full_room: u32) -> Option<Self> {
        if Some(self.class) != class {
            return Some(self);
        }
        // The arrival uses up one room, so both ends of the range move up by one. A least of zero
        // asks for nothing, and nor does a most that no class can exceed.
        let least = self.least + u32::from(self.least > 0);
        let most = if self.most < full_room - 1 { self.most + 1 } else { UNBOUNDED };
        ((least, most) != (0, UNBOUNDED)).then_some(Self { least, most, ..self })
    }
}

/// A builder of lemmas. One serves for a whole search, so that its lists are allocated once.
#[derive(Debug, Default)]
pub(super) struct Proof {
    /// In order of class, with at most one for each.
    bounds: Vec<Bound>,
    /// A scratch list for merging.
    merged: Vec<Bound>,
    size: f32,
}

impl Proof {
    pub(super) fn assume(&mut self, bound: Bound) {
        match self.bounds.binary_search_by_key(&bound.class, |known| known.class) {
            Ok(index) => self.bounds[index] = self.bounds[index].and(bound),
            Err(index) => self.bounds.insert(index, bound),
        }
    }

    /// Assumes what `lemma` needs, so that it holds after an arrival at `class`.
    pub(super) fn use_after_arrival(
        &mut self,
        lemma: &Lemma,
        class: Option<Class>,
        full_room: u32,
    ) {
        let mut known = &self.bounds[..];
        self.merged.clear();
        for mut bound in lemma.premise.iter().filter_map(|it| it.before_arrival(class, full_room)) {
            while let [first, rest @ ..] = known
                && first.class <= bound.class
            {
                if first.class == bound.class {
                    bound = bound.and(*first);
                } else {
                    self.merged.push(*first);
                }
                known = rest;
            }
            self.merged.push(bound);
        }
        self.merged.extend_from_slice(known);
        std::mem::swap(&mut self.bounds, &mut self.merged);
        self.size += lemma.size;
    }

    /// Leaves it empty, for the next lemma.
    pub(super) fn conclude(&mut self, conclusion: Settled) -> Lemma {
        let _held = Held::new(2 * size_of::<Lemma>() + size_of_val(&self.bounds[..]));
        let premise = self.bounds[..].into();
        self.bounds.clear();
        Lemma { premise, conclusion, size: std::mem::take(&mut self.size) + 1.0, _held }
    }
}
