//! `partisan_subtraction` in an expression.

use lastmove_core::SumOf;
use lastmove_games::PartisanSubtraction;

use crate::{
    Kind, Position, Ruleset,
    arguments::{fields, numbers},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "partisan_subtraction(1,3;2,3;10)", |text| {
        let [left, right, heaps] =
            fields(text, ';', "Left's amounts, Right's and the heaps, as in `1,3;2,3;10`")?;
        Ok(Position::boxed_partisan(
            SumOf(PartisanSubtraction::new(numbers(left)?, numbers(right)?)?),
            numbers(heaps)?,
        )
        .with_solver_key(format!("{left};{right}")))
    })
    .with_arguments("Left's amounts, Right's, and the heaps")
}
