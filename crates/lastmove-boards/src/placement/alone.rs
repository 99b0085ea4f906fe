//! Who wins a board of up to 64 squares that is played alone.
//!
//! Boards are searched whole. Most moves are settled before they are made, by [`counting`](super::counting) or by
//! [`strips`](super::strips).

use lastmove_core::{Player, WholeSearch};

use super::{
    Placement,
    counting::lead,
    floor::Floor,
    order::{Moves, ranked_moves},
    strips::Strips,
    tiles::Tiles,
};
use crate::{grid::Region, internal::with_bit_counts};

/// It stands for no position, and so has no reply.
const LOST: u128 = 0;
/// So many of the best moves are tried for a win by counting.
const MOVES_COUNTED: usize = 2;

pub(super) struct Alone<'a>(pub(super) &'a Placement);

impl WholeSearch<Region> for Alone<'_> {
    #[inline(always)]
    fn number(&self, region: &Region, mover: Player) -> Option<u128> {
        let rules = &self.0.rules;
        let live = region.with_bits(rules.layout(region)?.all.cover(&region.bits()?));
        Some(rules.representative(live).packed()? << 1 | mover as u128)
    }

    #[inline(always)]
    fn position(&self, number: u128) -> Option<(Region, Player)> {
        if number == LOST {
            return Some((Region::from_fn(1, 1, |_| false).ok()?, Player::Left));
        }
        Some((Region::unpacked(number >> 1)?, Player::BOTH[number as usize & 1]))
    }

    #[inline]
    fn replies(&self, number: u128) -> impl Iterator<Item = u128> {
        let mut replies = with_bit_counts(
            #[inline(always)]
            || Replies::new(self.0, number),
        );
        std::iter::from_fn(move || {
            with_bit_counts(
                #[inline(always)]
                || replies.as_mut()?.next(),
            )
        })
    }

    /// Mostly one piece, and not a narrow one, which play would soon break up.
    fn suits(&self, region: &Region) -> bool {
        let parts = || self.0.rules.parts(region.clone());
        let is_most =
            |part: &Region| 3 * part.area() > 2 * parts().map(|it| it.area()).sum::<usize>();
        let is_wide = |part: Region| part.rows().min(part.columns()) > 2;
        region.bits().is_some() && parts().find(is_most).is_some_and(|part| is_wide(part.cropped()))
    }
}

/// The moves that have not been given out yet.
struct Replies<'a> {
    game: &'a Placement,
    region: Region,
    mover: Player,
    /// The mover's and the opponent's.
    tiles: [&'a Tiles<u64>; 2],
    opponents_strips: Option<&'a Strips>,
    untried: Moves,
    is_won: bool,
}

impl<'a> Replies<'a> {
    #[inline(always)]
    fn new(game: &'a Placement, number: u128) -> Option<Self> {
        let (region, mover) = (number != LOST).then(|| Alone(game).position(number))??;
        let sides = [mover, mover.opponent()];
        let layout = game.rules.layout(&region)?;
        let tiles @ [own, others] = sides.map(|it| &layout.of_players[it as usize]);
        let strips =
            game.strips.get_or_init(|| Player::BOTH.map(|it| Strips::new(&game.rules, it)));
        let [own_strips, opponents_strips] = sides.map(|it| strips[it as usize].as_ref());

        let mut untried = ranked_moves(tiles, &region);
        let mut is_won = false;
        for (place, (_, rest)) in untried.iter().rev().enumerate() {
            is_won = floor(own_strips, &region.with_bits(*rest))
                .is_some_and(Floor::wins_moving_second)
                || place < MOVES_COUNTED && lead(own, others, rest).wins_moving_second();
            if is_won {
                untried.clear();
                break;
            }
        }
        Some(Self { game, region, mover, tiles, opponents_strips, untried, is_won })
    }

    /// The opponent's bounds are found only when a move is wanted, since the first usually wins.
    #[inline(always)]
    fn next(&mut self) -> Option<u128> {
        if std::mem::take(&mut self.is_won) {
            return Some(LOST);
        }
        loop {
            let (_, rest) = self.untried.pop()?;
            let (option, [own, others]) = (self.region.with_bits(rest), self.tiles);
            if !floor(self.opponents_strips, &option).is_some_and(Floor::wins_moving_first)
                && !lead(others, own, &rest).wins_moving_first()
            {
                return Alone(self.game).number(&option, self.mover.opponent());
            }
        }
    }
}

#[inline(always)]
fn floor(strips: Option<&Strips>, board: &Region) -> Option<Floor> {
    strips?.floor(board)
}
