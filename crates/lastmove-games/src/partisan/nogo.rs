//! NoGo.

mod bits;

use either::Either;
use lastmove_core::{NamedMove, Numbering, Partisan, Player, internal::set_bits};

use crate::{
    Network,
    grid::{Adjacency, Board, Cell, Square, Symmetry},
};

/// NoGo: place a stone on an empty point, so that every group of either colour still touches an
/// empty point. Nothing is captured, and nobody passes.
///
/// A position is a [`Board`]. Where stones of the two colours wall off a region, it is an
/// independent part, on boards of up to 64 squares.
///
/// ```
/// use lastmove_games::{NoGo, grid::Board};
/// use lastmove_partisan::value;
///
/// // Either player can fill one point of two, but the other must stay empty.
/// assert_eq!(value(&NoGo, &Board::empty(1, 2)?)?.to_string(), "*");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NoGo;

/// [`NoGo`] on a graph. A position is a [`Network`], and the owner of a vertex has a stone on it.
///
/// ```
/// use lastmove_games::{GraphNoGo, Network};
/// use lastmove_partisan::value;
///
/// // Either player can fill one end of an edge, but the other must stay empty.
/// assert_eq!(value(&GraphNoGo, &Network::grid(1, 2)?)?.to_string(), "*");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct GraphNoGo;

/// Whether each group has a liberty. Life spreads from the empty points through stones of a colour.
fn all_live(graph: &Network) -> bool {
    let owners = graph.owners();
    let mut is_alive: Vec<bool> = owners.iter().map(Option::is_none).collect();
    let mut is_spreading = true;
    while std::mem::take(&mut is_spreading) {
        for [a, b] in
            graph.edges().iter().map(|edge| edge.ends()).flat_map(|[a, b]| [[a, b], [b, a]])
        {
            if is_alive[a] && !is_alive[b] && owners[a].is_none_or(|owner| owners[b] == Some(owner))
            {
                is_alive[b] = true;
                is_spreading = true;
            }
        }
    }
    !is_alive.contains(&false)
}

/// Each vertex that `player` may play on, with the result.
fn placements(graph: Network, player: Player) -> impl Iterator<Item = (usize, Network)> {
    (0..graph.owners().len()).filter_map(move |point| {
        let place = || {
            graph.filter_map(|vertex, owner| {
                Some(if vertex == point { Some(player) } else { owner })
            })
        };
        graph.owners()[point].is_none().then(place).filter(all_live).map(|option| (point, option))
    })
}

impl Partisan for GraphNoGo {
    type Position = Network;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, graph: &Network, player: Player) -> impl Iterator<Item = Network> {
        placements(graph.clone(), player).map(|(_, option)| option)
    }

    fn parts(&self, graph: Network) -> impl Iterator<Item = Network> {
        // A group with no liberty stops all play, in every region.
        let graph = if all_live(&graph) { graph } else { Network::default() };
        let links = graph.retain_edges(|edge, owners| {
            let [a, b] = edge.ends().map(|end| owners[end]);
            a.is_none() || b.is_none() || a == b
        });
        links.into_components()
    }

    fn representative(&self, graph: Network) -> Network {
        graph.relabelled()
    }

    fn negative(&self, graph: &Network) -> Option<Network> {
        Some(graph.colours_swapped())
    }

    fn size(&self, graph: &Network) -> Option<u32> {
        Some(graph.owners().iter().filter(|owner| owner.is_none()).count() as u32)
    }

    fn moves_to(
        &self,
        graph: &Network,
        numbering: &Numbering,
        _: Player,
        option: &Network,
    ) -> Vec<NamedMove> {
        let point = graph.owners().iter().zip(option.owners()).position(|(a, b)| a != b);
        Vec::from_iter(point.map(|point| NamedMove::new(numbering.name(point), numbering.clone())))
    }
}

/// The plain way, for boards too large for bitboards.
fn options_by_graph(board: &Board, player: Player) -> impl Iterator<Item = Board> {
    let cells = [Cell::Empty, Cell::Piece(Player::Left), Cell::Piece(Player::Right)];
    let mut squares: Vec<Square> = cells.into_iter().flat_map(|cell| board.squares(cell)).collect();
    squares.sort_unstable();
    let owners = squares.iter().map(|&square| {
        if let Cell::Piece(owner) = board.cell(square) { Some(owner) } else { None }
    });
    let edges = squares.iter().enumerate().flat_map(|(index, square)| {
        let near = Adjacency::Sides
            .directions()
            .iter()
            .filter_map(|&way| squares.binary_search(&square.step(way)).ok());
        near.filter(move |&other| other > index).map(move |other| ([index, other], None))
    });
    let graph = Network::new(owners, edges)
        .expect("a grid has no more squares than a network may have vertices");
    placements(graph, player)
        .map(move |(point, _)| board.clone().with(squares[point], Cell::Piece(player)))
}

impl Partisan for NoGo {
    type Position = Board;

    const HAS_TESTED_HOOKS: bool = true;

    #[inline]
    fn options(&self, board: &Board, player: Player) -> impl Iterator<Item = Board> {
        let Some(small) = board.small() else {
            return Either::Right(options_by_graph(board, player));
        };
        let points = set_bits(bits::legal_points(small)[player as usize]);
        Either::Left(points.map(move |point| small.with(1 << point, Cell::Piece(player)).into()))
    }

    #[inline]
    fn parts(&self, board: Board) -> impl Iterator<Item = Board> {
        match board.small() {
            Some(small) => Either::Left(bits::regions(small).map(Board::from)),
            None => Either::Right(std::iter::once(board)),
        }
    }

    #[inline]
    fn representative(&self, board: Board) -> Board {
        let board = board.least_image(Symmetry::MirrorsAndTurns);
        if board.rows() == 1 { bits::shortened(board) } else { board }
    }

    fn negative(&self, board: &Board) -> Option<Board> {
        Some(board.colours_swapped())
    }

    #[inline]
    fn candidates(&self, board: &Board, player: Player) -> impl Iterator<Item = Board> {
        let Some(small) = board.small() else {
            return Either::Right(options_by_graph(board, player));
        };
        let points = bits::ranked_points(small, player).into_iter();
        Either::Left(
            points.map(move |(_, point)| small.with(1 << point, Cell::Piece(player)).into()),
        )
    }

    /// A region of several rows has many more shapes than a row with as many points.
    #[inline]
    fn size(&self, board: &Board) -> Option<u32> {
        Some(board.count(Cell::Empty) as u32 + if board.rows() > 1 { 2 } else { 0 })
    }

    fn move_name(&self, board: &Board, _: Player, option: &Board) -> Option<String> {
        Some(board.name_of_change(option))
    }
}
