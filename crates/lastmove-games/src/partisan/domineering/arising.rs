//! Whether play can cut a region out of a rectangle.

use std::collections::{HashMap, HashSet};

use lastmove_core::solver::deepen;

use super::Domineering;
use crate::grid::{Adjacency, Region, Square};

impl Domineering {
    /// Whether ordinary play on some empty rectangle can cut `region` off from all other free squares.
    ///
    /// That needs dominoes, outside the region, that cover every square beside it. The rectangle
    /// may be as large as is needed, so moves far away keep the turns alternating; what is left of
    /// the rest is not considered.
    pub fn can_arise(region: &Region) -> bool {
        // The two squares of a domino differ in colour. If the border's squares of each colour can
        // be covered, then all of them can at once (Mendelsohn and Dulmage, 1958).
        let border: HashSet<_> =
            region.squares().flat_map(|square| outside_neighbours(region, square)).collect();
        let mut partners = HashMap::new();
        border.into_iter().all(|square| cover(region, square, &mut partners, &mut HashSet::new()))
    }
}

fn outside_neighbours(region: &Region, square: Square) -> impl Iterator<Item = Square> {
    Adjacency::Sides
        .directions()
        .iter()
        .map(move |&direction| square.step(direction))
        .filter(|&near| !region.contains(near))
}

/// Finds `square` a partner, along an augmenting path. The two colours' matchings share `partners`
/// without meeting, since their keys differ in colour.
fn cover(
    region: &Region,
    square: Square,
    partners: &mut HashMap<Square, Square>,
    tried: &mut HashSet<Square>,
) -> bool {
    outside_neighbours(region, square).any(|near| {
        let is_free = tried.insert(near)
            && partners
                .get(&near)
                .copied()
                .is_none_or(|rival| deepen(|| cover(region, rival, partners, tried)));
        if is_free {
            partners.insert(near, square);
        }
        is_free
    })
}
