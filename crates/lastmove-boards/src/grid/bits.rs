//! Long rows of bits, the first lowest, worked on a word at a time.
//!
//! They are the planes of a large grid, so they are copied for every move. Unlike a `fixedbitset`, 128 bits need no
//! allocation, and a range can be pasted at any offset.

use std::ops::Range;

use smallvec::SmallVec;

/// Bits past the last word read as zero.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Bits(SmallVec<[u64; 2]>);

/// The words that hold some of `range`, which is not empty, each with a mask of those bits.
#[inline]
fn masks(range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let (first, last) = (range.start / 64, (range.end - 1) / 64);
    (first..last + 1).map(move |index| {
        let from_start = if index == first { u64::MAX << (range.start % 64) } else { u64::MAX };
        let to_end = if index == last { u64::MAX >> (63 - (range.end - 1) % 64) } else { u64::MAX };
        (index, from_start & to_end)
    })
}

impl Bits {
    pub(super) fn zeros(count: usize) -> Self {
        Self::from_words(count, |_| 0)
    }

    /// The first `count` bits of the words that `word` gives for each index.
    #[inline]
    pub(super) fn from_words(count: usize, word: impl Fn(usize) -> u64) -> Self {
        let mut bits = Self((0..count.div_ceil(64)).map(word).collect());
        bits.0[(count - 1) / 64] &= u64::MAX >> (63 - (count - 1) % 64);
        bits
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, bit: bool) {
        let word = &mut self.0[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(bit) << (index % 64);
    }

    /// `range` is not empty.
    #[inline]
    pub(super) fn clear(&mut self, range: Range<usize>) {
        let words = &mut self.0[..];
        masks(range).for_each(|(index, mask)| words[index] &= !mask);
    }

    /// The first index in `range` whose bit is `bit`.
    #[inline]
    pub(super) fn first(&self, bit: bool, range: Range<usize>) -> Option<usize> {
        if range.is_empty() {
            return None;
        }
        let flip = if bit { 0 } else { u64::MAX };
        let words = &self.words()[..range.end.div_ceil(64)];
        let mut index = range.start / 64;
        let mut found = (words[index] ^ flip) & u64::MAX << (range.start % 64);
        while found == 0 {
            index += 1;
            found = words.get(index)? ^ flip;
        }
        Some(64 * index + found.trailing_zeros() as usize).filter(|&first| first < range.end)
    }

    /// The last index in `range` whose bit is `bit`.
    #[inline]
    pub(super) fn last(&self, bit: bool, range: Range<usize>) -> Option<usize> {
        if range.is_empty() {
            return None;
        }
        let flip = if bit { 0 } else { u64::MAX };
        let words = self.words();
        let mut index = (range.end - 1) / 64;
        let mut found = (words[index] ^ flip) & u64::MAX >> (63 - (range.end - 1) % 64);
        while found == 0 && index > range.start / 64 {
            index -= 1;
            found = words[index] ^ flip;
        }
        Some(64 * index + found.checked_ilog2()? as usize).filter(|&last| last >= range.start)
    }

    /// Sets those bits from `start` on that are set in a `range` of `source`, which is not empty.
    #[inline]
    pub(super) fn paste(&mut self, start: usize, source: &Self, range: Range<usize>) {
        let (words, source) = (&mut self.0[..], source.words());
        // A word more than the distance, so that no index is negative.
        let offset = (range.start + 64).wrapping_sub(start);
        for (index, mask) in masks(start..start + range.len()) {
            words[index] |= word_before(source, (64 * index).wrapping_add(offset)) & mask;
        }
    }

    /// The first `count` bits in the opposite order.
    pub(super) fn reversed(&self, count: usize) -> Self {
        let words = self.words();
        Self::from_words(count, |index| word_before(words, count - 64 * index).reverse_bits())
    }
}

/// The 64 bits just before `end`. Those outside the words are zero.
#[inline]
fn word_before(words: &[u64], end: usize) -> u64 {
    let word = |index: usize| u128::from(words.get(index).copied().unwrap_or(0));
    ((word(end / 64) << 64 | word((end / 64).wrapping_sub(1))) >> (end % 64)) as u64
}
