//! Toads and Frogs.

use std::ops::Range;

use lastmove_core::{Partisan, Player};
use smallvec::{SmallVec, smallvec};

use crate::Strip;

const TOAD: Option<Player> = Some(Player::Left);
const FROG: Option<Player> = Some(Player::Right);

/// Toads and Frogs: Left's toads head right and Right's frogs head left. A piece steps into the
/// gap ahead, or hops over one enemy into the gap behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ToadsAndFrogs;

impl Partisan for ToadsAndFrogs {
    type Position = Strip;

    #[inline]
    fn options(&self, strip: &Strip, player: Player) -> impl Iterator<Item = Strip> {
        let ahead = move |index: usize| {
            index.wrapping_add_signed(if player == Player::Left { 1 } else { -1 })
        };
        (0..strip.len()).filter(move |&from| strip[from] == Some(player)).filter_map(move |from| {
            let to = if *strip.get(ahead(from))? == Some(player.opponent()) {
                ahead(ahead(from))
            } else {
                ahead(from)
            };
            strip.get(to)?.is_none().then(|| {
                let mut moved = Strip::from(&strip[..]);
                moved.swap(from, to);
                moved
            })
        })
    }

    #[inline]
    fn parts(&self, strip: Strip) -> impl Iterator<Item = Strip> {
        let mut pending: SmallVec<[Range<usize>; 4]> = smallvec![0..strip.len(); 1];
        std::iter::from_fn(move || {
            loop {
                let Range { mut start, mut end } = pending.pop()?;
                // Pieces that have reached the far end are out of play.
                start += strip[start..end].iter().take_while(|&&cell| cell == FROG).count();
                end -= strip[start..end].iter().rev().take_while(|&&cell| cell == TOAD).count();
                match deadlock(&strip[start..end]) {
                    Some(jam) => pending.extend([start..start + jam.start, start + jam.end..end]),
                    None if start < end => return Some(Strip::from(&strip[start..end])),
                    None => {}
                }
            }
        })
    }

    fn negative(&self, strip: &Strip) -> Option<Strip> {
        Some(strip.reversed().colours_swapped())
    }
}

/// A run `TF TF … TF` with a toad or the edge behind it and a frog or the edge in front. None of
/// those can ever move, so it is a wall.
fn deadlock(cells: &[Option<Player>]) -> Option<Range<usize>> {
    let backed = (0..cells.len())
        .filter(|&start| cells[start] == TOAD && (start == 0 || cells[start - 1] == TOAD));
    backed
        .map(|start| {
            start
                ..start
                    + 2 * cells[start..].chunks(2).take_while(|&pair| pair == [TOAD, FROG]).count()
        })
        .find(|run| !run.is_empty() && cells.get(run.end).is_none_or(|&next| next == FROG))
}
