//! One game, with what has been learnt about it.

use std::{
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use lastmove_catalogue::internal::Named;
use lastmove_core::Budget;
use serde::Deserialize;

use super::site::{Refusal, Seat};
use crate::{
    diagnosis,
    engine::{Engine, move_called},
    line::{Line, Record},
    setup::Setup,
};

/// A question that has been overtaken gives the engine back within this. Any other is another tab's.
const WAIT_FOR_ENGINE: Duration = Duration::from_millis(300);

/// No lock is held while a game's own code runs, so its panic spoils nothing.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Clone, PartialEq, Deserialize)]
pub(super) struct Played {
    by: Seat,
    name: String,
    /// Which of the move's ways was clicked.
    #[serde(default)]
    way: usize,
}

type Records = Vec<(Played, Arc<Record>)>;

pub(super) struct Table {
    setup: Setup,
    pub(super) named: Vec<Named>,
    /// It is taken out while it is at work.
    engine: Mutex<Option<Engine>>,
    engine_returned: Condvar,
    /// Who began the last line that was asked about, and its moves. One far down a long list is slow to find.
    last_line: Mutex<(Option<Seat>, Records)>,
}

impl Table {
    pub(super) fn new(setup: Setup, named: Vec<Named>) -> Self {
        let engine = Mutex::new(Some(Engine::default()));
        Self { setup, named, engine, engine_returned: Condvar::new(), last_line: Mutex::default() }
    }

    /// If the kept engine is busy, or was lost in a panic, `work` gets a new one.
    pub(super) fn with_engine<T>(&self, work: impl FnOnce(&mut Engine) -> T) -> T {
        let returned = &self.engine_returned;
        let mut kept = lock(&self.engine);
        if kept.is_none() {
            kept = returned
                .wait_timeout(kept, WAIT_FOR_ENGINE)
                .unwrap_or_else(PoisonError::into_inner)
                .0;
        }
        let mut engine = kept.take().unwrap_or_default();
        drop(kept);
        let result = work(&mut engine);
        // Another that was returned meanwhile is dropped after the lock.
        let _other = lock(&self.engine).replace(engine);
        returned.notify_one();
        result
    }

    /// The line that these moves make. They may have been typed loosely.
    pub(super) fn line(
        &self,
        first: Seat,
        moves: &[Played],
        budget: &Budget,
    ) -> Result<Line<'_>, Refusal> {
        let setup = &self.setup;
        let mut line = Line::new(setup);
        if setup.kind().is_summand() {
            line = line.with_mover(first.into());
        }
        let (began, mut known) = lock(&self.last_line).clone();
        let is_same =
            |((old, _), new): &(&(Played, _), &Played)| old == *new && began == Some(first);
        known.truncate(known.iter().zip(moves).take_while(is_same).count());
        for (ply, played) in moves.iter().enumerate() {
            // One who explores a partisan game may move out of turn.
            if setup.has_two_sides() {
                line = line.with_mover(played.by.into());
            }
            if ply == known.len() {
                known.push((played.clone(), self.record(&line, played, budget)?));
            }
            line.replay(known[ply].1.clone());
        }
        *lock(&self.last_line) = (Some(first), known);
        diagnosis::note_position(line.state().text());
        Ok(line)
    }

    fn record(
        &self,
        line: &Line<'_>,
        played: &Played,
        budget: &Budget,
    ) -> Result<Arc<Record>, Refusal> {
        let Played { name, way, .. } = played;
        diagnosis::note_position(line.state().text());
        let best = |quick: &Budget| self.with_engine(|engine| engine.best(line, quick)).ok()?.1;
        let found = move_called(line, name, best, budget)?.ok_or_else(|| {
            format!("`{name}` is not a move for {} here", line.name_of(line.state().mover))
        })?;
        let ways = line.ways(&found, line.diagram(found.index).as_ref());
        Ok(line.record(found, ways.get(*way).or(ways.first())))
    }
}
