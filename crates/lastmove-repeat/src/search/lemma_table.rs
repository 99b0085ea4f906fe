//! Finds a lemma whose premise holds.
//!
//! A hash table cannot do this, since a lemma matches many histories. Each node's lemmas are
//! instead kept in *blocks* of 128, and a block lists every bound that any of them needs, with a
//! bit for each lemma that does. Testing one bound against the history then tests it for the whole
//! block.
//!
//! Blocks are grouped in *tiers* by the size of their proofs, so that a flood of cheap lemmas never
//! pushes out a costly one.

use std::{cmp::Reverse, sync::Arc};

use lastmove_core::internal::Held;

use super::{
    History,
    lemma::{Bound, Lemma},
};
use crate::duel::Node;

const TIERS: usize = 10;
const BLOCKS_PER_TIER: usize = 2;

/// Each node's lemmas, in tiers by the size of their proofs.
///
/// A tier keeps only its newest blocks. Nearly every hit is on a recent lemma of its size, so this
/// bounds the cost of a look-up, and the memory, with hardly any result proved twice.
#[derive(Debug)]
pub(super) struct LemmaTable {
    tiers: Vec<Vec<Tier>>,
    count: u64,
}

/// Oldest first.
type Tier = Vec<Block>;

/// A bit for each lemma of a block.
type LemmaSet = u128;

/// Lemmas that are tested together: one bound that fails rules out all that need it. Lemmas proved
/// around the same time share most of their bounds, so a few tests usually rule out a whole block.
#[derive(Clone, Debug, Default)]
struct Block {
    lemmas: Vec<Arc<Lemma>>,
    /// By bound while the block is filling, and then with the most needed first.
    needs: Vec<(Bound, LemmaSet)>,
    /// The table's count just after the newest was added.
    count_then: u64,
    held: Held,
}

impl Block {
    fn is_full(&self) -> bool {
        self.lemmas.len() == LemmaSet::BITS as usize
    }

    fn push(&mut self, lemma: Arc<Lemma>) {
        let bit = 1 << self.lemmas.len();
        let known = self.needs.len();
        // The premise and the known bounds are both sorted, so one pass merges them.
        let mut index = 0;
        for &bound in &lemma.premise {
            index += self.needs[index..known].iter().take_while(|need| need.0 < bound).count();
            match self.needs[..known].get_mut(index) {
                Some(need) if need.0 == bound => need.1 |= bit,
                _ => self.needs.push((bound, bit)),
            }
        }
        self.lemmas.push(lemma);
        let needs = self.needs.capacity() * size_of::<(Bound, LemmaSet)>();
        self.held = Held::new(2 * size_of::<Self>() + size_of_val(&self.lemmas[..]) + needs);
        if self.is_full() {
            self.needs.sort_by_key(|need| Reverse(need.1.count_ones()));
        } else if self.needs.len() > known {
            self.needs.sort_by_key(|need| need.0);
        }
    }

    /// The lemma with the shortest premise among those that hold.
    #[inline]
    fn find(&self, history: &History) -> Option<&Arc<Lemma>> {
        let mut holding = LemmaSet::MAX >> (LemmaSet::BITS as usize - self.lemmas.len());
        for needs in self.needs.chunks(8) {
            for &(bound, needed_by) in needs {
                // Strike out the lemmas that need a bound that fails. Negating 1 gives a mask of
                // all ones, which avoids a branch that the processor could not predict.
                holding &= !(needed_by & LemmaSet::from(!bound.holds(history)).wrapping_neg());
            }
            if holding == 0 {
                return None;
            }
        }
        let found = std::iter::from_fn(|| {
            let lemma = self.lemmas.get(holding.trailing_zeros() as usize)?;
            holding &= holding - 1;
            Some(lemma)
        });
        found.min_by_key(|lemma| lemma.premise.len())
    }
}

impl LemmaTable {
    pub(super) fn new(node_count: usize) -> Self {
        Self { tiers: vec![Vec::new(); node_count], count: 0 }
    }

    /// How many lemmas have ever been added.
    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// A lemma whose premise holds. Blocks that have only the first `tried` lemmas are skipped.
    pub(super) fn find(&self, node: Node, history: &History, tried: u64) -> Option<&Arc<Lemma>> {
        self.tiers[node as usize].iter().find_map(|tier| {
            tier.iter()
                .rev()
                .take_while(|block| block.count_then > tried)
                .find_map(|block| block.find(history))
        })
    }

    pub(super) fn insert(&mut self, node: Node, lemma: Arc<Lemma>) {
        self.count += 1;
        // Each tier takes proofs eight times as large as the one before.
        let index = ((lemma.size.log2() / 3.0) as usize).min(TIERS - 1);
        let tiers = &mut self.tiers[node as usize];
        tiers.resize_with(tiers.len().max(index + 1), Vec::new);
        let tier = &mut tiers[index];
        let mut block = tier.pop_if(|block| !block.is_full()).unwrap_or_default();
        block.push(lemma);
        block.count_then = self.count;
        if tier.len() == BLOCKS_PER_TIER {
            tier.remove(0);
        }
        tier.reserve_exact(1);
        tier.push(block);
    }
}
