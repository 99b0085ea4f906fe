//! Elephants and Rhinos.

use lastmove_core::{Partisan, Player, forward_hooks};

use crate::{Strip, ToadsAndFrogs};

const ELEPHANT: Option<Player> = Some(Player::Left);
const RHINO: Option<Player> = Some(Player::Right);

/// Elephants and Rhinos: [`ToadsAndFrogs`] without the hops. Left's elephants step right and Right's rhinos
/// step left, into a gap. The move `2-3` goes from the second cell to the third.
///
/// A [`Strip`] reads `E` as an empty cell, so write an elephant as `T`, `L` or `x`.
///
/// ```
/// use lastmove_games::ElephantsAndRhinos;
/// use lastmove_partisan::value;
///
/// assert_eq!(value(&ElephantsAndRhinos, &"T...F".parse()?)?.to_string(), "*");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ElephantsAndRhinos;

impl Partisan for ElephantsAndRhinos {
    type Position = Strip;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, strip: &Strip, player: Player) -> impl Iterator<Item = Strip> {
        let [behind, ahead] = if player == Player::Left { [ELEPHANT, None] } else { [None, RHINO] };
        let swapped = move |first| strip.clone().with(first, ahead).with(first + 1, behind);
        strip.occurrences([behind, ahead]).map(swapped)
    }

    /// An elephant never meets a rhino that is behind it, so each such elephant begins a part.
    fn parts(&self, mut rest: Strip) -> impl Iterator<Item = Strip> {
        std::iter::from_fn(move || {
            let length = rest.len();
            let rhino = rest.cells().position(|cell| cell == RHINO).unwrap_or(length);
            let end = (rhino..length).find(|&index| rest.holds(index, ELEPHANT)).unwrap_or(length);
            let part = rest.slice(0..end);
            rest = rest.slice(end..length);
            (!part.is_empty()).then_some(part)
        })
    }

    forward_hooks!(Partisan, self => ToadsAndFrogs, only: negative, moves_to);
}
