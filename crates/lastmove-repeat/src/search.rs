//! Who wins a duel, by depth-first proof-number search (df-pn) over histories.
//!
//! A *state* is a node of the [`Duel`] with a [`History`], which says how much *room* each class
//! has: how many more arrivals it takes before the rule acts. The mover wins a state if some move
//! wins. A move into a class with no room is decided by the rule. Any other wins if the opponent
//! loses the child, with the room of the child's class less by one.
//!
//! There are exponentially many histories, and a result found under one may be false under another
//! (the *graph-history interaction* problem). But a proof looks at only a few classes. So each
//! result is stored as a *lemma*, such as "the mover wins at this node whenever class 3 has no room
//! and class 8 has some", and serves every history that meets its premise. This takes the place
//! of a table keyed on all that can still be reached: a premise never names anything else, and
//! usually names far less. It is dropped where play leaves a strongly connected component.
//!
//! - `proof_numbers` decides which state to work on next.
//! - `transposition_table` remembers those numbers for the states that are still unproved.
//! - `lemma` works out a premise from the premises of the children.
//! - `lemma_table` finds a lemma that applies to a state.

mod history;
mod lemma;
mod lemma_table;
mod proof_numbers;
mod transposition_table;

use std::sync::Arc;

use lastmove_core::{
    BudgetError, Verdict,
    solver::{Meter, deepen},
};
use smallvec::SmallVec;

pub(crate) use self::history::History;
use self::{
    lemma::{Bound, Lemma, Proof},
    lemma_table::LemmaTable,
    proof_numbers::{ProofNumbers, Selection},
    transposition_table::{TranspositionTable, Unproved},
};
use crate::duel::{Duel, Node, Settled};

/// About as many reads of memory as a processor keeps under way.
const MOST_FETCHED: usize = 8;

/// The search of one duel. What it has proved stays valid from one history to the next.
#[derive(Debug)]
pub(crate) struct ProofNumberSearch {
    lemmas: LemmaTable,
    transpositions: TranspositionTable,
}

impl ProofNumberSearch {
    pub(crate) fn new(duel: &Duel) -> Self {
        Self {
            lemmas: LemmaTable::new(duel.nodes.len()),
            transpositions: TranspositionTable::new(duel.nodes.len()),
        }
    }

    /// How many results have been proved and stored.
    pub(crate) fn states(&self) -> u64 {
        self.lemmas.count()
    }

    /// As [`solve`](Self::solve), but only if the result is known already.
    pub(crate) fn recall(&self, duel: &Duel, node: Node, history: &History) -> Option<Settled> {
        duel.nodes[node as usize]
            .settled
            .or_else(|| Some(self.lemmas.find(node, history, 0)?.conclusion))
    }

    /// The result for the mover at `node` after `history`, with the winning child if there is one.
    pub(crate) fn solve(
        &mut self,
        duel: &Duel,
        node: Node,
        history: History,
        meter: &mut Meter<'_>,
    ) -> Result<Settled, BudgetError> {
        if let Some(settled) = self.recall(duel, node, &history) {
            return Ok(settled);
        }
        let mut run = Run { duel, search: self, history, proof: Proof::default(), meter };
        loop {
            if let Progress::Done(Reason::Lemma(lemma)) =
                run.expand(node, ProofNumbers::INFINITE)?
            {
                return Ok(lemma.conclusion);
            }
        }
    }
}

/// How far a move or a state has got.
enum Progress {
    Done(Reason),
    Open(Unproved),
}

/// Why a move wins or loses.
enum Reason {
    /// The rule acts on it.
    Ruled,
    /// The child has this result whatever the history.
    Settled(Settled),
    Lemma(Arc<Lemma>),
}

/// One call of [`ProofNumberSearch::solve`]. Its history follows the search down and back up.
struct Run<'r, 'm> {
    duel: &'r Duel,
    search: &'r mut ProofNumberSearch,
    history: History,
    proof: Proof,
    meter: &'r mut Meter<'m>,
}

impl Run<'_, '_> {
    /// Works on `node`, under the current history, until it is proved or one of its numbers reaches
    /// its threshold.
    fn expand(&mut self, node: Node, thresholds: ProofNumbers) -> Result<Progress, BudgetError> {
        let duel = self.duel;
        self.search.transpositions.count_expansion(self.meter)?;
        // Sort the moves, by their arcs, into the undecided and the losing. One that wins ends it.
        let mut open = SmallVec::<[(usize, Unproved); 4]>::new();
        let mut losing = SmallVec::<[(usize, Reason); 4]>::new();
        self.fetch_children(node);
        for arc in duel.graph.arcs_from(node) {
            self.meter.step()?;
            match self.look_at(node, arc) {
                Progress::Open(child) => open.push((arc, child)),
                Progress::Done(reason) if self.wins(node, &reason) => {
                    return self.prove(node, &[(arc, reason)], Verdict::Win);
                }
                Progress::Done(reason) => losing.push((arc, reason)),
            }
        }
        // Work on the most promising undecided move, until none is left and the node is lost.
        while let Some(Selection { numbers, best, child_thresholds }) =
            ProofNumbers::select(open.iter().map(|(_, child)| child.numbers), thresholds)
        {
            if numbers.reaches(thresholds) {
                let unproved = Unproved { numbers, lemmas_tried: self.search.lemmas.count() };
                self.search.transpositions.remember(node, &self.history, unproved);
                return Ok(Progress::Open(unproved));
            }
            let (arc, unproved) = open[best];
            let child = duel.graph.target(arc);
            let arrival = self.history.arrive(duel.nodes[child as usize].class);
            // Work on its siblings may have proved a lemma that covers this child. Only the lemmas
            // added since it was last looked at need be tried.
            let progress =
                match self.search.lemmas.find(child, &self.history, unproved.lemmas_tried) {
                    Some(lemma) => Progress::Done(Reason::Lemma(lemma.clone())),
                    None => deepen(|| self.expand(child, child_thresholds))?,
                };
            self.history.undo(arrival);
            match progress {
                Progress::Open(child) => open[best].1 = child,
                Progress::Done(reason) if self.wins(node, &reason) => {
                    return self.prove(node, &[(arc, reason)], Verdict::Win);
                }
                Progress::Done(reason) => losing.push((open.remove(best).0, reason)),
            }
        }
        self.prove(node, &losing, Verdict::Loss)
    }

    /// Reads the slots of the first few children at once, so that they wait for memory together.
    #[inline(never)]
    fn fetch_children(&mut self, node: Node) {
        for &child in self.duel.graph.children(node).iter().take(MOST_FETCHED) {
            let arrival = self.history.arrive(self.duel.nodes[child as usize].class);
            self.search.transpositions.fetch(child, &self.history);
            self.history.undo(arrival);
        }
    }

    /// What is known of a move without searching it.
    #[inline(never)]
    fn look_at(&mut self, node: Node, arc: usize) -> Progress {
        let child = self.duel.graph.target(arc);
        let facts = &self.duel.nodes[child as usize];
        // A move that loses either way gives a more general proof if the rule is left out of it.
        let loses_anyway = matches!(facts.settled, Some(Settled::Won(_)))
            && self.duel.nodes[node as usize].if_ruled == Verdict::Loss;
        if !loses_anyway
            && self.duel.arcs[arc].guard.is_some_and(|class| self.history.room(class) == 0)
        {
            return Progress::Done(Reason::Ruled);
        }
        if let Some(settled) = facts.settled {
            return Progress::Done(Reason::Settled(settled));
        }
        let ProofNumberSearch { lemmas, transpositions } = &mut *self.search;
        let arrival = self.history.arrive(facts.class);
        let known = transpositions.recall(child, &self.history);
        let progress =
            match lemmas.find(child, &self.history, known.map_or(0, |known| known.lemmas_tried)) {
                Some(lemma) => Progress::Done(Reason::Lemma(lemma.clone())),
                None => {
                    let numbers = known.map_or_else(
                        || transpositions.guess(self.duel, child, &self.history),
                        |known| known.numbers,
                    );
                    let unproved = Unproved { numbers, lemmas_tried: lemmas.count() };
                    transpositions.remember(child, &self.history, unproved);
                    Progress::Open(unproved)
                }
            };
        self.history.undo(arrival);
        progress
    }

    /// Whether a move from `node` that is decided for this reason wins for its maker.
    fn wins(&self, node: Node, reason: &Reason) -> bool {
        match reason {
            Reason::Ruled => self.duel.nodes[node as usize].if_ruled == Verdict::Win,
            Reason::Settled(settled) => *settled == Settled::Lost,
            Reason::Lemma(lemma) => lemma.conclusion == Settled::Lost,
        }
    }

    /// Records that `moves`, one winning move or all the losing ones, give `node` its verdict.
    #[inline(never)]
    fn prove(
        &mut self,
        node: Node,
        moves: &[(usize, Reason)],
        verdict: Verdict,
    ) -> Result<Progress, BudgetError> {
        let duel = self.duel;
        let proof = &mut self.proof;
        for (arc, reason) in moves {
            let facts = duel.arcs[*arc];
            // The child's premise becomes part of ours, unless the move leaves the component. Play
            // from the start cannot have entered the classes beyond it yet, so they have the same
            // room under every history that reaches this node.
            if let Reason::Lemma(lemma) = reason
                && !facts.leaves_component
            {
                let class = duel.nodes[duel.graph.target(*arc) as usize].class;
                proof.use_after_arrival(lemma, class, self.history.full_room());
            }
            match (facts.guard, reason) {
                // The move has its result because the rule acts, so the rule must act.
                (Some(class), Reason::Ruled) => proof.assume(Bound::no_room(class)),
                // The rule would give the move the other result, so it must not act.
                (Some(class), _) if duel.nodes[node as usize].if_ruled != verdict => {
                    proof.assume(Bound::some_room(class))
                }
                _ => {}
            }
        }
        let conclusion = match moves {
            [(arc, _)] if verdict == Verdict::Win => Settled::Won(Some(duel.graph.target(*arc))),
            _ => Settled::Lost,
        };
        let lemma = Arc::new(proof.conclude(conclusion));
        self.meter.position()?;
        self.meter.steps(lemma.premise.len() as u64 / 8)?;
        self.search.transpositions.count_result(node, verdict);
        self.search.lemmas.insert(node, lemma.clone(), &self.history);
        Ok(Progress::Done(Reason::Lemma(lemma)))
    }
}
