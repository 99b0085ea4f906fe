//! A result, with what its proof assumes about the history.
//!
//! The *premise* of a lemma is a range of room for each of some classes. That of a win comes from
//! its one winning move, and that of a loss from all its moves together. A move contributes what it
//! needs of the class that it enters, and its child's premise as seen from one arrival earlier.

use lastmove_core::internal::Held;

use super::History;
use crate::{duel::Settled, problem::Class};

/// Whenever the premise holds at the lemma's node, so does the conclusion.
#[derive(Debug)]
pub(super) struct Lemma {
    /// The classes that the proof needs used up, and those that it needs free. It says nothing of
    /// any other class, and so nothing of one that can no longer be reached.
    pub(super) premise: Box<[Bound]>,
    pub(super) conclusion: Settled,
    /// The size of the proof as a tree: a measure of what it would cost to find again.
    pub(super) size: f32,
    _held: Held,
}

/// The least and the most room that one class may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bound {
    class: Class,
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

/// A lemma in the making.
#[derive(Debug, Default)]
pub(super) struct Proof {
    bounds: Vec<Bound>,
    size: f32,
}

impl Proof {
    pub(super) fn assume(&mut self, bound: Bound) {
        self.bounds.push(bound);
    }

    /// Assumes what `lemma` needs, so that it holds after an arrival at `class`.
    pub(super) fn use_after_arrival(
        &mut self,
        lemma: &Lemma,
        class: Option<Class>,
        full_room: u32,
    ) {
        self.bounds.reserve(lemma.premise.len() + 1);
        self.bounds.extend(
            lemma.premise.iter().filter_map(|bound| bound.before_arrival(class, full_room)),
        );
        self.size += lemma.size;
    }

    pub(super) fn conclude(mut self, conclusion: Settled) -> Lemma {
        // The stable sort merges the sorted runs that the children's premises arrive in.
        self.bounds.sort_by_key(|bound| bound.class);
        // Several bounds on one class become their intersection.
        self.bounds.dedup_by(|next, kept| {
            if next.class == kept.class {
                (kept.least, kept.most) = (kept.least.max(next.least), kept.most.min(next.most));
            }
            next.class == kept.class
        });
        let _held = Held::new(2 * size_of::<Lemma>() + size_of_val(&self.bounds[..]));
        Lemma { premise: self.bounds[..].into(), conclusion, size: self.size + 1.0, _held }
    }
}
