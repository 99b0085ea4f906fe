//! Machinery shared by the lastmove crates. **Not public API:** it may change in any release. So may the
//! methods of the boards that are hidden from the documentation.

use std::{any::Any, sync::Arc};

use crate::diagram::{Diagram, Illustrated, Viewpoint};
pub use crate::{
    diagram::graphs::listed,
    graph_edges::{ListedEdge, distinct_edges},
    grid::{
        board::SmallBoard,
        region::SmallRegion,
        text::{joined, row_texts},
    },
    shown_and_stored_as_text,
    strip::symbol,
};

/// Draws a position whose type is known only at run time, if it is the type that was expected.
pub type Illustrator = Arc<dyn Fn(&dyn Any, &Viewpoint) -> Option<Diagram> + Send + Sync>;

/// Hides the types of `rules` and of their positions.
pub fn illustrator<P: Any>(rules: impl Illustrated<P> + Send + Sync + 'static) -> Illustrator {
    Arc::new(move |position, viewpoint| Some(rules.diagram(position.downcast_ref()?, viewpoint)))
}
