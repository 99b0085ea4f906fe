//! Retrograde analysis in rounds. Round d labels the positions at distance d.
//!
//! A round has three passes, so that none reads a label that the same round has written:
//! 1. The open parents of the last round's losses are marked as won, and those of its wins as doubtful.
//! 2. A doubtful position whose children are all won is marked as lost.
//! 3. The marks become labels.

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize, Ordering::Relaxed};

use lastmove_core::{Indexed, Verdict, internal::Meter};

use super::{
    IndexError, Numbering,
    labelling::{Distances, State},
    marks::{BLOCK, Marks, zeros},
};

/// With so many open positions for each new win or fewer, it is quicker to doubt them all.
const SWEEP_RATIO: u64 = 6;
/// A round with fewer labels to follow up stays on one thread.
const WORTH_SHARING: u64 = 1 << 12;

const BATCH: usize = 64;

type Done = Result<(), IndexError>;

struct Rounds<'a, G> {
    numbering: &'a Numbering<G>,
    /// Four to a byte. Only the thread that has a block writes in it.
    states: Vec<AtomicU8>,
    distances: Option<Vec<Vec<AtomicU8>>>,
    /// The last round's labels, and then for a while this round's losses.
    newest: Marks,
    won: Marks,
    doubtful: Marks,
    has_drawn_endings: AtomicBool,
    open_count: AtomicU64,
    /// Of the last round's wins, and its losses.
    new_counts: [AtomicU64; 2],
}

pub(super) fn run<G: Indexed + Sync>(
    numbering: &Numbering<G>,
    keeps_distances: bool,
    mut meter: Meter<'_>,
) -> Result<(Vec<u8>, Option<Distances>), IndexError> {
    let (count, meter) = (numbering.count, &mut meter);
    let mut rounds = Rounds {
        numbering,
        states: zeros(count.div_ceil(4), meter)?,
        distances: keeps_distances.then(Vec::new),
        newest: Marks::new(count, meter)?,
        won: Marks::new(count, meter)?,
        doubtful: Marks::new(count, meter)?,
        has_drawn_endings: false.into(),
        open_count: 0.into(),
        new_counts: Default::default(),
    };
    rounds.in_blocks(count, meter, |_| true, Rounds::label_endings)?;
    let first = (0..count).find_map(|index| numbering.game.position(index));
    // The parents of a representative need not stand for the parents of all that it stands for.
    let has_parents = !numbering.uses_symmetry
        && first.is_some_and(|position| numbering.game.parents(&position).is_some());
    for distance in 1u32.. {
        let [wins, losses] = rounds.new_counts.each_ref().map(|count| count.swap(0, Relaxed));
        if wins + losses == 0 {
            break;
        }
        meter.index(distance as usize)?;
        if let Some(bytes) = &mut rounds.distances
            && u64::from(distance) >> (8 * bytes.len()) != 0
        {
            bytes.push(zeros(count, meter)?);
        }
        let open = rounds.open_count.load(Relaxed);
        let doubts_all = !has_parents || wins * SWEEP_RATIO >= open;
        let (rounds, work) =
            (&rounds, if doubts_all { open.max(wins + losses) } else { wins + losses });
        rounds.in_blocks(
            work,
            meter,
            |block| rounds.newest.has_any_in(block),
            |rounds, block, meter| rounds.mark_parents(block, has_parents, doubts_all, meter),
        )?;
        rounds.in_blocks(
            work,
            meter,
            |block| doubts_all || rounds.doubtful.has_any_in(block),
            |rounds, block, meter| rounds.settle_doubts(block, has_parents, doubts_all, meter),
        )?;
        rounds.in_blocks(
            work,
            meter,
            |block| rounds.won.has_any_in(block) || rounds.newest.has_any_in(block),
            |rounds, block, meter| rounds.apply_marks(block, distance, meter),
        )?;
    }
    // This finds any child with no index that could have turned a draw into something else.
    rounds.in_blocks(
        rounds.open_count.load(Relaxed),
        meter,
        |_| true,
        |rounds, block, meter| rounds.settle_doubts(block, false, true, meter),
    )?;
    let plain = |bytes: Vec<AtomicU8>| bytes.into_iter().map(AtomicU8::into_inner).collect();
    Ok((
        plain(rounds.states),
        rounds.distances.map(|planes| Distances(planes.into_iter().map(plain).collect())),
    ))
}

impl<G: Indexed + Sync> Rounds<'_, G> {
    fn in_blocks(
        &self,
        work: u64,
        meter: &mut Meter<'_>,
        is_wanted: impl Fn(usize) -> bool + Sync,
        pass: impl Fn(&Self, usize, &mut Meter<'_>) -> Done + Sync,
    ) -> Done {
        let blocks = (self.numbering.count as usize).div_ceil(BLOCK);
        meter.steps(blocks as u64 / 64)?;
        if work < WORTH_SHARING {
            return (0..blocks)
                .filter(|&block| is_wanted(block))
                .try_for_each(|block| pass(self, block, meter));
        }
        let next = AtomicUsize::new(0);
        let results = meter.on_every_thread(|mut meter| {
            let mine = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&block| block < blocks);
            let result = mine
                .filter(|&block| is_wanted(block))
                .try_for_each(|block| pass(self, block, &mut meter));
            result.inspect_err(|_| next.store(blocks, Relaxed))
        });
        results.into_iter().collect()
    }

    fn indices(&self, block: usize) -> std::ops::Range<usize> {
        block * BLOCK..((block + 1) * BLOCK).min(self.numbering.count as usize)
    }

    #[inline]
    fn state(&self, index: usize) -> State {
        State::within(self.states[index / 4].load(Relaxed), index)
    }

    #[inline]
    fn set(&self, index: usize, state: State) {
        let byte = &self.states[index / 4];
        byte.store(byte.load(Relaxed) | (state as u8) << (index % 4 * 2), Relaxed);
    }

    #[inline]
    fn position(&self, index: usize) -> Result<G::Position, IndexError> {
        self.numbering
            .game
            .position(index as u64)
            .ok_or(IndexError::Mismatch { index: index as u64 })
    }

    fn label_endings(&self, block: usize, meter: &mut Meter<'_>) -> Done {
        let (game, mut counts) = (&self.numbering.game, [0; 3]);
        for index in self.indices(block) {
            meter.step()?;
            let Some(position) = game.position(index as u64) else {
                self.set(index, State::Unused);
                continue;
            };
            if game.index(&position) != Some(index as u64) {
                return Err(IndexError::Mismatch { index: index as u64 });
            }
            if self.numbering.uses_symmetry && game.representative(position.clone()) != position {
                self.set(index, State::Unused);
                continue;
            }
            meter.position()?;
            let state =
                match game.children(&position).next().is_none().then(|| game.ending(&position)) {
                    Some(Verdict::Win) => State::Won,
                    Some(Verdict::Loss) => State::Lost,
                    Some(Verdict::Draw) => {
                        self.has_drawn_endings.store(true, Relaxed);
                        State::Open
                    }
                    None => State::Open,
                };
            counts[state as usize] += 1;
            if state != State::Open {
                self.set(index, state);
                self.newest.insert(index);
            }
        }
        self.open_count.fetch_add(counts[0], Relaxed);
        self.count_new([counts[1], counts[2]]);
        Ok(())
    }

    fn count_new(&self, counts: [u64; 2]) {
        self.new_counts
            .iter()
            .zip(counts)
            .for_each(|(total, count)| _ = total.fetch_add(count, Relaxed));
    }

    fn mark_parents(
        &self,
        block: usize,
        has_parents: bool,
        doubts_all: bool,
        meter: &mut Meter<'_>,
    ) -> Done {
        let mut open = [0; BATCH];
        for index in self.newest.members(block).filter(|_| has_parents) {
            let marks = match self.state(index) {
                State::Lost => &self.won,
                _ if doubts_all => continue,
                _ => &self.doubtful,
            };
            let position = self.position(index)?;
            // Whether a parent is open cannot be predicted, so the open ones are gathered without a branch.
            let (mut seen, mut count) = (0, 0);
            let Some(mut parents) = self.numbering.game.parents(&position) else { continue };
            parents.try_fold(
                (),
                #[inline(always)]
                |(), parent| {
                    if let Some(parent) = self.numbering.own_index(&parent) {
                        open[count % BATCH] = parent;
                        count += usize::from(self.state(parent) == State::Open);
                    }
                    seen += 1;
                    if seen == BATCH {
                        open[..std::mem::take(&mut count)]
                            .iter()
                            .for_each(|&parent| marks.insert(parent));
                        meter.steps(std::mem::take(&mut seen) as u64)?;
                    }
                    Done::Ok(())
                },
            )?;
            open[..count].iter().for_each(|&parent| marks.insert(parent));
            meter.steps(seen as u64)?;
        }
        self.newest.clear(block);
        Ok(())
    }

    fn settle_doubts(
        &self,
        block: usize,
        has_parents: bool,
        doubts_all: bool,
        meter: &mut Meter<'_>,
    ) -> Done {
        let mut settle = |index: usize| {
            let position = self.position(index)?;
            meter.poll()?;
            let mut is_lost = None;
            for child in self.numbering.game.children(&position) {
                meter.step()?;
                match self.numbering.index(child).map_or(State::Unused, |child| self.state(child)) {
                    State::Unused => return Err(IndexError::ChildOutside { index: index as u64 }),
                    State::Won => is_lost = is_lost.or(Some(true)),
                    // With parents, the wins are marked already.
                    _ if has_parents => return Ok(()),
                    State::Open => is_lost = Some(false),
                    State::Lost => {
                        self.won.insert(index);
                        return Ok(());
                    }
                }
            }
            if is_lost == Some(true) {
                self.newest.insert(index);
            }
            Ok(())
        };
        if doubts_all {
            let mut unmarked = [0u16; BLOCK];
            let count = self.indices(block).fold(0, |count, index| {
                unmarked[count] = (index % BLOCK) as u16;
                count + usize::from((self.state(index) == State::Open) & !self.won.contains(index))
            });
            return unmarked[..count]
                .iter()
                .try_for_each(|&offset| settle(block * BLOCK + usize::from(offset)));
        }
        self.doubtful.members(block).try_for_each(&mut settle)?;
        self.doubtful.clear(block);
        Ok(())
    }

    fn apply_marks(&self, block: usize, distance: u32, meter: &mut Meter<'_>) -> Done {
        let game = &self.numbering.game;
        let label = |index: usize, state| {
            self.set(index, state);
            for (plane, byte) in self.distances.iter().flatten().zip(distance.to_le_bytes()) {
                plane[index].store(byte, Relaxed);
            }
        };
        let losses =
            self.newest.members(block).inspect(|&index| label(index, State::Lost)).count() as u64;
        // A game may give a drawn ending as a parent.
        let has_drawn_endings = self.has_drawn_endings.load(Relaxed);
        let has_move = |&index: &usize| {
            !has_drawn_endings
                || game
                    .position(index as u64)
                    .is_some_and(|position| game.children(&position).next().is_some())
        };
        let mut wins = 0;
        for index in self.won.members(block).filter(has_move) {
            meter.poll()?;
            label(index, State::Won);
            self.newest.insert(index);
            wins += 1;
        }
        self.won.clear(block);
        self.open_count.fetch_sub(wins + losses, Relaxed);
        self.count_new([wins, losses]);
        Ok(meter.poll()?)
    }
}
