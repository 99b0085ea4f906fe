//! A digraph on at most eight vertices, with each vertex's children as the bits of a byte.

use lastmove_core::Verdict;

pub(super) type VertexSet = u8;

pub(super) fn members(set: VertexSet) -> impl Iterator<Item = usize> {
    lastmove_core::internal::set_bits(set.into()).map(|vertex| vertex as usize)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SmallGraph {
    pub(super) size: usize,
    pub(super) children: [VertexSet; 8],
}

pub(super) struct SmallLabels {
    pub(super) won: VertexSet,
    pub(super) lost: VertexSet,
}

impl SmallLabels {
    pub(super) fn verdict(&self, vertex: usize) -> Verdict {
        match (self.won >> vertex & 1, self.lost >> vertex & 1) {
            (1, _) => Verdict::Win,
            (_, 1) => Verdict::Loss,
            _ => Verdict::Draw,
        }
    }
}

impl SmallGraph {
    pub(super) fn numbered(size: usize, number: u64) -> Self {
        let mut children = [0; 8];
        for (vertex, set) in children[..size].iter_mut().enumerate() {
            let row = number >> (vertex * (size - 1)) & ((1 << (size - 1)) - 1);
            let before_diagonal = (1 << vertex) - 1;
            *set = (row & before_diagonal | (row & !before_diagonal) << 1) as VertexSet;
        }
        Self { size, children }
    }

    /// Every graph that adds one last vertex to this one.
    pub(super) fn extensions(self) -> impl Iterator<Item = Self> {
        let last = self.size;
        (0..1u32 << (2 * last)).map(move |arcs| {
            let mut children = self.children;
            members((arcs >> last) as VertexSet).for_each(|parent| children[parent] |= 1 << last);
            children[last] = (arcs & ((1 << last) - 1)) as VertexSet;
            Self { size: last + 1, children }
        })
    }

    pub(super) fn labels(&self) -> SmallLabels {
        let (mut won, mut lost) = (0, 0);
        loop {
            let before = won | lost;
            for (vertex, &children) in self.children[..self.size].iter().enumerate() {
                won |= VertexSet::from(children & lost != 0) << vertex;
                lost |= VertexSet::from(children & !won == 0) << vertex;
            }
            if won | lost == before {
                return SmallLabels { won, lost };
            }
        }
    }
}
