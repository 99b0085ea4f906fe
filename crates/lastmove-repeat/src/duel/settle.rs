//! Results that hold whatever the history, found without search.
//!
//! A move is *sure* if the rule can never act on it, or if its maker wins when the rule does. A
//! node is won if it has a sure move to a lost node. It is lost if all its children are won, and
//! the rule cannot rescue its mover.
//!
//! Retrograde analysis would find the least fixed point of these rules. Since every play ends,
//! the greatest fixed point is right too, and it also covers cycles. So every node begins with two
//! claims, that it is won and that it is lost, and the claims that do not fit are struck out.

use lastmove_core::{BudgetError, Verdict, solver::Meter};
use lastmove_graph::internal::Digraph;

use super::{Duel, Node, Settled};

impl Duel {
    /// Settles the nodes from which a player wins by sure moves alone, such as passes. In Go these
    /// are the boards on which the leader's stones are safe.
    pub(crate) fn settle(&mut self, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        let graph = &self.graph;
        // For each node, how many sure moves lead to a child that is still claimed lost.
        let mut support = vec![0u32; self.nodes.len()];
        let mut claimed_lost = vec![true; self.nodes.len()];
        // The claims that have been struck out, but whose parents have not yet been told.
        let mut struck = Vec::new();
        // A move that the rule acts on is no worse for a mover who is content with a draw.
        let is_sure = |node: Node, arc: usize| {
            self.arcs[arc].guard.is_none() || self.nodes[node as usize].if_ruled == Verdict::Win
        };
        for node in graph.vertices() {
            meter.poll()?;
            let facts = &self.nodes[node as usize];
            let may_be_ruled = graph.arcs_from(node).any(|arc| self.arcs[arc].guard.is_some());
            let is_won = matches!(facts.settled, Some(Settled::Won(_)));
            support[node as usize] = graph.arcs_from(node).filter(|&arc| is_sure(node, arc)).count()
                as u32
                + u32::from(is_won);
            if support[node as usize] == 0 {
                struck.push((node, Verdict::Win));
            }
            if is_won || may_be_ruled && facts.if_ruled == Verdict::Win {
                claimed_lost[node as usize] = false;
                struck.push((node, Verdict::Loss));
            }
        }

        let parents = graph.reversed(meter)?;
        let sure_arcs = graph.arcs().enumerate().filter(|&(arc, (node, _))| is_sure(node, arc));
        let sure_parents = Digraph::from_arcs(
            self.nodes.len(),
            sure_arcs.map(|(_, (node, child))| (child, node)),
            meter,
        )?;
        while let Some((child, claim)) = struck.pop() {
            meter.poll()?;
            // Once a child is not claimed won, no parent can be claimed lost. Once it is not
            // claimed lost, each sure move to it stops supporting a win.
            if claim == Verdict::Win {
                for &node in parents.children(child) {
                    if std::mem::take(&mut claimed_lost[node as usize]) {
                        struck.push((node, Verdict::Loss));
                    }
                }
            } else {
                for &node in sure_parents.children(child) {
                    support[node as usize] -= 1;
                    if support[node as usize] == 0 {
                        struck.push((node, Verdict::Win));
                    }
                }
            }
        }

        let winning_child = |node| {
            let arc = graph
                .arcs_from(node)
                .find(|&arc| is_sure(node, arc) && claimed_lost[graph.target(arc) as usize])?;
            Some(Settled::Won(Some(graph.target(arc))))
        };
        let results: Vec<_> = (graph.vertices())
            .map(|node| {
                if claimed_lost[node as usize] { Some(Settled::Lost) } else { winning_child(node) }
            })
            .collect();
        for (facts, result) in self.nodes.iter_mut().zip(results) {
            facts.settled = facts.settled.or(result);
        }
        Ok(())
    }
}
