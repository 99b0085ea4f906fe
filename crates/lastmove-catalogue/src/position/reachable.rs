//! Labelling all that a position can reach, for a ruleset with no index.

use std::{
    fmt::{self, Debug},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

#[cfg(feature = "cluster")]
use lastmove_cluster::Cluster;
use lastmove_core::{
    AnyGame, AnyPosition, Budget, FileError, Game, Numbering, Player, Verdict,
    internal::saved::unstorable,
};
use lastmove_graph::{Explorer, Label, PackedSolver, PackedStage, SavedPackedLabelling};

use super::{AllLabels, Position, move_name, tablebase::Labelled};
use crate::{Answer, CatalogueError};

/// A [`PackedSolver`] for a [`Position`], whatever the type of its game.
///
/// A ruleset that does not [pack](Position::with_packing) its positions is labelled too, but with its arcs stored. It
/// has no checkpoints, files or cluster.
///
/// ```
/// use lastmove_catalogue::{Budget, Catalogue, Player, Verdict};
///
/// let budget = Budget::default();
/// let position = Catalogue::bundled().position("three_mens_morris", &budget)?;
/// let labels = position.reachable(Player::Left).with_symmetry().label(&budget)?;
/// assert_eq!(labels.verdict(), Some(Verdict::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Reachable {
    start: AnyPosition,
    numbering: Numbering,
    packing: Option<Packing>,
    rules: Arc<str>,
    uses_symmetry: bool,
    checkpoint: Option<(PathBuf, Duration)>,
    observer: Option<Arc<dyn Fn(PackedStage) + Send + Sync>>,
}

/// A game that packs its positions, with its start.
pub(super) type Packing = Arc<dyn Packs>;

impl Position {
    /// Lets [`reachable`](Self::reachable) store no arcs. `game` is this position's own, and gives [`Game::packed`].
    /// This does nothing if its positions are of another type, as a partisan game's are once they have a mover.
    /// Saved labels and checkpoints are known by the name that is given to `saved_as` or
    /// [`with_solver_key`](Self::with_solver_key).
    #[must_use]
    pub fn with_packing<G>(self, game: G) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        let start = self.with_mover(Player::Left).downcast_ref::<G::Position>().cloned();
        Self { packing: start.map(|start| Arc::new((game, start)) as Packing), ..self }
    }

    /// The way to label all that this position can reach. `first` matters only in a partisan game.
    pub fn reachable(&self, first: Player) -> Reachable {
        Reachable {
            start: self.with_mover(first),
            numbering: self.numbering.clone(),
            packing: self.packing.clone(),
            rules: self.solver_key.clone().unwrap_or_default(),
            uses_symmetry: false,
            checkpoint: None,
            observer: None,
        }
    }
}

impl Reachable {
    /// Whether the ruleset packs its positions.
    pub fn is_packed(&self) -> bool {
        self.packing.is_some()
    }

    /// See [`PackedSolver::with_symmetry`].
    pub fn with_symmetry(self) -> Self {
        Self { uses_symmetry: true, ..self }
    }

    /// See [`PackedSolver::with_checkpoint`].
    pub fn with_checkpoint(self, path: impl AsRef<Path>, interval: Duration) -> Self {
        Self { checkpoint: Some((path.as_ref().into(), interval)), ..self }
    }

    /// See [`PackedSolver::with_progress`].
    pub fn with_progress(self, observer: impl Fn(PackedStage) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// Labels all that the start can reach.
    ///
    /// # Errors
    /// As for [`PackedSolver::label`], or if a checkpoint is asked of a ruleset that does not pack its positions.
    pub fn label(&self, budget: &Budget) -> Result<AllLabels, CatalogueError> {
        if self.packing.is_none() && self.checkpoint.is_none() {
            return self.label_with_arcs(budget);
        }
        self.packing()?.label(self, budget)
    }

    /// Does one process's part of the labelling. [`AllLabels::save`] then writes its share. It needs the `cluster`
    /// feature.
    ///
    /// # Errors
    /// As for [`Cluster::label`], or if the ruleset does not pack its positions.
    #[cfg(feature = "cluster")]
    pub fn label_in(
        &self,
        cluster: &Cluster,
        budget: &Budget,
    ) -> Result<AllLabels, CatalogueError> {
        self.packing()?.label_in(self, cluster, budget)
    }

    /// Answers from labels that [`AllLabels::save`] wrote, from this start or from another that reaches it.
    ///
    /// # Errors
    /// As for [`SavedPackedLabelling::open`], or if the ruleset does not pack its positions.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<AllLabels, CatalogueError> {
        self.packing()?.load(self, path.as_ref())
    }

    /// Whether the file has labels of this kind and these rules, so that saving over it would lose nothing else.
    pub fn is_saved_in(&self, path: impl AsRef<Path>) -> bool {
        lastmove_graph::internal::has_packed_labels(path.as_ref(), &self.rules)
    }

    fn packing(&self) -> Answer<&Packing> {
        self.packing.as_ref().ok_or(CatalogueError::NotPacked)
    }

    fn solver<G: Game + Sync>(&self, game: G, budget: &Budget) -> PackedSolver<G> {
        let mut solver = PackedSolver::new(game).with_budget(budget.clone());
        if self.uses_symmetry {
            solver = solver.with_symmetry();
        }
        if let Some((path, interval)) = &self.checkpoint {
            solver = solver.with_checkpoint(path, &self.rules, *interval);
        }
        if let Some(observer) = self.observer.clone() {
            solver = solver.with_progress(move |stage| observer(stage));
        }
        solver
    }

    fn label_with_arcs(&self, budget: &Budget) -> Answer<AllLabels> {
        let classes = Classes { uses_symmetry: self.uses_symmetry };
        let start = classes.of(self.start.clone());
        // The start's own children are explored too, in case its representative's are represented by others.
        let starts = [start.clone()].into_iter().chain(classes.children(&self.start));
        let labelling = Explorer::new(classes).with_budget(budget.clone()).label(starts)?;
        let label = labelling.label(&start);
        let best = AnyGame.children(&self.start).find(|child| {
            labelling.label(&classes.of(child.clone())).map(lastmove_graph::internal::for_parent)
                == label
        });
        Ok(self.summary(|verdict| labelling.count(verdict), label, best).into())
    }

    fn summary(
        &self,
        count: impl Fn(Verdict) -> u64,
        label: Option<Label>,
        best: Option<AnyPosition>,
    ) -> Summary {
        let name = |child: AnyPosition| {
            let named = AnyGame.moves_to(&self.start, &self.numbering, &child).into_iter().next();
            named.map_or_else(
                || move_name(&AnyGame, &self.start, &child),
                |named| named.name().into(),
            )
        };
        let counts =
            [Verdict::Win, Verdict::Loss, Verdict::Draw].map(|verdict| (verdict, count(verdict)));
        Summary { counts, label, best_move: best.map(name), bytes_sent: None, save: None }
    }

    fn boxed<P: 'static>(&self, position: Option<P>) -> Option<AnyPosition> {
        self.start.with_position(position?)
    }
}

/// The same game, but with symmetry each position is its representative.
#[derive(Clone, Copy)]
struct Classes {
    uses_symmetry: bool,
}

impl Classes {
    fn of(self, position: AnyPosition) -> AnyPosition {
        if self.uses_symmetry { AnyGame.representative(position) } else { position }
    }
}

impl Game for Classes {
    type Position = AnyPosition;

    fn children(&self, position: &AnyPosition) -> impl Iterator<Item = AnyPosition> {
        AnyGame.children(position).map(|child| self.of(child))
    }

    fn ending(&self, position: &AnyPosition) -> Verdict {
        AnyGame.ending(position)
    }
}

pub(super) trait Packs: Send + Sync {
    fn label(&self, settings: &Reachable, budget: &Budget) -> Answer<AllLabels>;
    #[cfg(feature = "cluster")]
    fn label_in(
        &self,
        settings: &Reachable,
        cluster: &Cluster,
        budget: &Budget,
    ) -> Answer<AllLabels>;
    fn load(&self, settings: &Reachable, path: &Path) -> Answer<AllLabels>;
}

impl<G> Packs for (G, G::Position)
where
    G: Game<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
{
    fn label(&self, settings: &Reachable, budget: &Budget) -> Answer<AllLabels> {
        let (game, start) = self;
        let labelling = settings.solver(game.clone(), budget).label(start)?;
        let best = settings.boxed(labelling.best_move(start));
        let summary =
            settings.summary(|verdict| labelling.count(verdict), labelling.label(start), best);
        let rules = settings.rules.clone();
        Ok(Summary { save: Some(Box::new(move |path| labelling.save(path, &rules))), ..summary }
            .into())
    }

    #[cfg(feature = "cluster")]
    fn label_in(
        &self,
        settings: &Reachable,
        cluster: &Cluster,
        budget: &Budget,
    ) -> Answer<AllLabels> {
        let (game, start) = self;
        let share =
            cluster.label(&settings.solver(game.clone(), budget), start, &settings.rules)?;
        let best = settings.boxed(share.best_move().cloned());
        let summary =
            settings.summary(|verdict| share.count(verdict), Some(share.start_label()), best);
        let bytes_sent = Some(share.bytes_sent());
        Ok(Summary { bytes_sent, save: Some(Box::new(move |path| share.save(path))), ..summary }
            .into())
    }

    fn load(&self, settings: &Reachable, path: &Path) -> Answer<AllLabels> {
        let (game, start) = self;
        let saved = SavedPackedLabelling::open(game.clone(), path, &settings.rules)?;
        let best = settings.boxed(saved.best_move(start)?);
        Ok(settings.summary(|verdict| saved.count(verdict), saved.label(start)?, best).into())
    }
}

type Save = Box<dyn Fn(&Path) -> Result<(), FileError> + Send + Sync>;

/// The answers of a labelling, which `save` keeps alive if it can be written.
struct Summary {
    counts: [(Verdict, u64); 3],
    label: Option<Label>,
    best_move: Option<String>,
    bytes_sent: Option<u64>,
    save: Option<Save>,
}

impl From<Summary> for AllLabels {
    fn from(summary: Summary) -> Self {
        Self(Box::new(summary))
    }
}

impl Labelled for Summary {
    fn count(&self, verdict: Verdict) -> u64 {
        self.counts.iter().filter(|(counted, _)| *counted == verdict).map(|(_, count)| count).sum()
    }

    fn verdict(&self) -> Option<Verdict> {
        self.label.map(Label::verdict)
    }

    fn label(&self) -> Option<Label> {
        self.label
    }

    fn best_move(&self) -> Option<String> {
        self.best_move.clone()
    }

    fn bytes_sent(&self) -> Option<u64> {
        self.bytes_sent
    }

    fn save(&self, path: &Path) -> Result<(), FileError> {
        match &self.save {
            Some(save) => save(path),
            None => Err(unstorable(
                "the labels are in a file already, or their positions are not packed".into(),
            )),
        }
    }
}

impl Debug for Reachable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable")
            .field("start", &self.start)
            .field("is_packed", &self.is_packed())
            .field("uses_symmetry", &self.uses_symmetry)
            .field("checkpoint", &self.checkpoint)
            .finish_non_exhaustive()
    }
}
