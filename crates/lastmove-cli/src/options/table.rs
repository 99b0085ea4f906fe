//! The file in which `value` and `solve` keep their work.

use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use lastmove::{
    Budget, FileError,
    catalogue::{CatalogueError, Problem, Table},
};

use super::values::seconds;
use crate::io::{
    failure::{Answer, Failure},
    stopping::saving_to,
};

#[derive(Args)]
pub(crate) struct TableFile {
    /// Resume from this file if it exists, and add to it as the work goes on and however it ends
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// How often to save
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "60", requires = "table")]
    save_every: Duration,
    #[arg(skip)]
    opened: OnceCell<Table>,
}

impl TableFile {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.table.as_deref()
    }

    /// Asks `question` of `problem`, and saves the work however that ends. A signal waits for this.
    /// Do it inside [`reporting`](Self::reporting).
    pub(crate) fn ask<T>(
        &self,
        problem: &Problem,
        budget: &Budget,
        question: impl FnOnce(&Problem) -> Result<T, CatalogueError>,
    ) -> Answer<T> {
        let Some(path) = &self.table else { return Ok(question(problem)?) };
        if problem.is_loopy() {
            return Err(Failure::bad_input("a loopy expression has no table to save"));
        }
        let loading = || format!("loading {} took the whole budget", path.display());
        saving_to(path, || {
            let table = match self.opened.get() {
                Some(table) => table,
                None => {
                    let table = Table::open(path, budget).map_err(|error| match error {
                        FileError::Budget(_) => Failure::from(error).at(loading()),
                        _ => Failure::from(error).at(path.display()),
                    })?;
                    self.opened.get_or_init(|| table.with_interval(self.save_every))
                }
            };
            let answer = problem.clone().with_table(table).and_then(|problem| question(&problem));
            answer.map_err(|error| match error.without_place() {
                CatalogueError::Other(cause) if cause.is::<FileError>() => {
                    Failure::bad_input(cause).at(path.display())
                }
                CatalogueError::Loading(error) => {
                    Failure::spent(error.spent(), error).at(loading())
                }
                _ => error.into(),
            })
        })
    }

    /// Runs `work`, which may print an answer. Then a failure to save is reported, before any of its own.
    pub(crate) fn reporting(&self, work: impl FnOnce() -> Answer) -> Answer {
        let answered = work();
        let saved = self.opened.get().map_or(Ok(()), |table| {
            table.save().map_err(|error| Failure::not_written(table.path(), error))
        });
        saved.and(answered)
    }
}
