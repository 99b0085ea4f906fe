//! A look at the next two plies, which takes no budget.

use lastmove_core::{Game, Verdict};

use crate::verdict::alpha_beta::verdict_if_over;

/// So many moves from a position are looked at, and so many positions in all.
pub(super) const MOST_MOVES: usize = 1 << 12;
const MOST_POSITIONS: usize = 1 << 20;

/// A move that ends the game in a win.
pub(super) fn winning_child<G: Game>(game: &G, position: &G::Position) -> Option<G::Position> {
    game.children(position)
        .take(MOST_MOVES)
        .find(|child| verdict_if_over(game, child) == Some(Verdict::Loss))
}

/// The first of `children` that loses neither at once nor to the reply. Failing that, the first that does not lose at once.
pub(super) fn safest<G: Game>(
    game: &G,
    children: impl Iterator<Item = G::Position>,
) -> Option<G::Position> {
    let (mut loses_later, mut loses_now) = (None, None);
    let mut allowance = MOST_POSITIONS;
    for child in children {
        if verdict_if_over(game, &child) == Some(Verdict::Win) {
            loses_now.get_or_insert(child);
            continue;
        }
        let mut replies =
            game.children(&child).take(MOST_MOVES.min(allowance)).inspect(|_| allowance -= 1);
        let can_lose = replies.any(|reply| verdict_if_over(game, &reply) == Some(Verdict::Loss));
        drop(replies);
        if !can_lose {
            return Some(child);
        }
        loses_later.get_or_insert(child);
    }
    loses_later.or(loses_now)
}
