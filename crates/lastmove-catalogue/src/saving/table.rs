//! A file of saved work, while a program has it open.

use std::{
    fmt,
    fs::OpenOptions,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use lastmove_core::{
    Budget, FileError,
    internal::{
        Meter,
        saved::{Contents, Filed, TableFile, unstorable},
    },
};

/// A file in which [`Problem`](crate::Problem)s keep their work from one run to the next. It needs the
/// `serde` feature. Clones share one file.
///
/// It has a table for each solver and rules that have used it. The start is no part of the rules, so
/// the work on one board helps with another. A problem that could use none of its tables refuses it.
///
/// ```
/// # #[cfg(feature = "serde")] {
/// use lastmove_catalogue::{Budget, Catalogue, Table};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("table");
/// let short_run = || {
///     let budget = Budget::default().with_positions(30);
///     let table = Table::open(&path, &budget)?;
///     let problem = Catalogue::bundled().read("toads_and_frogs(TT...FF)", &budget)?;
///     let value = problem.with_table(&table)?.value(&budget);
///     table.save()?;
///     value
/// };
/// assert!(short_run().is_err());
/// assert!((0..20).any(|_| short_run().is_ok()));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Table {
    path: Arc<Path>,
    state: Arc<Mutex<State>>,
}

struct State {
    file: TableFile,
    /// Whether the file began empty, or has been found to suit a problem.
    is_accepted: bool,
    has_changed: bool,
    /// Why some solver's work could not be put back.
    failure: Option<FileError>,
}

impl Table {
    /// Reads the file at `path`, or makes an empty one if there is none.
    ///
    /// # Errors
    /// If the file is damaged, is too large for the budget, or cannot be read. So that no long run is
    /// wasted, also if it could not be written.
    pub fn open(path: impl AsRef<Path>, budget: &Budget) -> Result<Self, FileError> {
        let path = PathBuf::from(path.as_ref());
        let file = match TableFile::read(&path, &mut Meter::new(budget)) {
            Err(FileError::Io(error)) if error.kind() == ErrorKind::NotFound => {
                let file = TableFile::default();
                file.write(&path)?;
                file
            }
            read => read?,
        };
        OpenOptions::new().write(true).open(&path)?;
        let is_accepted = file.rules().next().is_none();
        let state = State { file, is_accepted, has_changed: false, failure: None };
        Ok(Self { path: path.into(), state: Arc::new(Mutex::new(state)) })
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file atomically, if there is anything new. Call it after an error as well.
    ///
    /// # Errors
    /// If the file cannot be written, or some solver's work could not be stored. The rest is saved then.
    pub fn save(&self) -> Result<(), FileError> {
        let mut state = self.state();
        if state.has_changed {
            state.file.write(&self.path)?;
            state.has_changed = false;
        }
        state.failure.take().map_or(Ok(()), Err)
    }

    /// Passes the table with these names to `absorb`. One that is missing is no fault if the file has
    /// served already, or has a table for one of the problem's other `terms`.
    pub(super) fn take_out(
        &self,
        kind: &'static str,
        rules: &str,
        terms: &mut dyn Iterator<Item = &str>,
        absorb: &mut dyn FnMut(&Contents) -> Filed,
    ) -> Filed {
        let mut state = self.state();
        let file = &state.file;
        let is_in_file = |term: &str| file.rules().any(|found| found == term);
        match file.get(kind, rules) {
            Some(contents) => absorb(contents)?,
            None if state.is_accepted => {}
            None => {
                let terms = Vec::from_iter(terms);
                let is_mixed = terms.iter().any(|term| *term != terms[0]);
                if !(is_mixed && terms.into_iter().any(|term| term != rules && is_in_file(term))) {
                    return Err(file.refusal(kind, rules));
                }
            }
        }
        state.is_accepted = true;
        Ok(())
    }

    pub(super) fn put_back(&self, kind: &str, rules: &str, contents: Filed<Contents>) {
        let mut state = self.state();
        match contents.and_then(|contents| state.file.set(kind, rules, contents)) {
            Ok(()) => state.has_changed = true,
            Err(error) => {
                state.failure = Some(unstorable(format!("the {kind} of `{rules}`: {error}")))
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&self.path).finish()
    }
}
