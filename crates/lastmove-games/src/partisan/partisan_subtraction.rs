//! Partisan subtraction games.

use lastmove_core::{NamedMove, Numbering, Partisan, Player};

use crate::SetupError;

/// A subtraction game in which each player has their own set of amounts to take from a heap.
///
/// A position is one heap; for several, use [`SumOf`](lastmove_core::SumOf). Its value is found by
/// way of every smaller heap.
///
/// ```
/// use lastmove_games::PartisanSubtraction;
/// use lastmove_partisan::value;
///
/// let game = PartisanSubtraction::new([1, 3], [2, 3])?;
/// assert_eq!(value(&game, &2)?.to_string(), "{1|0}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PartisanSubtraction {
    amounts: [Vec<u64>; 2],
}

impl PartisanSubtraction {
    /// The game in which Left may take any of `left`, and Right any of `right`.
    ///
    /// # Errors
    /// If an amount is zero, which would be a pass.
    pub fn new(
        left: impl IntoIterator<Item = u64>,
        right: impl IntoIterator<Item = u64>,
    ) -> Result<Self, SetupError> {
        let amounts = [Vec::from_iter(left), Vec::from_iter(right)];
        if amounts.iter().any(|amounts| amounts.contains(&0)) {
            return Err(SetupError::new("a move must take at least one counter"));
        }
        Ok(Self { amounts })
    }
}

impl Partisan for PartisanSubtraction {
    type Position = u64;

    fn options(&self, &heap: &u64, player: Player) -> impl Iterator<Item = u64> {
        self.amounts[player as usize].iter().filter_map(move |&amount| heap.checked_sub(amount))
    }

    /// The amount taken.
    fn moves_to(
        &self,
        heap: &u64,
        numbering: &Numbering,
        _: Player,
        option: &u64,
    ) -> Vec<NamedMove> {
        vec![NamedMove::new(heap.abs_diff(*option).to_string(), numbering.clone())]
    }
}
