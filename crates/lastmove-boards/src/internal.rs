//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release. So may the
//! methods of the boards that are hidden from the documentation.

pub mod graph6 {
    //! The decoder of graph6.

    pub use crate::graph6::{Damage, Graph6, HEADERS, without_header};
}

pub use crate::{
    bit_counts::with_bit_counts,
    diagram::{
        changes::{clicks_of_change, with_last_move},
        graphs::listed,
    },
    graph_edges::{ListedEdge, distinct_edges},
    grid::{
        board::SmallBoard,
        region::SmallRegion,
        text::{joined, row_texts},
    },
    network::text::number,
    placement::floor::Floor,
    shown_and_stored_as_text,
    strip::symbol,
};
