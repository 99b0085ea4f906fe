//! Playing out a solution.

use std::hash::Hash;

use lastmove_core::{
    Budget, BudgetError,
    solver::{Meter, budget_methods},
};
use lastmove_graph::{
    Label, PositionGraph,
    internal::{self, Vertex, best_child},
};

use crate::{
    StrategyError,
    duel::{Duel, Node, Settled},
    problem::START,
    search::History,
    solution::{Findings, Plan},
};

/// A player of a solved position, named by when they move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Seat {
    /// The player to move at that position.
    First,
    /// Their opponent.
    Second,
}

impl Seat {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// Plays one side of one game, and gets at least the solved result. A side that is lost outright
/// still makes legal moves. Each reply has a budget, which at first is that of the solver.
///
/// ```
/// use lastmove_repeat::{Limit, RepeatRule, RepeatSolver, Seat, from_fn};
///
/// let ring = from_fn(|&n: &u8| [(n + 1) % 4]);
/// let solution = RepeatSolver::new(ring, RepeatRule::refusal(Limit::TWO)).solve(&0)?;
/// let mut strategy = solution.into_strategy(Seat::First);
/// assert_eq!(strategy.reply(&0)?, Some(1));
/// assert_eq!(strategy.reply(&2)?, Some(3));
/// assert!(strategy.reply(&0).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct RepeatStrategy<P> {
    graph: PositionGraph<P>,
    findings: Findings,
    seat: Seat,
    budget: Budget,
    state: State,
}

#[derive(Clone, Debug)]
struct State {
    vertex: Vertex,
    /// The node of the plan's duel, while play is inside it.
    node: Option<Node>,
    /// `None` once the rule has ended the game.
    mover: Option<Seat>,
    history: History,
}

impl<P: Clone + Eq + Hash> RepeatStrategy<P> {
    pub(crate) fn new(
        graph: PositionGraph<P>,
        findings: Findings,
        seat: Seat,
        budget: Budget,
    ) -> Self {
        let history = History::at_start(&findings.problem);
        let state = State { vertex: START, node: Some(0), mover: Some(Seat::First), history };
        Self { graph, findings, seat, budget, state }
    }

    budget_methods!();

    /// Makes the next move, or returns `None` if the game is over. `position` is the one that the
    /// opponent has just moved to; for the first seat's first move, it is the start.
    ///
    /// # Errors
    /// If the opponent had no legal move to `position`, or the budget runs out. The strategy then stays as it was,
    /// so the call can be made again.
    pub fn reply(&mut self, position: &P) -> Result<Option<P>, StrategyError<P>> {
        let number = internal::vertex(&self.graph, position);
        let is_it =
            |vertex: Vertex| Some(self.findings.problem.positions[vertex as usize]) == number;
        let mut state = self.state.clone();
        if state.mover != Some(self.seat) || !is_it(state.vertex) {
            let theirs = self
                .legal_moves(&state)
                .find(|&child| is_it(child) && state.mover != Some(self.seat));
            self.advance(
                &mut state,
                theirs.ok_or_else(|| StrategyError::IllegalMove { position: position.clone() })?,
            );
        }
        let planned = self.planned_move(&state)?;
        let ours = self.legal_moves(&state).min_by_key(|&child| Some(child) != planned);
        if let Some(child) = ours {
            self.advance(&mut state, child);
        }
        self.state = state;
        Ok(ours.map(|child| {
            self.graph.positions()[self.findings.problem.positions[child as usize] as usize].clone()
        }))
    }

    fn legal_moves(&self, state: &State) -> impl Iterator<Item = Vertex> {
        self.findings.legal_moves(state.vertex, &state.history).filter(|_| state.mover.is_some())
    }

    fn advance(&self, state: &mut State, child: Vertex) {
        let problem = &self.findings.problem;
        let mut arcs = problem.graph.arcs_from(state.vertex);
        let is_drawn = arcs.any(|arc| {
            problem.graph.target(arc) == child && self.findings.rule_acts(&state.history, arc)
        });
        state.mover = state.mover.map(Seat::other).filter(|_| !is_drawn);
        state.history.arrive(problem.classes[child as usize]);
        state.vertex = child;
        state.node = self.duel().zip(state.node).and_then(|(duel, node)| {
            duel.graph
                .children(node)
                .iter()
                .copied()
                .find(|&next| duel.nodes[next as usize].vertex == child)
        });
    }

    fn duel(&self) -> Option<&Duel> {
        match &self.findings.plans[self.seat as usize] {
            Plan::Labels(duel) | Plan::Search(duel, _) => Some(duel),
            Plan::None | Plan::Replies(_) => None,
        }
    }

    fn planned_move(&mut self, state: &State) -> Result<Option<Vertex>, BudgetError> {
        let Findings { problem, decided, plans, .. } = &mut self.findings;
        if state.mover.is_none() {
            return Ok(None);
        }
        if decided[state.vertex as usize] != Label::Drawn {
            return Ok(best_child(&problem.graph, decided, state.vertex));
        }
        let (duel, child) = match (&mut plans[self.seat as usize], state.node) {
            (Plan::Replies(replies), _) => return Ok(replies[state.vertex as usize]),
            (Plan::Labels(duel), Some(node)) => {
                (&*duel, best_child(&duel.graph, &duel.labels, node))
            }
            (Plan::Search(duel, search), Some(node)) => {
                match search.solve(
                    duel,
                    node,
                    state.history.clone(),
                    &mut Meter::new(&self.budget),
                )? {
                    Settled::Won(child) => (&*duel, child),
                    Settled::Lost => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        Ok(child.map(|child| duel.nodes[child as usize].vertex))
    }
}
