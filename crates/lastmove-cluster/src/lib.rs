//! Labels a game with several processes, each holding its share of the positions.
//!
//! The game is the one that a [`PackedSolver`] takes, unchanged. Every process runs the same program, and is told which
//! one it is. The labels do not depend on how many there are.
//!
//! ```
//! use lastmove_cluster::Cluster;
//! use lastmove_graph::{Game, Label, PackedSolver};
//!
//! /// A token on a clock face moves on by two or five hours, until it stands at noon.
//! struct Clock;
//!
//! impl Game for Clock {
//!     type Position = u8;
//!
//!     fn children(&self, &hour: &u8) -> impl Iterator<Item = u8> {
//!         [2, 5].map(|step| (hour + step) % 12).into_iter().filter(move |_| hour != 0)
//!     }
//!
//!     fn packed(&self, &hour: &u8) -> Option<u128> { Some(hour.into()) }
//!     fn unpacked(&self, number: u128) -> Option<u8> { number.try_into().ok() }
//! }
//!
//! // A real program takes these from its arguments, and its hosts from a file.
//! let (process, processes) = (0, 1);
//! let share = Cluster::new(process, processes)?.label(&PackedSolver::new(Clock), &7, "clock")?;
//!
//! assert_eq!(share.start_label(), Label::Won { plies: 1 });
//! assert_eq!(share.position_count(), 12);
//! # Ok::<(), lastmove_cluster::ClusterError>(())
//! ```
//!
//! A [`Labeller`](lastmove_graph::Labeller) takes a cluster too, through `with_cluster`.
//!
//! The links are authenticated and encrypted, by a [key](Cluster::with_key_file) that is made on first use. Machines that
//! share a home folder need no set-up.
//!
//! [`PackedSolver`]: lastmove_graph::PackedSolver

mod cluster;
mod connection;
mod dataflow;
mod encrypted;
mod error;
mod handshake;
mod key;
mod link;
mod meeting;
#[cfg(test)]
mod tests;

pub use cluster::Cluster;
pub use error::ClusterError;
pub use lastmove_graph::LabelledShare;
