//! The positions to check, found by a depth-first search of the bare moves.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{
    Classes, Ending, Flaw, Gap, Graph, Kind, Laws, Listed, Move, Node, Piece, graph::State, require,
};
use crate::{
    BudgetError, Law, SolveError,
    internal::{cycle, estimated_bytes},
    solver::Meter,
};

/// Roughly what the index and the truths take, for each position and each move.
const POSITION_BYTES: usize = 200;
const MOVE_BYTES: usize = 32;
/// A position costs one more step of an allowance for so many bytes, so that steps bound memory too.
const BYTES_PER_STEP: usize = 256;

/// The steps of an allowance that it takes to generate `position`, beyond the first.
pub(super) fn surcharge<L: Laws>(laws: &L, position: &L::Position) -> u64 {
    (size_of::<L::Position>().saturating_add(laws.owned_bytes(position)) / BYTES_PER_STEP) as u64
}

/// Positions, each with a number, and the moves between them.
pub struct Survey<P> {
    positions: Vec<P>,
    nodes: HashTable<Node>,
    hasher: DefaultHashBuilder,
    graph: Graph,
    /// The positions whose children have been visited, and whose related positions have not.
    finished: Vec<Node>,
    /// The moves generated, and the surcharges.
    steps: u64,
    /// Whether it has had an allowance, as a solver's has.
    is_sample: bool,
}

impl<P> Default for Survey<P> {
    fn default() -> Self {
        Self {
            positions: Vec::new(),
            nodes: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            graph: Graph::default(),
            finished: Vec::new(),
            steps: 0,
            is_sample: false,
        }
    }
}

/// How far an exploration may go.
#[derive(Clone, Copy)]
struct Limit {
    /// It ends when the survey has taken so many steps.
    steps: u64,
    /// It lists no more moves of one position, so that it goes on to the children of one that has very many.
    moves: u64,
}

impl<P: Clone + Eq + Hash> Survey<P> {
    /// Adds all that `starts` can reach, by moves and by hooks. It returns the new positions, smallest first.
    pub fn explore(
        &mut self,
        laws: &impl Laws<Position = P>,
        starts: impl IntoIterator<Item = P>,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Node>, BudgetError> {
        self.explore_within(laws, starts, u64::MAX, meter)
    }

    /// The same, but it stops after about `allowance` steps by moves, and half as many again by hooks.
    pub(super) fn explore_within(
        &mut self,
        laws: &impl Laws<Position = P>,
        starts: impl IntoIterator<Item = P>,
        allowance: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Node>, BudgetError> {
        self.is_sample |= allowance != u64::MAX;
        let known = self.positions.len();
        let mut limit = Limit { steps: self.steps.saturating_add(allowance), moves: allowance / 4 };
        for start in starts {
            self.follow(laws, start, limit, meter)?;
        }
        limit.steps = limit.steps.saturating_add(allowance / 2);
        let mut next = 0;
        while let Some(&node) = self.finished.get(next) {
            next += 1;
            let position = self.position(node).clone();
            for related in
                laws.related(&position).take(limit.moves.try_into().unwrap_or(usize::MAX))
            {
                meter.step()?;
                if related != position {
                    self.steps += 1;
                    self.follow(laws, related, limit, meter)?;
                }
            }
        }
        self.finished.clear();
        self.graph.find_loops();
        let mut found: Vec<_> =
            (known..self.positions.len()).map(|index| Node(index as u32)).collect();
        found.sort_by_cached_key(|&node| match self.graph.as_finite(node) {
            Ok(finite) => (finite.height, estimated_bytes(self.position(node)), finite.rank),
            Err(_) => (u32::MAX, estimated_bytes(self.position(node)), node.0),
        });
        Ok(found)
    }

    /// Adds `start`, and what it reaches by moves.
    fn follow(
        &mut self,
        laws: &impl Laws<Position = P>,
        start: P,
        limit: Limit,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        // Each position on the path, with the number of its children visited.
        let mut path = Vec::new();
        meter.step()?;
        let mut next = Some(self.add(laws, start, meter)?);
        loop {
            if let Some(node) =
                next.filter(|&node| matches!(self.graph.state(node), State::Unlisted))
            {
                if self.steps >= limit.steps {
                    return Ok(());
                }
                self.list_moves(laws, node, limit, meter)?;
                path.push((node, 0));
            }
            let Some((node, visited)) = path.last_mut() else { return Ok(()) };
            next = self.graph.moves(*node).get(*visited).map(|play| play.child);
            *visited += 1;
            if next.is_none() {
                self.graph.finish(*node);
                self.finished.push(*node);
                path.pop();
            }
        }
    }

    fn list_moves(
        &mut self,
        laws: &impl Laws<Position = P>,
        node: Node,
        limit: Limit,
        meter: &mut Meter<'_>,
    ) -> Result<(), BudgetError> {
        let position = self.position(node).clone();
        let first = self.graph.moves.len();
        if !laws.admits(&position) {
            self.graph.set_moves(node, first, None);
            return Ok(());
        }
        let last_step = self.steps.saturating_add(limit.moves);
        for Move { kind, child } in laws.moves(&position) {
            if self.steps >= last_step {
                self.graph.set_moves(node, first, None);
                return Ok(());
            }
            self.steps += 1;
            meter.step()?;
            let child = self.add(laws, child, meter)?;
            meter.push(&mut self.graph.moves, Move { kind, child })?;
        }
        let moves = &self.graph.moves[first..];
        meter.allocate((MOVE_BYTES * moves.len()) as u64)?;
        let ending = laws.ending(&position, moves);
        self.graph.set_moves(node, first, Some(ending));
        Ok(())
    }

    fn add(
        &mut self,
        laws: &impl Laws<Position = P>,
        position: P,
        meter: &mut Meter<'_>,
    ) -> Result<Node, BudgetError> {
        if let Ok(node) = self.node(&position) {
            return Ok(node);
        }
        self.steps = self.steps.saturating_add(surcharge(laws, &position));
        meter.position()?;
        meter.allocate(POSITION_BYTES.saturating_add(laws.owned_bytes(&position)) as u64)?;
        let node = self.graph.add_vertex(meter)?;
        meter.push(&mut self.positions, position)?;
        let hash = |node: &Node| self.hasher.hash_one(&self.positions[node.index()]);
        self.nodes.insert_unique(hash(&node), node, hash);
        Ok(node)
    }

    pub fn node(&self, position: &P) -> Result<Node, Gap> {
        let is_it = |node: &Node| self.positions[node.index()] == *position;
        self.nodes.find(self.hasher.hash_one(position), is_it).copied().ok_or(Gap::Unexplored)
    }

    pub fn position(&self, node: Node) -> &P {
        &self.positions[node.index()]
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(super) fn is_sample(&self) -> bool {
        self.is_sample
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    /// Checks one law at one position.
    pub fn check<L: Laws<Position = P>>(
        &self,
        laws: &L,
        law: Law,
        node: Node,
        truths: &mut L::Truths,
        meter: &mut Meter<'_>,
    ) -> Result<(), Flaw<P>> {
        meter.poll()?;
        let (moves, most) = match self.graph.has_all_moves(node) {
            true => (self.graph.moves(node), usize::MAX),
            false => (&[][..], 0),
        };
        let moves =
            moves.iter().map(|play| Move { kind: play.kind, child: self.position(play.child) });
        if laws.acts(law, self.position(node), Listed { moves, most }) {
            laws.check(law, node, self, truths, meter)?;
        }
        Ok(())
    }

    /// The error that a solver would give for `flaw`. A position that was not explored has none.
    pub fn error(&self, flaw: Flaw<P>) -> Option<SolveError<P>> {
        let position = |node| self.position(node).clone();
        Some(match flaw {
            Flaw::Broken(violation) => SolveError::Broken(violation),
            Flaw::Budget(error) => error.into(),
            Flaw::Gap(Gap::Unexplored) => return None,
            Flaw::Gap(Gap::Loops(node)) => SolveError::Cycle(cycle(
                self.graph.cycle_from(node).into_iter().map(position).collect(),
            )),
            Flaw::Gap(Gap::NotNormalPlay(node, ending)) => {
                SolveError::NotNormalPlay { position: position(node), ending }
            }
        })
    }

    /// The law of each kind of representative.
    pub fn check_representative(
        &self,
        law: Law,
        node: Node,
        representative: P,
        classes: &mut Classes,
        meter: &mut Meter<'_>,
    ) -> Result<(), Flaw<P>> {
        let is_same = classes.are_same(&self.graph, [node, self.node(&representative)?], meter)?;
        require(is_same, law, self.position(node), || {
            let ending = match self.graph.ending(node) {
                Ending::Verdicts(_) => "ending",
                Ending::Margin(_) => "final margin",
            };
            let why = format!(
                "` is another game: its {ending} differs, or one of the two has a move that the other cannot match"
            );
            ["`".into(), Piece::Position(representative), why.into()]
        })
    }

    /// The child of each move that a hook has `given`, or `None` where `node` has no such move.
    pub(super) fn find_moves<'p>(
        &self,
        node: Node,
        given: impl Iterator<Item = Move<&'p P>>,
    ) -> impl Iterator<Item = Option<Node>>
    where
        P: 'p,
    {
        let mut legal = self.graph.moves(node).to_vec();
        legal.sort_unstable();
        given.map(move |Move { kind, child }| {
            self.node(child)
                .ok()
                .filter(|&child| legal.binary_search(&Move { kind, child }).is_ok())
        })
    }

    /// The children that a hook has `given`. Its law is broken unless moves of this `kind` lead to them all.
    pub fn require_children(
        &self,
        law: Law,
        node: Node,
        kind: Kind,
        given: &[P],
    ) -> Result<Vec<Node>, Flaw<P>> {
        let found = self.find_moves(node, given.iter().map(|child| Move { kind, child }));
        let child_or_flaw = |(found, child): (Option<Node>, &P)| {
            found.ok_or_else(|| {
                let evidence = [Piece::Position(child.clone()), " is not one move away".into()];
                super::violation(law, self.position(node).clone(), evidence).into()
            })
        };
        found.zip(given).map(child_or_flaw).collect()
    }
}
