//! Takes a labelling from its start or its checkpoint to its end, one step at a time.
//!
//! A step is a part of the exploration, or one round. It ends with an exchange, so every process knows that all have
//! done it. If one fails, each can therefore save the state that it had after the last whole step.

use std::{
    hash::{BuildHasher, RandomState},
    path::Path,
    time::Duration,
};

use lastmove_core::{FileError, Verdict, internal::archive::number, solver::Meter};

use super::{
    Halt, LabelError, Observer, PackedStage,
    audit::Audit,
    checkpoint::{Checkpoint, fault_in},
    explore::{self, Store, Waiting},
    file::{self, Header, Identity, Phase, Stamp, TableFile, Totals, label_code, label_from_code},
    key::{Key, SHARDS, Width},
    rounds::{Direction, Rounds},
    rules::{Rules, Symmetry, fingerprint},
    shard::{Shard, empty_shards},
    team::{Member, Team, out_of_step},
};
use crate::{Label, labels::require_replaceable};

/// Following the parents of a new label costs about as much as judging this many open positions.
const COST_OF_PARENTS: u64 = 8;

/// The work that a solver was given.
pub(super) struct Job<'a> {
    pub(super) rules: &'a dyn Rules,
    pub(super) rules_name: &'a str,
    /// The numbers of the start and of its children, from which the search begins.
    pub(super) roots: Vec<u128>,
    pub(super) checkpoint: Option<&'a Checkpoint>,
    pub(super) observer: Option<&'a Observer>,
}

/// A finished table, whatever the width of its keys.
pub(super) trait LabelTable: Send + Sync {
    fn width(&self) -> Width;
    fn label(&self, number: u128) -> Option<Label>;
    fn all(&self) -> Box<dyn Iterator<Item = (u128, Label)> + '_>;
    fn save(&self, path: &Path, header: &Header) -> Result<(), FileError>;
}

impl<K: Key> LabelTable for Vec<Shard<K>> {
    fn width(&self) -> Width {
        K::WIDTH
    }

    fn label(&self, number: u128) -> Option<Label> {
        K::of(number).and_then(|key| self[key.shard()].label_of(key))
    }

    fn all(&self) -> Box<dyn Iterator<Item = (u128, Label)> + '_> {
        Box::new(self.iter().flat_map(|shard| {
            shard.places().map(|place| (shard.key(place).number(), shard.label(place)))
        }))
    }

    fn save(&self, path: &Path, header: &Header) -> Result<(), FileError> {
        file::save(path, header, self, &Waiting::new())
    }
}

/// What one process has at the end.
pub(super) struct Solved {
    /// Of the keys that it owns.
    pub(super) labels: Box<dyn LabelTable>,
    pub(super) totals: Totals,
    /// The start and its children, whoever owns them.
    pub(super) roots: Vec<(u128, Label)>,
    pub(super) identity: Identity,
    member: Member,
}

impl Solved {
    pub(super) fn save(&self, path: &Path, rules: &str) -> Result<(), FileError> {
        let header = Header {
            rules: rules.into(),
            identity: self.identity,
            member: self.member,
            width: self.labels.width(),
            stamp: Stamp::default(),
            phase: Phase::Finished(self.totals),
        };
        let path = file::share_path(path, self.member);
        require_replaceable(&path, |path| file::is_for_rules(path, rules))?;
        self.labels.save(&path, &header)
    }
}

impl Job<'_> {
    pub(super) fn solve(&self, team: &mut Team<'_>, meter: &mut Meter<'_>) -> Result<Solved, Halt> {
        let locked = self.checkpoint.map(|checkpoint| checkpoint.lock(team.member)).transpose();
        let _lock = locked.map_err(|halt| team.announce(halt, meter))?;
        let (identity, mut saved) =
            self.prepare(team, meter).map_err(|halt| team.announce(halt, meter))?;
        if saved.as_ref().is_none_or(|file| file.header.width == Width::Narrow) {
            match Run::<u64>::to_end(self, identity, saved.take(), team, meter) {
                Err(Halt::TooWide) => {}
                result => return result,
            }
        }
        Run::<u128>::to_end(self, identity, saved, team, meter)
    }

    /// Checks that all the processes have the same work, and finds the checkpoint to resume from.
    fn prepare(
        &self,
        team: &mut Team<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(Identity, Option<TableFile>), Halt> {
        let start = self.roots[0];
        let symmetry = self.rules.symmetry();
        let identity =
            Identity { start, symmetry, fingerprint: fingerprint(self.rules, start, meter)? };
        team.agree_on("rules", self.rules_name.as_bytes(), meter)?;
        team.agree_on("use of symmetry", &[(symmetry == Symmetry::Used).into()], meter)?;
        team.agree_on("start", &start.to_le_bytes(), meter)?;
        team.agree_on(
            "moves, endings or packed numbers",
            &identity.fingerprint.to_le_bytes(),
            meter,
        )?;
        team.agree_on("use of a checkpoint", &[self.checkpoint.is_some().into()], meter)?;
        let saved = self.checkpoint.map(|checkpoint| checkpoint.last(identity, team, meter));
        Ok((identity, saved.transpose()?.flatten()))
    }
}

struct Run<'a, K> {
    job: &'a Job<'a>,
    identity: Identity,
    shards: Vec<Shard<K>>,
    waiting: Waiting<K>,
    phase: Phase,
    stamp: Stamp,
    /// By the meter's clock.
    last_saved: Duration,
}

impl<'a, K: Key> Run<'a, K> {
    fn to_end(
        job: &'a Job<'a>,
        identity: Identity,
        saved: Option<TableFile>,
        team: &mut Team<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Solved, Halt> {
        let mut run = Self {
            job,
            identity,
            shards: empty_shards(),
            waiting: Waiting::new(),
            phase: Phase::Exploring,
            stamp: Stamp::default(),
            last_saved: Duration::ZERO,
        };
        run.begin(saved, team, meter).map_err(|halt| team.announce(halt, meter))?;
        let finished =
            run.finish(team, meter).and_then(|totals| Ok((totals, run.roots(team, meter)?)));
        match finished.map_err(|halt| team.announce(halt, meter)) {
            Ok((totals, roots)) => Ok(Solved {
                labels: Box::new(run.shards),
                totals,
                roots,
                identity,
                member: team.member,
            }),
            Err(halt @ (Halt::Own(LabelError::Budget(_)) | Halt::Other { .. })) => {
                run.write_checkpoint(team.member)?;
                Err(halt)
            }
            Err(halt) => Err(halt),
        }
    }

    /// Fills the table from a checkpoint, or with the roots.
    fn begin(
        &mut self,
        saved: Option<TableFile>,
        team: &mut Team<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        if let Some((file, checkpoint)) = saved.as_ref().zip(self.job.checkpoint) {
            for index in 0..SHARDS {
                let (shard, waiting) = file
                    .shard(index, meter)
                    .map_err(|cause| checkpoint.fault(cause, team.member))?;
                self.shards[index] = shard;
                self.waiting.extend(&waiting);
            }
            self.phase = file.header.phase;
            meter
                .for_a_check(|meter| self.audit(team.member, meter))
                .map_err(|cause| checkpoint.fault(cause, team.member))?;
        } else {
            let keys = self.job.roots.iter().map(|&number| K::of(number));
            let mut keys = keys.collect::<Option<Vec<_>>>().ok_or(Halt::FoundTooWide)?;
            keys.retain(|key| key.owner(team.member.processes) == team.member.process);
            Store::new(&mut self.shards, &mut self.waiting).add(&keys, meter)?;
        }
        [self.stamp.run] = team.sum([RandomState::new().hash_one(team.member.process)], meter)?;
        self.last_saved = meter.progress().elapsed();
        // A path that cannot be written shows now, and not after hours of work.
        if saved.is_none() { self.save_with_team(team, meter) } else { Ok(()) }
    }

    /// Checks the labels of a checkpoint. While exploring there are none, and a round notices a missing child.
    fn audit(&self, member: Member, meter: &mut Meter<'_>) -> Result<(), FileError> {
        let horizon = match self.phase {
            Phase::Exploring => return Ok(()),
            Phase::Labelling { distance } => distance,
            Phase::Finished(_) => u32::MAX,
        };
        let shard_for = |key: K| {
            (key.owner(member.processes) == member.process).then(|| &self.shards[key.shard()])
        };
        Audit { rules: self.job.rules, horizon, shard_for: &shard_for }.check(
            &Vec::from_iter(&self.shards),
            1,
            meter,
        )
    }

    fn finish(&mut self, team: &mut Team<'_>, meter: &mut Meter<'_>) -> Result<Totals, Halt> {
        loop {
            match self.phase {
                Phase::Exploring => self.explore(team, meter)?,
                Phase::Labelling { distance } => self.label_from(distance, team, meter)?,
                Phase::Finished(totals) => return Ok(totals),
            }
        }
    }

    /// One step of the exploration.
    fn explore(&mut self, team: &mut Team<'_>, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let vote = self.is_save_due(meter).into();
        let commit = |own: explore::Counts, team: &mut Team<'_>, meter: &mut Meter<'_>| {
            team.sum([own.found, own.waiting, vote], meter)
        };
        let [found, waiting, votes] = explore::step(
            &mut self.shards,
            &mut self.waiting,
            self.job.rules,
            team,
            meter,
            commit,
        )?;
        let next = if waiting == 0 { Phase::Labelling { distance: 0 } } else { Phase::Exploring };
        self.end_step(next, PackedStage::Exploring { found, waiting });
        if votes == 0 { Ok(()) } else { self.save_with_team(team, meter) }
    }

    /// All the rounds from this one on.
    fn label_from(
        &mut self,
        mut distance: u32,
        team: &mut Team<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let mut rounds = Rounds::new(&mut self.shards, distance, meter)?;
        let mut direction = Direction::Forward;
        loop {
            let next = meter.index(distance as usize + 1)?;
            let (own, taken) =
                rounds.run(&mut self.shards, distance, direction, self.job.rules, team, meter)?;
            let own_vote = self.is_save_due(meter).into();
            let [labelled, open, misses, votes] =
                team.sum([own.labelled, own.open, own.missed.is_some().into(), own_vote], meter)?;
            if misses != 0 {
                return Err(self.drop_labels(own.missed, team, meter)?.into());
            }
            self.end_step(
                Phase::Labelling { distance: next },
                PackedStage::Labelling { plies: distance, open },
            );
            if labelled == 0 && taken == Direction::Forward {
                break;
            }
            if votes != 0 {
                self.save_with_team(team, meter)?;
            }
            let are_few = labelled != 0 && labelled * COST_OF_PARENTS < open;
            direction = if are_few { Direction::Backward } else { Direction::Forward };
            distance = next;
        }
        self.phase = Phase::Finished(self.totals(team, meter)?);
        self.stamp.step += 1;
        self.save_with_team(team, meter)
    }

    /// Some process has found a parent that the game left out, so the rounds so far may lack labels. The checkpoint
    /// goes back to before them, for a run with a mended game.
    fn drop_labels(
        &mut self,
        missed: Option<u128>,
        team: &mut Team<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<LabelError, Halt> {
        self.phase = Phase::Labelling { distance: 0 };
        self.stamp.step += 1;
        self.save_with_team(team, meter)?;
        let own = Vec::from_iter(missed.into_iter().flat_map(u128::to_le_bytes));
        let first =
            team.gather_bytes(&own, meter)?.into_iter().find_map(|bytes| bytes.try_into().ok());
        Ok(LabelError::MissingParent { number: first.map_or(0, u128::from_le_bytes) })
    }

    fn end_step(&mut self, next: Phase, stage: PackedStage) {
        self.phase = next;
        self.stamp.step += 1;
        self.job.observer.inspect(|observer| observer(stage));
    }

    fn totals(&self, team: &mut Team<'_>, meter: &mut Meter<'_>) -> Result<Totals, Halt> {
        let mut own = Totals::default();
        for shard in &self.shards {
            meter.poll()?;
            for label in shard.places().map(|place| shard.label(place)) {
                own.won += u64::from(label.verdict() == Verdict::Win);
                own.lost += u64::from(label.verdict() == Verdict::Loss);
                own.drawn += u64::from(label.verdict() == Verdict::Draw);
                own.furthest = own.furthest.max(label.plies().unwrap_or(0));
            }
        }
        let [won, lost, drawn] = team.sum([own.won, own.lost, own.drawn], meter)?;
        let furthest = team.gather([own.furthest.into()], meter)?.into_iter().flatten().max();
        Ok(Totals { won, lost, drawn, furthest: furthest.unwrap_or(0) as u32 })
    }

    /// Each process tells the others the labels of the roots that it owns.
    fn roots(
        &self,
        team: &mut Team<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<(u128, Label)>, Halt> {
        // The order of children is no part of the rules, so it may differ between processes.
        let mut numbers = self.job.roots.clone();
        numbers.sort_unstable();
        numbers.dedup();
        let code =
            |&number: &u128| self.shards.label(number).map_or(u64::MAX, label_code).to_le_bytes();
        let told = team.gather_bytes(&Vec::from_iter(numbers.iter().flat_map(code)), meter)?;
        let label = |(index, &root): (usize, &u128)| {
            let owner = K::of(root).map_or(0, |key| key.owner(told.len()));
            let code =
                told[owner].get(8 * index..).filter(|_| told[owner].len() == 8 * numbers.len());
            let code = code.map(number).ok_or_else(|| out_of_step(owner))?;
            let label = label_from_code(code)
                .ok_or(LabelError::ChangedChildren { number: self.identity.start })?;
            Ok((root, label))
        };
        numbers.iter().enumerate().map(label).collect()
    }

    fn is_save_due(&self, meter: &mut Meter<'_>) -> bool {
        self.job.checkpoint.is_some_and(|checkpoint| {
            meter.progress().elapsed().saturating_sub(self.last_saved) >= checkpoint.interval
        })
    }

    fn write_checkpoint(&self, member: Member) -> Result<(), Halt> {
        let Some(checkpoint) = self.job.checkpoint else { return Ok(()) };
        let header = Header {
            rules: checkpoint.rules.clone(),
            identity: self.identity,
            member,
            width: K::WIDTH,
            stamp: self.stamp,
            phase: self.phase,
        };
        file::save(&checkpoint.next_path(member), &header, &self.shards, &self.waiting)
            .map_err(|cause| fault_in(checkpoint.next_path(member), cause))
    }

    fn save_with_team(&mut self, team: &mut Team<'_>, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let Some(checkpoint) = self.job.checkpoint else { return Ok(()) };
        self.write_checkpoint(team.member)?;
        checkpoint.confirm(team, meter)?;
        self.last_saved = meter.progress().elapsed();
        Ok(())
    }
}
