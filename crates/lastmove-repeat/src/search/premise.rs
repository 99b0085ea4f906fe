//! What a proof assumes about the history.

use std::cmp::Reverse;

use crate::problem::Class;

/// A bound on the room of one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bound {
    pub(super) class: Class,
    pub(super) room: u32,
}

/// The classes that a proof needs used up, and those that it needs free. It says nothing of any
/// other class, and so nothing of one that can no longer be reached.
#[derive(Debug, Default)]
pub(super) struct Premise {
    pub(super) at_most: Vec<Bound>,
    pub(super) at_least: Vec<Bound>,
}

impl Premise {
    pub(super) fn require_no_room(&mut self, class: Class) {
        self.at_most.push(Bound { class, room: 0 });
    }

    pub(super) fn require_room(&mut self, class: Class) {
        self.at_least.push(Bound { class, room: 1 });
    }

    /// Sorts by class, and keeps only the tightest bound of each kind on each.
    pub(super) fn tidy(&mut self) {
        // The stable sort merges the sorted runs that the children's premises arrive in.
        self.at_most.sort();
        self.at_most.dedup_by_key(|bound| bound.class);
        self.at_least.sort_by_key(|bound| (bound.class, Reverse(bound.room)));
        self.at_least.dedup_by_key(|bound| bound.class);
    }
}
