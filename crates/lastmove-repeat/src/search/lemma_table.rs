//! Finds a lemma whose premise holds.
//!
//! A hash table cannot do this, since a lemma matches many histories. Each node's lemmas are
//! instead kept in *blocks* of 128. A block lists every class that any of them names, and for each
//! room that the class may have, the lemmas that this rules out, as a bit set. So one OR for each
//! class tests all 128 lemmas.
//!
//! Blocks are grouped in *tiers* by the size of their proofs, so that a flood of cheap lemmas never
//! pushes out a costly one.

use std::{cmp::Reverse, sync::Arc};

use lastmove_core::solver::Held;

use super::{History, lemma::Lemma};
use crate::{duel::Node, problem::Class};

const TIERS: u8 = 8;
const BLOCKS_PER_TIER: usize = 2;
/// A block's bit sets clamp each room to this. If the rule allows more, they are only a filter, and each lemma that
/// passes has its premise checked in full.
const AMPLE: u32 = 3;

/// Each node's lemmas, in tiers by the size of their proofs.
///
/// A tier keeps only its newest blocks. Nearly every hit is on a recent lemma of its size, so this
/// bounds the cost of a look-up, and the memory, with hardly any result proved twice.
#[derive(Debug)]
pub(super) struct LemmaTable {
    /// For each node: the lowest tier first, and in each tier the newest first.
    blocks: Vec<Vec<Block>>,
    count: u64,
    /// For each class, its index in the block that last listed it.
    places: Vec<u32>,
}

/// A bit for each lemma of a block.
type LemmaSet = u128;

/// The highest room that has a bit set of its own.
#[inline]
fn top_room(history: &History) -> u32 {
    history.full_room().min(AMPLE)
}

/// Lemmas that are tested together. Those proved around the same time share most of their bounds, so
/// a few classes usually rule out a whole block.
#[derive(Clone, Debug, Default)]
struct Block {
    lemmas: Vec<Arc<Lemma>>,
    /// In the order of their first use while the block is filling, and then with the most used first.
    classes: Vec<Class>,
    /// For each of those classes, and each room up to the top one, the lemmas that it rules out.
    ruled_out: Vec<LemmaSet>,
    tier: u8,
    /// The table's count just after the newest was added.
    count_then: u64,
    held: Held,
}

impl Block {
    fn is_full(&self) -> bool {
        self.lemmas.len() == LemmaSet::BITS as usize
    }

    /// Clears the block, and keeps its allocations.
    fn emptied(mut self) -> Self {
        self.lemmas.clear();
        self.classes.clear();
        self.ruled_out.clear();
        self
    }

    fn push(&mut self, lemma: Arc<Lemma>, top_room: u32, places: &mut [u32]) {
        let bit = 1 << self.lemmas.len();
        let rooms = top_room as usize + 1;
        (0..).zip(&self.classes).for_each(|(place, &class)| places[class as usize] = place);
        for bound in &lemma.premise {
            let mut place = places[bound.class as usize] as usize;
            if self.classes.get(place) != Some(&bound.class) {
                place = self.classes.len();
                self.classes.push(bound.class);
                self.ruled_out.resize(self.classes.len() * rooms, 0);
            }
            for (room, set) in (0..=top_room).zip(&mut self.ruled_out[place * rooms..]) {
                let alike = room..=if room == top_room { u32::MAX } else { room };
                *set |= if bound.allows(alike) { 0 } else { bit };
            }
        }
        self.lemmas.push(lemma);
        if self.is_full() {
            self.put_most_used_first(rooms);
        }
        self.held = Held::new(
            2 * size_of::<Self>()
                + size_of_val(&self.lemmas[..])
                + self.classes.capacity() * size_of::<Class>()
                + self.ruled_out.capacity() * size_of::<LemmaSet>(),
        );
    }

    fn put_most_used_first(&mut self, rooms: usize) {
        let mut rows = Vec::from_iter(self.classes.iter().zip(self.ruled_out.chunks(rooms)));
        rows.sort_by_cached_key(|(_, sets)| {
            Reverse(sets.iter().map(|set| set.count_ones()).sum::<u32>())
        });
        let classes = rows.iter().map(|row| *row.0).collect();
        self.ruled_out = rows.iter().flat_map(|row| row.1).copied().collect();
        self.classes = classes;
    }

    /// The lemma with the shortest premise among those that hold.
    #[inline]
    fn find(&self, history: &History) -> Option<&Arc<Lemma>> {
        // The number of rooms is a constant in each, which makes the loop quick.
        let mut possible = match top_room(history) {
            0 => self.not_ruled_out::<1>(history),
            1 => self.not_ruled_out::<2>(history),
            2 => self.not_ruled_out::<3>(history),
            _ => self.not_ruled_out::<{ AMPLE as usize + 1 }>(history),
        };
        let found = std::iter::from_fn(|| {
            let lemma = self.lemmas.get(possible.trailing_zeros() as usize)?;
            possible &= possible - 1;
            Some(lemma)
        });
        let holds = |lemma: &&Arc<Lemma>| {
            history.full_room() <= AMPLE || lemma.premise.iter().all(|bound| bound.holds(history))
        };
        found.filter(holds).min_by_key(|lemma| lemma.premise.len())
    }

    #[inline]
    fn not_ruled_out<const ROOMS: usize>(&self, history: &History) -> LemmaSet {
        /// Asking whether any lemma is left is a branch that the processor cannot predict, so it is done seldom.
        const BATCH: usize = 16;
        let mut ruled_out = !(LemmaSet::MAX >> (LemmaSet::BITS as usize - self.lemmas.len()));
        let rows = self.ruled_out.as_chunks::<ROOMS>().0;
        for (classes, rows) in self.classes.chunks(BATCH).zip(rows.chunks(BATCH)) {
            for (&class, row) in classes.iter().zip(rows) {
                ruled_out |= row[(history.room(class) as usize).min(ROOMS - 1)];
            }
            if ruled_out == LemmaSet::MAX {
                break;
            }
        }
        !ruled_out
    }
}

impl LemmaTable {
    pub(super) fn new(node_count: usize) -> Self {
        Self { blocks: vec![Vec::new(); node_count], count: 0, places: Vec::new() }
    }

    /// How many lemmas have ever been added.
    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// A lemma whose premise holds. Blocks that have only the first `tried` lemmas are skipped.
    pub(super) fn find(&self, node: Node, history: &History, tried: u64) -> Option<&Arc<Lemma>> {
        let mut untried = self.blocks[node as usize].iter().filter(|it| it.count_then > tried);
        untried.find_map(|block| block.find(history))
    }

    /// `history` is the one under which the lemma was proved.
    pub(super) fn insert(&mut self, node: Node, lemma: Arc<Lemma>, history: &History) {
        self.count += 1;
        // Each tier takes proofs sixteen times as large as the one before.
        let tier = ((lemma.size.log2() / 4.0) as u8).min(TIERS - 1);
        let blocks = &mut self.blocks[node as usize];
        let newest = blocks.partition_point(|block| block.tier < tier);
        let in_tier = blocks[newest..].partition_point(|block| block.tier == tier);
        if in_tier == 0 || blocks[newest].is_full() {
            let block = match in_tier {
                BLOCKS_PER_TIER => blocks.remove(newest + in_tier - 1).emptied(),
                _ => Block { tier, ..Block::default() },
            };
            blocks.reserve_exact(1);
            blocks.insert(newest, block);
        }
        self.places.resize(history.class_count(), 0);
        blocks[newest].push(lemma, top_room(history), &mut self.places);
        blocks[newest].count_then = self.count;
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::{
        super::lemma::{Bound, Proof},
        *,
    };
    use crate::duel::Settled;

    const CLASSES: usize = 20;

    /// A lemma that assumes no room, or some, after a few arrivals at each class that it names.
    fn lemma(needs: &[(Class, bool, u32)], full_room: u32) -> Lemma {
        let mut whole = Proof::default();
        for &(class, is_used_up, arrivals) in needs {
            let mut proof = Proof::default();
            proof.assume(if is_used_up { Bound::no_room(class) } else { Bound::some_room(class) });
            for _ in 0..arrivals % full_room {
                let after = proof.conclude(Settled::Lost);
                proof.use_after_arrival(&after, Some(class), full_room);
            }
            whole.use_after_arrival(&proof.conclude(Settled::Lost), None, full_room);
        }
        whole.conclude(Settled::Lost)
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(30))]

        /// With more lemmas than one block holds, and rooms on both sides of the ample one.
        #[test]
        fn a_lemma_is_found_just_if_one_holds(
            full_room in 1..AMPLE + 3,
            needs in vec(vec((any::<bool>(), 0..5u32), 7), 200),
            rooms in vec(vec(0..60u32, CLASSES), 100),
        ) {
            let history = |rooms: &[u32]| {
                History::with_rooms(rooms.iter().map(|room| room % (full_room + 1)).collect(), full_room)
            };
            let mut table = LemmaTable::new(1);
            let mut lemmas = Vec::new();
            for (first, needs) in (0..).zip(needs) {
                let classes = (first..).step_by(3).map(|class: Class| class % CLASSES as Class);
                let needs = Vec::from_iter(classes.zip(needs).map(|(class, it)| (class, it.0, it.1)));
                lemmas.push(Arc::new(lemma(&needs, full_room)));
                table.insert(0, lemmas[first as usize].clone(), &history(&rooms[0]));
            }
            for history in rooms.iter().map(|rooms| history(rooms)) {
                let holds = |lemma: &Arc<Lemma>| lemma.premise.iter().all(|it| it.holds(&history));
                prop_assert_eq!(table.find(0, &history, 0).map(holds), lemmas.iter().any(holds).then_some(true));
            }
        }
    }
}
