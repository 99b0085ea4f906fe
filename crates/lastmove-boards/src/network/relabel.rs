//! Numbers the vertices by structure, so that isomorphic graphs nearly always come out equal.

mod small;

use super::{Network, PerVertex};
use crate::bit_counts::with_bit_counts;

/// Each colour has the vertex's number in its low bits, so that sorting colours orders vertices.
const NUMBER_BITS: u32 = 12;
const NUMBER_MASK: u64 = (1 << NUMBER_BITS) - 1;

/// By the edge's owner. They are unrelated, so that no two sets of parallel edges weigh the same.
const EDGE_WEIGHTS: [u64; 4] =
    [0xA076_1D64_78BD_642F, 0xE703_7ED1_A0B4_28DB, 0x8EBC_6AF0_9C88_C6E3, 0];

#[inline]
fn scramble(colour: u64) -> u64 {
    let mixed = (colour ^ 0x2545_F491_4F6C_DD1D).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

impl Network {
    /// The same graph with its vertices renumbered. This is what a `representative` hook returns.
    ///
    /// It uses colour refinement, which gives isomorphic graphs one result unless they have
    /// vertices that look alike without being symmetric. That costs a solver time, never an answer. To count
    /// graphs or to compare them, use [`canonical`](Self::canonical).
    #[must_use]
    #[inline]
    pub fn relabelled(mut self) -> Self {
        if self.owners.len() < 2
            || with_bit_counts(
                #[inline(always)]
                || self.relabel_if_small(),
            )
        {
            self
        } else {
            self.relabelled_at_any_size()
        }
    }

    fn relabelled_at_any_size(self) -> Self {
        let count = self.owners.len();
        let mut colours: PerVertex<u64> = self
            .owners
            .iter()
            .map(|owner| scramble(owner.map_or(2, |player| player as u64)))
            .collect();
        let mut sorted = colours.clone();
        let mut classes = 0;
        // A hash collision could keep two vertices alike for ever.
        for _ in 0..3 * count {
            self.refine(&mut colours);
            self.refine(&mut colours);
            sorted
                .iter_mut()
                .zip(&colours)
                .zip(0..)
                .for_each(|((key, colour), vertex)| *key = colour & !NUMBER_MASK | vertex);
            sorted.sort_unstable();
            let ties = || sorted.windows(2).filter(|pair| (pair[0] ^ pair[1]) >> NUMBER_BITS == 0);
            let Some(tie) = ties().next() else { break };
            let found = count - ties().count();
            if found <= classes {
                // Refining has told apart all that it can, so one of the vertices is singled out.
                let vertex = (tie[0] & NUMBER_MASK) as usize;
                colours[vertex] = scramble(!colours[vertex]);
                classes = found + 1;
            } else {
                classes = found;
            }
        }

        self.in_order(sorted.iter().map(|key| (key & NUMBER_MASK) as usize))
    }

    /// Mixes into each vertex's colour those of its neighbours.
    #[inline]
    fn refine(&self, colours: &mut [u64]) {
        let mut sums: PerVertex<u64> =
            colours.iter().map(|colour| colour.rotate_left(23)).collect();
        let sums = &mut sums[..];
        for edge in &self.edges {
            let [a, b] = edge.ends();
            let weight = EDGE_WEIGHTS[edge.0 as usize & 3];
            sums[a] = sums[a].wrapping_add(colours[b].wrapping_mul(weight));
            sums[b] = sums[b].wrapping_add(colours[a].wrapping_mul(weight));
        }
        colours.iter_mut().zip(sums).for_each(|(colour, sum)| *colour = scramble(*sum));
    }
}
