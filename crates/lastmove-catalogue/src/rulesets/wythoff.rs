//! `wythoff` in an expression.

use lastmove_games::Wythoff;

use crate::{CatalogueError, Editor, Kind, Position, Ruleset, arguments::numbers};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "wythoff(10,14)", |text| {
        let heaps = numbers(text)?
            .try_into()
            .map_err(|_| CatalogueError::other("give two heaps, as in `10,14`"))?;
        Ok(Position::boxed_impartial(Wythoff, heaps)
            .with_diagram(Wythoff)
            .saved_as::<[u64; 2]>("wythoff"))
    })
    .with_rules("Take any number of counters from one heap, or the same number from both.")
    .with_editor(Editor::Heaps)
    .with_arguments("The two heaps")
    .with_complexity("In P (Wythoff 1907)")
}
