//! What answers call positions and moves.

use std::{any::Any, fmt::Debug};

use lastmove_core::{AnyPartisanPosition, AnyPosition, Game, Player};

/// The partisan position and its mover, if that is what is boxed here, however deeply.
fn with_mover(position: &AnyPosition) -> Option<&(AnyPartisanPosition, Player)> {
    position.downcast_ref().or_else(|| with_mover(position.downcast_ref()?))
}

/// The text of a position, with its mover if it comes from [`Position::with_mover`](super::Position::with_mover)
/// on a partisan game.
pub fn describe(position: &AnyPosition) -> String {
    match with_mover(position) {
        Some((position, mover)) => format!("{position:?} with {mover} to move"),
        None => format!("{position:?}"),
    }
}

/// The game's own name for a move. One with none is called by the position that it leads to, without
/// its mover.
pub fn move_name<G: Game<Position: Debug + 'static>>(
    game: &G,
    position: &G::Position,
    child: &G::Position,
) -> String {
    game.move_name(position, child).unwrap_or_else(|| {
        match (child as &dyn Any).downcast_ref().and_then(with_mover) {
            Some((option, _)) => format!("{option:?}"),
            None => format!("{child:?}"),
        }
    })
}
