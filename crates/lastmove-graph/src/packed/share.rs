//! One process's part in a labelling that several share.

use std::{convert::Infallible, fmt, path::Path};

use lastmove_core::{FileError, Game, Verdict, internal::archive::unsuitable};

use super::{Halt, Link, PackedSolver, run::Solved, team::Team};
use crate::{Label, LabelError, Labels};

/// The processes that share a labelling. `lastmove-cluster` implements it.
pub trait Processes: fmt::Debug + Send + Sync {
    /// Runs `work` once, on a link to the other processes, and gives the number of bytes that it sent.
    ///
    /// # Errors
    /// If `work` fails, or the link does.
    fn with_link(
        &self,
        work: &mut dyn FnMut(&mut dyn Link) -> Result<(), Halt>,
    ) -> Result<u64, LabelError>;
}

/// One process's share of a labelling that a cluster has finished. Its counts and its start's label are those of the
/// whole, and so are the same in every process.
///
/// To ask about other positions, have each process [`save`](Self::save) its share, and open them together as a
/// [`SavedPackedLabelling`](crate::SavedPackedLabelling).
pub struct LabelledShare<P> {
    start: P,
    start_label: Label,
    best_move: Option<P>,
    solved: Solved,
    rules: String,
    bytes_sent: u64,
}

/// Does this process's part. Each of the `processes` must call this, with the same name for the `rules`.
///
/// # Errors
/// If any process fails.
pub fn label_share<G: Game + Sync>(
    solver: &PackedSolver<G>,
    start: &G::Position,
    rules: &str,
    processes: &dyn Processes,
) -> Result<LabelledShare<G::Position>, LabelError> {
    let mut solved = None;
    let bytes_sent = processes.with_link(&mut |link| {
        solved = Some(solver.solve(start, rules, &mut Team::linked_by(link))?);
        Ok(())
    })?;
    let solved = solved.expect("the work has succeeded");
    let label_of = |number| {
        let index = solved.roots.binary_search_by_key(&number, |&(number, _)| number);
        index.ok().map(|index| solved.roots[index].1)
    };
    let start_label = label_of(solved.identity.start).expect("the start is a root");
    let Ok(best_move) =
        solver.classes.best_move(start, |number| Ok::<_, Infallible>(label_of(number)));
    let start = start.clone();
    Ok(LabelledShare { start, start_label, best_move, solved, rules: rules.into(), bytes_sent })
}

impl<P> LabelledShare<P> {
    /// The label of the start, for the mover.
    pub fn start_label(&self) -> Label {
        self.start_label
    }

    /// The child of the start that wins soonest, keeps the draw, or loses latest. It is `None` if there is no child.
    pub fn best_move(&self) -> Option<&P> {
        self.best_move.as_ref()
    }

    /// How many positions all the processes have stored.
    pub fn position_count(&self) -> u64 {
        self.solved.totals.position_count()
    }

    /// How many of them have this result for the mover.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.solved.totals.count(verdict)
    }

    /// The greatest distance of a won or lost position, if there is one.
    pub fn most_plies(&self) -> Option<u32> {
        self.solved.totals.most_plies()
    }

    /// The bytes that this process has sent to the others.
    pub fn bytes_sent(&self) -> u64 {
        self.bytes_sent
    }

    /// Writes this share to `path`, with a dot and the process's number after it if there are several. It opens
    /// under the name of the rules that the cluster was given. The file is replaced atomically.
    ///
    /// # Errors
    /// If the file cannot be written, or holds anything but such labels for these rules.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.solved.save(path.as_ref(), &self.rules)
    }
}

impl<P: Eq> LabelledShare<P> {
    fn require_start(&self, position: &P) -> Result<(), FileError> {
        (*position == self.start).then_some(()).ok_or_else(|| {
            unsuitable(
                "a share answers only for its start; save every share, and open them together",
            )
        })
    }
}

impl<P: Clone + Eq> Labels<P> for LabelledShare<P> {
    fn label(&self, position: &P) -> Result<Option<Label>, FileError> {
        self.require_start(position).map(|()| Some(self.start_label))
    }

    fn best_move(&self, position: &P) -> Result<Option<P>, FileError> {
        self.require_start(position).map(|()| self.best_move.clone())
    }

    fn count(&self, verdict: Verdict) -> u64 {
        self.count(verdict)
    }

    fn most_plies(&self) -> Option<u32> {
        self.most_plies()
    }

    fn save(&self, path: &Path, rules: &str) -> Result<(), FileError> {
        self.solved.save(path, rules)
    }

    fn bytes_sent(&self) -> Option<u64> {
        Some(self.bytes_sent)
    }
}

impl<P: fmt::Debug> fmt::Debug for LabelledShare<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabelledShare")
            .field("start_label", &self.start_label)
            .field("best_move", &self.best_move)
            .field("totals", &self.solved.totals)
            .finish_non_exhaustive()
    }
}
