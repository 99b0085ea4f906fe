//! Labelling every position of a game that can number them, with no arcs stored.
//!
//! The result is what endgame solvers call a *tablebase*: an array, by index, of who wins and how
//! soon. This file has the public solver. `rounds` states the recurrence and computes it,
//! `labelling` is the result, and `file` saves it.

mod file;
mod labelling;
mod rounds;

use lastmove_core::{
    Budget, Indexed, Law, Violation,
    internal::laws::{GameLaws, IndexedLaws, checked_labelling},
    solver::{Meter, budget_methods},
};

pub use self::labelling::IndexedLabelling;
use self::rounds::Detail;
use crate::{LabelError, symmetry::check_labels};

/// Labels every position of `game`, with distances.
///
/// ```
/// use lastmove_graph::{Game, Indexed, Verdict, label_all};
///
/// /// Take one or two counters from a heap of fewer than 30.
/// struct Take;
///
/// impl Game for Take {
///     type Position = u64;
///
///     fn children(&self, &heap: &u64) -> impl Iterator<Item = u64> {
///         heap.saturating_sub(2)..heap
///     }
/// }
///
/// impl Indexed for Take {
///     fn rules_name(&self) -> String { "take 1 or 2".into() }
///     fn index_count(&self) -> u64 { 30 }
///     fn index(&self, &heap: &u64) -> Option<u64> { (heap < 30).then_some(heap) }
///     fn position(&self, index: u64) -> Option<u64> { Some(index) }
/// }
///
/// // The multiples of three are lost.
/// assert_eq!(label_all(&Take)?.count(Verdict::Loss), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a position breaks a law of the numbering, a hook is seen to break its own, or the default budget runs out.
pub fn label_all<G: Indexed + Sync>(game: &G) -> Result<IndexedLabelling<&G>, LabelError> {
    IndexedSolver::new(game).label_all()
}

/// Labels every position of an [`Indexed`] game, on as many threads as the current pool has with the `rayon` feature.
///
/// The result takes two bits an index and its distances, and the work three more. With [`Indexed::parents`] the time is
/// about linear in the arcs; without, each round looks at every position that is still open.
///
/// ```
/// use lastmove_graph::{Game, Indexed, IndexedSolver, Label};
///
/// /// A token on a clock face moves on by two or five hours, until it stands at noon.
/// struct Clock;
///
/// impl Game for Clock {
///     type Position = u64;
///
///     fn children(&self, &hour: &u64) -> impl Iterator<Item = u64> {
///         [2, 5].map(|step| (hour + step) % 12).into_iter().filter(move |_| hour != 0)
///     }
/// }
///
/// impl Indexed for Clock {
///     fn rules_name(&self) -> String { "clock, steps of 2 and 5".into() }
///     fn index_count(&self) -> u64 { 12 }
///     fn index(&self, &hour: &u64) -> Option<u64> { (hour < 12).then_some(hour) }
///     fn position(&self, index: u64) -> Option<u64> { Some(index) }
/// }
///
/// let labelling = IndexedSolver::new(Clock).label_all()?;
/// assert_eq!(labelling.label(&7), Some(Label::Won { plies: 1 }));
/// # Ok::<(), lastmove_graph::LabelError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "tablebase")]
pub struct IndexedSolver<G> {
    numbering: Numbering<G>,
    budget: Budget,
    detail: Detail,
}

/// A game's indices, taken of representatives if symmetry is in use.
#[derive(Clone, Debug)]
struct Numbering<G> {
    game: G,
    count: u64,
    uses_symmetry: bool,
}

impl<G: Indexed> Numbering<G> {
    #[inline(always)]
    fn index(&self, position: G::Position) -> Option<usize> {
        if self.uses_symmetry {
            self.own_index(&self.game.representative(position))
        } else {
            self.own_index(&position)
        }
    }

    /// Some positions from all over the numbering, from which to check the hooks.
    fn samples(&self) -> Vec<G::Position> {
        const SAMPLES: u64 = 64;
        const TRIES: usize = 64;
        let stride = self.count.div_ceil(SAMPLES).max(1);
        let first_in_use = |stretch: u64| {
            let indices = stretch.saturating_mul(stride)..self.count;
            indices.take(TRIES).find_map(|index| self.game.position(index))
        };
        (0..SAMPLES).filter_map(first_in_use).collect()
    }

    /// With no symmetry applied.
    #[inline(always)]
    fn own_index(&self, position: &G::Position) -> Option<usize> {
        self.game.index(position).filter(|&index| index < self.count).map(|index| index as usize)
    }
}

impl<G: Indexed + Sync> IndexedSolver<G> {
    /// A solver with the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        let numbering = Numbering { count: game.index_count(), game, uses_symmetry: false };
        Self { numbering, budget: Budget::default(), detail: Detail::Distances }
    }

    budget_methods!();

    /// The game that it was made with.
    pub fn game(&self) -> &G {
        &self.numbering.game
    }

    /// Keeps only who wins, which saves a byte an index, or more once a distance passes 255. The
    /// labelling then has verdicts, but no labels or best moves.
    #[must_use]
    pub fn without_distances(self) -> Self {
        Self { detail: Detail::VerdictsOnly, ..self }
    }

    /// Labels only the positions that are their own representatives, and counts only those.
    ///
    /// A representative must then be its own representative. Parents are not used, so this gains
    /// most where the game gives none.
    #[must_use]
    pub fn with_symmetry(mut self) -> Self {
        self.numbering.uses_symmetry = true;
        self
    }

    /// The labels of all the positions.
    ///
    /// # Errors
    /// If a position breaks a law of the numbering, a hook is seen to break its own, or the budget runs out.
    pub fn label_all(self) -> Result<IndexedLabelling<G>, LabelError> {
        let Self { numbering, budget, detail } = self;
        let Numbering { ref game, count, uses_symmetry } = numbering;
        let meter = &mut Meter::new(&budget);
        let broken = |violation: Violation<G::Position>| {
            LabelError::Broken(
                violation.map(|position| game.index(position).map_or(u128::MAX, u128::from)),
            )
        };
        let laws = [if uses_symmetry { Law::Representative } else { Law::Parents }, Law::Index];
        let roots = numbering.samples();
        let run =
            || rounds::run(Numbering { game, count, uses_symmetry }, detail, Meter::new(&budget));
        let labelling =
            checked_labelling(&IndexedLaws(GameLaws(game, &laws)), &roots, &budget, run)
                .map_err(broken)??;
        if uses_symmetry {
            let label =
                |position: &_| Some((labelling.verdict(position)?, labelling.label(position)));
            check_labels(game, &roots, count, label, meter).map_err(broken)?;
        }
        let IndexedLabelling { states, distances, .. } = labelling;
        Ok(IndexedLabelling { numbering, states, distances })
    }
}
