//! Work that outlasts a run.
//!
//! A [`Resumable`] solver starts from what a [`Table`] has for it. What it then learns is added to the file at
//! intervals, and when it is dropped, whether it has answered or failed.

#![cfg_attr(
    not(feature = "serde"),
    allow(dead_code, unreachable_pub, reason = "nothing can open a table")
)]

mod layout;
mod resumable;
mod storage;
mod table;

pub use self::table::Table;
pub(crate) use self::{
    layout::{AnyCodec, Layout},
    resumable::Resumable,
    storage::{InBox, Storage},
};
