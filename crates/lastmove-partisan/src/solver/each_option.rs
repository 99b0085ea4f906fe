//! The step that plain recursions over a partisan game share.

use lastmove_core::{
    Partisan, Player,
    solver::{Fault, Held, SearchResult, Trail, waiting_bytes},
};

/// What `work` makes of each of Left's options and each of Right's, under normal play.
///
/// `work` must take a step on the meter, which then sees the memory held here. `owned` is that of
/// `position`.
pub(crate) fn each_option<G: Partisan, T>(
    game: &G,
    position: &G::Position,
    owned: usize,
    trail: &Trail<'_, G::Position>,
    mut work: impl FnMut(G::Position, &Trail<'_, G::Position>) -> SearchResult<T, G::Position>,
) -> SearchResult<[Vec<T>; 2], G::Position> {
    trail.descend(position, |trail| {
        let mut held = Held::NOTHING;
        let mut sides = [Vec::new(), Vec::new()];
        for (player, found) in Player::BOTH.into_iter().zip(&mut sides) {
            let options = game.options(position, player);
            let _waiting = Held::new(waiting_bytes(&options, owned));
            for option in options {
                found.push(work(option, trail)?);
                held.absorb(Held::new(size_of::<T>()));
            }
            if found.is_empty() {
                Fault::require_normal_play(position, game.ending(position, player))?;
            }
        }
        Ok(sides)
    })
}
