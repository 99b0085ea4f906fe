//! Canonical forms: how they are stored, compared, simplified and added.
//!
//! A game is written `G = {G^L | G^R}`, where `G^L` ranges over Left's options and `G^R` over
//! Right's. Its *followers* are itself, its options, their options and so on. Of all the games equal
//! to `G`, exactly one is simplest: its *canonical form*.
//!
//! A [`Value`](value::Value) is a number plus a shared [`node`]. The operations on values are methods
//! of the [`engine`], which holds their budget and caches. Read [`stops`], [`order`], [`canonical`]
//! and [`sum`] in that order: each rests on those before it.
//!
//! # Representation
//!
//! A `Value` is two words: a [`Dyadic`](crate::Dyadic), and a reference-counted pointer to a node unless the value is
//! just that number.
//!
//! - **Numbers** are fixed-point in one word. One that does not fit is a handle into a pool of big integers, so
//!   equality and hashing stay bitwise.
//! - **A node** is a canonical form translated until its stops are centred on zero. All translates of a game share it,
//!   so adding a number is free, and one cached sum or comparison serves them all.
//! - **Ups and stars** are nodes too, which keeps a value at two words. They list their options only on demand, and add
//!   and compare by formula.
//! - **Nodes are interned** (hash-consed), in a table of weak pointers that they leave when dropped.
//! - **Each thread has bounded caches** of comparisons, sums and negatives. Their keys are the ids of nodes, which are
//!   never reused.

pub(crate) mod canonical;
pub(crate) mod engine;
pub(crate) mod node;
mod operators;
pub(crate) mod order;
pub(crate) mod stops;
pub(crate) mod sum;
pub(crate) mod value;
pub(crate) mod within;
