//! Looks for a split with a given sum, many splits at a time.

use std::ops::Range;

const LANES: usize = 64;

/// The low byte of each value, forwards and backwards, so that both heaps of successive splits are
/// read in rising order of address.
#[derive(Clone, Default)]
pub(super) struct LowBytes {
    forwards: Vec<u8>,
    /// Heap 0 is last, and there is room at the front.
    backwards: Vec<u8>,
}

impl LowBytes {
    #[inline]
    pub(super) fn push(&mut self, byte: u8) {
        let count = self.forwards.len();
        if count == self.backwards.len() {
            self.backwards = [&vec![0; count.max(LANES)][..], &self.backwards].concat();
        }
        let index = self.backwards.len() - 1 - count;
        self.backwards[index] = byte;
        self.forwards.push(byte);
    }

    #[inline]
    fn backwards_from(&self, heap: usize) -> &[u8] {
        &self.backwards[self.backwards.len() - 1 - heap..]
    }

    /// Whether `confirm` accepts a smaller heap whose split of `total` has this low byte.
    #[inline]
    pub(super) fn any_split(
        &self,
        total: usize,
        mut smaller: Range<usize>,
        byte: u8,
        confirm: impl Fn(usize) -> bool,
    ) -> bool {
        loop {
            let larger = self.backwards_from(total - smaller.start);
            match first_match(&self.forwards[smaller.clone()], &larger[..smaller.len()], byte) {
                None => return false,
                Some(offset) if confirm(smaller.start + offset) => return true,
                Some(offset) if offset + 1 == smaller.len() => return false,
                Some(offset) => smaller.start += offset + 1,
            }
        }
    }
}

/// Compiled a second time for AVX2, which is used if the processor turns out to have it.
#[inline]
fn first_match(first: &[u8], second: &[u8], sum: u8) -> Option<usize> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(
            #[inline(always)]
            move || first_match_in_blocks(first, second, sum),
        );
    }
    first_match_in_blocks(first, second, sum)
}

#[inline(always)]
fn first_match_in_blocks(first: &[u8], second: &[u8], sum: u8) -> Option<usize> {
    let blocks = first.as_chunks::<LANES>().0.iter().zip(second.as_chunks::<LANES>().0);
    let mut start = 0;
    for (a, b) in blocks {
        if (0..LANES).fold(false, |found, lane| found | (a[lane] ^ b[lane] == sum)) {
            break;
        }
        start += LANES;
    }
    let words = first[start..].as_chunks::<8>().0.iter().zip(second[start..].as_chunks::<8>().0);
    for (a, b) in words {
        // The lowest byte that is zero is the lowest whose top bit this sets.
        let difference =
            u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b) ^ u64::from_le_bytes([sum; 8]);
        let zeros = difference.wrapping_sub(u64::from_le_bytes([1; 8]))
            & !difference
            & u64::from_le_bytes([0x80; 8]);
        if zeros != 0 {
            return Some(start + zeros.trailing_zeros() as usize / 8);
        }
        start += 8;
    }
    (start..first.len()).find(|&index| first[index] ^ second[index] == sum)
}
