//! What the bare moves show of the positions in a survey. Nothing is worked out until a law asks for it.

use super::{Ending, Flaw, Gap, Graph, Move, Node};
use crate::{BudgetError, Verdict, internal::Table, solver::Meter};

/// A result for each finite position, which follows from those of its children.
pub struct BottomUp<T>(Vec<T>);

impl<T> Default for BottomUp<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> BottomUp<T> {
    /// The result at `node`. `combine` finds one from a position's ending, and its moves to results.
    pub fn at<P>(
        &mut self,
        graph: &Graph,
        node: Node,
        meter: &mut Meter<'_>,
        combine: &mut Combine<'_, T>,
    ) -> Result<T, Flaw<P>> {
        let rank = graph.as_finite(node)?.rank as usize;
        self.extend(graph, rank + 1, meter, combine)?;
        Ok(self.0[rank].clone())
    }

    /// Finds the results of the first `count` finite positions.
    fn extend(
        &mut self,
        graph: &Graph,
        count: usize,
        meter: &mut Meter<'_>,
        combine: &mut Combine<'_, T>,
    ) -> Result<(), BudgetError> {
        let mut moves = Vec::new();
        while self.0.len() < count {
            let node = graph.finite[self.0.len()];
            meter.step()?;
            moves.clear();
            moves.extend(graph.moves(node).iter().map(|&Move { kind, child }| Move {
                kind,
                child: self.known(graph, child).expect("a child comes before its parent").clone(),
            }));
            let result = combine(graph.ending(node), &moves, meter)?;
            meter.push(&mut self.0, result)?;
        }
        Ok(())
    }

    fn known(&self, graph: &Graph, node: Node) -> Option<&T> {
        self.0.get(graph.as_finite(node).ok()?.rank as usize)
    }
}

type Combine<'a, T> = dyn FnMut(Ending, &[Move<T>], &mut Meter<'_>) -> Result<T, BudgetError> + 'a;

/// The result for the mover, where both players have the same moves. Endless play is a draw.
#[derive(Default)]
pub(super) struct Verdicts {
    finite: BottomUp<Verdict>,
    loopy: Table<Node, Verdict>,
}

impl Verdicts {
    pub(super) fn at<P>(
        &mut self,
        graph: &Graph,
        node: Node,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Flaw<P>> {
        self.update(graph, meter)?;
        Ok(self.known(graph, node).ok_or(Gap::Unexplored)?)
    }

    fn known(&self, graph: &Graph, node: Node) -> Option<Verdict> {
        self.finite.known(graph, node).or_else(|| self.loopy.get(&node)).copied()
    }

    /// Loopy positions start as draws, and each is looked at again when one of its children is decided.
    fn update(&mut self, graph: &Graph, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        self.finite.extend(graph, graph.finite.len(), meter, &mut |ending, moves, _| {
            let best = moves.iter().map(|play| play.child.for_opponent()).max();
            Ok(best.or(ending.abnormal()).unwrap_or(Verdict::Loss))
        })?;
        if self.loopy.len() == graph.loopy.len() {
            return Ok(());
        }
        let mut waiting = graph.loopy[self.loopy.len()..].to_vec();
        let parents = graph.parents_among(&waiting);
        self.loopy.extend(waiting.iter().map(|&node| (node, Verdict::Draw)));
        while let Some(node) = waiting.pop() {
            if self.loopy[&node] != Verdict::Draw {
                continue;
            }
            meter.step()?;
            let worst = graph.children(node).filter_map(|child| self.known(graph, child)).min();
            if let Some(decided @ (Verdict::Win | Verdict::Loss)) = worst {
                self.loopy.insert(node, decided.for_opponent());
                waiting.extend(parents.get(&node).into_iter().flatten());
            }
        }
        Ok(())
    }
}

/// Sorts positions into classes, so that two are the same game exactly when they share one: the classes
/// of *bisimulation*.
#[derive(Default)]
pub struct Classes {
    finite: BottomUp<Class>,
    signatures: Table<Signature, Class>,
    loopy: Table<Node, Class>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Class {
    Finite(usize),
    Loopy(usize),
}

/// A position's ending, and the set of its moves with each child replaced by its class.
type Signature = (Ending, Vec<Move<Class>>);

fn signature(ending: Ending, mut moves: Vec<Move<Class>>) -> Signature {
    moves.sort_unstable();
    moves.dedup();
    (ending, moves)
}

impl Classes {
    pub(super) fn are_same<P>(
        &mut self,
        graph: &Graph,
        nodes: [Node; 2],
        meter: &mut Meter<'_>,
    ) -> Result<bool, Flaw<P>> {
        self.update(graph, meter)?;
        let [first, second] = nodes.map(|node| self.known(graph, node).ok_or(Gap::Unexplored));
        Ok(first? == second?)
    }

    fn known(&self, graph: &Graph, node: Node) -> Option<Class> {
        self.finite.known(graph, node).or_else(|| self.loopy.get(&node)).copied()
    }

    /// Finite positions are classed from the bottom up. The others start as one class, which is split
    /// until their children's classes tell no more of them apart.
    fn update(&mut self, graph: &Graph, meter: &mut Meter<'_>) -> Result<(), BudgetError> {
        self.finite.extend(graph, graph.finite.len(), meter, &mut |ending, moves, _| {
            let next = Class::Finite(self.signatures.len());
            Ok(*self.signatures.entry(signature(ending, moves.to_vec())).or_insert(next))
        })?;
        if self.loopy.len() == graph.loopy.len() {
            return Ok(());
        }
        self.loopy = graph.loopy.iter().map(|&node| (node, Class::Loopy(0))).collect();
        let mut count = 1;
        loop {
            let mut signatures = Table::default();
            let mut split = Table::default();
            for &node in &graph.loopy {
                meter.step()?;
                let moves = graph.moves(node).iter().map(|&Move { kind, child }| Move {
                    kind,
                    child: self.known(graph, child).expect("all play from here is known"),
                });
                let next = Class::Loopy(signatures.len());
                let signature = signature(graph.ending(node), moves.collect());
                split.insert(node, *signatures.entry(signature).or_insert(next));
            }
            self.loopy = split;
            if std::mem::replace(&mut count, signatures.len()) == signatures.len() {
                return Ok(());
            }
        }
    }
}
