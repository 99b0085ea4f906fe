//! `equations` in an expression.

use lastmove_games::{Equations, EquationsPosition};

use crate::{
    CatalogueError, Kind, Position, Ruleset,
    arguments::{at, number},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new_within(Kind::InTurns, "equations(14;6327/+xx)", |text, _, budget| {
        let fault = || CatalogueError::other("give the goal, then `;` and the cubes");
        let (goal, cubes) = text.split_once(';').ok_or_else(fault)?;
        let start = cubes.parse()?;
        let game = Equations::new(at("the goal", number(goal))?, &start, budget)?;
        let rules = format!("equations({};{start})", game.goal());
        Ok(Position::boxed_in_turns(game.clone(), start)
            .with_diagram(game)
            .saved_as::<EquationsPosition>(&rules))
    })
    .with_rules(
        "Move a cube from Resources to Required, Permitted or Forbidden. The goal must still be \
         possible, but only with two or more cubes from Resources.",
    )
    .with_arguments(
        "The goal and the cubes in Resources; then if wanted `;` the Required `;` the Permitted",
    )
}
