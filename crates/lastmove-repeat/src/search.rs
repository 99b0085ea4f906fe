//! Depth-first proof-number search over histories, which reuses each result wherever its proof holds.

mod effort;
mod history;
mod lemma;
mod library;

use std::sync::Arc;

use lastmove_core::{
    BudgetError, Verdict,
    internal::{Meter, deepen},
};
use smallvec::SmallVec;

pub(crate) use self::history::History;
use self::{
    effort::{Effort, Guide, Unproved},
    lemma::{Bound, Lemma, Proof},
    library::Library,
};
use crate::duel::{Duel, Node, Settled};

/// The search of one duel. What it has proved stays valid from one history to the next.
#[derive(Debug)]
pub(crate) struct Search {
    library: Library,
    guide: Guide,
}

impl Search {
    pub(crate) fn new(duel: &Duel) -> Self {
        Self { library: Library::new(duel.nodes.len()), guide: Guide::new(duel.nodes.len()) }
    }

    /// How many results have been proved and stored.
    pub(crate) fn states(&self) -> u64 {
        self.library.count()
    }

    /// As [`solve`](Self::solve), but only if the result is known already.
    pub(crate) fn recall(&self, duel: &Duel, node: Node, history: &History) -> Option<Settled> {
        duel.nodes[node as usize]
            .settled
            .or_else(|| Some(self.library.find(node, history, 0)?.conclusion))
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
        let mut run = Run { duel, search: self, history, meter };
        loop {
            if let Progress::Done(Reason::Lemma(lemma)) = run.expand(node, Effort::ENDLESS)? {
                return Ok(lemma.conclusion);
            }
        }
    }
}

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

struct Run<'r, 'm> {
    duel: &'r Duel,
    search: &'r mut Search,
    history: History,
    meter: &'r mut Meter<'m>,
}

impl Run<'_, '_> {
    /// Works on `node` until it is proved, or one of its efforts reaches its allowance.
    fn expand(&mut self, node: Node, allowance: Effort) -> Result<Progress, BudgetError> {
        let duel = self.duel;
        self.search.guide.count_expansion(self.meter)?;
        let mut open = SmallVec::<[(usize, Unproved); 4]>::new();
        let mut losing = SmallVec::<[(usize, Reason); 4]>::new();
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
        while let Some((effort, best, child_allowance)) =
            Effort::share_out(open.iter().map(|(_, child)| child.effort), allowance)
        {
            if effort.reaches(allowance) {
                let unproved = Unproved { effort, lemmas_tried: self.search.library.count() };
                self.search.guide.remember(node, &self.history, unproved);
                return Ok(Progress::Open(unproved));
            }
            let (arc, unproved) = open[best];
            let child = duel.graph.target(arc);
            let arrival = self.history.arrive(duel.nodes[child as usize].class);
            let progress =
                match self.search.library.find(child, &self.history, unproved.lemmas_tried) {
                    Some(lemma) => Progress::Done(Reason::Lemma(lemma.clone())),
                    None => deepen(|| self.expand(child, child_allowance))?,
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
        let Search { library, guide } = &mut *self.search;
        let arrival = self.history.arrive(facts.class);
        let known = guide.recall(child, &self.history);
        let progress =
            match library.find(child, &self.history, known.map_or(0, |known| known.lemmas_tried)) {
                Some(lemma) => Progress::Done(Reason::Lemma(lemma.clone())),
                None => {
                    let effort = known.map_or_else(
                        || guide.guess(self.duel, child, &self.history),
                        |known| known.effort,
                    );
                    let unproved = Unproved { effort, lemmas_tried: library.count() };
                    guide.remember(child, &self.history, unproved);
                    Progress::Open(unproved)
                }
            };
        self.history.undo(arrival);
        progress
    }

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
        let mut proof = Proof::default();
        for (arc, reason) in moves {
            let facts = duel.arcs[*arc];
            if let Reason::Lemma(lemma) = reason
                && !facts.leaves_component
            {
                let class = duel.nodes[duel.graph.target(*arc) as usize].class;
                proof.use_after_arrival(lemma, class, self.history.full_room());
            }
            match (facts.guard, reason) {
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
        self.search.guide.count_result(node, verdict);
        self.search.library.insert(node, lemma.clone());
        Ok(Progress::Done(Reason::Lemma(lemma)))
    }
}
