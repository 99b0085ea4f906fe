//! The sums that rare heaps make, for several totals at once in vector registers (SIMD).
//!
//! Only low nimbers fit. The mex is nearly always among them, and if not, the sums are marked one by one.

use lastmove_core::internal::set_bits;

use super::sparse::RareHeap;

pub(super) const LANES: usize = 8;
const MOST_WORDS: usize = 8;

/// A set of the nimbers below a limit.
pub(super) struct LowSums {
    words: [u32; MOST_WORDS],
    word_count: usize,
}

impl LowSums {
    #[inline]
    pub(super) fn for_values_below(limit: usize) -> Self {
        Self { words: [0; MOST_WORDS], word_count: if limit <= 128 { 1 } else { MOST_WORDS } }
    }

    #[inline]
    pub(super) fn limit(&self) -> u32 {
        self.word_count as u32 * u32::BITS
    }

    /// A nimber past the limit may or may not be kept.
    #[inline]
    pub(super) fn insert(&mut self, nimber: u32) {
        if let Some(word) = self.words.get_mut((nimber / u32::BITS) as usize) {
            *word |= 1 << (nimber % u32::BITS);
        }
    }

    /// The nimbers below the limit that are not in the set, in order.
    #[inline]
    pub(super) fn absent(&self) -> impl Iterator<Item = u32> {
        (0..).step_by(u32::BITS as usize).zip(&self.words[..self.word_count]).flat_map(
            |(first, &word): (u32, _)| set_bits((!word).into()).map(move |bit| first + bit),
        )
    }
}

#[derive(Clone)]
pub(super) struct SumsAhead {
    first_total: usize,
    word_count: usize,
    /// By the word of the set, and then by the total.
    words: [[u32; LANES]; MOST_WORDS],
}

impl SumsAhead {
    /// Each rare heap is at least `LANES`, and below `first_total`.
    pub(super) fn new(
        values: &[u32],
        rare: &[RareHeap],
        first_total: usize,
        like: &LowSums,
    ) -> Self {
        let mut words = [[0; LANES]; MOST_WORDS];
        if like.word_count == 1 {
            [words[0]] = sums(values, rare, first_total);
        } else {
            words = sums(values, rare, first_total);
        }
        Self { first_total, word_count: like.word_count, words }
    }

    #[inline]
    pub(super) fn serves(&self, first_total: usize, sums: &LowSums) -> bool {
        (self.first_total, self.word_count) == (first_total, sums.word_count)
    }

    #[inline]
    pub(super) fn add_to(&self, sums: &mut LowSums, lane: usize) {
        sums.words
            .iter_mut()
            .zip(&self.words)
            .for_each(|(word, lanes)| *word |= lanes[lane % LANES]);
    }
}

type Words<const WORDS: usize> = [[u32; LANES]; WORDS];

fn sums<const WORDS: usize>(values: &[u32], rare: &[RareHeap], first_total: usize) -> Words<WORDS> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(
            #[inline(always)]
            || {
                let mut words = [avx2.splat_u32x8(0); WORDS];
                for &RareHeap { heap, value } in rare {
                    let sums = avx2.xor_u32x8(
                        pulp::cast(partners(values, first_total, heap)),
                        avx2.splat_u32x8(value),
                    );
                    for (index, word) in words.iter_mut().enumerate() {
                        // A shift by 32 or more gives zero, which leaves out the sums of other words.
                        let places =
                            avx2.xor_u32x8(sums, avx2.splat_u32x8(index as u32 * u32::BITS));
                        *word =
                            avx2.or_u32x8(*word, avx2.shl_dyn_u32x8(avx2.splat_u32x8(1), places));
                    }
                }
                words.map(pulp::cast)
            },
        );
    }
    plain_sums(values, rare, first_total)
}

#[inline(always)]
fn partners(values: &[u32], first_total: usize, heap: u32) -> [u32; LANES] {
    *values[first_total - heap as usize..].first_chunk().expect("the partners are all solved")
}

fn plain_sums<const WORDS: usize>(
    values: &[u32],
    rare: &[RareHeap],
    first_total: usize,
) -> Words<WORDS> {
    let mut words = [[0; LANES]; WORDS];
    for &RareHeap { heap, value } in rare {
        for (lane, sum) in partners(values, first_total, heap)
            .map(|partner| partner ^ value)
            .into_iter()
            .enumerate()
        {
            if let Some(word) = words.get_mut((sum / u32::BITS) as usize) {
                word[lane] |= 1 << (sum % u32::BITS);
            }
        }
    }
    words
}

#[test]
fn the_vector_path_agrees_with_the_plain_one() {
    let values: Vec<u32> = (0..200).map(|heap| heap * heap % 311).collect();
    let rare: Vec<_> =
        (8..190).step_by(3).map(|heap| RareHeap { heap, value: values[heap as usize] }).collect();
    assert_eq!(sums::<1>(&values, &rare, 200), plain_sums(&values, &rare, 200));
    assert_eq!(sums::<MOST_WORDS>(&values, &rare, 192), plain_sums(&values, &rare, 192));
}
