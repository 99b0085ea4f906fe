//! The same method for a small simple graph, on rows of bits. Nothing is sorted: a vertex's place is the number of lower colours,
//! and the edges are read off a matrix of bits in their order.

use std::array;

use lastmove_core::internal::set_bits;

use super::super::{Edge, Network};

const MOST_VERTICES: usize = 16;

/// Each colour has the vertex's number in its low bits, so no two are equal.
type Colours = [u32; MOST_VERTICES];
type Rows = [u16; MOST_VERTICES];

#[inline(always)]
fn scramble(colour: u32) -> u32 {
    let mixed = colour.wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B)
}

impl Network {
    /// Relabels the graph and gives true, unless it is too large or its edges are not plain.
    #[inline(always)]
    pub(super) fn relabel_if_small(&mut self) -> bool {
        let count = self.owners.len();
        let Some(rows) = self.rows() else { return false };
        let mut colours: Colours = [0; MOST_VERTICES];
        for ((colour, owner), row) in colours.iter_mut().zip(&self.owners).zip(rows) {
            *colour = scramble(1 + 4 * row.count_ones() + owner.map_or(2, |player| player as u32));
        }
        let (mut places, mut classes) = ([0; MOST_VERTICES], 0);
        self.refine_small(&mut colours);
        // A hash collision could keep two vertices alike for ever.
        for _ in 0..3 * count {
            self.refine_small(&mut colours);
            let keys: [i32; MOST_VERTICES] = array::from_fn(|it| {
                if it < count { (colours[it] >> 5 << 4) as i32 | it as i32 } else { i32::MAX }
            });
            places = [0; MOST_VERTICES];
            for &key in &keys[..count] {
                places
                    .iter_mut()
                    .zip(keys)
                    .for_each(|(place, other)| *place += u32::from(key < other));
            }
            let mut order = [0; MOST_VERTICES];
            (0..count).for_each(|vertex| order[places[vertex] as usize % MOST_VERTICES] = vertex);
            // Twins, which have the same other neighbours, give the same graph in either order.
            let (mut found, mut tie) = (count, None);
            for pair in
                order[..count].windows(2).filter(|pair| (keys[pair[0]] ^ keys[pair[1]]) >> 4 == 0)
            {
                found -= 1;
                if (rows[pair[0]] ^ rows[pair[1]]) & !(1 << pair[0] | 1 << pair[1]) != 0 {
                    tie = tie.or(Some(pair[0]));
                }
            }
            let Some(vertex) = tie else { break };
            if found <= classes {
                colours[vertex] = scramble(!colours[vertex]);
                found += 1;
            }
            classes = found;
        }
        self.renumber_small(&places);
        true
    }

    #[inline(always)]
    fn rows(&self) -> Option<Rows> {
        (self.owners.len() <= MOST_VERTICES).then_some(())?;
        let (mut rows, mut is_plain, mut last) = (Rows::default(), true, Edge(0));
        for &edge in &self.edges {
            let [a, b] = edge.ends().map(|end| end % MOST_VERTICES);
            is_plain &= (a != b) & (edge != last) & edge.owner().is_none();
            rows[a] |= 1 << b;
            rows[b] |= 1 << a;
            last = edge;
        }
        is_plain.then_some(rows)
    }

    #[inline(always)]
    fn refine_small(&self, colours: &mut Colours) {
        let mut sums = colours.map(|colour| colour.rotate_left(11));
        for edge in &self.edges {
            let [a, b] = edge.ends().map(|end| end % MOST_VERTICES);
            sums[a] = sums[a].wrapping_add(colours[b]);
            sums[b] = sums[b].wrapping_add(colours[a]);
        }
        *colours = sums.map(scramble);
    }

    #[inline(always)]
    fn renumber_small(&mut self, places: &Colours) {
        let place = |vertex: usize| places[vertex % MOST_VERTICES] as usize % MOST_VERTICES;
        let mut owners = [None; MOST_VERTICES];
        self.owners.iter().enumerate().for_each(|(vertex, &owner)| owners[place(vertex)] = owner);
        self.owners.iter_mut().zip(owners).for_each(|(old, new)| *old = new);
        let mut matrix = [0u64; 4];
        for edge in &self.edges {
            let [a, b] = edge.ends().map(place);
            let bit = a.min(b) * MOST_VERTICES + a.max(b);
            matrix[bit / 64] |= 1 << (bit % 64);
        }
        let mut edges = self.edges.iter_mut();
        for (word, first) in matrix.into_iter().zip((0u32..).step_by(64)) {
            for (bit, edge) in set_bits(word).map(|bit| (first + bit) as u16).zip(&mut edges) {
                *edge = Edge::new([bit / 16, bit % 16], None);
            }
        }
    }
}
