//! Labelling a ruleset that numbers its positions.

use std::{
    fmt::{self, Debug},
    path::Path,
    sync::Arc,
};

use lastmove_core::{Budget, FileError, Indexed, Verdict};
use lastmove_graph::{IndexError, IndexedLabelling, IndexedSolver, Label};

use super::move_name;

/// An [`IndexedSolver`] for a [`Position`](super::Position), whatever the type of its game.
#[derive(Clone)]
#[must_use]
pub struct Tablebase {
    game: Arc<dyn Numbered>,
    uses_symmetry: bool,
    keeps_distances: bool,
}

/// The labels of every position of a game, or of all that can be reached, seen from one start.
pub struct AllLabels(pub(super) Box<dyn Labelled>);

impl Tablebase {
    pub(super) fn new<G>(game: G, start: G::Position) -> Self
    where
        G: Indexed<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        Self { game: Arc::new((game, start)), uses_symmetry: false, keeps_distances: true }
    }

    /// See [`IndexedSolver::with_symmetry`].
    pub fn with_symmetry(self) -> Self {
        Self { uses_symmetry: true, ..self }
    }

    /// See [`IndexedSolver::without_distances`].
    pub fn without_distances(self) -> Self {
        Self { keeps_distances: false, ..self }
    }

    /// Labels every position.
    ///
    /// # Errors
    /// As for [`IndexedSolver::label_all`].
    pub fn label_all(&self, budget: &Budget) -> Result<AllLabels, IndexError> {
        self.game.label_all(self, budget)
    }

    /// Reads labels that [`AllLabels::save`] wrote.
    ///
    /// # Errors
    /// As for [`IndexedLabelling::load`].
    pub fn load(&self, path: impl AsRef<Path>) -> Result<AllLabels, FileError> {
        self.game.load(path.as_ref())
    }

    /// Whether the file has labels of this kind and these rules, so that saving over it would lose nothing else.
    pub fn is_saved_in(&self, path: impl AsRef<Path>) -> bool {
        self.game.is_saved_in(path.as_ref())
    }
}

impl AllLabels {
    /// How many positions have this result for the mover.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.0.count(verdict)
    }

    /// The result for the mover at the start, if it was labelled.
    pub fn verdict(&self) -> Option<Verdict> {
        self.0.verdict()
    }

    /// The start's label, if distances were kept.
    pub fn label(&self) -> Option<Label> {
        self.0.label()
    }

    /// The name of a best move from the start, if it has a move and distances were kept.
    pub fn best_move(&self) -> Option<String> {
        self.0.best_move()
    }

    /// The bytes that this process sent to the others, if a cluster made the labels.
    pub fn bytes_sent(&self) -> Option<u64> {
        self.0.bytes_sent()
    }

    /// Writes the labels to a file.
    ///
    /// # Errors
    /// If the file cannot be written, or the labels are of a kind that [`Reachable`](super::Reachable) cannot save.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.0.save(path.as_ref())
    }
}

trait Numbered: Send + Sync {
    fn label_all(&self, settings: &Tablebase, budget: &Budget) -> Result<AllLabels, IndexError>;
    fn load(&self, path: &Path) -> Result<AllLabels, FileError>;
    fn is_saved_in(&self, path: &Path) -> bool;
}

impl<G> Numbered for (G, G::Position)
where
    G: Indexed<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
{
    fn label_all(&self, settings: &Tablebase, budget: &Budget) -> Result<AllLabels, IndexError> {
        let mut solver = IndexedSolver::new(self.0.clone()).with_budget(budget.clone());
        if settings.uses_symmetry {
            solver = solver.with_symmetry();
        }
        if !settings.keeps_distances {
            solver = solver.without_distances();
        }
        Ok(FromStart::boxed(self, solver.label_all()?))
    }

    fn load(&self, path: &Path) -> Result<AllLabels, FileError> {
        Ok(FromStart::boxed(self, IndexedLabelling::load(self.0.clone(), path)?))
    }

    fn is_saved_in(&self, path: &Path) -> bool {
        lastmove_graph::internal::has_indexed_labels(&self.0, path)
    }
}

pub(super) trait Labelled: Send + Sync {
    fn count(&self, verdict: Verdict) -> u64;
    fn verdict(&self) -> Option<Verdict>;
    fn label(&self) -> Option<Label>;
    fn best_move(&self) -> Option<String>;
    fn save(&self, path: &Path) -> Result<(), FileError>;

    fn bytes_sent(&self) -> Option<u64> {
        None
    }
}

struct FromStart<G: Indexed> {
    game: G,
    start: G::Position,
    labelling: IndexedLabelling<G>,
}

impl<G: Indexed<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static> FromStart<G> {
    fn boxed((game, start): &(G, G::Position), labelling: IndexedLabelling<G>) -> AllLabels {
        AllLabels(Box::new(Self { game: game.clone(), start: start.clone(), labelling }))
    }
}

impl<G: Indexed<Position: Debug + Send + Sync> + Send + Sync + 'static> Labelled for FromStart<G> {
    fn count(&self, verdict: Verdict) -> u64 {
        self.labelling.count(verdict)
    }

    fn verdict(&self) -> Option<Verdict> {
        self.labelling.verdict(&self.start)
    }

    fn label(&self) -> Option<Label> {
        self.labelling.label(&self.start)
    }

    fn best_move(&self) -> Option<String> {
        self.labelling
            .best_move(&self.start)
            .map(|child| move_name(&self.game, &self.start, &child))
    }

    fn save(&self, path: &Path) -> Result<(), FileError> {
        self.labelling.save(path)
    }
}

impl Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase")
            .field("uses_symmetry", &self.uses_symmetry)
            .field("keeps_distances", &self.keeps_distances)
            .finish_non_exhaustive()
    }
}

impl Debug for AllLabels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllLabels").field("verdict", &self.verdict()).finish_non_exhaustive()
    }
}
