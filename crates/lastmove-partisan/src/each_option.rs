//! The step that plain recursions over a partisan game share.

use lastmove_core::{
    Partisan, Player,
    internal::{Fault, Trail},
};

/// What `work` makes of each of Left's options and each of Right's, under normal play.
pub(crate) fn each_option<G: Partisan, T>(
    game: &G,
    position: &G::Position,
    trail: &Trail<'_, G::Position>,
    mut work: impl FnMut(G::Position, &Trail<'_, G::Position>) -> Result<T, Fault<G::Position>>,
) -> Result<[Vec<T>; 2], Fault<G::Position>> {
    trail.descend(position, |trail| {
        let mut side = |player| {
            let found = game
                .options(position, player)
                .map(|option| work(option, trail))
                .collect::<Result<Vec<_>, _>>()?;
            if found.is_empty() {
                Fault::require_normal_play(position, game.ending(position, player))?;
            }
            Ok::<_, Fault<_>>(found)
        };
        Ok([side(Player::Left)?, side(Player::Right)?])
    })
}
