//! What a hunt has found.

/// One of a family's batches. They are in the order of the family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Batch {
    pub(crate) size: usize,
    pub(crate) number: u64,
}

/// A member of the type `M` that a hunt has kept, with its answer of the type `A`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find<M, A> {
    pub(crate) member: M,
    pub(crate) answer: A,
    pub(crate) count: u64,
    /// Its batch, and how many members come before it there.
    pub(crate) place: (Batch, u64),
}

impl<M, A> Find<M, A> {
    /// The member of the family.
    pub fn member(&self) -> &M {
        &self.member
    }

    /// Its nimber, its value, or whatever else the hunt works out.
    pub fn answer(&self) -> &A {
        &self.answer
    }

    /// Its size in the family.
    pub fn size(&self) -> usize {
        self.place.0.size
    }

    /// In a tally, how many members have this answer. Otherwise it is 1.
    pub fn count(&self) -> u64 {
        self.count
    }
}

/// What a [`Hunt`](crate::Hunt) has found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<M, A> {
    pub(crate) finds: Vec<Find<M, A>>,
    pub(crate) examined: u64,
    pub(crate) is_exhaustive: bool,
}

impl<M, A> Report<M, A> {
    pub(crate) const EMPTY: Self = Self { finds: Vec::new(), examined: 0, is_exhaustive: false };

    /// The members that were kept, in the order of the family, and so the smallest first.
    pub fn finds(&self) -> &[Find<M, A>] {
        &self.finds
    }

    /// How many members were looked at. Where a hunt stops at its first find, that depends on the threads.
    pub fn examined(&self) -> u64 {
        self.examined
    }

    /// Whether it holds for the whole family at these sizes. That of annealing, of one shard among several, or of a hunt that was cut short does not.
    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }
}
