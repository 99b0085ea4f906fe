//! One run of a hunt.
//!
//! The threads take batches from one queue, in the family's order. A batch counts only once it is finished, so after any error the
//! progress is still right, and can be saved. For annealing, a batch is a chain.

use std::{
    collections::BTreeSet,
    fmt::Debug,
    ops::ControlFlow::{self, Break, Continue},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

use lastmove_boards::family::first_batch;
use lastmove_core::{
    FileError, SetupError, Shard,
    internal::{archive::other_game, thread_count},
    solver::Meter,
};

use crate::{
    Annealing, Find, Hunt, HuntError, Report,
    annealing::Chain,
    checkpoint::{CheckpointFile, Saved, SavedFind, fingerprint},
    evaluator::Worker,
    keeper::Keeper,
    report::Batch,
};

/// What a find is taken to own, beside its own size.
const FIND_BYTES: usize = 128;

pub(crate) enum Method<'a, M, A> {
    Listing,
    Annealing { annealing: Annealing, score: &'a (dyn Fn(&M, &A) -> f64 + Sync), copy: fn(&M) -> M },
}

type NewKeeper<'a, M, A> = dyn Fn() -> Box<dyn Keeper<M, A> + 'a> + Sync + 'a;

pub(crate) struct Run<'r, M, A> {
    hunt: &'r Hunt<'r, M, A>,
    /// What is asked, which a checkpoint must agree with.
    question: String,
    method: Method<'r, M, A>,
    new_keeper: &'r NewKeeper<'r, M, A>,
    progress: Mutex<Progress<'r, M, A>>,
    /// Set by an error, and by a find that makes later batches needless.
    may_stop: AtomicBool,
}

struct Progress<'r, M, A> {
    /// The last batch to be taken for the first time.
    latest: Option<Batch>,
    /// Those up to there that are not finished, and of those the ones that no thread has.
    unfinished: BTreeSet<Batch>,
    waiting: BTreeSet<Batch>,
    /// The first with a find that is enough.
    last_needed: Option<Batch>,
    examined: u64,
    keeper: Box<dyn Keeper<M, A> + 'r>,
    error: Option<HuntError>,
    last_saved: Option<Instant>,
}

impl<M, A> Progress<'_, M, A> {
    fn needs(&self, batch: Batch) -> bool {
        self.error.is_none() && self.last_needed.is_none_or(|last| batch <= last)
    }

    fn keep(&mut self, find: Find<M, A>) {
        let batch = find.place.0;
        if self.keeper.add(find) {
            self.last_needed = Some(self.last_needed.map_or(batch, |last| last.min(batch)));
        }
    }
}

/// One thread's means.
struct Hands<'a, 'b, M, A> {
    worker: Worker<'a, M, A>,
    meter: Meter<'b>,
}

impl<M, A> Hands<'_, '_, M, A> {
    fn examine(&mut self, member: &M) -> Result<Option<A>, HuntError> {
        self.meter.step()?;
        self.meter.position()?;
        (self.worker)(member)
    }
}

impl<'r, M: Debug + Send, A: Debug + Send> Run<'r, M, A> {
    pub(crate) fn new(
        hunt: &'r Hunt<'r, M, A>,
        question: &str,
        method: Method<'r, M, A>,
        new_keeper: &'r NewKeeper<'r, M, A>,
    ) -> Self {
        let progress = Mutex::new(Progress {
            latest: None,
            unfinished: BTreeSet::new(),
            waiting: BTreeSet::new(),
            last_needed: None,
            examined: 0,
            keeper: new_keeper(),
            error: None,
            last_saved: hunt.checkpoint.is_some().then(Instant::now),
        });
        let question =
            format!("{question}, from size {}, shard {}", hunt.sizes.start(), hunt.shard);
        Self { hunt, question, method, new_keeper, progress, may_stop: AtomicBool::new(false) }
    }

    pub(crate) fn finish(self) -> Result<Report<M, A>, HuntError<M, A>> {
        let Hunt { sizes, budget, checkpoint, shard, .. } = self.hunt;
        self.batch_count(*sizes.end())?;
        let meter = &mut Meter::new(budget);
        let file = checkpoint
            .as_ref()
            .map(|(path, name)| CheckpointFile::open(path, name, &self.question))
            .transpose()?;
        if let Some(saved) = file.as_ref().map(|file| file.read(meter)).transpose()?.flatten() {
            self.resume(saved, meter).map_err(|error| error.with_report(Report::EMPTY))?;
        }
        meter.on_every_thread(|mut meter| {
            let worker = self.hunt.evaluator.worker(&meter.lend(), thread_count());
            if let Err(error) = self.work(&mut Hands { worker, meter }, file.as_ref()) {
                self.progress().error.get_or_insert(error);
                self.may_stop.store(true, Relaxed);
            }
        });
        let saved = file.map_or(Ok(()), |file| self.save(&self.progress(), &file));
        let is_exhaustive = matches!(self.method, Method::Listing) && *shard == Shard::WHOLE;
        let Progress { keeper, examined, error, .. } =
            self.progress.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut finds = keeper.into_finds();
        finds.sort_unstable_by_key(|find| find.place);
        let report = Report { finds, examined, is_exhaustive: is_exhaustive && error.is_none() };
        match saved.err().map(HuntError::from).or(error) {
            Some(error) => Err(error.with_report(report)),
            None => Ok(report),
        }
    }

    fn progress(&self) -> MutexGuard<'_, Progress<'r, M, A>> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn batch_count(&self, size: usize) -> Result<u64, SetupError> {
        match &self.method {
            Method::Listing => self.hunt.family.batch_count(size),
            Method::Annealing { annealing, .. } => Ok(annealing.chains),
        }
    }

    fn work(
        &self,
        hands: &mut Hands<'_, '_, M, A>,
        file: Option<&CheckpointFile>,
    ) -> Result<(), HuntError> {
        while let Some(batch) = self.next_batch(&mut hands.meter)? {
            let (mut keeper, mut is_abandoned) = ((self.new_keeper)(), false);
            let (mut held, mut count) = (hands.meter.hold(0)?, 0);
            let examined = self.examine(batch, hands, &|_| true, &mut |find, meter| {
                is_abandoned = self.may_stop.load(Relaxed) && !self.progress().needs(batch);
                let is_enough = find.is_some_and(|find| keeper.add(find));
                if keeper.len() > count {
                    held.absorb(meter.hold(size_of::<Find<M, A>>() + FIND_BYTES)?);
                    count += 1;
                }
                Ok(if is_enough || is_abandoned { Break(()) } else { Continue(()) })
            })?;
            if is_abandoned {
                continue;
            }
            let progress = &mut *self.progress();
            let before = progress.keeper.len();
            keeper.into_finds().into_iter().for_each(|find| progress.keep(find));
            progress.examined = progress.examined.saturating_add(examined);
            progress.unfinished.remove(&batch);
            self.may_stop.fetch_or(progress.last_needed.is_some(), Relaxed);
            drop(held);
            hands.meter.allocate(
                ((progress.keeper.len() - before) * (size_of::<Find<M, A>>() + FIND_BYTES)) as u64,
            )?;
            if let Some(file) = file.filter(|_| {
                progress.last_saved.is_some_and(|it| it.elapsed() >= self.hunt.interval)
            }) {
                self.save(progress, file)?;
                progress.last_saved = Some(Instant::now());
            }
        }
        Ok(())
    }

    fn next_batch(&self, meter: &mut Meter<'_>) -> Result<Option<Batch>, HuntError> {
        let (Hunt { sizes, shard, .. }, mut progress) = (self.hunt, self.progress());
        if let Some(batch) = progress.waiting.pop_first() {
            return Ok(progress.needs(batch).then_some(batch));
        }
        let first_of = |size| Batch { size, number: first_batch(size, *shard) };
        let after = |batch: Batch| Batch {
            number: batch.number.saturating_add(shard.count().into()),
            ..batch
        };
        let mut next = progress.latest.map_or(first_of(*sizes.start()), after);
        while sizes.contains(&next.size) && progress.needs(next) {
            meter.step()?;
            if next.number < self.batch_count(next.size)? {
                progress.latest = Some(next);
                progress.unfinished.insert(next);
                return Ok(Some(next));
            }
            let Some(size) = next.size.checked_add(1) else { break };
            next = first_of(size);
        }
        Ok(None)
    }

    /// Gives `take` each member of `batch` whose index `is_needed`, or `None` for one that is passed over, until it breaks off. The
    /// result is how many members were met.
    fn examine(
        &self,
        batch: Batch,
        hands: &mut Hands<'_, '_, M, A>,
        is_needed: &dyn Fn(u64) -> bool,
        take: &mut Take<'_, M, A>,
    ) -> Result<u64, HuntError> {
        let family = &*self.hunt.family;
        let find = |member, answer, index| Find { member, answer, count: 1, place: (batch, index) };
        let (mut met, mut failure) = (0, Ok(()));
        let Method::Annealing { annealing, score, copy } = &self.method else {
            let _ = family.visit_batch(batch.size, batch.number, &mut |member| {
                met += 1;
                if !is_needed(met - 1) {
                    return Continue(());
                }
                let answer = hands.examine(&member);
                let flow = answer.and_then(|answer| {
                    take(answer.map(|it| find(member, it, met - 1)), &mut hands.meter)
                });
                flow.unwrap_or_else(|error| {
                    failure = Err(error);
                    Break(())
                })
            });
            return failure.map(|()| met);
        };
        let (mut chain, mut current) = (Chain::new(annealing, batch), None);
        for index in 0..=annealing.tries {
            hands.meter.step()?;
            let random = &mut |count| chain.below(count);
            let member = match &current {
                Some(current) => family.neighbour(current, random),
                None => Some(family.random_member(batch.size, random).ok_or_else(|| {
                    SetupError::new(format!(
                        "this family has no random member of size {} to anneal",
                        batch.size
                    ))
                })?),
            };
            let Some(member) = member else { continue };
            met += 1;
            let answer = hands.examine(&member)?;
            if chain
                .accepts(answer.as_ref().map_or(f64::NEG_INFINITY, |it| score(&member, it)), index)
            {
                current = Some(copy(&member));
            }
            if is_needed(index)
                && take(answer.map(|it| find(member, it, index)), &mut hands.meter)?.is_break()
            {
                break;
            }
        }
        Ok(met)
    }

    /// It tells one family, and one way of cutting it into batches, from another.
    fn fingerprint_of(&self, latest: Batch) -> u32 {
        let mut first = None;
        if let Method::Listing = self.method {
            let _ = self.hunt.family.visit_batch(latest.size, latest.number, &mut |it| {
                first = Some(it);
                Break(())
            });
        }
        fingerprint(&(self.batch_count(latest.size).ok(), first))
    }

    fn save(&self, progress: &Progress<'r, M, A>, file: &CheckpointFile) -> Result<(), FileError> {
        let Some(latest) = progress.latest else { return Ok(()) };
        let finds =
            progress.keeper.finds().into_iter().map(|Find { member, answer, count, place }| {
                SavedFind {
                    place: *place,
                    count: *count,
                    fingerprint: fingerprint(&(member, answer)),
                }
            });
        let (unfinished, examined) = (progress.unfinished.clone(), progress.examined);
        file.write(&Saved {
            latest,
            fingerprint: self.fingerprint_of(latest),
            unfinished,
            examined,
            finds: finds.collect(),
        })
    }

    fn resume(&self, mut saved: Saved, meter: &mut Meter<'_>) -> Result<(), HuntError> {
        let (sizes, latest) = (&self.hunt.sizes, saved.latest);
        if !sizes.contains(&latest.size) {
            return Err(other_game(format!("its hunt has gone on to size {}", latest.size)).into());
        }
        let changed = || {
            HuntError::from(other_game("the family, the rules or the question have changed".into()))
        };
        let batches = saved.unfinished.iter().chain(saved.finds.iter().map(|find| &find.place.0));
        for batch in batches.chain([&latest]) {
            meter.poll()?;
            if !sizes.contains(&batch.size)
                || *batch > latest
                || batch.number >= self.batch_count(batch.size)?
            {
                return Err(changed());
            }
        }
        if self.fingerprint_of(latest) != saved.fingerprint {
            return Err(changed());
        }
        let (mut progress, budget) = (self.progress(), &meter.lend());
        let hands =
            &mut Hands { worker: self.hunt.evaluator.worker(budget, 1), meter: Meter::new(budget) };
        meter.allocate((saved.finds.len() * (size_of::<Find<M, A>>() + FIND_BYTES)) as u64)?;
        saved.finds.sort_unstable_by_key(|find| find.place);
        for of_batch in saved.finds.chunk_by(|a, b| a.place.0 == b.place.0) {
            let is_needed =
                |index| of_batch.binary_search_by_key(&index, |find| find.place.1).is_ok();
            let mut expected = of_batch.iter();
            self.examine(of_batch[0].place.0, hands, &is_needed, &mut |find, _| {
                let (find, old) = find.zip(expected.next()).ok_or_else(changed)?;
                if fingerprint(&(&find.member, &find.answer)) != old.fingerprint {
                    return Err(changed());
                }
                progress.keep(Find { count: old.count, ..find });
                Ok(if expected.len() == 0 { Break(()) } else { Continue(()) })
            })?;
        }
        if progress.keeper.len() != saved.finds.len() {
            return Err(changed());
        }
        (progress.latest, progress.examined) = (Some(latest), saved.examined);
        (progress.waiting, progress.unfinished) = (saved.unfinished.clone(), saved.unfinished);
        Ok(())
    }
}

type Take<'a, M, A> =
    dyn FnMut(Option<Find<M, A>>, &mut Meter<'_>) -> Result<ControlFlow<()>, HuntError> + 'a;
