//! Hackenbush.

mod diagram;
mod green;

use lastmove_core::{NamedMove, Nimber, Numbering, Partisan, Player};

use crate::{Edge, Network, SetupError, Strip};

/// Hackenbush: cut an edge of your own or a green one. Whatever no longer reaches the ground falls.
///
/// ```
/// use lastmove_games::{Hackenbush, hackenbush::Picture, Strip};
/// use lastmove_partisan::value;
///
/// let stalk = Picture::stalk(&"LRLRR".parse::<Strip>()?)?;
/// assert_eq!(value(&Hackenbush, &stalk)?.to_string(), "9/16");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hackenbush;

/// A position of [`Hackenbush`].
// Each edge on the ground has a foot of its own, which is a vertex with an owner. The parts of a
// picture are then the components of its network.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(transparent))]
pub struct Picture(Network);

/// As a [`Network`], in which `x` marks a vertex on the ground.
impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads a [`Network`] in which Left's vertices are on the ground. What they do not hold up falls.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Picture {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Network::deserialize(deserializer).map(Self::standing)
    }
}

const FOOT: Option<Player> = Some(Player::Left);

impl Picture {
    /// The picture of a network's edges, with the given vertices on the ground. An edge that is
    /// nobody's is green. The owners of vertices are ignored.
    ///
    /// # Errors
    /// If a ground vertex does not exist, or the vertices and the edge ends on the ground number
    /// more than a [`Network`] can hold.
    pub fn new(network: &Network, ground: &[usize]) -> Result<Self, SetupError> {
        Ok(Self::standing(with_feet(network, ground)?.0))
    }

    /// The numbers in `network` of the vertices of [`new`](Self::new)'s picture, for the names of moves.
    ///
    /// # Errors
    /// As for `new`.
    pub fn numbering_at_start(
        network: &Network,
        ground: &[usize],
    ) -> Result<Numbering, SetupError> {
        let (network, numbering) = with_feet(network, ground)?;
        Ok(numbering.keeping(standing_vertices(&network)))
    }

    /// A single stalk, from the ground up.
    ///
    /// # Errors
    /// If it is taller than a [`Network`] can hold.
    pub fn stalk(edges: &Strip) -> Result<Self, SetupError> {
        let links = edges.cells().enumerate().map(|(below, owner)| ([below, below + 1], owner));
        Self::new(&Network::new(vec![None; edges.len() + 1], links)?, &[0])
    }

    /// What does not fall.
    fn standing(network: Network) -> Self {
        let stands = stands(&network);
        Self(network.filter_map(|vertex, owner| stands(vertex).then_some(owner)))
    }
}

/// As it is typed, such as `0L1`.
fn edge_name(edge: Edge, numbering: &Numbering) -> String {
    let [a, b] = edge.ends().map(|end| numbering.number(end));
    let colour = edge.owner().map_or('G', |owner| if owner == Player::Left { 'L' } else { 'R' });
    format!("{}{colour}{}", a.min(b), a.max(b))
}

/// The network with a foot for each end of an edge on the ground, and the vertex that each was.
fn with_feet(network: &Network, ground: &[usize]) -> Result<(Network, Numbering), SetupError> {
    let mut owners = vec![None; network.owners().len()];
    let mut numbers = Vec::from_iter(0..owners.len());
    if let Some(vertex) = ground.iter().find(|&&vertex| vertex >= owners.len()) {
        return Err(SetupError::new(format!("the ground vertex {vertex} does not exist")));
    }
    let mut end = |vertex| {
        if ground.contains(&vertex) {
            owners.push(FOOT);
            numbers.push(vertex);
            return owners.len() - 1;
        }
        vertex
    };
    let edges: Vec<_> =
        network.edges().iter().map(|edge| (edge.ends().map(&mut end), edge.owner())).collect();
    Ok((Network::new(owners, edges)?, numbers.into_iter().collect()))
}

/// Tells whether a vertex is joined to the ground.
fn stands(network: &Network) -> impl Fn(usize) -> bool + use<> {
    let roots = network.roots();
    let mut has_foot = vec![false; roots.len()];
    for end in network.edges().iter().flat_map(|edge| edge.ends()) {
        has_foot[usize::from(roots[end])] |= network.owners()[end] == FOOT;
    }
    move |vertex| has_foot[usize::from(roots[vertex])]
}

fn standing_vertices(network: &Network) -> impl Iterator<Item = usize> + use<> {
    let stands = stands(network);
    (0..network.owners().len()).filter(move |&vertex| stands(vertex))
}

/// Of parallel edges alike, only one goes.
fn without_edge(network: &Network, cut: Edge) -> Network {
    let mut to_cut = Some(cut);
    network.clone().retain_edges(|edge, _| to_cut.take_if(|cut| *cut == edge).is_none())
}

impl Partisan for Hackenbush {
    type Position = Picture;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, Picture(network): &Picture, player: Player) -> impl Iterator<Item = Picture> {
        let allowed =
            network.edges().iter().filter(move |edge| edge.owner() != Some(player.opponent()));
        allowed.map(|&cut| Picture::standing(without_edge(network, cut)))
    }

    fn parts(&self, Picture(network): Picture) -> impl Iterator<Item = Picture> {
        network.into_components().map(Picture)
    }

    fn representative(&self, Picture(network): Picture) -> Picture {
        Picture(network.relabelled())
    }

    fn negative(&self, Picture(network): &Picture) -> Option<Picture> {
        Some(Picture(network.recoloured(|foot| foot, |owner| owner.map(Player::opponent))))
    }

    fn known_nimber(&self, Picture(network): &Picture) -> Option<Nimber> {
        green::nimber(network)
    }

    /// The colon principle: a picture on one trunk is that edge, and the rest with the trunk's top as its ground.
    fn ordinal_parts(&self, Picture(network): &Picture) -> Option<[Picture; 2]> {
        let is_foot = |end: usize| network.owners()[end] == FOOT;
        let mut trunks = network.edges().iter().filter(|edge| edge.ends().into_iter().any(is_foot));
        let (&trunk, None, 2..) = (trunks.next()?, trunks.next(), network.edges().len()) else {
            return None;
        };
        let top = trunk.ends().into_iter().find(|&end| !is_foot(end))?;
        let base = Network::new([FOOT, None], [([0, 1], trunk.owner())]).ok()?;
        Some([Picture(base), Picture::new(&without_edge(network, trunk), &[top]).ok()?])
    }

    /// The edge cut, as `0L1`, `1R2` or, if it is green, `0G2`.
    fn moves_to(
        &self,
        picture: &Picture,
        numbering: &Numbering,
        player: Player,
        option: &Picture,
    ) -> Vec<NamedMove> {
        let mut moves: Vec<NamedMove> = Vec::new();
        for &edge in picture.0.edges().iter().filter(|edge| edge.owner() != Some(player.opponent()))
        {
            let rest = without_edge(&picture.0, edge);
            let name = edge_name(edge, numbering);
            if Picture::standing(rest.clone()) == *option
                && moves.iter().all(|known| known.name() != name)
            {
                moves.push(NamedMove::new(name, numbering.keeping(standing_vertices(&rest))));
            }
        }
        moves
    }
}
