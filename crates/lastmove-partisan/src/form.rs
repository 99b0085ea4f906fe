//! Canonical forms: how they are stored, compared, simplified and added.
//!
//! A game is written `G = {G^L | G^R}`, where `G^L` ranges over Left's options and `G^R` over
//! Right's. Its *followers* are itself, its options, their options and so on. Of all the games equal
//! to `G`, exactly one is simplest: its *canonical form*.
//!
//! A [`Value`](value::Value) is a number plus a shared [`node`]. The operations on values are methods
//! of the [`engine`], which holds their budget and caches. Read [`stops`], [`order`], [`canonical`]
//! and [`sum`] in that order: each rests on those before it.

pub(crate) mod canonical;
pub(crate) mod engine;
pub(crate) mod node;
mod operators;
pub(crate) mod order;
pub(crate) mod stops;
pub(crate) mod sum;
pub(crate) mod value;
pub(crate) mod within;
