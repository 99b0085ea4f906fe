//! The file in which `value` and `solve` keep their work.

use std::{cell::OnceCell, path::PathBuf};

use clap::Args;
use lastmove::{
    Budget, FileError,
    catalogue::{CatalogueError, LoopyProblem, Problem, Table},
};

use crate::io::{
    failure::{Answer, Failure},
    stopping::saving_to,
};

#[derive(Args)]
pub(crate) struct TableFile {
    /// Resume from this file if it exists, and save to it on finishing, on a spent budget or on a signal
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    #[arg(skip)]
    opened: OnceCell<Table>,
}

impl TableFile {
    /// Gives the problem back if no table was asked for, since loopy values have no saved table.
    pub(crate) fn refuse_for<'p>(&self, problem: &'p LoopyProblem) -> Answer<&'p LoopyProblem> {
        match self.table {
            Some(_) => Err(Failure::bad_input("a loopy expression has no table to save")),
            None => Ok(problem),
        }
    }

    /// Asks `question` of `problem`, and saves the work however that ends. A signal waits for this.
    pub(crate) fn ask<T>(
        &self,
        problem: &Problem,
        budget: &Budget,
        question: impl FnOnce(&Problem) -> Result<T, CatalogueError>,
    ) -> Answer<T> {
        let Some(path) = &self.table else { return Ok(question(problem)?) };
        saving_to(path, || {
            let table = match self.opened.get() {
                Some(table) => table,
                None => {
                    let table = Table::open(path, budget)
                        .map_err(|error| Failure::from(error).at(path.display()))?;
                    self.opened.get_or_init(|| table)
                }
            };
            let answer = question(&problem.clone().with_table(table)?);
            table.save().map_err(|error| Failure::not_written(path, error))?;
            answer.map_err(|error| match error.without_place() {
                CatalogueError::Other(cause) if cause.is::<FileError>() => {
                    Failure::bad_input(cause).at(path.display())
                }
                _ => error.into(),
            })
        })
    }
}
