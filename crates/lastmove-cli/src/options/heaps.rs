//! The heap game that a command works on, and its checkpoint.

use std::{path::PathBuf, time::Duration};

use clap::Args;
use lastmove::{
    Budget, Nimber,
    impartial::heap::{GrundysGame, HeapRule, HeapSolver, Remainder, TakeAndBreak},
};

use super::values::seconds;
use crate::io::{
    failure::{Answer, Failure},
    monitor,
    stopping::saving_to,
    watchdog::watched,
};

const MOST_LISTED: u64 = 10_000_000;

/// A code, or else Grundy's game.
pub(crate) struct Rule(Option<TakeAndBreak>);

impl Rule {
    pub(crate) fn read(code: &str) -> Answer<Self> {
        let is_grundys =
            ["grundy", "grundys_game"].iter().any(|name| name.eq_ignore_ascii_case(code));
        Ok(Self((!is_grundys).then(|| code.parse()).transpose()?))
    }
}

impl HeapRule for Rule {
    #[inline]
    fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
        let grundys = self.0.is_none().then(|| GrundysGame.moves(heap));
        self.0.iter().flat_map(move |code| code.moves(heap)).chain(grundys.into_iter().flatten())
    }

    fn code(&self) -> Option<&TakeAndBreak> {
        self.0.as_ref()
    }
}

#[derive(Args)]
pub(crate) struct Heaps {
    /// A take-and-break code such as `0.77`, `0.3F` or `0.00[3]`, or `grundy` for Grundy's game
    code: String,
    /// The largest heap to solve
    #[arg(long, value_name = "N")]
    pub(crate) up_to: u64,
    /// Resume from this file if it exists, and save to it as the work goes on
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// How often to save
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60", requires = "checkpoint")]
    save_every: Duration,
}

impl Heaps {
    /// Asks `question` of a solver for these heaps. A signal waits until its checkpoint is saved.
    pub(crate) fn ask<T>(
        &self,
        budget: &Budget,
        question: impl FnOnce(&mut HeapSolver<Rule>) -> Answer<T>,
    ) -> Answer<T> {
        let work = || question(&mut self.solver(budget)?);
        match &self.checkpoint {
            Some(path) => saving_to(path, work),
            None => work(),
        }
    }

    fn solver(&self, budget: &Budget) -> Answer<HeapSolver<Rule>> {
        let mut solver = HeapSolver::new(Rule::read(&self.code)?).with_budget(budget.clone());
        if let Some(path) = &self.checkpoint {
            solver = watched(|| solver.with_checkpoint(path, self.save_every))
                .map_err(|error| Failure::from(error).at(path.display()))?;
        }
        monitor::expect_positions(self.up_to.saturating_sub(solver.positions_stored() as u64));
        Ok(solver)
    }

    pub(crate) fn values(&self, solver: &mut HeapSolver<Rule>) -> Answer<Vec<Nimber>> {
        if self.up_to > MOST_LISTED {
            return Err(Failure::bad_input(format!(
                "values are listed or drawn for heaps up to {MOST_LISTED} at most"
            )));
        }
        Ok(solver.grundy_sequence(self.up_to)?.collect())
    }
}
