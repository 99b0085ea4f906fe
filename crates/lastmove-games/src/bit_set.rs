//! A set of small numbers, such as the edges of a graph that have been used.
//!
//! It is part of a position, which `fixedbitset` does not suit. That allocates for every child, and compares and hashes
//! its capacity too. This holds 128 members inline, and its stored form is pinned by saved tables.

use std::fmt;

use lastmove_core::internal::set_bits;
use smallvec::SmallVec;

/// It never ends in an empty word, so equal sets are equal lists. It is stored as those words.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Vec<u64>", into = "Vec<u64>"))]
pub(crate) struct BitSet(SmallVec<[u64; 2]>);

impl BitSet {
    pub(crate) fn contains(&self, member: usize) -> bool {
        self.0.get(member / 64).is_some_and(|word| word >> (member % 64) & 1 == 1)
    }

    pub(crate) fn toggled(mut self, member: usize) -> Self {
        self.0.resize(self.0.len().max(member / 64 + 1), 0);
        self.0[member / 64] ^= 1 << (member % 64);
        self.trimmed()
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit as usize))
    }

    fn trimmed(mut self) -> Self {
        self.0.truncate(self.0.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        self
    }
}

impl FromIterator<usize> for BitSet {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let with = |set: Self, member| if set.contains(member) { set } else { set.toggled(member) };
        members.into_iter().fold(Self::default(), with)
    }
}

impl From<Vec<u64>> for BitSet {
    fn from(words: Vec<u64>) -> Self {
        Self(words.into()).trimmed()
    }
}

impl From<BitSet> for Vec<u64> {
    fn from(set: BitSet) -> Self {
        set.0.into_vec()
    }
}

impl fmt::Debug for BitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.members()).finish()
    }
}
