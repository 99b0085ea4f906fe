//! Toads and Frogs.
//!
//! Parts need only add up to the right value, so `parts` also simplifies: it turns the pieces that have passed every
//! enemy into spare moves.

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

    const HAS_TESTED_HOOKS: bool = true;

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

    /// Deadlocks cut the strip into stretches. The pieces in a stretch that have passed every enemy
    /// are counted as spare moves, and those come last, as lone pieces with room to move.
    #[inline]
    fn parts(&self, mut rest: Strip) -> impl Iterator<Item = Strip> {
        let mut spare_moves = 0;
        std::iter::from_fn(move || {
            while !rest.is_empty() {
                let strip = in_play(&rest);
                let jam = first_deadlock(&strip).unwrap_or(strip.len()..strip.len());
                rest = strip.slice(jam.end..strip.len());
                let stretch = if jam.is_empty() { strip } else { strip.slice(0..jam.start) };
                if let Some(contested) = without_runaways(stretch, &mut spare_moves) {
                    return Some(contested);
                }
            }
            take_lone_piece(&mut spare_moves)
        })
    }

    #[inline]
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
    strip.slice(strip.leading(FROG)..strip.len() - strip.trailing(TOAD))
}

/// Takes out the pieces that have only gaps ahead, and adds their moves to `spare_moves`, Right's as
/// negative. It gives nothing if no piece is left.
///
/// This is the terminal toads theorem of Erickson, "New Toads and Frogs results", 1996: any strip
/// followed by a toad and n gaps is worth n more than that strip followed by the gaps alone.
#[inline]
fn without_runaways(mut strip: Strip, spare_moves: &mut i64) -> Option<Strip> {
    loop {
        let (length, gaps) = (strip.len(), strip.trailing(None));
        let last_piece = length.checked_sub(gaps + 1)?;
        if strip.holds(last_piece, FROG) {
            break;
        }
        *spare_moves += gaps as i64;
        strip = strip.with(last_piece, None).slice(0..length - 1);
    }
    loop {
        let (length, gaps) = (strip.len(), strip.leading(None));
        if !strip.holds(gaps, FROG) {
            return (gaps < length).then_some(strip);
        }
        *spare_moves -= gaps as i64;
        strip = strip.with(gaps, None).slice(1..length);
    }
}

/// Takes some of the spare moves, as many as a strip of one word has room for.
#[inline]
fn take_lone_piece(spare_moves: &mut i64) -> Option<Strip> {
    const MOST_MOVES: i64 = 31;
    let moves = Some((*spare_moves).clamp(-MOST_MOVES, MOST_MOVES)).filter(|&moves| moves != 0)?;
    *spare_moves -= moves;
    let gaps = moves.unsigned_abs() as usize;
    let (place, piece) = if moves > 0 { (0, TOAD) } else { (gaps, FROG) };
    Some(Strip::gaps(gaps + 1).with(place, piece))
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
