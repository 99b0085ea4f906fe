//! One way in to labelling, which chooses how the labels are stored.
//!
//! A [`Labeller`] holds only settings, so a program can build it from its flags before it knows the type of the game.
//! Each result is a boxed [`Labels`](crate::Labels).
//!
//! ```text
//! let labeller = Labeller::new().with_budget(budget).with_symmetry();
//! let labels = labeller.label(game, &start)?;          // or label_indexed, or Labeller::open
//! println!("{:?} of {}", labels.label(&start)?, labels.position_count());
//! labels.save(path, "the rules")?;
//! ```

mod quotient;

use std::{fmt, fmt::Debug, io::ErrorKind, path::Path, sync::Arc, time::Duration};

use lastmove_core::{
    Budget, FileError, Game, Indexed,
    solver::{Meter, budget_methods},
};

use self::quotient::QuotientLabelling;
use crate::{
    AnyLabels, Explorer, IndexedLabelling, IndexedSolver, LabelError, PackedSolver, PackedStage,
    SavedPackedLabelling,
    packed::{Checkpoint, Observer, Processes, label_share},
};

/// Labels a game by retrograde analysis, in the least memory that the game allows.
///
/// | The game gives | Call | It stores | By |
/// |---|---|---|---|
/// | Only its moves | [`label`](Self::label) | Positions and arcs | [`Explorer`] |
/// | [`Game::packed`] and [`Game::unpacked`] | [`label`](Self::label) | About 13 bytes a position | [`PackedSolver`] |
/// | [`Indexed`] | [`label_indexed`](Self::label_indexed) | About 13 bits an index | [`IndexedSolver`] |
///
/// All three give the same verdicts, distances and best moves. The last two use as many threads as the current pool
/// has with the `rayon` feature.
///
/// ```
/// use lastmove_graph::{Game, Label, Labeller};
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
/// let labels = Labeller::new().label(Clock, &7)?;
/// assert_eq!(labels.label(&7)?, Some(Label::Won { plies: 1 }));
/// assert_eq!(labels.position_count(), 12);
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("clock.labels");
/// labels.save(&path, "clock")?;
/// assert_eq!(Labeller::open(Clock, &path, "clock")?.best_move(&10)?, Some(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[doc(alias = "tablebase", alias = "retrograde")]
pub struct Labeller {
    budget: Budget,
    uses_symmetry: bool,
    drops_distances: bool,
    prefers_arcs: bool,
    will_save: bool,
    checkpoint: Option<Checkpoint>,
    observer: Option<Observer>,
    /// With the name of the rules.
    cluster: Option<(Arc<dyn Processes>, String)>,
}

impl Labeller {
    /// A labeller with the default budget.
    pub fn new() -> Self {
        Self::default()
    }

    budget_methods!();

    /// Stores and counts only [representatives](Game::representative). The labels answer for any position whose
    /// representative was labelled.
    #[must_use]
    pub fn with_symmetry(self) -> Self {
        Self { uses_symmetry: true, ..self }
    }

    /// Keeps only who wins, where that saves memory, which is in a labelling by index.
    #[must_use]
    pub fn without_distances(self) -> Self {
        Self { drops_distances: true, ..self }
    }

    /// Has [`label`](Self::label) store the arcs even if the game packs, so that the labels have their
    /// [`graph`](crate::Labels::graph). A checkpoint, a cluster or [`for_saving`](Self::for_saving) overrides this.
    #[must_use]
    pub fn with_arcs(self) -> Self {
        Self { prefers_arcs: true, ..self }
    }

    /// Fails before the work, and not after it, if the labels could not be [saved](crate::Labels::save).
    #[must_use]
    pub fn for_saving(self) -> Self {
        Self { will_save: true, ..self }
    }

    /// Resumes from a file and saves to it, as [`PackedSolver::with_checkpoint`] describes. The game must pack.
    #[must_use]
    pub fn with_checkpoint(self, path: impl AsRef<Path>, rules: &str, interval: Duration) -> Self {
        let checkpoint = Checkpoint { path: path.as_ref().into(), rules: rules.into(), interval };
        Self { checkpoint: Some(checkpoint), ..self }
    }

    /// Does one process's part of the work, and returns a [`LabelledShare`](crate::LabelledShare). `cluster` is a
    /// `Cluster` of `lastmove-cluster`, and `rules` a name that all its processes share. The game must pack.
    #[must_use]
    pub fn with_cluster(self, cluster: impl Processes + 'static, rules: &str) -> Self {
        Self { cluster: Some((Arc::new(cluster), rules.into())), ..self }
    }

    /// Calls `observer` with each stage of a labelling of packed positions. [`Budget::with_progress`] watches any kind.
    #[must_use]
    pub fn with_progress(self, observer: impl Fn(PackedStage) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// The labels of all that `start` can reach. `game` may be a reference.
    ///
    /// Positions are packed if `start` packs and unpacks. If it does not, or a later one has no number, the arcs are
    /// stored instead.
    ///
    /// # Errors
    /// If the budget runs out, a hook breaks its law, or the checkpoint or the cluster fails. Also if a setting needs
    /// packed positions, and one does not pack.
    pub fn label<'a, G>(
        &self,
        game: G,
        start: &G::Position,
    ) -> Result<AnyLabels<'a, G::Position>, LabelError>
    where
        G: Game<Position: Debug + Send + Sync> + Send + Sync + 'a,
    {
        let meter = &mut Meter::new(&self.budget);
        let must_pack = self.will_save || self.has_packed_setting();
        let packs = || game.packed(start).and_then(|number| game.unpacked(number)).is_some();
        let game = if must_pack || !self.prefers_arcs && packs() {
            let mut solver = PackedSolver::new(game).with_budget(meter.lend());
            solver.checkpoint.clone_from(&self.checkpoint);
            solver.observer.clone_from(&self.observer);
            if self.uses_symmetry {
                solver = solver.with_symmetry();
            }
            if let Some((cluster, rules)) = &self.cluster {
                return Ok(Box::new(label_share(&solver, start, rules, &**cluster)?));
            }
            match solver.label_or_give_back(start) {
                Ok(labelling) => return Ok(Box::new(labelling)),
                Err((LabelError::NotPacked { .. }, game)) if !must_pack => game,
                Err((error, _)) => return Err(error),
            }
        } else {
            game
        };
        Ok(if self.uses_symmetry {
            Box::new(QuotientLabelling::new(game, start, &meter.lend())?)
        } else {
            Box::new(Explorer::new(game).with_budget(meter.lend()).label([start.clone()])?)
        })
    }

    /// The labels of every position of `game`, whether `start` reaches it or not.
    ///
    /// A labelling by index has no checkpoint or cluster. With either of those this is [`label`](Self::label), as
    /// [`has_every_position`](crate::Labels::has_every_position) then shows.
    ///
    /// # Errors
    /// As for [`label`](Self::label), or if a position breaks a law of the index.
    pub fn label_indexed<'a, G>(
        &self,
        game: G,
        start: &G::Position,
    ) -> Result<AnyLabels<'a, G::Position>, LabelError>
    where
        G: Indexed<Position: Debug + Send + Sync> + Send + Sync + 'a,
    {
        if self.has_packed_setting() {
            return self.label(game, start);
        }
        let mut solver = IndexedSolver::new(game).with_budget(self.budget.clone());
        if self.uses_symmetry {
            solver = solver.with_symmetry();
        }
        if self.drops_distances {
            solver = solver.without_distances();
        }
        Ok(Box::new(solver.label_all()?))
    }

    /// Opens the saved labels of [`label`](Self::label), a finished checkpoint, or the shares of a cluster.
    ///
    /// # Errors
    /// As for [`SavedPackedLabelling::open`].
    pub fn open<'a, G: Game + Send + Sync + 'a>(
        game: G,
        path: impl AsRef<Path>,
        rules: &str,
    ) -> Result<AnyLabels<'a, G::Position>, FileError> {
        Ok(Box::new(SavedPackedLabelling::open(game, path, rules)?))
    }

    /// As [`open`](Self::open), but it also opens the saved labels of [`label_indexed`](Self::label_indexed).
    ///
    /// # Errors
    /// As for [`open`](Self::open) or [`IndexedLabelling::load`].
    pub fn open_indexed<'a, G: Indexed + Clone + Send + Sync + 'a>(
        game: G,
        path: impl AsRef<Path>,
        rules: &str,
    ) -> Result<AnyLabels<'a, G::Position>, FileError> {
        match IndexedLabelling::load(game.clone(), &path) {
            Err(FileError::OtherKind { .. }) => Self::open(game, path, rules),
            // The files of a cluster have their numbers after the name.
            Err(FileError::Io(cause)) if cause.kind() == ErrorKind::NotFound => {
                Self::open(game, path, rules)
            }
            loaded => Ok(Box::new(loaded?)),
        }
    }

    /// Whether `path` has labels of these rules, of the kind that [`label`](Self::label) makes. Saving over it then
    /// loses nothing else.
    pub fn is_saved_in(&self, path: impl AsRef<Path>, rules: &str) -> bool {
        SavedPackedLabelling::is_saved_in(path.as_ref(), rules)
    }

    /// The same, for the kind that [`label_indexed`](Self::label_indexed) makes with these settings.
    pub fn is_saved_in_indexed(
        &self,
        game: &impl Indexed,
        path: impl AsRef<Path>,
        rules: &str,
    ) -> bool {
        if self.has_packed_setting() {
            self.is_saved_in(path, rules)
        } else {
            IndexedLabelling::is_saved_in(game, path.as_ref())
        }
    }

    /// Whether there is a setting that only a labelling of packed positions has.
    fn has_packed_setting(&self) -> bool {
        self.checkpoint.is_some() || self.cluster.is_some()
    }
}

impl Debug for Labeller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Labeller")
            .field("budget", &self.budget)
            .field("uses_symmetry", &self.uses_symmetry)
            .field("checkpoint", &self.checkpoint)
            .field("cluster", &self.cluster)
            .finish_non_exhaustive()
    }
}
