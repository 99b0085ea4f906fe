//! A quick look along one line of play, by which a solver chooses its method.

use lastmove_core::{
    Game,
    solver::{BudgetResult, Meter},
};

/// The plies of the line, and the children tried at each.
const PLIES: usize = 128;
const CHILDREN: usize = 32;

/// Whether `is_wanted` holds of a position on or beside one line of play from `start`.
pub(crate) fn any_along_a_line<G: Game>(
    game: &G,
    start: &G::Position,
    meter: &mut Meter<'_>,
    is_wanted: impl Fn(G::Position) -> bool,
) -> BudgetResult<bool> {
    let mut position = start.clone();
    for _ in 0..PLIES {
        let mut count = 0;
        for child in game.children(&position).take(CHILDREN) {
            meter.step()?;
            count += 1;
            if is_wanted(child) {
                return Ok(true);
            }
        }
        // The first move is often at an edge, where it is least likely to cut a board.
        let Some(child) = game.children(&position).nth(count / 2) else { break };
        position = child;
    }
    Ok(false)
}
