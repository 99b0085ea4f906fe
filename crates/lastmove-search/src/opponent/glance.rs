//! A look at the next two plies, which takes no budget.

use lastmove_core::{Game, Verdict};

/// So many moves from a position are looked at, and so many positions in all.
pub(super) const MOST_MOVES: usize = 1 << 12;
const MOST_POSITIONS: usize = 1 << 20;

/// The result for the mover, if the game is over.
pub(super) fn ending<G: Game>(game: &G, position: &G::Position) -> Option<Verdict> {
    game.children(position).next().is_none().then(|| game.ending(position))
}

/// A move that ends the game in a win.
pub(super) fn winning_child<G: Game>(game: &G, position: &G::Position) -> Option<G::Position> {
    game.children(position)
        .take(MOST_MOVES)
        .find(|child| ending(game, child) == Some(Verdict::Loss))
}

/// The first of `children` that loses neither at once nor to the reply. Failing that, the first that does not lose at once.
pub(super) fn safest<G: Game>(
    game: &G,
    children: impl Iterator<Item = G::Position>,
) -> Option<G::Position> {
    let (mut loses_later, mut loses_now) = (None, None);
    let mut allowance = MOST_POSITIONS;
    for child in children {
        if ending(game, &child) == Some(Verdict::Win) {
            loses_now.get_or_insert(child);
            continue;
        }
        let mut replies =
            game.children(&child).take(MOST_MOVES.min(allowance)).inspect(|_| allowance -= 1);
        let can_lose = replies.any(|reply| ending(game, &reply) == Some(Verdict::Loss));
        drop(replies);
        if !can_lose {
            return Some(child);
        }
        loses_later.get_or_insert(child);
    }
    loses_later.or(loses_now)
}
