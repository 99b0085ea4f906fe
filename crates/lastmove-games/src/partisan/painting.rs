//! Col and Snort.

use lastmove_core::{NamedMove, Numbering, Partisan, Player};
use smallvec::{SmallVec, smallvec};

use crate::Network;

/// Col: paint a vertex in your colour, provided that no neighbour has **your** colour.
///
/// A position is the [`Network`] of unpainted vertices, in which a vertex's owner is the only
/// player who may still paint it.
///
/// ```
/// use lastmove_games::{Col, Network};
/// use lastmove_partisan::value;
///
/// // Whoever paints one end of an edge leaves the other to the opponent.
/// assert_eq!(value(&Col, &Network::grid(1, 2)?)?.to_string(), "0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Col;

/// Snort: paint a vertex in your colour, provided that no neighbour has **the opponent's** colour.
///
/// Positions are as in [`Col`].
///
/// ```
/// use lastmove_games::{Network, Snort, petgraph::graph::UnGraph};
/// use lastmove_partisan::value;
///
/// let path = UnGraph::<(), ()>::from_edges([(0, 1), (1, 2)]);
/// assert_eq!(value(&Snort, &Network::from_graph(&path, |_| None, |_| None)?)?.to_string(), "+-2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Snort;

/// For whom a player's paint reserves the neighbours.
type Reserves = fn(Player) -> Player;

#[inline]
fn after_painting(network: &Network, vertex: usize, favoured: Player) -> Network {
    let mut is_neighbour: SmallVec<[bool; 32]> = smallvec![false; network.owners().len()];
    network.neighbours(vertex).for_each(|neighbour| is_neighbour[neighbour] = true);
    network.filter_map(|other, owner| match owner {
        _ if other == vertex => None,
        _ if !is_neighbour[other] => Some(owner),
        Some(owner) if owner != favoured => None,
        _ => Some(Some(favoured)),
    })
}

fn with_stones(stones: &Network, reserves: Reserves) -> Network {
    stones.filter_map(state_of_vertex(stones, reserves))
}

/// For a vertex and its stone: `None` if it is out of play, and otherwise whom it is reserved for.
fn state_of_vertex(
    stones: &Network,
    reserves: Reserves,
) -> impl Fn(usize, Option<Player>) -> Option<Option<Player>> {
    let mut is_reserved = vec![[false; 2]; stones.owners().len()];
    for [a, b] in stones.edges().iter().map(|edge| edge.ends()).flat_map(|[a, b]| [[a, b], [b, a]])
    {
        if let Some(painter) = stones.owners()[a] {
            is_reserved[b][reserves(painter) as usize] = true;
        }
    }
    move |vertex, stone| match (stone, is_reserved[vertex]) {
        (Some(_), _) | (_, [true, true]) => None,
        (None, reserved) => {
            Some(Player::BOTH.into_iter().find(|&player| reserved[player as usize]))
        }
    }
}

fn moves_to(
    network: &Network,
    numbering: &Numbering,
    player: Player,
    favoured: Player,
    option: &Network,
) -> Vec<NamedMove> {
    let owners = network.owners();
    let leads_there = |&vertex: &usize| {
        owners[vertex] != Some(player.opponent())
            && after_painting(network, vertex, favoured) == *option
    };
    let named = |vertex| {
        let barred =
            network.neighbours(vertex).filter(|&other| owners[other] == Some(favoured.opponent()));
        let gone: Vec<_> = barred.chain([vertex]).collect();
        let left = (0..owners.len()).filter(|other| !gone.contains(other));
        NamedMove::new(numbering.name(vertex), numbering.keeping(left))
    };
    (0..owners.len()).filter(leads_there).map(named).collect()
}

macro_rules! painting_game {
    ($game:ident, $reserves:expr) => {
        impl $game {
            /// The position on a graph whose owned vertices are already painted by their owners.
            pub fn start(&self, stones: &Network) -> Network {
                with_stones(stones, $reserves)
            }

            /// The numbers in `stones` of the vertices that [`start`](Self::start) keeps.
            pub fn numbering_at_start(&self, stones: &Network) -> Numbering {
                let state = state_of_vertex(stones, $reserves);
                let stones = stones.owners();
                (0..stones.len())
                    .filter(|&vertex| state(vertex, stones[vertex]).is_some())
                    .collect()
            }
        }

        impl Partisan for $game {
            type Position = Network;

            const HAS_TESTED_HOOKS: bool = true;

            #[inline]
            fn options(&self, network: &Network, player: Player) -> impl Iterator<Item = Network> {
                let allowed = (0..network.owners().len())
                    .filter(move |&vertex| network.owners()[vertex] != Some(player.opponent()));
                allowed.map(move |vertex| after_painting(network, vertex, $reserves(player)))
            }

            #[inline]
            fn parts(&self, network: Network) -> impl Iterator<Item = Network> {
                // An edge is idle if painting one end would reserve the other for its owner.
                let matters = |edge: crate::Edge, owners: &[Option<Player>]| {
                    let [a, b] = edge.ends().map(|end| owners[end]);
                    a.is_none() || a.map($reserves) != b
                };
                network.retain_edges(matters).into_components()
            }

            #[inline]
            fn representative(&self, network: Network) -> Network {
                network.relabelled()
            }

            fn negative(&self, network: &Network) -> Option<Network> {
                Some(network.colours_swapped())
            }

            /// The vertex painted.
            fn moves_to(
                &self,
                network: &Network,
                numbering: &Numbering,
                player: Player,
                option: &Network,
            ) -> Vec<NamedMove> {
                moves_to(network, numbering, player, $reserves(player), option)
            }
        }
    };
}

painting_game!(Col, Player::opponent);
painting_game!(Snort, std::convert::identity::<Player>);
