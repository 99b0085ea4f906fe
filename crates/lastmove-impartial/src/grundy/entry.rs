//! What the table holds for a part: its nimber, or some that it is not.

use lastmove_core::Nimber;

/// A stored nimber is a mex, so it is far below the bit that marks a set of ruled-out ones.
const PARTIAL: u64 = 1 << 63;

/// A nimber, or else `PARTIAL` with a bit set for each nimber that some child is known to have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TableEntry(u64);

impl TableEntry {
    pub(super) const EMPTY: Self = Self(PARTIAL);

    #[inline]
    pub(super) fn exactly(nimber: Nimber) -> Self {
        Self(nimber.get())
    }

    /// For a nimber that comes from outside, and so need not be a mex.
    pub(super) fn if_small(nimber: Nimber) -> Option<Self> {
        (nimber.get() < PARTIAL).then(|| Self::exactly(nimber))
    }

    /// All that the two say. If both have a nimber, this one's is kept.
    pub(super) fn and(self, other: Self) -> Self {
        self.nimber().or(other.nimber()).map_or(Self(self.0 | other.0), Self::exactly)
    }

    /// With the mark in the lowest bit, so that most entries are small numbers.
    pub(super) fn to_saved(self) -> u64 {
        self.0.rotate_left(1)
    }

    pub(super) fn from_saved(number: u64) -> Self {
        Self(number.rotate_right(1))
    }

    #[inline]
    pub(super) fn nimber(self) -> Option<Nimber> {
        (self.0 < PARTIAL).then_some(Nimber::new(self.0))
    }

    /// Whether the part's nimber is `nimber`, if that is known.
    #[inline]
    pub(super) fn is(self, nimber: Nimber) -> Option<bool> {
        match self.nimber() {
            Some(known) => Some(known == nimber),
            None => (self.0 & Self::bit(nimber) != 0).then_some(false),
        }
    }

    /// For a part whose nimber is not yet known. Large nimbers are not remembered.
    #[inline]
    pub(super) fn ruling_out(self, nimber: Nimber) -> Self {
        Self(self.0 | Self::bit(nimber))
    }

    #[inline]
    fn bit(nimber: Nimber) -> u64 {
        if nimber.get() < 63 { 1 << nimber.get() } else { 0 }
    }
}
