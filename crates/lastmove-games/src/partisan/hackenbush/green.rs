//! The nimber of a picture whose edges are all green (Winning Ways, chapter 7).
//!
//! - **The fusion principle:** the vertices of a cycle may be fused into one, and each of its edges is then a loop, worth `*`.
//!   The ground counts as one vertex.
//! - **The colon principle:** branches that meet at a vertex add as nimbers, and an edge that holds up `*n` is worth `*(n + 1)`.
//!
//! An edge is on no cycle, and so is a *bridge*, if no edge from above it reaches back below it. One depth-first search finds that.

use lastmove_core::Nimber;

use super::FOOT;
use crate::Network;

/// A vertex on the search's path.
struct Visit {
    vertex: usize,
    /// The index of the edge by which it was reached.
    edge: usize,
    /// The least depth that an edge from here or above reaches.
    reaches: usize,
    /// Of all that has been searched from here.
    nimber: u64,
}

pub(super) fn nimber(picture: &Network) -> Option<Nimber> {
    if picture.edges().iter().any(|edge| edge.owner().is_some()) {
        return None;
    }
    let ground = picture.owners().len();
    let mut unseen = vec![Vec::new(); ground + 1];
    for (index, edge) in picture.edges().iter().enumerate() {
        let [a, b] =
            edge.ends().map(|end| if picture.owners()[end] == FOOT { ground } else { end });
        unseen[a].push((b, index));
        unseen[b].extend((a != b).then_some((a, index)));
    }
    let mut depths = vec![None; ground + 1];
    depths[ground] = Some(0);
    let mut path = vec![Visit { vertex: ground, edge: usize::MAX, reaches: 0, nimber: 0 }];
    loop {
        let depth = path.len() - 1;
        let here = &mut path[depth];
        match unseen[here.vertex].pop().map(|(next, edge)| (next, edge, depths[next])) {
            Some((vertex, edge, None)) => {
                depths[vertex] = Some(depth + 1);
                path.push(Visit { vertex, edge, reaches: depth + 1, nimber: 0 });
            }
            // An edge that closes a cycle is counted from its upper end.
            Some((_, edge, Some(other))) if edge != here.edge && other <= depth => {
                here.reaches = here.reaches.min(other);
                here.nimber ^= 1;
            }
            Some(_) => {}
            None => {
                let Visit { reaches, nimber, .. } = path.pop()?;
                let Some(below) = path.last_mut() else { return Some(Nimber::new(nimber)) };
                below.reaches = below.reaches.min(reaches);
                below.nimber ^= if reaches == depth { nimber + 1 } else { nimber ^ 1 };
            }
        }
    }
}
