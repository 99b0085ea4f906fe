//! The moves that a survey has found, and how far play from each position is known.

use std::ops::Range;

use crate::{BudgetError, Player, Score, Verdict, internal::Table, solver::Meter};

/// The number of a position in a survey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(pub(super) u32);

impl Node {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move<T> {
    pub kind: Kind,
    pub child: T,
}

impl<T> Move<T> {
    pub fn shared(child: T) -> Self {
        Self { kind: Kind::Shared, child }
    }

    pub fn as_ref(&self) -> Move<&T> {
        Move { kind: self.kind, child: &self.child }
    }
}

/// All that there is to a move beside its child.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Shared,
    By(Player),
    Scoring { gain: i32, has_extra_turn: bool },
}

/// What comes of having no move. Whoever has a move is given the default: a loss, or a margin of zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Ending {
    /// For Left and for Right.
    Verdicts([Verdict; 2]),
    Margin(Score),
}

impl Ending {
    /// The result for a player with no move, unless it is the loss of normal play.
    pub(super) fn abnormal(self) -> Option<Verdict> {
        let Self::Verdicts(verdicts) = self else { return None };
        verdicts.into_iter().find(|&verdict| verdict != Verdict::Loss)
    }
}

/// Why there is no answer to compare a hook with.
#[derive(Clone, Copy)]
pub enum Gap {
    /// Some play has not been followed to its end.
    Unexplored,
    /// Play from here can go round a cycle.
    Loops(Node),
    /// Having no move here is not a loss.
    NotNormalPlay(Node, Verdict),
}

#[derive(Clone, Copy)]
pub(super) enum State {
    Unlisted,
    /// It has too many moves to list, or may not be asked for them.
    Cut,
    /// Its moves are listed, and some play from it has not been followed.
    Listed,
    /// Its children have been visited, and some were not finite. It is yet to be found loopy, or not.
    Undecided,
    /// All play from it is known, and some can cycle.
    Loopy,
    Finite(Finite),
}

/// A position from which all play is known, and ends.
#[derive(Clone, Copy)]
pub(super) struct Finite {
    /// Its place among such positions, which is after its children's.
    pub(super) rank: u32,
    /// The length of its longest play.
    pub(super) height: u32,
    /// An ending in reach that is not a loss.
    abnormal: Option<(Node, Verdict)>,
}

pub(super) struct Vertex {
    moves: Range<usize>,
    ending: Ending,
    state: State,
}

#[derive(Default)]
pub struct Graph {
    vertices: Vec<Vertex>,
    pub(super) moves: Vec<Move<Node>>,
    /// By rank.
    pub(super) finite: Vec<Node>,
    pub(super) loopy: Vec<Node>,
    undecided: Vec<Node>,
}

impl Graph {
    pub(super) fn add_vertex(&mut self, meter: &mut Meter<'_>) -> Result<Node, BudgetError> {
        let node = Node(meter.index(self.vertices.len())?);
        let ending = Ending::Verdicts([Verdict::Loss; 2]);
        meter.push(&mut self.vertices, Vertex { moves: 0..0, ending, state: State::Unlisted })?;
        Ok(node)
    }

    /// Gives `node` all the moves from `first` on. With no ending, they are only some of its moves.
    pub(super) fn set_moves(&mut self, node: Node, first: usize, ending: Option<Ending>) {
        let vertex = &mut self.vertices[node.index()];
        vertex.moves = first..self.moves.len();
        vertex.state = if ending.is_some() { State::Listed } else { State::Cut };
        vertex.ending = ending.unwrap_or(vertex.ending);
    }

    #[inline]
    pub fn moves(&self, node: Node) -> &[Move<Node>] {
        &self.moves[self.vertices[node.index()].moves.clone()]
    }

    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> + Clone {
        self.moves(node).iter().map(|play| play.child)
    }

    pub(super) fn ending(&self, node: Node) -> Ending {
        self.vertices[node.index()].ending
    }

    #[inline]
    pub(super) fn state(&self, node: Node) -> State {
        self.vertices[node.index()].state
    }

    pub(super) fn has_all_moves(&self, node: Node) -> bool {
        !matches!(self.state(node), State::Unlisted | State::Cut)
    }

    pub(super) fn is_closed(&self, node: Node) -> bool {
        matches!(self.state(node), State::Finite(_) | State::Loopy)
    }

    #[inline]
    pub(super) fn as_finite(&self, node: Node) -> Result<Finite, Gap> {
        match self.state(node) {
            State::Finite(finite) => Ok(finite),
            State::Loopy => Err(Gap::Loops(node)),
            _ => Err(Gap::Unexplored),
        }
    }

    /// Passes if every play from `node` ends.
    pub fn require_finite(&self, node: Node) -> Result<(), Gap> {
        self.as_finite(node).map(drop)
    }

    /// Passes if every play from `node` ends in a loss for the player who cannot move.
    pub fn require_normal_play(&self, node: Node) -> Result<(), Gap> {
        let abnormal = self.as_finite(node)?.abnormal;
        abnormal.map_or(Ok(()), |(end, verdict)| Err(Gap::NotNormalPlay(end, verdict)))
    }

    /// Takes note that a depth-first search has visited all the children of `node`.
    pub(super) fn finish(&mut self, node: Node) {
        if !self.has_all_moves(node) {
            return;
        }
        let alone = Finite {
            rank: self.finite.len() as u32,
            height: 0,
            abnormal: self.ending(node).abnormal().map(|verdict| (node, verdict)),
        };
        let finite = self.children(node).try_fold(alone, |own, child| {
            let child = self.as_finite(child).ok()?;
            let height = own.height.max(child.height + 1);
            Some(Finite { height, abnormal: own.abnormal.or(child.abnormal), ..own })
        });
        if finite.is_some() { &mut self.finite } else { &mut self.undecided }.push(node);
        self.vertices[node.index()].state = finite.map_or(State::Undecided, State::Finite);
    }

    /// Finds which undecided positions are loopy: those that reach no position with play left to follow.
    pub(super) fn find_loops(&mut self) {
        let undecided = std::mem::take(&mut self.undecided);
        let parents = self.parents_among(&undecided);
        let is_open =
            |child| !self.is_closed(child) && !matches!(self.state(child), State::Undecided);
        let leads_out = |node: &Node| self.children(*node).any(is_open);
        let mut open: Vec<_> = undecided.iter().copied().filter(leads_out).collect();
        while let Some(node) = open.pop() {
            if matches!(self.state(node), State::Undecided) {
                self.vertices[node.index()].state = State::Listed;
                open.extend(parents.get(&node).into_iter().flatten());
            }
        }
        for node in undecided {
            if matches!(self.state(node), State::Undecided) {
                self.vertices[node.index()].state = State::Loopy;
                self.loopy.push(node);
            }
        }
    }

    /// Those of `nodes` that have a move to each position.
    pub(super) fn parents_among(&self, nodes: &[Node]) -> Table<Node, Vec<Node>> {
        let mut parents = Table::<_, Vec<_>>::default();
        for &node in nodes {
            self.children(node).for_each(|child| parents.entry(child).or_default().push(node));
        }
        parents
    }

    /// A cycle that a loopy position can reach.
    pub(super) fn cycle_from(&self, mut node: Node) -> Vec<Node> {
        let mut path = Vec::new();
        let mut places = Table::default();
        while *places.entry(node).or_insert(path.len()) == path.len() {
            path.push(node);
            let next = self.children(node).find(|&child| matches!(self.state(child), State::Loopy));
            node = next.expect("a loopy position has a loopy child");
        }
        path.split_off(places[&node])
    }
}
