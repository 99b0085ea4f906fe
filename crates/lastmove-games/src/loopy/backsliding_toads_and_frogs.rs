//! Backsliding Toads and Frogs.

use lastmove_core::{Partisan, Player, forward_hooks};

use crate::{Strip, ToadsAndFrogs};

/// [`ToadsAndFrogs`] in which a piece may also step backwards into a gap. It may not hop backwards.
///
/// A move is named by its two cells, counted from 1, as in `3-2`.
///
/// ```
/// use lastmove_games::BackslidingToadsAndFrogs;
/// use lastmove_loopy::loopy_value;
///
/// // A toad with room can step to and fro for ever.
/// assert_eq!(loopy_value(&BackslidingToadsAndFrogs, &"T.".parse()?)?.to_string(), "on");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BackslidingToadsAndFrogs;

impl Partisan for BackslidingToadsAndFrogs {
    type Position = Strip;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, strip: &Strip, player: Player) -> impl Iterator<Item = Strip> {
        let own = Some(player);
        let before = if player == Player::Left { [None, own] } else { [own, None] };
        let backslides = strip
            .occurrences(before)
            .map(move |first| strip.clone().with(first, before[1]).with(first + 1, before[0]));
        ToadsAndFrogs.options(strip, player).chain(backslides)
    }

    fn move_name(&self, strip: &Strip, _: Player, option: &Strip) -> Option<String> {
        let emptied = |before: &Strip, after: &Strip| {
            before.cells().zip(after.cells()).position(|(old, new)| old.is_some() && new.is_none())
        };
        Some(format!("{}-{}", emptied(strip, option)? + 1, emptied(option, strip)? + 1))
    }

    forward_hooks!(Partisan, self => ToadsAndFrogs, only: negative);
}
