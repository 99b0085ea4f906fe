//! A file of saved work, while a program has it open.

use std::{
    fmt,
    io::ErrorKind,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use lastmove_core::{
    Budget, FileError,
    internal::{
        Replacement,
        saved::{TableFile, other_rules},
    },
    solver::Meter,
};

const DEFAULT_INTERVAL: Duration = Duration::from_secs(60);

/// A file in which [`Problem`](crate::Problem)s keep their work from one run to the next. It needs the
/// `serde` feature. Clones share one file, and so may other processes.
///
/// It has a table for each solver and rules that have used it. The start is no part of the rules, so
/// the work on one board helps with another. A problem refuses a file that has only other rulesets.
/// Each solver adds its work to the file when it stops, however it stops, and at intervals before that.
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
    interval: Duration,
    state: Arc<Mutex<State>>,
}

struct State {
    /// The names of the rules that the file began with, until it has been found to suit a problem.
    untried_rules: Vec<String>,
    /// Why some solver's work is not in the file.
    failure: Option<FileError>,
}

/// Whether `name` is that of `ruleset`, or of a sum or a variant that has it inside.
fn mentions(name: &str, ruleset: &str) -> bool {
    name.match_indices(ruleset).any(|(start, _)| {
        let (before, after) = (&name[..start], &name[start + ruleset.len()..]);
        (before.is_empty() || before.ends_with('(') || before.ends_with(", "))
            && (after.is_empty() || after.starts_with(')') || after.starts_with(", "))
    })
}

impl Table {
    /// Opens the file at `path`, or makes an empty one if there is none.
    ///
    /// # Errors
    /// If the file is damaged, is too large for the budget, or cannot be read. So that no long run is
    /// wasted, also if it could not be written.
    pub fn open(path: impl AsRef<Path>, budget: &Budget) -> Result<Self, FileError> {
        let path = path.as_ref();
        let file = read(path, &mut Meter::new(budget))?;
        let replacement = Replacement::begin(path)?;
        if replacement.old_file().is_none() {
            TableFile::default().write(replacement)?;
        }
        let state =
            State { untried_rules: file.rules().map(String::from).collect(), failure: None };
        Ok(Self {
            path: path.into(),
            interval: DEFAULT_INTERVAL,
            state: Arc::new(Mutex::new(state)),
        })
    }

    /// Sets how long a solver works between saves. The default is a minute.
    ///
    /// It works for longer where saving would take more than a fifth of its time, and after each
    /// interval in which its table has not grown, so that it is sure to finish.
    #[must_use]
    pub fn with_interval(self, interval: Duration) -> Self {
        Self { interval, ..self }
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes sure that all the work so far is in the file. Call it after an error as well.
    ///
    /// # Errors
    /// If some solver's work could not be stored, or the file could not be written. The rest is saved then.
    pub fn save(&self) -> Result<(), FileError> {
        self.state().failure.take().map_or(Ok(()), Err)
    }

    pub(super) fn interval(&self) -> Duration {
        self.interval
    }

    /// Fails if the file has tables, and none for any of these rulesets, unless it has served another problem.
    pub(crate) fn accept(&self, rulesets: &[&str]) -> Result<(), FileError> {
        let untried = &mut self.state().untried_rules;
        let suits = |name: &String| rulesets.iter().any(|ruleset| mentions(name, ruleset));
        match (untried.first(), rulesets.first()) {
            (Some(found), Some(wanted)) if !untried.iter().any(suits) => {
                Err(other_rules(found, wanted))
            }
            (_, Some(_)) => {
                untried.clear();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    pub(super) fn note_failure(&self, error: FileError) {
        self.state().failure = Some(error);
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A file that is missing or empty has no tables.
pub(super) fn read(path: &Path, meter: &mut Meter<'_>) -> Result<TableFile, FileError> {
    match path.metadata() {
        Ok(found) if found.is_file() && found.len() == 0 => Ok(TableFile::default()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(TableFile::default()),
        _ => TableFile::read(path, meter),
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&self.path).finish()
    }
}
