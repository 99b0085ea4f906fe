//! A [`Labeller`] for a [`Position`], whatever the type of its game.

use std::{fmt::Debug, path::Path, sync::Arc};

use lastmove_core::{AnyGame, AnyPosition, FileError, Game, Indexed, Verdict};
use lastmove_graph::{AnyLabels, Label, LabelError, Labeller, Labels};

use crate::{CatalogueError, Position, Result};

type BoxedLabels = AnyLabels<'static, AnyPosition>;

/// What a ruleset can do with its own type of position, which a box hides.
#[derive(Clone, Default)]
pub(crate) struct Labellers {
    packed: Option<Arc<dyn OwnLabeller>>,
    indexed: Option<Arc<dyn OwnLabeller>>,
}

impl Position {
    /// As [`loopy`](Self::loopy), for a game that numbers its positions, and so can be
    /// [labelled by index](Self::label_by_index).
    pub fn indexed<G>(game: G, start: G::Position) -> Self
    where
        G: Indexed<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        Self::loopy(game.clone(), start)
            .with_rules(|rules| rules.labellers.indexed = Some(Arc::new(ByIndex(game))))
    }

    /// Lets [`label`](Self::label) store no arcs. `game` is this position's own, and gives [`Game::packed`].
    /// This does nothing if its positions are of another type, or the game is partisan.
    #[must_use]
    pub fn with_packing<G>(self, game: G) -> Self
    where
        G: Game<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static,
    {
        let suits =
            self.with_mover(None).is_ok_and(|it| it.downcast_ref::<G::Position>().is_some());
        self.with_rules(|rules| rules.labellers.packed = suits.then(|| Arc::new(Packed(game)) as _))
    }

    /// Whether it was given a [packing](Self::with_packing), so that its labels can be saved, resumed and shared among
    /// processes.
    pub fn is_packed(&self) -> bool {
        self.rules.labellers.packed.is_some()
    }

    /// Whether it was made by [`indexed`](Self::indexed).
    pub fn is_indexed(&self) -> bool {
        self.rules.labellers.indexed.is_some()
    }

    /// What saved labels and checkpoints call its rules: the name given to `saved_as` or
    /// [`with_solver_key`](Self::with_solver_key).
    pub fn rules_name(&self) -> &str {
        self.rules.key.as_deref().unwrap_or_default()
    }

    /// The labels of all that `start` can reach. It comes from [`with_mover`](Self::with_mover).
    ///
    /// ```
    /// use lastmove_catalogue::{Budget, Catalogue, Verdict};
    /// use lastmove_graph::Labeller;
    ///
    /// let position = Catalogue::bundled().position("three_mens_morris", &Budget::default())?;
    /// let start = position.with_mover(None)?;
    /// let labels = position.label(&Labeller::new().with_symmetry(), &start)?;
    /// assert_eq!(labels.verdict(&start)?, Some(Verdict::Win));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Labeller::label`].
    pub fn label(
        &self,
        labeller: &Labeller,
        start: &AnyPosition,
    ) -> Result<BoxedLabels, LabelError> {
        match &self.rules.labellers.packed {
            Some(own) => own.label(labeller, start),
            None => labeller.label(AnyGame, start),
        }
    }

    /// The labels of every position if the game has an index, and otherwise those of [`label`](Self::label).
    ///
    /// # Errors
    /// As for [`Labeller::label_indexed`].
    pub fn label_by_index(
        &self,
        labeller: &Labeller,
        start: &AnyPosition,
    ) -> Result<BoxedLabels, LabelError> {
        match &self.rules.labellers.indexed {
            Some(own) => own.label(labeller, start),
            None => self.label(labeller, start),
        }
    }

    /// Opens labels that were saved under its [name](Self::rules_name), to ask about `start` and what it reaches.
    ///
    /// # Errors
    /// As for [`Labeller::open`], or if the game has neither a packing nor an index.
    pub fn open_labels(&self, path: &Path, start: &AnyPosition) -> Result<BoxedLabels> {
        let own = self.own_labeller().ok_or(CatalogueError::NotPacked)?;
        Ok(own.open(path, self.rules_name(), start)?)
    }

    /// Whether `path` has labels of these rules, of the kind that [`label_by_index`](Self::label_by_index) makes. Saving
    /// over it then loses nothing else.
    pub fn has_labels_in(&self, labeller: &Labeller, path: &Path) -> bool {
        self.own_labeller().is_some_and(|own| own.is_saved_in(labeller, path, self.rules_name()))
    }

    fn own_labeller(&self) -> Option<&dyn OwnLabeller> {
        self.rules.labellers.indexed.as_deref().or(self.rules.labellers.packed.as_deref())
    }
}

trait OwnLabeller: Send + Sync {
    fn label(&self, labeller: &Labeller, start: &AnyPosition) -> Result<BoxedLabels, LabelError>;
    fn open(&self, path: &Path, rules: &str, like: &AnyPosition) -> Result<BoxedLabels, FileError>;
    fn is_saved_in(&self, labeller: &Labeller, path: &Path, rules: &str) -> bool;
}

struct Packed<G>(G);

impl<G: Game<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static> OwnLabeller
    for Packed<G>
{
    fn label(&self, labeller: &Labeller, start: &AnyPosition) -> Result<BoxedLabels, LabelError> {
        match start.downcast_ref() {
            Some(own) => Ok(InBoxes::like(start, labeller.label(self.0.clone(), own)?)),
            None => labeller.label(AnyGame, start),
        }
    }

    fn open(&self, path: &Path, rules: &str, like: &AnyPosition) -> Result<BoxedLabels, FileError> {
        Ok(InBoxes::like(like, Labeller::open(self.0.clone(), path, rules)?))
    }

    fn is_saved_in(&self, labeller: &Labeller, path: &Path, rules: &str) -> bool {
        labeller.is_saved_in(path, rules)
    }
}

struct ByIndex<G>(G);

impl<G: Indexed<Position: Debug + Send + Sync> + Clone + Send + Sync + 'static> OwnLabeller
    for ByIndex<G>
{
    fn label(&self, labeller: &Labeller, start: &AnyPosition) -> Result<BoxedLabels, LabelError> {
        match start.downcast_ref() {
            Some(own) => Ok(InBoxes::like(start, labeller.label_indexed(self.0.clone(), own)?)),
            None => labeller.label(AnyGame, start),
        }
    }

    fn open(&self, path: &Path, rules: &str, like: &AnyPosition) -> Result<BoxedLabels, FileError> {
        Ok(InBoxes::like(like, Labeller::open_indexed(self.0.clone(), path, rules)?))
    }

    fn is_saved_in(&self, labeller: &Labeller, path: &Path, rules: &str) -> bool {
        labeller.is_saved_in_indexed(&self.0, path, rules)
    }
}

/// The labels of a ruleset's own positions, asked about by boxed ones. They have no graph of those.
struct InBoxes<P> {
    labels: AnyLabels<'static, P>,
    like: AnyPosition,
}

impl<P: 'static> InBoxes<P> {
    fn like(like: &AnyPosition, labels: AnyLabels<'static, P>) -> BoxedLabels {
        Box::new(Self { labels, like: like.clone() })
    }
}

impl<P: 'static> Labels<AnyPosition> for InBoxes<P> {
    fn label(&self, position: &AnyPosition) -> Result<Option<Label>, FileError> {
        position.downcast_ref().map_or(Ok(None), |own| self.labels.label(own))
    }

    fn verdict(&self, position: &AnyPosition) -> Result<Option<Verdict>, FileError> {
        position.downcast_ref().map_or(Ok(None), |own| self.labels.verdict(own))
    }

    fn best_move(&self, position: &AnyPosition) -> Result<Option<AnyPosition>, FileError> {
        let best = position.downcast_ref().map_or(Ok(None), |own| self.labels.best_move(own))?;
        Ok(best.and_then(|child| self.like.with_position(child)))
    }

    fn count(&self, verdict: Verdict) -> u64 {
        self.labels.count(verdict)
    }

    fn most_plies(&self) -> Option<u32> {
        self.labels.most_plies()
    }

    fn has_every_position(&self) -> bool {
        self.labels.has_every_position()
    }

    fn bytes_sent(&self) -> Option<u64> {
        self.labels.bytes_sent()
    }

    fn save(&self, path: &Path, rules: &str) -> Result<(), FileError> {
        self.labels.save(path, rules)
    }
}
