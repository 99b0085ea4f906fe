//! Games in which moves gain points and earn extra turns.

pub(crate) mod dots_and_boxes;
pub(crate) mod kalah;
