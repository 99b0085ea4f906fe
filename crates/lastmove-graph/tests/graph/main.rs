//! The solvers for position graphs, against their definitions and against one another.

mod graphs;
mod indexed;
mod labeller;
mod packed;
mod sums;
