//! Hackenbush.

use lastmove_core::{Partisan, Player};

use crate::{Network, SetupError, Strip};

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
        let mut owners = vec![None; network.owners().len()];
        if let Some(vertex) = ground.iter().find(|&&vertex| vertex >= owners.len()) {
            return Err(SetupError::new(format!("the ground vertex {vertex} does not exist")));
        }
        let mut end = |vertex| {
            if ground.contains(&vertex) {
                owners.push(FOOT);
                return owners.len() - 1;
            }
            vertex
        };
        let edges: Vec<_> =
            network.edges().iter().map(|edge| (edge.ends().map(&mut end), edge.owner())).collect();
        Network::new(owners, edges).map(Self::standing)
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
        let roots = network.roots();
        let mut stands = vec![false; roots.len()];
        for end in network.edges().iter().flat_map(|edge| edge.ends()) {
            stands[usize::from(roots[end])] |= network.owners()[end] == FOOT;
        }
        Self(
            network.filter_map(|vertex, owner| stands[usize::from(roots[vertex])].then_some(owner)),
        )
    }
}

impl Partisan for Hackenbush {
    type Position = Picture;

    fn options(&self, Picture(network): &Picture, player: Player) -> impl Iterator<Item = Picture> {
        let allowed =
            network.edges().iter().filter(move |edge| edge.owner() != Some(player.opponent()));
        allowed.map(|&cut| {
            // Of parallel edges alike, only one goes.
            let mut to_cut = Some(cut);
            Picture::standing(
                network
                    .clone()
                    .retain_edges(|edge, _| to_cut.take_if(|cut| *cut == edge).is_none()),
            )
        })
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
}
