//! Rulesets whose positions can be boxed.
//!
//! A generic helper compiles each solver that it calls once for every ruleset. The helpers in these
//! tests box the position first, so that they all share one copy, for `AnyGame` or `AnyPartisan`.
//! A boxed position drops `packed`, `unpacked`, `possible_parents` and `whole_search`, so a ruleset that has
//! one of those is also checked unboxed, in `laws.rs` or `whole_boards.rs`.

use std::fmt::Debug;

use lastmove_core::{Game, Partisan};

/// What `AnyPosition::new` takes.
pub(crate) trait BoxableGame:
    Game<Position: Debug + Send + Sync> + Send + Sync + 'static
{
}

impl<G: Game<Position: Debug + Send + Sync> + Send + Sync + 'static> BoxableGame for G {}

/// What `AnyPartisanPosition::new` takes.
pub(crate) trait BoxablePartisan:
    Partisan<Position: Debug + Send + Sync> + Send + Sync + 'static
{
}

impl<G: Partisan<Position: Debug + Send + Sync> + Send + Sync + 'static> BoxablePartisan for G {}
