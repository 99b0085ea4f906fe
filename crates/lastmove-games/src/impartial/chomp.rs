//! Chomp.

use lastmove_core::Game;

use crate::grid::{Region, Square};

const POISONED: Square = Square::new(0, 0);

/// Chomp: eat a square of the bar, with every square below it and to its right.
///
/// A position is the [`Region`] of squares left. The top left one is poisoned, and may not be eaten.
///
/// ```
/// use lastmove_core::Game;
/// use lastmove_games::{Chomp, grid::Region};
/// use lastmove_impartial::winning_moves;
///
/// // On a square bar, leave two equal arms.
/// let bar = Region::rectangle(3, 3)?;
/// let bites = winning_moves(&Chomp, &bar)?;
/// assert_eq!(Chomp.move_name(&bar, &bites[0]).as_deref(), Some("b2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chomp;

impl Game for Chomp {
    type Position = Region;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, bar: &Region) -> impl Iterator<Item = Region> {
        let bites = bar.squares().filter(|&bite| bite != POISONED);
        bites.map(|bite| {
            bar.filter(|square| square.row() < bite.row() || square.column() < bite.column())
        })
    }

    fn representative(&self, bar: Region) -> Region {
        // Cropping would move another square into an empty corner.
        if !bar.contains(POISONED) {
            return bar;
        }
        let cropped = bar.cropped();
        cropped.transposed().min(cropped)
    }

    fn move_name(&self, bar: &Region, child: &Region) -> Option<String> {
        bar.squares().find(|&square| !child.contains(square)).map(|bite| bite.to_string())
    }
}
