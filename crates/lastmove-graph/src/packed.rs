//! Labelling all that a start can reach, from the rules alone and with no arcs stored.
//!
//! Each position is stored as the number that [`Game::packed`] gives it. A bijection scrambles the number into a
//! *key*, which chooses the process that owns it, one of 256 shards, and a place in that shard's ordered hash table.
//! Round d asks the owners of each candidate's children for their states, in batches, so that both reads of memory
//! and messages overlap. Parents only choose the candidates, and every label is checked against its children.
//!
//! One machine and a cluster run this same code, in bulk-synchronous steps. It needs only an all-to-all exchange of
//! messages, which `lastmove-cluster` provides. This file has the public solver.
//!
//! | Module | Its job |
//! |---|---|
//! | `rules` | Turns a game into moves between numbers, so that the rest is compiled once for all games |
//! | `key`, `entries`, `shard` | The table of positions |
//! | `explore`, `rounds` | Find the positions, and label them |
//! | `run` | Takes those two step by step, and stops or resumes between steps |
//! | `team`, `pace`, `threads` | Share the work among processes, and within one |
//! | `file`, `checkpoint` | Write the table out, and read it back |
//! | `audit` | Checks saved labels against the rules |
//! | `labelling`, `saved`, `share` | The result: in memory, in files, or one process's part of it |

mod audit;
mod checkpoint;
mod entries;
mod explore;
mod file;
mod halt;
mod key;
mod labelling;
mod pace;
mod rounds;
mod rules;
mod run;
mod saved;
mod shard;
mod share;
mod team;
mod threads;

use std::{fmt, path::Path, slice, sync::Arc, time::Duration};

use lastmove_core::{
    Budget, Game, Law, Violation,
    internal::laws::{GameLaws, checked_labelling},
    solver::{Meter, budget_methods},
};

pub(crate) use self::checkpoint::Checkpoint;
pub use self::{
    halt::Halt,
    labelling::PackedLabelling,
    saved::SavedPackedLabelling,
    share::{LabelledShare, Processes, label_share},
    team::{Link, LinkDown, Member},
};
use self::{
    rules::{Classes, Symmetry},
    run::{Job, Solved},
    team::Team,
};
use crate::{LabelError, symmetry::check_labels};

pub(crate) type Observer = Arc<dyn Fn(PackedStage) + Send + Sync>;

/// Labels all that a start can reach, in a game that gives [`Game::packed`]. It needs no index and stores no arcs, and
/// it uses as many threads as the current pool has with the `rayon` feature.
///
/// A position takes about 13 bytes, or 24 if some number is 2^64 or more. There is a round for each distance, which
/// looks at every position that is still open. With [`Game::possible_parents`] it need look only at those of which
/// a child has just been labelled.
///
/// ```
/// use lastmove_graph::{Game, Label, PackedSolver, Verdict};
///
/// /// A token on a clock face moves on by two or five hours, until it stands at noon.
/// struct Clock;
///
/// impl Game for Clock {
///     type Position = u8;
///
///     fn children(&self, &hour: &u8) -> impl Iterator<Item = u8> {
///         [2, 5].map(|step| (hour + step) % 12).into_iter().filter(move |_| hour != 0)
///     }
///
///     fn packed(&self, &hour: &u8) -> Option<u128> { Some(hour.into()) }
///     fn unpacked(&self, number: u128) -> Option<u8> { number.try_into().ok() }
/// }
///
/// let labelling = PackedSolver::new(Clock).label(&7)?;
/// assert_eq!(labelling.label(&7), Some(Label::Won { plies: 1 }));
/// assert_eq!(labelling.best_move(&7), Some(0));
/// assert_eq!(labelling.position_count(), 12);
/// # Ok::<(), lastmove_graph::LabelError>(())
/// ```
#[derive(Clone)]
#[doc(alias = "tablebase", alias = "retrograde")]
pub struct PackedSolver<G> {
    classes: Classes<G>,
    budget: Budget,
    pub(crate) checkpoint: Option<Checkpoint>,
    pub(crate) observer: Option<Observer>,
}

/// How far a [`PackedSolver`] has come. In a cluster, the counts are those of all the processes together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackedStage {
    /// It is finding the positions.
    #[non_exhaustive]
    Exploring {
        /// The positions found so far.
        found: u64,
        /// Those of them whose children have yet to be listed.
        waiting: u64,
    },
    /// It is labelling them, nearest to the end first.
    #[non_exhaustive]
    Labelling {
        /// Every position that is won or lost within this many plies has its label.
        plies: u32,
        /// The positions with no label yet.
        open: u64,
    },
}

impl fmt::Display for PackedStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exploring { found, waiting } => {
                write!(f, "{found} positions found, {waiting} to explore")
            }
            Self::Labelling { plies, open } => {
                write!(f, "labelled to distance {plies}, {open} positions open")
            }
        }
    }
}

impl<G: Game + Sync> PackedSolver<G> {
    /// A solver with the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        let classes = Classes { game, symmetry: Symmetry::Ignored };
        Self { classes, budget: Budget::default(), checkpoint: None, observer: None }
    }

    budget_methods!();

    /// The game that it was made with.
    pub fn game(&self) -> &G {
        &self.classes.game
    }

    /// Stores and counts only [representatives](Game::representative). The labelling answers for any position whose
    /// representative was reached.
    #[must_use]
    pub fn with_symmetry(mut self) -> Self {
        self.classes.symmetry = Symmetry::Used;
        self
    }

    /// Resumes from the file at `path` if there is one. It saves there after each `interval` of work, when the budget
    /// runs out or the work is cancelled, and at the end. The file is replaced atomically, so a process that is killed
    /// loses only the work since the last save.
    ///
    /// `rules` names the game with all its parameters. A checkpoint of other rules or another start is an error.
    #[must_use]
    pub fn with_checkpoint(self, path: impl AsRef<Path>, rules: &str, interval: Duration) -> Self {
        let checkpoint = Checkpoint { path: path.as_ref().into(), rules: rules.into(), interval };
        Self { checkpoint: Some(checkpoint), ..self }
    }

    /// Calls `observer` after each round, and many times a second while positions are being found.
    #[must_use]
    pub fn with_progress(self, observer: impl Fn(PackedStage) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// The labels of all that `start` can reach.
    ///
    /// # Errors
    /// If a position does not pack, a hook breaks its law, the checkpoint cannot be used, or the budget runs out.
    pub fn label(self, start: &G::Position) -> Result<PackedLabelling<G>, LabelError> {
        self.label_or_give_back(start).map_err(|(error, _)| error)
    }

    /// As [`label`](Self::label), but an error comes with the game.
    pub(crate) fn label_or_give_back(
        self,
        start: &G::Position,
    ) -> Result<PackedLabelling<G>, (LabelError, G)> {
        match self.solve_alone(start) {
            Ok(solved) => Ok(PackedLabelling { classes: self.classes, solved }),
            Err(error) => Err((error, self.classes.game)),
        }
    }

    fn solve_alone(&self, start: &G::Position) -> Result<Solved, LabelError> {
        let meter = &mut Meter::new(&self.budget);
        let solved = self.solve(start, "", &mut Team::alone()).map_err(|halt| match halt {
            Halt::Own(error) => error,
            halt => unreachable!("only another process can cause {halt:?}"),
        })?;
        if self.classes.symmetry == Symmetry::Used && !self.game().has_tested_hooks(start) {
            let label = |position: &_| solved.labels.label(self.classes.queried(position)?);
            let count = solved.totals.position_count();
            check_labels(self.game(), &self.samples(&solved), count, label, meter)
                .map_err(|violation| self.broken(violation))?;
        }
        Ok(solved)
    }

    /// `rules` is the name that the processes of `team` must share.
    fn solve(&self, start: &G::Position, rules: &str, team: &mut Team<'_>) -> Result<Solved, Halt> {
        // The labelling checks the other hooks as it goes.
        let laws: &[Law] = match self.classes.symmetry {
            Symmetry::Ignored => &[],
            Symmetry::Used => &[Law::Representative],
        };
        let run = || self.run(start, rules, team);
        checked_labelling(&GameLaws(self.game(), laws), slice::from_ref(start), &self.budget, run)
            .map_err(|violation| self.broken(violation))?
    }

    /// Some labelled positions, chosen by their hashes so that the order of the table does not matter.
    fn samples(&self, solved: &Solved) -> Vec<G::Position> {
        const SAMPLES: u64 = 1024;
        let threshold = (u64::MAX / solved.totals.position_count().max(1)).saturating_mul(SAMPLES);
        let hashed = |(number, _)| (key::scrambled(number as u64 ^ (number >> 64) as u64), number);
        let mut chosen: Vec<(u64, u128)> =
            solved.labels.all().map(hashed).filter(|&(hash, _)| hash <= threshold).collect();
        chosen.sort_unstable();
        chosen.into_iter().filter_map(|(_, number)| self.game().unpacked(number)).collect()
    }

    fn broken(&self, violation: Violation<G::Position>) -> LabelError {
        LabelError::Broken(
            violation.map(|position| self.game().packed(position).unwrap_or(u128::MAX)),
        )
    }

    fn run(&self, start: &G::Position, rules: &str, team: &mut Team<'_>) -> Result<Solved, Halt> {
        let meter = &mut Meter::new(&self.budget);
        let roots = self.classes.roots(start, meter);
        let job = Job {
            rules: &self.classes,
            rules_name: rules,
            roots: roots.map_err(|error| team.announce(error.into(), meter))?,
            checkpoint: self.checkpoint.as_ref(),
            observer: self.observer.as_ref(),
        };
        job.solve(team, meter)
    }
}

impl<G: fmt::Debug> fmt::Debug for PackedSolver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PackedSolver")
            .field("game", &self.classes.game)
            .field("symmetry", &self.classes.symmetry)
            .field("budget", &self.budget)
            .field("checkpoint", &self.checkpoint)
            .finish_non_exhaustive()
    }
}
