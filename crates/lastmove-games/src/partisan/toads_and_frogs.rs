//! Toads and Frogs.

use std::ops::Range;

use lastmove_core::{NamedMove, Numbering, Partisan, Player};

use crate::Strip;

const TOAD: Option<Player> = Some(Player::Left);
const FROG: Option<Player> = Some(Player::Right);

/// Toads and Frogs: Left's toads head right and Right's frogs head left. A piece steps into the
/// gap ahead, or hops over one enemy into the gap behind it.
///
/// ```
/// use lastmove_games::ToadsAndFrogs;
/// use lastmove_partisan::value;
///
/// // `T` is a toad, `F` a frog and `.` a gap.
/// assert_eq!(value(&ToadsAndFrogs, &"T.TFF".parse()?)?.to_string(), "^");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ToadsAndFrogs;

impl Partisan for ToadsAndFrogs {
    type Position = Strip;

    #[inline]
    fn options(&self, strip: &Strip, player: Player) -> impl Iterator<Item = Strip> {
        let own = Some(player);
        let (step, hop) = match player {
            Player::Left => ([TOAD, None], [TOAD, FROG, None]),
            Player::Right => ([None, FROG], [None, TOAD, FROG]),
        };
        let steps = strip.occurrences(step).map(|first| [first, first + 1]);
        steps.chain(strip.occurrences(hop).map(|first| [first, first + 2])).map(
            move |[first, last]| {
                let (from, to) = if player == Player::Left { (first, last) } else { (last, first) };
                strip.clone().with(from, None).with(to, own)
            },
        )
    }

    #[inline]
    fn parts(&self, mut rest: Strip) -> impl Iterator<Item = Strip> {
        std::iter::from_fn(move || {
            let strip = Some(in_play(&rest)).filter(|strip| !strip.is_empty())?;
            let jam = first_deadlock(&strip).unwrap_or(strip.len()..strip.len());
            rest = strip.slice(jam.end..strip.len());
            Some(if jam.is_empty() { strip } else { in_play(&strip.slice(0..jam.start)) })
        })
    }

    fn negative(&self, strip: &Strip) -> Option<Strip> {
        Some(strip.reversed().colours_swapped())
    }

    /// `2-3` moves from the second cell to the third.
    fn moves_to(
        &self,
        strip: &Strip,
        numbering: &Numbering,
        player: Player,
        option: &Strip,
    ) -> Vec<NamedMove> {
        let changed = |&index: &usize| strip.holds(index, None) != option.holds(index, None);
        let mut cells: Vec<_> =
            (0..strip.len()).filter(changed).map(|index| (index + 1).to_string()).collect();
        if player == Player::Right {
            cells.reverse();
        }
        vec![NamedMove::new(cells.join("-"), numbering.clone())]
    }
}

/// The strip without the pieces that have reached their far end.
#[inline]
fn in_play(strip: &Strip) -> Strip {
    let frogs = (0..).take_while(|&index| strip.holds(index, FROG)).count();
    let toads = (0..strip.len()).rev().take_while(|&index| strip.holds(index, TOAD)).count();
    strip.slice(frogs..strip.len() - toads)
}

/// A run `TF TF … TF` with a toad or the edge behind it and a frog or the edge in front. None of
/// those can ever move, so it is a wall.
#[inline]
fn first_deadlock(strip: &Strip) -> Option<Range<usize>> {
    let is_pair = |index| strip.holds(index, TOAD) && strip.holds(index + 1, FROG);
    let behind_toad = strip.occurrences([TOAD, TOAD, FROG]).map(|index| index + 1);
    (is_pair(0).then_some(0).into_iter().chain(behind_toad))
        .map(|start| {
            start..start + 2 * (start..).step_by(2).take_while(|&index| is_pair(index)).count()
        })
        .find(|run| run.end == strip.len() || strip.holds(run.end, FROG))
}
