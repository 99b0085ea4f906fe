//! Depth-first proof-number search over histories, which reuses each result wherever its proof holds.

mod history;
mod lemmas;
mod premise;

use lastmove_core::{
    BudgetError, Verdict,
    internal::{Meter, deepen},
};
use lastmove_graph::Label;
use smallvec::SmallVec;

pub(crate) use self::history::History;
use self::{
    lemmas::{Lemma, Lemmas},
    premise::Premise,
};
use crate::duel::{Duel, Node, Settled};

/// Guesses at the work left to prove that the mover wins, and that they lose.
#[derive(Clone, Copy, Debug, Default)]
struct Effort {
    to_win: u64,
    to_lose: u64,
}

const ENDLESS: u64 = u64::MAX / 4;
const EFFORT_SLOTS: usize = 1 << 20;

#[derive(Clone, Copy)]
enum Status {
    /// The same for every history.
    Settled(Verdict),
    Proved(Lemma),
    Open(Effort),
}

/// The search of one duel. What it has proved stays valid from one history to the next.
#[derive(Debug)]
pub(crate) struct Search {
    lemmas: Lemmas,
    /// Efforts by a hash of node and history. They only steer the search, so a clash is harmless.
    efforts: Vec<(u64, Effort)>,
    expansions: u64,
}

impl Search {
    pub(crate) fn new(duel: &Duel) -> Self {
        Self {
            lemmas: Lemmas::new(duel.nodes.len()),
            efforts: vec![Default::default(); 1 << 8],
            expansions: 0,
        }
    }

    /// How many times a state has been expanded.
    pub(crate) fn expansions(&self) -> u64 {
        self.expansions
    }

    /// As [`solve`](Self::solve), but only if the result is known already.
    pub(crate) fn recall(&mut self, duel: &Duel, node: Node, history: &History) -> Option<Settled> {
        duel.nodes[node as usize].settled.or_else(|| {
            let lemma = self.lemmas.find(node, history).0?;
            Some(self.lemmas.conclusion(lemma))
        })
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
            if let Status::Proved(lemma) =
                run.expand(node, Effort { to_win: ENDLESS, to_lose: ENDLESS })?
            {
                return Ok(self.lemmas.conclusion(lemma));
            }
        }
    }
}

struct Run<'r, 'm> {
    duel: &'r Duel,
    search: &'r mut Search,
    history: History,
    meter: &'r mut Meter<'m>,
}

impl Run<'_, '_> {
    /// Works on `node` until it is proved, or one of its efforts reaches its allowance.
    fn expand(&mut self, node: Node, allowance: Effort) -> Result<Status, BudgetError> {
        self.search.expansions += 1;
        let duel = self.duel;
        let mut open = SmallVec::<[(usize, Effort); 8]>::new();
        let mut refuted = SmallVec::<[(usize, Option<Status>); 8]>::new();
        for arc in duel.graph.arcs_from(node) {
            self.meter.step()?;
            let status = self.status(node, arc)?;
            match status {
                Some(Status::Open(effort)) => open.push((arc, effort)),
                _ if self.wins(node, status) => {
                    return self.prove(node, &[(arc, status)], Verdict::Win);
                }
                _ => refuted.push((arc, status)),
            }
        }
        loop {
            let Some(best) = (0..open.len()).min_by_key(|&index| open[index].1.to_lose) else {
                return self.prove(node, &refuted, Verdict::Loss);
            };
            let (arc, child_effort) = open[best];
            let to_lose =
                open.iter().fold(0, |total, (_, effort)| (total + effort.to_win).min(ENDLESS - 1));
            let effort = Effort { to_win: child_effort.to_lose, to_lose };
            if effort.to_win >= allowance.to_win || effort.to_lose >= allowance.to_lose {
                self.remember_effort(node, effort);
                return Ok(Status::Open(effort));
            }
            let rivals = open.iter().filter(|rival| rival.0 != arc);
            let runner_up = rivals.map(|(_, effort)| effort.to_lose).min().unwrap_or(ENDLESS);
            // Staying with a child until it is clearly worse saves most of the re-expansions.
            let child_allowance = Effort {
                to_win: allowance.to_lose - effort.to_lose + child_effort.to_win,
                to_lose: allowance
                    .to_win
                    .min(runner_up.saturating_mul(tune(0, 200)) / 100 + tune(1, 1)),
            };
            let child = duel.graph.target(arc);
            let arrival = self.history.arrive(duel.nodes[child as usize].class);
            let status = match self.lemma(child)? {
                Some(lemma) => Status::Proved(lemma),
                None => deepen(|| self.expand(child, child_allowance))?,
            };
            self.history.undo(arrival);
            match status {
                Status::Open(effort) => open[best].1 = effort,
                _ if self.wins(node, Some(status)) => {
                    return self.prove(node, &[(arc, Some(status))], Verdict::Win);
                }
                _ => refuted.push((open.remove(best).0, Some(status))),
            }
        }
    }

    /// What is known of the child at the end of `arc`, or `None` if the rule acts on the move.
    fn status(&mut self, node: Node, arc: usize) -> Result<Option<Status>, BudgetError> {
        let child = self.duel.graph.target(arc);
        let facts = &self.duel.nodes[child as usize];
        let settled = facts
            .settled
            .map(|settled| if settled == Settled::Lost { Verdict::Loss } else { Verdict::Win });
        // A move that loses either way gives a more general proof if the rule is left out of it.
        let loses_anyway = settled == Some(Verdict::Win)
            && self.duel.nodes[node as usize].if_ruled == Verdict::Loss;
        if !loses_anyway
            && self.duel.arcs[arc].guard.is_some_and(|class| self.history.room(class) == 0)
        {
            return Ok(None);
        }
        if let Some(verdict) = settled {
            return Ok(Some(Status::Settled(verdict)));
        }
        let arrival = self.history.arrive(facts.class);
        let status = match self.lemma(child)? {
            Some(lemma) => Status::Proved(lemma),
            None => Status::Open(self.effort(child)),
        };
        self.history.undo(arrival);
        Ok(Some(status))
    }

    fn lemma(&mut self, node: Node) -> Result<Option<Lemma>, BudgetError> {
        let (lemma, steps) = self.search.lemmas.find(node, &self.history);
        self.meter.steps(steps).map(|()| lemma)
    }

    /// Whether a move with this status, which is not open, wins for the mover at `node`.
    fn wins(&self, node: Node, status: Option<Status>) -> bool {
        match status {
            None => self.duel.nodes[node as usize].if_ruled == Verdict::Win,
            Some(Status::Settled(verdict)) => verdict == Verdict::Loss,
            Some(Status::Proved(lemma)) => self.search.lemmas.conclusion(lemma) == Settled::Lost,
            Some(Status::Open(_)) => false,
        }
    }

    /// Records that `moves`, one winning move or all the losing ones, give `node` its verdict.
    #[inline(never)]
    fn prove(
        &mut self,
        node: Node,
        moves: &[(usize, Option<Status>)],
        verdict: Verdict,
    ) -> Result<Status, BudgetError> {
        let duel = self.duel;
        let mut premise = Premise::default();
        for &(arc, status) in moves {
            if let Some(Status::Proved(lemma)) = status
                && !duel.arcs[arc].leaves_component
            {
                let class = duel.nodes[duel.graph.target(arc) as usize].class;
                self.search.lemmas.add_premise_before_arrival(
                    lemma,
                    class,
                    self.history.full_room(),
                    &mut premise,
                );
            }
            match duel.arcs[arc].guard {
                Some(class) if status.is_none() => premise.require_no_room(class),
                Some(class) if duel.nodes[node as usize].if_ruled != verdict => {
                    premise.require_room(class)
                }
                _ => {}
            }
        }
        let conclusion = match moves {
            [(arc, _)] if verdict == Verdict::Win => Settled::Won(Some(duel.graph.target(*arc))),
            _ => Settled::Lost,
        };
        Ok(Status::Proved(self.search.lemmas.insert(node, premise, conclusion, self.meter)?))
    }

    fn effort_key(&self, node: Node) -> (u64, usize) {
        let key = self.history.digest(node);
        (key, (key >> 32) as usize % self.search.efforts.len())
    }

    fn remember_effort(&mut self, node: Node, effort: Effort) {
        let slots = self.search.efforts.len();
        if slots < EFFORT_SLOTS && self.search.expansions > slots as u64 {
            self.search.efforts = self.search.efforts.repeat(2);
        }
        let (key, slot) = self.effort_key(node);
        self.search.efforts[slot] = (key, effort);
    }

    fn effort(&self, node: Node) -> Effort {
        let (key, slot) = self.effort_key(node);
        if self.search.efforts[slot].0 == key {
            return self.search.efforts[slot].1;
        }
        let is_open = |&arc: &usize| {
            self.duel.nodes[self.duel.graph.target(arc) as usize].settled.is_none()
                && self.duel.arcs[arc].guard.is_none_or(|class| self.history.room(class) > 0)
        };
        let moves = self.duel.graph.arcs_from(node).filter(is_open).count().max(1) as u64;
        let against = tune(2, 100);
        match self.duel.labels[node as usize] {
            Label::Won { plies } => {
                Effort { to_win: 1 + u64::from(plies) * tune(3, 1), to_lose: against * moves }
            }
            Label::Lost { plies } => {
                Effort { to_win: against, to_lose: moves + u64::from(plies) * tune(3, 1) }
            }
            Label::Drawn => Effort { to_win: tune(4, 10), to_lose: tune(4, 10) * moves },
        }
    }
}

pub(crate) fn tune(i: usize, default: u64) -> u64 {
    static T: std::sync::LazyLock<Vec<Option<u64>>> = std::sync::LazyLock::new(|| {
        (0..12).map(|i| std::env::var(format!("T{i}")).ok().map(|v| v.parse().unwrap())).collect()
    });
    T[i].unwrap_or(default)
}
