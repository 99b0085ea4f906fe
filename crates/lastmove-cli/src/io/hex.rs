//! The winning cells of a Hex board, which `solve` and `draw` both mark.

use lastmove::{AnyGame, Game, catalogue::Position, games::HexPosition};

/// The board and the children that the moves with these names lead to, if it is a game of Hex or a variant.
pub(crate) fn children_named<'p>(
    position: &'p Position,
    names: &[String],
) -> Option<(&'p HexPosition, Vec<HexPosition>)> {
    let board = position.downcast_ref()?;
    let start = position.with_mover(None).ok()?;
    let is_named =
        |child: &_| AnyGame.move_name(&start, child).is_some_and(|it| names.contains(&it));
    let children = AnyGame.children(&start).filter(is_named);
    Some((board, children.filter_map(|child| child.downcast_ref().cloned()).collect()))
}
