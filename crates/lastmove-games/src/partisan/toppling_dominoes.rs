//! Toppling Dominoes.

use std::ops::Range;

use lastmove_core::{NamedMove, Numbering, Partisan, Player};

use crate::Strip;

/// Toppling Dominoes: topple a domino of your own or a green one to either side, which removes it
/// and all on that side.
///
/// A position is one row, in which a cell that is nobody's is green. A row never splits; for
/// several, use [`SumOf`](lastmove_core::SumOf).
///
/// ```
/// use lastmove_games::TopplingDominoes;
/// use lastmove_partisan::value;
///
/// // Left's dominoes and Right's alternate.
/// assert_eq!(value(&TopplingDominoes, &"LRLR".parse()?)?.to_string(), "*2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TopplingDominoes;

impl Partisan for TopplingDominoes {
    type Position = Strip;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, row: &Strip, player: Player) -> impl Iterator<Item = Strip> {
        let allowed =
            (0..row.len()).filter(move |&index| !row.holds(index, Some(player.opponent())));
        allowed.flat_map(|index| [row.slice(0..index), row.slice(index + 1..row.len())])
    }

    fn representative(&self, row: Strip) -> Strip {
        row.reversed().min(row)
    }

    fn negative(&self, row: &Strip) -> Option<Strip> {
        Some(row.colours_swapped())
    }

    /// `3<` topples the third domino to the left, and `3>` to the right.
    fn moves_to(
        &self,
        row: &Strip,
        numbering: &Numbering,
        player: Player,
        option: &Strip,
    ) -> Vec<NamedMove> {
        let Some(fallen) = row.len().checked_sub(option.len()).filter(|&fallen| fallen > 0) else {
            return Vec::new();
        };
        let ways = [(fallen - 1, '<', fallen..row.len()), (option.len(), '>', 0..option.len())];
        let legal = ways.into_iter().filter(|(pushed, _, standing)| {
            !row.holds(*pushed, Some(player.opponent())) && row.slice(standing.clone()) == *option
        });
        let named = |(pushed, way, standing): (usize, char, Range<usize>)| {
            NamedMove::new(
                format!("{}{way}", numbering.number(pushed) + 1),
                numbering.keeping(standing),
            )
        };
        legal.map(named).collect()
    }
}
