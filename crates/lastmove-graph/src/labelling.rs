//! Who wins from every position of a graph, and how soon.
//!
//! A position is won if some child is lost, and lost if every child is won, starting from the
//! endings. All others are drawn. `internal::retrograde` computes this on numbered vertices; this
//! file gives the result in terms of positions.

use std::{fmt, hash::Hash};

use lastmove_core::{BudgetError, Game, Verdict, solver::Meter};

use crate::{
    Explorer, PositionGraph,
    internal::{best_child, retrograde},
};

/// Labels everything that `start` can reach, in time linear in the arcs.
///
/// For a budget, or several starts, use [`Explorer::label`].
///
/// ```
/// use lastmove_graph::{Label, from_fn, label};
///
/// // From 0 or 1 the token can go to the other, and from 1 also to 2, where play ends.
/// let game = from_fn(|&at: &usize| [vec![1], vec![0, 2], vec![]][at].clone());
/// let labelling = label(&game, &0)?;
/// assert_eq!(labelling.label(&0), Some(Label::Lost { plies: 2 }));
/// assert_eq!(labelling.best_move(&1), Some(&2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the default budget runs out.
#[doc(alias = "retrograde")]
pub fn label<G: Game>(
    game: &G,
    start: &G::Position,
) -> Result<Labelling<G::Position>, BudgetError> {
    Explorer::new(game).label([start.clone()])
}

/// The result of a position for the mover, when the winner hurries and the loser stalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    /// The mover can force a win.
    Won {
        /// The moves, of both players together, until the game ends.
        plies: u32,
    },
    /// The opponent can force a win.
    Lost {
        /// The moves, of both players together, until the game ends.
        plies: u32,
    },
    /// Best play goes on for ever, or reaches a drawn ending.
    Drawn,
}

impl Label {
    /// The result without its distance.
    #[inline]
    pub const fn verdict(self) -> Verdict {
        match self {
            Self::Won { .. } => Verdict::Win,
            Self::Lost { .. } => Verdict::Loss,
            Self::Drawn => Verdict::Draw,
        }
    }

    /// The distance to the end, unless the position is drawn.
    pub const fn plies(self) -> Option<u32> {
        match self {
            Self::Won { plies } | Self::Lost { plies } => Some(plies),
            Self::Drawn => None,
        }
    }

    /// What moving to a position with this label is worth.
    #[inline]
    pub(crate) const fn for_parent(self) -> Self {
        match self {
            Self::Won { plies } => Self::Lost { plies: plies.saturating_add(1) },
            Self::Lost { plies } => Self::Won { plies: plies.saturating_add(1) },
            Self::Drawn => Self::Drawn,
        }
    }
}

/// As `won in 3`, `lost in 0` or `drawn`.
impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won { plies } => write!(f, "won in {plies}"),
            Self::Lost { plies } => write!(f, "lost in {plies}"),
            Self::Drawn => f.write_str("drawn"),
        }
    }
}

/// A [`Label`] for every position of a [`PositionGraph`].
#[derive(Clone, Debug)]
pub struct Labelling<P> {
    graph: PositionGraph<P>,
    labels: Vec<Label>,
}

impl<P> PositionGraph<P> {
    /// Labels every position, in time linear in the arcs.
    pub fn into_labelling(self) -> Labelling<P> {
        Meter::without_limits(|meter| self.label_metered(meter))
    }

    pub(crate) fn label_metered(self, meter: &mut Meter<'_>) -> Result<Labelling<P>, BudgetError> {
        let labels = retrograde(&self.arcs, |vertex| self.ending_at(vertex), meter)?;
        Ok(Labelling { labels, graph: self })
    }
}

impl<P> Labelling<P> {
    /// The graph that was labelled.
    pub fn graph(&self) -> &PositionGraph<P> {
        &self.graph
    }

    /// Every position with its label, in the order of [`PositionGraph::positions`].
    pub fn iter(&self) -> impl Iterator<Item = (&P, Label)> {
        self.graph.positions().iter().zip(self.labels.iter().copied())
    }

    /// How many positions have this result for the mover. It takes linear time.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.labels.iter().filter(|label| label.verdict() == verdict).count() as u64
    }

    /// The greatest distance of a won or lost position, if there is one. It takes linear time.
    pub fn most_plies(&self) -> Option<u32> {
        self.labels.iter().filter_map(|label| label.plies()).max()
    }
}

impl<P: Eq + Hash> Labelling<P> {
    /// The label of `position` for the mover, or `None` if it is not in the graph.
    pub fn label(&self, position: &P) -> Option<Label> {
        self.graph.positions.find(position).map(|vertex| self.labels[vertex as usize])
    }

    /// The result of `position` for the mover, or `None` if it is not in the graph.
    pub fn verdict(&self, position: &P) -> Option<Verdict> {
        self.label(position).map(Label::verdict)
    }

    /// The child that wins soonest, keeps the draw, or loses latest. It is `None` if `position` has
    /// no children or is not in the graph.
    pub fn best_move(&self, position: &P) -> Option<&P> {
        let child =
            best_child(&self.graph.arcs, &self.labels, self.graph.positions.find(position)?)?;
        Some(self.graph.position(child))
    }
}
