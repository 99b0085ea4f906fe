//! Retrograde analysis of a table of keys, with no arcs stored.
//!
//! An ending is won or lost at distance 0. For d > 0, a position is
//!
//! - *won* at distance d if its nearest lost child is at distance d − 1;
//! - *lost* at distance d if all its children are won, the furthest at distance d − 1.
//!
//! A position with no label yet is *open*, and round d labels those at distance d. It generates the children of each
//! *candidate*, and asks their owners for their states. Labels are written only when all have been answered, so none
//! is read in its own round.
//!
//! In a *forward* round every open position is a candidate. In a *backward* round only the possible parents of the last
//! round's labels are, which is quicker when those are few. Once a forward round labels nothing, whatever is still open
//! is drawn.
//!
//! So parents only choose where to look. If the game leaves one out, it is found in a later round, with a deciding child
//! that is older than the last. That is an error, and never a wrong distance.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use lastmove_core::{Verdict, solver::Meter};

use super::{
    Halt, LabelError,
    entries::{Entries, State, find_all},
    key::{Key, SHARDS},
    rules::{Packing, Parents, Rules},
    shard::Shard,
    team::{Member, Parcels, Remaining, Team, out_of_step},
    threads::map_in_parallel,
};
use crate::marks::Marks;

/// A thread takes this many positions at a time. Their children then fit in its cache.
const BATCH: usize = 1024;
/// A thread takes this many of another process's keys at a time.
const RECEIVED_TOGETHER: usize = 1 << 14;
/// A pass over every shard that has fewer positions to touch stays on one thread.
const WORTH_SHARING: u64 = 1 << 12;

/// How a round finds its candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

/// Sets of the places in one shard.
struct Sets {
    open: Marks,
    /// The last round's labels.
    newest: Marks,
    /// For a backward round.
    candidates: Marks,
    /// This round's wins.
    won: Marks,
    /// This round's losses.
    lost: Marks,
}

/// Where a key is in the table.
#[derive(Clone, Copy)]
struct Slot {
    shard: u8,
    place: u32,
}

/// A batch of candidates whose children are being asked about.
struct Inquiry<'a, K> {
    candidates: &'a [Slot],
    /// For each candidate, the states of its children so far.
    seen: Vec<State>,
    children: Parcels<K>,
    /// For each key in `children`, the index of the candidate whose child it is.
    askers: Vec<Vec<u16>>,
}

/// One process's positions after a round.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub(super) labelled: u64,
    pub(super) open: u64,
    /// A position that an earlier round should have labelled.
    pub(super) missed: Option<u128>,
}

pub(super) struct Rounds {
    sets: Vec<Sets>,
    open_count: u64,
    newest_count: u64,
}

/// A round's view of the table, which no thread changes until all candidates are judged.
struct Round<'a, K> {
    shards: &'a [Shard<K>],
    /// Those of each shard.
    entries: Vec<Entries<'a, K>>,
    sets: &'a [Sets],
    rules: &'a dyn Rules,
    member: Member,
    missed: OnceLock<u128>,
}

/// How many shards make one job, in a pass that touches about `work` positions.
fn shards_in_a_job(work: u64) -> usize {
    if work < WORTH_SHARING { SHARDS } else { 1 }
}

impl Rounds {
    /// Prepares for round `distance`. The table has the labels of the earlier ones.
    pub(super) fn new<K: Key>(
        shards: &mut [Shard<K>],
        distance: u32,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Halt> {
        let mut rounds = Self { sets: Vec::new(), open_count: 0, newest_count: 0 };
        for shard in shards {
            meter.poll()?;
            let mut marks = || Marks::new(shard.place_count() as u64, meter);
            let mut sets = Sets {
                open: marks()?,
                newest: marks()?,
                candidates: marks()?,
                won: marks()?,
                lost: marks()?,
            };
            for place in shard.places() {
                match shard.label(place).plies() {
                    None => {
                        sets.open.insert_unshared(place);
                        rounds.open_count += 1;
                    }
                    Some(plies) if plies + 1 == distance => {
                        sets.newest.insert_unshared(place);
                        rounds.newest_count += 1;
                    }
                    Some(_) => {}
                }
            }
            for place in sets.newest.all() {
                let is_won = shard.state(place) == State::WON;
                shard.set_state(place, if is_won { State::JUST_WON } else { State::JUST_LOST });
            }
            rounds.sets.push(sets);
        }
        Ok(rounds)
    }

    /// Runs round `distance`, and says which way it went. That is forward if the game gives no parents.
    pub(super) fn run<K: Key>(
        &mut self,
        shards: &mut [Shard<K>],
        distance: u32,
        mut direction: Direction,
        rules: &dyn Rules,
        team: &mut Team<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(Counts, Direction), Halt> {
        let entries = shards.iter().map(Shard::entries).collect();
        let round = Round {
            shards,
            entries,
            sets: &self.sets,
            rules,
            member: team.member,
            missed: OnceLock::new(),
        };
        if distance == 0 {
            round.find_endings(self.open_count, meter)?;
        } else {
            if direction == Direction::Backward
                && round.mark_parents(team, meter)? == Parents::NotGiven
            {
                direction = Direction::Forward;
            }
            round.judge_candidates(direction, team, meter)?;
        }
        let missed = round.missed.into_inner();
        let work =
            if direction == Direction::Forward { self.open_count } else { 0 } + self.newest_count;
        let size = shards_in_a_job(work);
        let jobs = shards.chunks_mut(size).zip(self.sets.chunks_mut(size));
        let labelled: Vec<u64> = map_in_parallel(jobs, meter, |(shards, sets), meter| {
            shards
                .iter_mut()
                .zip(sets)
                .map(|(shard, sets)| sets.write_labels(shard, distance, meter))
                .sum()
        })?;
        self.newest_count = labelled.into_iter().sum::<u64>();
        self.open_count -= self.newest_count;
        Ok((Counts { labelled: self.newest_count, open: self.open_count, missed }, direction))
    }
}

impl Sets {
    /// Turns this round's wins and losses into labels, and counts them.
    fn write_labels<K: Key>(
        &mut self,
        shard: &mut Shard<K>,
        distance: u32,
        meter: &mut Meter<'_>,
    ) -> Result<u64, Halt> {
        meter.poll()?;
        self.candidates.drain(|_| {});
        self.newest.drain(|place| {
            let is_won = shard.state(place) == State::JUST_WON;
            shard.set_state(place, if is_won { State::WON } else { State::LOST });
        });
        shard.make_room_for(distance, meter)?;
        let mut count = 0;
        for (found, state) in [(&mut self.won, State::JUST_WON), (&mut self.lost, State::JUST_LOST)]
        {
            found.drain(|place| {
                shard.set_label(place, state, distance);
                self.open.remove(place);
                self.newest.insert_unshared(place);
                count += 1;
            });
        }
        Ok(count)
    }
}

impl<K: Key> Round<'_, K> {
    fn numbers(&self, slots: &[Slot]) -> Vec<u128> {
        let number =
            |slot: &Slot| self.shards[usize::from(slot.shard)].key(slot.place as usize).number();
        slots.iter().map(number).collect()
    }

    /// Calls `step` with the members of one of the sets, some at a time, until it says that no process has any
    /// more. A process that runs out first goes on with none, since the others still need its answers.
    fn in_steps(
        &self,
        set: fn(&Sets) -> &Marks,
        team: &mut Team<'_>,
        mut step: impl FnMut(&[Slot], Remaining, &mut Team<'_>) -> Result<Remaining, Halt>,
    ) -> Result<(), Halt> {
        let mut slots = Vec::new();
        for (shard, sets) in self.sets.iter().enumerate() {
            set(sets).all().try_for_each(|place| {
                if slots.len() >= team.pace.step_length() {
                    step(&slots, Remaining::More, team)?;
                    slots.clear();
                }
                slots.push(Slot { shard: shard as u8, place: place as u32 });
                Ok::<_, Halt>(())
            })?;
        }
        while step(&slots, Remaining::Nothing, team)? == Remaining::More {
            slots.clear();
        }
        Ok(())
    }

    /// Round 0.
    fn find_endings(&self, work: u64, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let size = shards_in_a_job(work);
        let jobs = self.shards.chunks(size).zip(self.sets.chunks(size));
        map_in_parallel(jobs, meter, |(shards, sets), meter| {
            for (shard, sets) in shards.iter().zip(sets) {
                for place in shard.places() {
                    meter.step()?;
                    match self.rules.ending(shard.key(place).number())? {
                        Some(Verdict::Win) => sets.won.insert(place),
                        Some(Verdict::Loss) => sets.lost.insert(place),
                        Some(Verdict::Draw) | None => {}
                    }
                }
            }
            Ok(())
        })?;
        Ok(())
    }

    /// Makes candidates of the open parents of the last round's labels.
    fn mark_parents(&self, team: &mut Team<'_>, meter: &mut Meter<'_>) -> Result<Parents, Halt> {
        let is_lacking = AtomicBool::new(false);
        let send_parents = |batch: &[Slot], meter: &mut Meter<'_>| {
            let mut parcels = Parcels::new(self.member);
            let mut parents = Vec::new();
            for number in self.numbers(batch) {
                meter.poll()?;
                if self.rules.parents(number, &mut parents, meter)? == Parents::NotGiven {
                    is_lacking.store(true, Relaxed);
                    break;
                }
                parcels.hold(parents.len(), meter)?;
                // A number that is too wide for a key was not reached.
                for parent in parents.iter().filter_map(|&parent| K::of(parent)) {
                    parcels.push(parent);
                }
            }
            self.mark(&parcels.take_own(self.member));
            Ok(parcels)
        };
        self.in_steps(
            |sets| &sets.newest,
            team,
            |slots, remaining, team| {
                let parcels = map_in_parallel(
                    slots.chunks(team.pace.batch_length(BATCH)),
                    meter,
                    send_parents,
                )?;
                let delivery = team.deliver(parcels.iter(), slots.len(), remaining, meter)?;
                let received = delivery.keys.iter().flat_map(|keys| keys.chunks(RECEIVED_TOGETHER));
                map_in_parallel(received, meter, |keys, meter| {
                    self.mark(keys);
                    Ok(meter.poll()?)
                })?;
                Ok(delivery.remaining)
            },
        )?;
        let [lacking] = team.sum([is_lacking.into_inner().into()], meter)?;
        Ok(if lacking == 0 { Parents::Given } else { Parents::NotGiven })
    }

    fn mark(&self, parents: &[K]) {
        find_all(&self.entries, parents, |index, state, place| {
            if state == State::OPEN {
                self.sets[parents[index].shard()].candidates.insert(place);
            }
        });
    }

    /// The state of each of this process's `keys`, as a byte.
    fn states(&self, keys: &[K]) -> Vec<u8> {
        let mut states = vec![0; keys.len()];
        find_all(&self.entries, keys, |index, state, _| states[index] = state.0);
        states
    }

    /// Finds which candidates are won or lost in this round.
    fn judge_candidates(
        &self,
        direction: Direction,
        team: &mut Team<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let set: fn(&Sets) -> &Marks = match direction {
            Direction::Forward => |sets| &sets.open,
            Direction::Backward => |sets| &sets.candidates,
        };
        self.in_steps(set, team, |slots, remaining, team| {
            let batches = slots.chunks(team.pace.batch_length(BATCH));
            let mut inquiries =
                map_in_parallel(batches, meter, |batch, meter| self.inquire(batch, meter))?;
            let questions = inquiries.iter().map(|inquiry| &inquiry.children);
            let asked = team.deliver(questions, slots.len(), remaining, meter)?;
            let mut answers = Vec::new();
            for keys in &asked.keys {
                let answer =
                    |keys, meter: &mut Meter<'_>| Ok(meter.poll().map(|()| self.states(keys))?);
                answers
                    .push(map_in_parallel(keys.chunks(RECEIVED_TOGETHER), meter, answer)?.concat());
            }
            // Answers come in the order of their questions, and so need not say whom they are for.
            for (process, answers) in team.exchange(answers, meter)?.iter().enumerate() {
                let mut rest = answers.as_slice();
                for inquiry in &mut inquiries {
                    let states = rest.split_off(..inquiry.askers[process].len());
                    inquiry.hear(process, states.ok_or_else(|| out_of_step(process))?);
                }
            }
            inquiries.iter().try_for_each(|inquiry| self.conclude(inquiry))?;
            Ok(asked.remaining)
        })
    }

    /// Lists the children of some candidates, and looks up those that this process owns.
    fn inquire<'s>(
        &self,
        candidates: &'s [Slot],
        meter: &mut Meter<'_>,
    ) -> Result<Inquiry<'s, K>, Halt> {
        let numbers = self.numbers(candidates);
        let mut inquiry = Inquiry {
            seen: vec![State::default(); candidates.len()],
            candidates,
            children: Parcels::new(self.member),
            askers: vec![Vec::new(); self.member.processes],
        };
        let mut children = Vec::new();
        for (asker, number) in numbers.into_iter().enumerate() {
            meter.poll()?;
            self.rules.children(number, Packing::Trusted, &mut children, meter)?;
            inquiry.children.hold(children.len(), meter)?;
            for &child in &children {
                let Some(child) = K::of(child) else {
                    return Err(LabelError::ChangedChildren { number }.into());
                };
                inquiry.askers[inquiry.children.push(child)].push(asker as u16);
            }
        }
        let own = self.states(&inquiry.children.take_own(self.member));
        inquiry.hear(self.member.process, &own);
        Ok(inquiry)
    }

    fn conclude(&self, inquiry: &Inquiry<'_, K>) -> Result<(), LabelError> {
        for (&slot, &seen) in inquiry.candidates.iter().zip(&inquiry.seen) {
            let number = || self.numbers(&[slot])[0];
            let sets = &self.sets[usize::from(slot.shard)];
            if seen.includes(State::ABSENT) {
                return Err(LabelError::ChangedChildren { number: number() });
            } else if seen.includes(State::LOST) || seen == State::WON {
                self.missed.get_or_init(number);
            } else if seen.includes(State::JUST_LOST) {
                sets.won.insert(slot.place as usize);
            } else if seen.includes(State::JUST_WON) && !seen.includes(State::OPEN) {
                sets.lost.insert(slot.place as usize);
            }
        }
        Ok(())
    }
}

impl<K> Inquiry<'_, K> {
    /// Takes the states of the children that `process` owns.
    fn hear(&mut self, process: usize, states: &[u8]) {
        for (asker, &state) in std::mem::take(&mut self.askers[process]).into_iter().zip(states) {
            self.seen[usize::from(asker)].add(State(state));
        }
    }
}
