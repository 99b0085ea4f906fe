//! Retrograde analysis of a game that numbers its positions, with no arcs stored.
//!
//! An ending is won or lost at distance 0. For d > 0, a position is
//!
//! - *won* at distance d if its nearest lost child is at distance d − 1;
//! - *lost* at distance d if all its children are won, the furthest at distance d − 1.
//!
//! A position with no label yet is *open*. Round d labels the positions at distance d. Once a round
//! labels nothing, whatever is still open is drawn.
//!
//! Labelling a stored graph keeps a count of each position's open children. Here a position has
//! only two bits, so there is no room for that. A position that may have become lost is a
//! *candidate*, and its children are generated again to see whether all are won. A round has three
//! passes:
//!
//! 1. Mark the open parents of the last round's losses as won, and those of its wins as candidates.
//! 2. Mark each candidate whose children are all won as lost.
//! 3. Turn the marks into labels.
//!
//! Only the last pass writes labels, so none reads a label from its own round, and distances are
//! exact however threads share the work. They share it by *blocks* of consecutive indices, and skip
//! the blocks that have no marks. [`Direction`] gives two variations on the first two passes:
//! when new wins are many, every open position is checked in place of following their parents, and a
//! game that gives no parents is only searched forwards.

use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize, Ordering::Relaxed};

use lastmove_core::{Indexed, Verdict, solver::Meter};

use super::{
    IndexedLabelling, Numbering,
    labelling::{Distances, State},
};
use crate::{
    LabelError,
    marks::{BLOCK, Marks, zeros},
};

/// Generating the parents of a new win costs about as much as checking this many open positions.
/// Where that is more than there are, a round checks every open position instead.
const SWEEP_RATIO: u64 = 6;
/// A round with fewer labels to follow up stays on one thread.
const WORTH_SHARING: u64 = 1 << 12;

/// Parents are gathered so many at a time before they are marked.
const BATCH: usize = 64;

/// How a round finds the positions to label.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    /// Both wins and candidates are parents of the last round's labels.
    Backward,
    /// Wins are parents of the last round's losses, and every other open position is a candidate.
    Mixed,
    /// No parents are used. Every open position is a candidate, and its children also show whether
    /// it is won.
    Forward,
}

impl Direction {
    #[inline]
    fn uses_parents(self) -> bool {
        self != Self::Forward
    }

    #[inline]
    fn checks_all_open(self) -> bool {
        self != Self::Backward
    }
}

/// Whether a labelling keeps the distance of each position, or only who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Detail {
    Distances,
    VerdictsOnly,
}

struct Rounds<'a, G> {
    numbering: &'a Numbering<G>,
    /// Four to a byte. Only the thread that has a block writes in it.
    states: Vec<AtomicU8>,
    /// Laid out as in [`Distances`].
    distances: Option<Vec<Vec<AtomicU8>>>,
    /// The last round's labels, and then for a while this round's losses.
    newest: Marks,
    /// This round's wins.
    won: Marks,
    /// The open positions that may be lost in this round.
    candidates: Marks,
    has_drawn_endings: AtomicBool,
    open_count: AtomicU64,
    /// How many positions the last round labelled as won.
    new_wins: AtomicU64,
    /// How many it labelled as lost.
    new_losses: AtomicU64,
}

/// Labels every position.
pub(super) fn run<G: Indexed + Sync>(
    numbering: Numbering<G>,
    detail: Detail,
    mut meter: Meter<'_>,
) -> Result<IndexedLabelling<G>, LabelError> {
    let count = numbering.count;
    let meter = &mut meter;
    let mut rounds = Rounds {
        numbering: &numbering,
        states: zeros(count.div_ceil(4), meter)?,
        distances: (detail == Detail::Distances).then(Vec::new),
        newest: Marks::new(count, meter)?,
        won: Marks::new(count, meter)?,
        candidates: Marks::new(count, meter)?,
        has_drawn_endings: false.into(),
        open_count: 0.into(),
        new_wins: 0.into(),
        new_losses: 0.into(),
    };
    rounds.in_blocks(count, meter, |_| true, Rounds::label_endings)?;
    let first = (0..count).find_map(|index| numbering.game.position(index));
    // The parents of a representative need not stand for the parents of all that it stands for.
    let has_parents = !numbering.uses_symmetry
        && first.is_some_and(|position| numbering.game.parents(&position).is_some());
    for distance in 1u32.. {
        let wins = rounds.new_wins.swap(0, Relaxed);
        let losses = rounds.new_losses.swap(0, Relaxed);
        if wins + losses == 0 {
            break;
        }
        meter.index(distance as usize)?;
        // The distances get another byte each when this one no longer fits.
        if let Some(bytes) = &mut rounds.distances
            && u64::from(distance) >> (8 * bytes.len()) != 0
        {
            bytes.push(zeros(count, meter)?);
        }
        let open = rounds.open_count.load(Relaxed);
        let direction = if !has_parents {
            Direction::Forward
        } else if wins * SWEEP_RATIO >= open {
            Direction::Mixed
        } else {
            Direction::Backward
        };
        let work =
            if direction.checks_all_open() { open.max(wins + losses) } else { wins + losses };
        let rounds = &rounds;
        rounds.in_blocks(
            work,
            meter,
            |block| rounds.newest.has_any_in(block),
            |rounds, block, meter| rounds.mark_parents(block, direction, meter),
        )?;
        rounds.in_blocks(
            work,
            meter,
            |block| direction.checks_all_open() || rounds.candidates.has_any_in(block),
            |rounds, block, meter| rounds.check_candidates(block, direction, meter),
        )?;
        rounds.in_blocks(
            work,
            meter,
            |block| rounds.won.has_any_in(block) || rounds.newest.has_any_in(block),
            |rounds, block, meter| rounds.apply_marks(block, distance, meter),
        )?;
    }
    // What is still open is drawn, unless it has a child with no index, which might have won or lost
    // it. Following parents never meets such a child, so one forward pass looks for them.
    rounds.in_blocks(
        rounds.open_count.load(Relaxed),
        meter,
        |_| true,
        |rounds, block, meter| rounds.check_candidates(block, Direction::Forward, meter),
    )?;
    let plain = |bytes: Vec<AtomicU8>| bytes.into_iter().map(AtomicU8::into_inner).collect();
    let states = plain(rounds.states);
    let distances =
        rounds.distances.map(|planes| Distances(planes.into_iter().map(plain).collect()));
    Ok(IndexedLabelling { numbering, states, distances })
}

impl<G: Indexed + Sync> Rounds<'_, G> {
    /// Runs `pass` on every block that `is_wanted`, and returns when all are done. `work` is about
    /// how many positions that will touch, which decides whether to use threads.
    fn in_blocks(
        &self,
        work: u64,
        meter: &mut Meter<'_>,
        is_wanted: impl Fn(usize) -> bool + Sync,
        pass: impl Fn(&Self, usize, &mut Meter<'_>) -> Result<(), LabelError> + Sync,
    ) -> Result<(), LabelError> {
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

    /// Labels an open index. Its bits are zero, and the rest of the byte is in the same block, so
    /// this needs no atomic update.
    #[inline]
    fn set(&self, index: usize, state: State) {
        let byte = &self.states[index / 4];
        byte.store(byte.load(Relaxed) | (state as u8) << (index % 4 * 2), Relaxed);
    }

    #[inline]
    fn position(&self, index: usize) -> Result<G::Position, LabelError> {
        self.numbering
            .game
            .position(index as u64)
            .ok_or(LabelError::IndexMismatch { index: index as u64 })
    }

    /// Round 0: labels the endings, sets aside the indices not in use, and checks the numbering.
    fn label_endings(&self, block: usize, meter: &mut Meter<'_>) -> Result<(), LabelError> {
        let game = &self.numbering.game;
        let mut counts = [0; 3];
        for index in self.indices(block) {
            meter.step()?;
            let Some(position) = game.position(index as u64) else {
                self.set(index, State::Unused);
                continue;
            };
            if game.index(&position) != Some(index as u64) {
                return Err(LabelError::IndexMismatch { index: index as u64 });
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
        self.open_count.fetch_add(counts[State::Open as usize], Relaxed);
        self.new_wins.fetch_add(counts[State::Won as usize], Relaxed);
        self.new_losses.fetch_add(counts[State::Lost as usize], Relaxed);
        Ok(())
    }

    /// Pass 1: marks the open parents of the last round's labels, and then forgets which those
    /// were.
    fn mark_parents(
        &self,
        block: usize,
        direction: Direction,
        meter: &mut Meter<'_>,
    ) -> Result<(), LabelError> {
        let mut open = [0; BATCH];
        for index in self.newest.members(block).filter(|_| direction.uses_parents()) {
            let marks = match self.state(index) {
                State::Lost => &self.won,
                _ if direction.checks_all_open() => continue,
                _ => &self.candidates,
            };
            let position = self.position(index)?;
            // The processor cannot predict whether a parent is open, so there is no branch on it.
            // Every parent is written to the next place in `open`, but `count` moves past it only if
            // it is open. Otherwise the next parent overwrites it.
            let mut seen = 0;
            let mut count = 0;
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
                    Ok::<_, LabelError>(())
                },
            )?;
            open[..count].iter().for_each(|&parent| marks.insert(parent));
            meter.steps(seen as u64)?;
        }
        self.newest.clear(block);
        Ok(())
    }

    /// Pass 2: marks as lost each candidate whose children are all won. Going forward, it also
    /// marks as won each that has a lost child.
    fn check_candidates(
        &self,
        block: usize,
        direction: Direction,
        meter: &mut Meter<'_>,
    ) -> Result<(), LabelError> {
        let mut check = |index: usize| {
            let position = self.position(index)?;
            meter.poll()?;
            // It stays `None` if there is no child: an open position without one is a drawn ending.
            let mut is_lost = None;
            for child in self.numbering.game.children(&position) {
                meter.step()?;
                match self.numbering.index(child).map_or(State::Unused, |child| self.state(child)) {
                    State::Unused => return Err(LabelError::ChildOutside { index: index as u64 }),
                    State::Won => is_lost = is_lost.or(Some(true)),
                    // One child that is not won saves the position, and pass 1 has marked the wins.
                    _ if direction.uses_parents() => return Ok(()),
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
        if direction.checks_all_open() {
            // List the open positions not marked as won, without a branch, as in pass 1.
            let mut unmarked = [0u16; BLOCK];
            let count = self.indices(block).fold(0, |count, index| {
                unmarked[count] = (index % BLOCK) as u16;
                count + usize::from((self.state(index) == State::Open) & !self.won.contains(index))
            });
            return unmarked[..count]
                .iter()
                .try_for_each(|&offset| check(block * BLOCK + usize::from(offset)));
        }
        self.candidates.members(block).try_for_each(&mut check)?;
        self.candidates.clear(block);
        Ok(())
    }

    /// Pass 3: turns the marks into labels, and leaves them all in `newest` for the next round.
    fn apply_marks(
        &self,
        block: usize,
        distance: u32,
        meter: &mut Meter<'_>,
    ) -> Result<(), LabelError> {
        let game = &self.numbering.game;
        let label = |index: usize, state| {
            self.set(index, state);
            for (plane, byte) in self.distances.iter().flatten().zip(distance.to_le_bytes()) {
                plane[index].store(byte, Relaxed);
            }
        };
        let losses =
            self.newest.members(block).inspect(|&index| label(index, State::Lost)).count() as u64;
        // `Indexed::parents` may also give positions at which the game is over. The won and lost
        // ones are not open, but a drawn ending is, and its mark must be ignored.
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
        self.new_wins.fetch_add(wins, Relaxed);
        self.new_losses.fetch_add(losses, Relaxed);
        Ok(meter.poll()?)
    }
}
