//! Position graphs, for games in which play can go round in circles.
//!
//! [`label`](fn@label) explores a [`Game`] and works back from its endings. Every position comes
//! out won, lost or drawn for the mover, where endless play is a draw.
//!
//! ```
//! use lastmove_graph::{Label, from_fn, label};
//!
//! // A token on a clock face moves on by two or five hours. At noon the game is over.
//! let clock = from_fn(|&hour: &u8| [2, 5].map(|step| (hour + step) % 12).into_iter().filter(move |_| hour != 0));
//! let labelling = label(&clock, &7)?;
//!
//! assert_eq!(labelling.label(&7), Some(Label::Won { plies: 1 }));
//! assert_eq!(labelling.best_move(&7), Some(&0));
//! assert_eq!(labelling.graph().position_count(), 12);
//! # Ok::<(), lastmove_graph::BudgetError>(())
//! ```
//!
//! | Question | One call | With a budget |
//! |---|---|---|
//! | Who wins from all that a start can reach? | [`label`](fn@label) | [`Explorer`] |
//! | The same, in the least memory that the game allows? | | [`Labeller`] |
//! | Who wins from every position, in a few bits each? | [`label_all`] | [`Labeller::label_indexed`] |
//! | What is the value in a sum of impartial games? | [`loopy_grundy`](fn@loopy_grundy) | [`PositionGraph::loopy_nimbers`] |
//! | Who wins a partisan game or sum? | [`loopy_outcome`](fn@loopy_outcome) | [`Explorer`], on [`Turns`] |
//!
//! A [`Labeller`] chooses among [`Explorer`], [`PackedSolver`] and [`IndexedSolver`], whose results are all [`Labels`].

mod error;
mod explore;
mod indexed;
#[doc(hidden)]
pub mod internal;
mod kernel;
mod labeller;
mod labelling;
mod labels;
mod length;
mod loopy_grundy;
mod loopy_nimber;
mod loopy_outcome;
mod marks;
mod on_graph;
mod packed;
mod position_graph;
mod rounds;
mod saved;
mod symmetry;

pub use error::LabelError;
pub use explore::{Explorer, explore};
pub use indexed::{IndexedLabelling, IndexedSolver, label_all};
pub use kernel::Kernels;
pub use labeller::Labeller;
pub use labelling::{Label, Labelling, label};
pub use labels::{AnyLabels, Labels};
#[doc(no_inline)]
pub use lastmove_core::vocabulary::*;
pub use length::PlayLength;
pub use loopy_grundy::loopy_grundy;
pub use loopy_nimber::LoopyNimber;
pub use loopy_outcome::{LoopyOutcome, loopy_outcome};
pub use on_graph::OnGraph;
pub use packed::{LabelledShare, PackedLabelling, PackedSolver, PackedStage, SavedPackedLabelling};
pub use petgraph;
pub use position_graph::PositionGraph;
pub use rounds::Round;
