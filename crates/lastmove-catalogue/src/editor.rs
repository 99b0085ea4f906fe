//! How the page lets a ruleset's start be set up by clicking.

/// Which part of a ruleset's arguments can be set up by clicking, and how it is written.
///
/// A grid or a strip has its symbols, each with what it stands for. The first is that of a new square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Editor {
    /// Rows of symbols with `|` between them, up to the first `,` or `;`. The position's `Debug` text must have them too.
    Grid(&'static [(char, &'static str)]),
    /// One such row.
    Strip(&'static [(char, &'static str)]),
    /// Numbers with commas between them, after the last `;`.
    Heaps,
    /// A graph, as [`arguments::network`](crate::arguments::network) reads it. The position's diagram must show it.
    Graph,
    /// Such a graph, in which a vertex may be Left's or Right's.
    GraphWithPieces,
    /// Edges or arcs, and then `;` and the vertex of a token.
    GraphWithToken,
    /// Coloured edges, with vertex 0 as the ground.
    Hackenbush,
}

impl Editor {
    /// The grid of a [`Region`](lastmove_boards::grid::Region).
    pub const REGION: Self = Self::Grid(&[('.', "Square"), ('#', "Hole")]);
    /// The grid of a [`Board`](lastmove_boards::grid::Board).
    pub const BOARD: Self =
        Self::Grid(&[('.', "Empty"), ('x', "Left"), ('o', "Right"), ('#', "Hole")]);
    /// A [`Strip`](lastmove_boards::Strip).
    pub const STRIP: Self = Self::Strip(&[('.', "Empty"), ('x', "Left"), ('o', "Right")]);
}
