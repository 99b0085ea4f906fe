//! Whether a game's `size` or the number of moves is the better guide for a proof.
//!
//! A size such as the plies that are left is the same for most of a position's children, and so cannot put them in order. At
//! the first few positions of a proof, both measures are taken. The size is kept unless it tells far fewer children apart.

/// So many positions are sampled, and so many children of each.
const POSITIONS: u32 = 8;
pub(super) const CHILDREN: usize = 12;

#[derive(Default)]
pub(super) struct Gauge {
    positions: u32,
    /// Over those positions, how many more than one value the sizes have had, and the numbers of moves.
    spreads: [usize; 2],
}

impl Gauge {
    #[inline]
    pub(super) fn wants_sample(&self) -> bool {
        self.positions < POSITIONS
    }

    /// Takes the size and the number of moves of some children of one position.
    pub(super) fn add(&mut self, children: &[[u32; 2]]) {
        self.positions += 1;
        for (measure, spread) in self.spreads.iter_mut().enumerate() {
            let is_new = |&index: &usize| {
                children[..index].iter().all(|it| it[measure] != children[index][measure])
            };
            *spread += (1..children.len()).filter(is_new).count();
        }
    }

    #[inline]
    pub(super) fn prefers_counting(&self) -> bool {
        self.spreads[1] > 2 * self.spreads[0]
    }
}
