//! `partisan_subtraction` in an expression.

use std::collections::BTreeSet;

use lastmove_core::SumOf;
use lastmove_games::{Nim, PartisanSubtraction};

use crate::{
    Editor, Kind, Position, Ruleset,
    arguments::{fields, numbers},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "partisan_subtraction(1,3;2,3;10)", |text| {
        let [left, right, heaps] =
            fields(text, ';', "Left's amounts, Right's and the heaps, as in `1,3;2,3;10`")?;
        let left: Vec<u64> = numbers(left)?;
        let right: Vec<u64> = numbers(right)?;
        let rules = format!("partisan_subtraction({};{})", as_set(&left), as_set(&right));
        let game = SumOf(PartisanSubtraction::new(left, right)?);
        Ok(Position::boxed_partisan(game, numbers(heaps)?)
            .with_diagram(Nim)
            .saved_as::<Vec<u64>>(&rules))
    })
    .with_rules("Take one of your own amounts from a heap.")
    .with_editor(Editor::Heaps)
    .with_arguments("Left's amounts, Right's, and the heaps")
}

/// The same text in whatever order the amounts were given.
fn as_set(amounts: &[u64]) -> String {
    Vec::from_iter(BTreeSet::from_iter(amounts).into_iter().map(u64::to_string)).join(",")
}
