//! Virtual connections, by Anshelevich's H-search.
//!
//! Two *ends*, each an empty cell or a group, are *linked* if a player can join them within a set
//! of empty cells, the carrier, even moving second; and *half linked* if they can by moving first.
//! Two links through a group, with carriers apart, make a link, and through an empty cell a half
//! link. Half links whose carriers have no cell in common make a link. Only a few carriers are kept
//! for each pair, so a connection may be missed but a false one is never reported.

use std::collections::VecDeque;

use lastmove_core::Player;
use smallvec::SmallVec;

use super::position::{Cells, HexPosition, members};

const MOST_LINKS: usize = 3;
const MOST_HALF_LINKS: usize = 8;
/// The player's two sides are the first ends.
const SIDES: [usize; 2] = [0, 1];

#[derive(Clone, Default)]
struct Pair {
    links: SmallVec<[Cells; MOST_LINKS]>,
    half_links: Vec<Cells>,
}

struct Connections {
    /// For each end, its cell if it is empty, and otherwise nothing.
    cells: Vec<Cells>,
    pairs: Vec<Pair>,
    unused: VecDeque<([usize; 2], Cells)>,
}

/// The first cell of a chain that the mover can complete, if one is found.
pub(super) fn winning_cell(position: &HexPosition) -> Option<u32> {
    let between =
        Connections::between_sides(position, position.mover(), |pair| !pair.half_links.is_empty());
    between.links.first().or(between.half_links.first()).map(|carrier| carrier.trailing_zeros())
}

/// The cells outside which every move of the mover loses.
pub(super) fn defences(position: &HexPosition) -> Cells {
    let between = Connections::between_sides(position, position.mover().opponent(), |_| false);
    if between.links.is_empty() {
        between.half_links.iter().fold(position.vacant(), |cells, carrier| cells & carrier)
    } else {
        0
    }
}

fn is_subset(part: Cells, whole: Cells) -> bool {
    part & !whole == 0
}

impl Connections {
    /// The sides must not be joined already. It stops at a link between them, or when `suffices`.
    fn between_sides(position: &HexPosition, player: Player, suffices: fn(&Pair) -> bool) -> Pair {
        let own = position.stones(player);
        let vacant = position.vacant();
        // Each end is its empty cell, if it is one, and the empty cells that it touches.
        let mut ends = Vec::new();
        let mut unseen = own;
        for side in position.sides(player) {
            let group = position.spread(own & side, own);
            ends.push((0, (position.around(group) | side) & vacant));
            unseen &= !group;
        }
        while unseen != 0 {
            let group = position.spread(unseen & unseen.wrapping_neg(), own);
            ends.push((0, position.around(group) & vacant));
            unseen &= !group;
        }
        ends.extend(members(vacant).map(|cell| (1 << cell, position.around(1 << cell) & vacant)));

        let mut search = Self {
            cells: ends.iter().map(|end| end.0).collect(),
            pairs: vec![Pair::default(); ends.len() * ends.len()],
            unused: VecDeque::new(),
        };
        for (later, &(cell, _)) in ends.iter().enumerate() {
            (0..later)
                .filter(|&earlier| ends[earlier].1 & cell != 0)
                .for_each(|earlier| search.add_link([earlier, later], 0));
        }
        while let Some(([a, b], carrier)) = search.unused.pop_front()
            && search.pair(SIDES).links.is_empty()
            && !suffices(search.pair(SIDES))
        {
            search.extend(a, b, carrier);
            search.extend(b, a, carrier);
        }
        std::mem::take(search.pair(SIDES))
    }

    #[inline]
    fn pair(&mut self, [a, b]: [usize; 2]) -> &mut Pair {
        &mut self.pairs[a.min(b) * self.cells.len() + a.max(b)]
    }

    /// Continues a link from `start` to `middle` with each link out of `middle`.
    fn extend(&mut self, start: usize, middle: usize, carrier: Cells) {
        // A chain through a side has reached that side already.
        if SIDES.contains(&middle) {
            return;
        }
        for end in 0..self.cells.len() {
            if end == start || end == middle || self.cells[end] & carrier != 0 {
                continue;
            }
            for index in 0..self.pair([middle, end]).links.len() {
                let onward = self.pair([middle, end]).links[index];
                if onward & (carrier | self.cells[start]) != 0 {
                    continue;
                }
                match self.cells[middle] {
                    0 => self.add_link([start, end], carrier | onward),
                    key => self.add_half_link([start, end], carrier | onward | key),
                }
            }
        }
    }

    fn add_link(&mut self, ends: [usize; 2], carrier: Cells) {
        let pair = self.pair(ends);
        if pair.links.iter().any(|&known| is_subset(known, carrier)) {
            return;
        }
        pair.links.retain(|known| !is_subset(carrier, *known));
        if pair.links.len() < MOST_LINKS {
            pair.links.push(carrier);
            self.unused.push_back((ends, carrier));
        }
    }

    fn add_half_link(&mut self, ends: [usize; 2], carrier: Cells) {
        let pair = self.pair(ends);
        if pair.links.iter().chain(&pair.half_links).any(|&known| is_subset(known, carrier)) {
            return;
        }
        pair.half_links.retain(|&known| !is_subset(carrier, known));
        if pair.half_links.len() == MOST_HALF_LINKS && ends != SIDES && ends != [SIDES[1], SIDES[0]]
        {
            return;
        }
        // Greedily, the half links that each narrow what the opponent could block.
        let mut common = carrier;
        let mut union = carrier;
        while let Some(&next) =
            pair.half_links.iter().filter(|&&other| !is_subset(common, other)).min_by_key(
                |&&other| 2 * (common & other).count_ones() + (other & !union).count_ones(),
            )
        {
            (common, union) = (common & next, union | next);
        }
        pair.half_links.push(carrier);
        if common == 0 {
            self.add_link(ends, union);
        }
    }
}
