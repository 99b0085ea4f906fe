//! The families of the bundled rulesets, with one type for all their members.

use std::{any::Any, borrow::Cow, fmt, ops::ControlFlow};

use lastmove_boards::{
    Network, SetupError, Strip,
    family::{Boards, Family, GraphList, Graphs, Heaps, Polyominoes, Random, Strips},
    grid::{Board, Cell, Region, Symmetry},
};
use lastmove_core::Player;

/// It prints as the arguments of a position.
#[derive(Clone)]
pub enum Member {
    Graph(Network),
    Region(Region),
    Strip(Strip),
    Board(Board),
    Heaps(Vec<u64>),
}

impl Member {
    pub(super) fn borrowed<P: Any + Clone>(&self) -> Option<Cow<'_, P>> {
        let inner: &dyn Any = match self {
            Self::Graph(graph) => graph,
            Self::Region(region) => region,
            Self::Strip(strip) => strip,
            Self::Board(board) => board,
            Self::Heaps(heaps) => heaps,
        };
        inner.downcast_ref().map(Cow::Borrowed)
    }

    pub(super) fn into_any(self) -> Box<dyn Any> {
        match self {
            Self::Graph(graph) => Box::new(graph),
            Self::Region(region) => Box::new(region),
            Self::Strip(strip) => Box::new(strip),
            Self::Board(board) => Box::new(board),
            Self::Heaps(heaps) => Box::new(heaps),
        }
    }
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Graph(graph) => graph.fmt(f),
            Self::Region(region) => region.fmt(f),
            Self::Strip(strip) => strip.fmt(f),
            Self::Board(board) => board.fmt(f),
            Self::Heaps(heaps) => Vec::from_iter(heaps.iter().map(u64::to_string)).join(",").fmt(f),
        }
    }
}

lastmove_core::debug_as_display!(Member);

/// Where the members come from.
#[derive(Clone, Debug)]
pub enum Source {
    Graphs(Graphs),
    List(GraphList),
    Polyominoes,
    Strips,
    Boards,
    Heaps,
}

impl Source {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Graphs(Graphs::Connected) => "connected",
            Self::Graphs(Graphs::Trees) => "trees",
            Self::Graphs(_) => "graphs",
            Self::List(_) => "a list of graphs",
            Self::Polyominoes => "polyominoes",
            Self::Strips => "strips",
            Self::Boards => "boards",
            Self::Heaps => "heaps",
        }
    }
}

/// What a ruleset is played on, and which motions keep the value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Graphs,
    Polyominoes,
    PolyominoesNegatedByTurns,
    Strips,
    ReversibleStrips,
    /// Of empty squares and both players' pieces. Mirrors and turns keep the value.
    Boards,
    Heaps,
}

impl Shape {
    pub(super) fn usual_source(self) -> Source {
        match self {
            Self::Graphs => Source::Graphs(Graphs::All),
            Self::Polyominoes | Self::PolyominoesNegatedByTurns => Source::Polyominoes,
            Self::Strips | Self::ReversibleStrips => Source::Strips,
            Self::Boards => Source::Boards,
            Self::Heaps => Source::Heaps,
        }
    }

    /// It is `None` if `source` has members of another kind.
    pub(super) fn family(
        self,
        source: Source,
        up_to_negation: bool,
    ) -> Option<Box<dyn Family<Member = Member>>> {
        let regions = |symmetry| Wrapped(Polyominoes::up_to(symmetry), Member::Region);
        let cells = [Cell::Empty, Cell::Piece(Player::Left), Cell::Piece(Player::Right)];
        let boards = Boards::of(&cells).up_to(Symmetry::MirrorsAndTurns);
        Some(match (self, source) {
            (Self::Graphs, Source::Graphs(graphs)) => Box::new(Wrapped(graphs, Member::Graph)),
            (Self::Graphs, Source::List(list)) => Box::new(Wrapped(list, Member::Graph)),
            (Self::PolyominoesNegatedByTurns, Source::Polyominoes) if !up_to_negation => {
                Box::new(regions(Symmetry::Mirrors))
            }
            (Self::Polyominoes | Self::PolyominoesNegatedByTurns, Source::Polyominoes) => {
                Box::new(regions(Symmetry::MirrorsAndTurns))
            }
            (Self::Strips, Source::Strips) => Box::new(Wrapped(Strips::default(), Member::Strip)),
            (Self::ReversibleStrips, Source::Strips) => {
                Box::new(Wrapped(Strips::default().up_to_reversal(), Member::Strip))
            }
            (Self::Boards, Source::Boards) => Box::new(Wrapped(boards, Member::Board)),
            (Self::Boards, Source::Strips) => {
                Box::new(Wrapped(boards.within(1, usize::MAX), Member::Board))
            }
            (Self::Heaps, Source::Heaps) => Box::new(Wrapped(Heaps, Member::Heaps)),
            _ => return None,
        })
    }
}

struct Wrapped<F: Family>(F, fn(F::Member) -> Member);

impl<F: Family<Member: Any + Clone>> Family for Wrapped<F> {
    type Member = Member;

    fn batch_count(&self, size: usize) -> Result<u64, SetupError> {
        self.0.batch_count(size)
    }

    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(Member) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.0.visit_batch(size, batch, &mut |member| visit(self.1(member)))
    }

    fn random_member(&self, size: usize, random: &mut Random<'_>) -> Option<Member> {
        self.0.random_member(size, random).map(self.1)
    }

    fn neighbour(&self, member: &Member, random: &mut Random<'_>) -> Option<Member> {
        self.0.neighbour(&*member.borrowed()?, random).map(self.1)
    }
}
