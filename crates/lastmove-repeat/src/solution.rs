//! What the solver found, and how.

use std::{fmt, hash::Hash};

use lastmove_core::{Budget, Score, Verdict, internal::pad};
use lastmove_graph::{
    Label, PositionGraph,
    internal::{Vertex, best_child},
};

use crate::{
    Certificate, RepeatStrategy, Seat,
    duel::{Duel, Settled},
    pairing::Replies,
    problem::{Problem, START},
    rule::Action,
    search::{History, ProofNumberSearch},
};

/// How a [`RepeatSolution`] was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RepeatMethod {
    /// Retrograde labelling. Where the rule lets play go on for ever, as a window does, the graph
    /// that was labelled has the remembered history in its positions.
    Labelling,
    /// Maximum matching, because every move can be reversed and no position may recur.
    Matching,
    /// A pairing, which wins for every limit; see [`Certificate`].
    Pairing,
    /// Proof-number search over histories.
    Search,
}

impl fmt::Display for RepeatMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(
            f,
            match self {
                Self::Labelling => "labelling",
                Self::Matching => "matching",
                Self::Pairing => "pairing",
                Self::Search => "search",
            },
        )
    }
}

#[derive(Debug)]
pub(crate) struct Findings {
    pub(crate) problem: Problem,
    /// The labels that survive the rule; every other vertex is marked as drawn.
    pub(crate) decided: Vec<Label>,
    pub(crate) is_plain: bool,
    pub(crate) score: Score,
    pub(crate) method: RepeatMethod,
    /// How each seat secures the score while play is among the undecided vertices.
    pub(crate) plans: [Plan; 2],
    pub(crate) states: u64,
}

#[derive(Debug)]
pub(crate) enum Plan {
    None,
    Replies(Replies),
    Labels(Duel),
    Search(Duel, ProofNumberSearch),
}

impl Findings {
    /// Whether following `arc` now would make the arrival that the rule acts on.
    pub(crate) fn rule_acts(&self, history: &History, arc: usize) -> bool {
        self.problem.guard(arc).is_some_and(|class| history.room(class) == 0)
    }

    /// The children of `vertex` that the rule does not refuse.
    pub(crate) fn legal_moves(
        &self,
        vertex: Vertex,
        history: &History,
    ) -> impl Iterator<Item = Vertex> {
        let Problem { graph, action, .. } = &self.problem;
        let is_legal = move |&arc: &usize| *action == Action::Draw || !self.rule_acts(history, arc);
        graph.arcs_from(vertex).filter(is_legal).map(|arc| graph.target(arc))
    }

    fn any_opening(&self) -> Option<Vertex> {
        self.legal_moves(START, &History::at_start(&self.problem)).next()
    }

    /// The first seat's first move, which needs no more search.
    fn opening(&self) -> Option<Vertex> {
        if self.decided[START as usize] != Label::Drawn {
            return best_child(&self.problem.graph, &self.decided, START);
        }
        let (duel, child) = match &self.plans[Seat::First as usize] {
            Plan::None => return None,
            Plan::Replies(replies) => return replies[START as usize],
            Plan::Labels(duel) => (duel, best_child(&duel.graph, &duel.labels, 0)?),
            Plan::Search(duel, search) => {
                match search.recall(duel, 0, &History::at_start(&self.problem))? {
                    Settled::Won(child) => (duel, child?),
                    Settled::Lost => return None,
                }
            }
        };
        Some(duel.nodes[child as usize].vertex)
    }
}

/// The result of a position under a repeat rule, for the player about to move.
#[derive(Debug)]
pub struct RepeatSolution<P> {
    graph: PositionGraph<P>,
    findings: Findings,
    best_move: Option<Vertex>,
    budget: Budget,
}

impl<P: Clone + Eq + Hash> RepeatSolution<P> {
    pub(crate) fn new(graph: PositionGraph<P>, findings: Findings, budget: Budget) -> Self {
        let best_move =
            if findings.score == Score::LOSS { findings.any_opening() } else { findings.opening() };
        Self { graph, findings, best_move, budget }
    }

    /// Whether the mover wins, draws or loses.
    pub fn verdict(&self) -> Verdict {
        self.findings.score.verdict()
    }

    /// The mover's score. Unless the solver was asked for one, it is an outright result or zero.
    pub fn score(&self) -> Score {
        self.findings.score
    }

    /// A legal move that secures the result, or `None` if the game is over.
    pub fn best_move(&self) -> Option<&P> {
        self.best_move.map(|vertex| self.position(vertex))
    }

    /// How the result was decided.
    pub fn method(&self) -> RepeatMethod {
        self.findings.method
    }

    /// How many states the search solved and stored. It is zero for the other methods.
    pub fn states_stored(&self) -> u64 {
        self.findings.states
    }

    /// A proof of the winner for every limit, if a pairing or the labels decided the result under
    /// a rule that counts whole positions, with no exemption, window or history.
    pub fn certificate(&self) -> Option<Certificate<P>> {
        let Findings { problem, decided, plans, .. } = &self.findings;
        let winner = if self.verdict() == Verdict::Win { Seat::First } else { Seat::Second };
        let pairing = match (&plans[winner as usize], self.method()) {
            _ if !self.findings.is_plain => return None,
            (Plan::Replies(replies), RepeatMethod::Pairing) => &replies[..],
            _ if decided[START as usize] != Label::Drawn => &[],
            _ => return None,
        };
        let mut pairs = Vec::new();
        let mut finish = Vec::new();
        let mut seen = vec![false; decided.len()];
        let mut pending = if winner == Seat::First {
            vec![START]
        } else {
            problem.graph.children(START).to_vec()
        };
        while let Some(vertex) = pending.pop() {
            if std::mem::replace(&mut seen[vertex as usize], true) {
                continue;
            }
            let position = self.position(vertex).clone();
            let reply = if let Some(plies) = decided[vertex as usize].plies() {
                let reply = best_child(&problem.graph, decided, vertex);
                finish.push((plies, position, reply.map(|reply| self.position(reply).clone())));
                reply
            } else {
                let reply = pairing[vertex as usize]?;
                pairs.push((position, self.position(reply).clone()));
                Some(reply)
            };
            pending.extend(reply.into_iter().flat_map(|reply| problem.graph.children(reply)));
        }
        finish.sort_by_key(|&(plies, ..)| plies);
        let finish = finish.into_iter().map(|(_, position, reply)| (position, reply)).collect();
        Some(Certificate::new(self.position(START).clone(), winner, pairs, finish))
    }

    /// A way for one player to get the result, whatever the other does.
    pub fn into_strategy(self, seat: Seat) -> RepeatStrategy<P> {
        RepeatStrategy::new(self.graph, self.findings, seat, self.budget)
    }

    fn position(&self, vertex: Vertex) -> &P {
        &self.graph.positions()[self.findings.problem.positions[vertex as usize] as usize]
    }
}
