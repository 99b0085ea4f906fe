//! Estimates the memory that a position owns, with no help from its game.
//!
//! `String`, `Vec` and derived types feed all that they own to a hasher. So a hasher that only counts
//! bytes measures them, and for a slice of integers it takes constant time.

use std::{
    hash::{Hash, Hasher},
    mem::needs_drop,
};

use crate::{Game, Partisan, ScoringGame};

/// Roughly what an allocation costs beyond its contents.
pub(crate) const ALLOCATION_BYTES: usize = 24;
/// No more children than this are taken to be waiting in one list.
const MOST_WAITING: usize = 1 << 10;

/// The heap memory of a position of a [`Game`], as the game gives it or else as estimated from what it hashes.
#[inline]
pub fn owned_bytes<G: Game>(game: &G, position: &G::Position) -> usize {
    game.owned_bytes(position).unwrap_or_else(|| estimated_bytes(position))
}

/// The heap memory of a position of a [`Partisan`] game.
#[inline]
pub fn owned_bytes_of_partisan<G: Partisan>(game: &G, position: &G::Position) -> usize {
    game.owned_bytes(position).unwrap_or_else(|| estimated_bytes(position))
}

/// The heap memory of a position of a [`ScoringGame`].
#[inline]
pub fn owned_bytes_of_scoring<G: ScoringGame>(game: &G, position: &G::Position) -> usize {
    game.scoring_owned_bytes(position).unwrap_or_else(|| estimated_bytes(position))
}

/// The heap memory of any value, judged by what it hashes.
#[inline]
pub fn estimated_bytes<T: Hash>(value: &T) -> usize {
    if !needs_drop::<T>() {
        return 0;
    }
    let mut counter = ByteCounter { bytes: 0, has_met_list: false };
    value.hash(&mut counter);
    if !counter.has_met_list && counter.bytes <= size_of::<T>() {
        return 0;
    }
    (counter.bytes + ALLOCATION_BYTES).saturating_sub(size_of::<T>())
}

/// The memory of children that wait in `children` while a search goes deeper, if each owns about
/// `owned` bytes.
///
/// An iterator that owns memory and knows its exact length is most likely a list made in advance.
#[inline]
pub fn waiting_bytes<I: Iterator>(children: &I, owned: usize) -> usize {
    match needs_drop::<I>().then(|| children.size_hint()) {
        Some((least, Some(most))) if least == most => {
            least.min(MOST_WAITING).saturating_mul(size_of::<I::Item>() + owned)
        }
        _ => 0,
    }
}

struct ByteCounter {
    bytes: usize,
    has_met_list: bool,
}

macro_rules! count_integers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(&mut self, _: $type) {
            self.bytes += size_of::<$type>();
        }
    )*};
}

impl Hasher for ByteCounter {
    /// A run of bytes is a string or a slice, which usually has an allocation to itself.
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes += bytes.len() + ALLOCATION_BYTES;
        self.has_met_list = true;
    }

    /// A list hashes its length first.
    #[inline]
    fn write_usize(&mut self, _: usize) {
        self.bytes += size_of::<usize>();
        self.has_met_list = true;
    }

    /// An enum hashes its discriminant as an `isize`, and nearly always stores it in a byte.
    #[inline]
    fn write_isize(&mut self, _: isize) {
        self.bytes += 1;
    }

    // The other signed integers go through these.
    count_integers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);

    fn finish(&self) -> u64 {
        self.bytes as u64
    }
}
