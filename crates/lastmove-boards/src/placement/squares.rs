//! Sets of squares as bits in reading order: one word for a small grid, and a big integer for any other.

use num_bigint::BigUint;

use crate::grid::Region;

pub(super) trait Squares: Clone + Default + PartialEq + 'static {
    /// The free squares of a region that this type can hold.
    fn of(region: &Region) -> Self;
    /// These squares, on the grid of `like`.
    fn on(&self, like: &Region) -> Region;
    fn one(index: u32) -> Self;

    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    /// Each square moved so many places on in reading order.
    fn later(&self, places: u32) -> Self;
    fn earlier(&self, places: u32) -> Self;

    fn first(&self) -> Option<u32>;
    fn count(&self) -> u32;

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    /// The indices, from the lowest.
    #[inline(always)]
    fn indices(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self = self.minus(&Self::one(first));
            Some(first)
        })
    }
}

impl Squares for u64 {
    #[inline(always)]
    fn of(region: &Region) -> Self {
        region.bits().unwrap_or(0)
    }

    #[inline(always)]
    fn on(&self, like: &Region) -> Region {
        like.with_bits(*self)
    }

    #[inline(always)]
    fn one(index: u32) -> Self {
        1 << index
    }

    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(&self, other: &Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn minus(&self, other: &Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn later(&self, places: u32) -> Self {
        self << places
    }

    #[inline(always)]
    fn earlier(&self, places: u32) -> Self {
        self >> places
    }

    #[inline(always)]
    fn first(&self) -> Option<u32> {
        (*self != 0).then(|| self.trailing_zeros())
    }

    #[inline(always)]
    fn count(&self) -> u32 {
        self.count_ones()
    }
}

impl Squares for BigUint {
    fn of(region: &Region) -> Self {
        let mut squares = Self::ZERO;
        for square in region.squares() {
            squares.set_bit((square.row() * region.columns() + square.column()) as u64, true);
        }
        squares
    }

    fn on(&self, like: &Region) -> Region {
        like.with_indices(&|index| self.bit(index as u64))
    }

    fn one(index: u32) -> Self {
        Self::from(1u8) << index
    }

    fn and(&self, other: &Self) -> Self {
        self & other
    }

    fn or(&self, other: &Self) -> Self {
        self | other
    }

    fn minus(&self, other: &Self) -> Self {
        (self & other) ^ self
    }

    fn later(&self, places: u32) -> Self {
        self << places
    }

    fn earlier(&self, places: u32) -> Self {
        self >> places
    }

    fn first(&self) -> Option<u32> {
        self.trailing_zeros().map(|index| index as u32)
    }

    fn count(&self) -> u32 {
        self.count_ones() as u32
    }
}
