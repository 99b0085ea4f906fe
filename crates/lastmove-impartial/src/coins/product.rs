//! The product of two coin rules.

use std::iter;

use lastmove_core::Nimber;

use super::CoinRule;

/// Two rules played at right angles, which *Winning Ways* calls a tartan game. A move picks rows that the
/// first rule could turn and columns that the second could, and turns the coins where they cross.
///
/// By the Tartan Theorem, the head at `(row, column)` is worth the nim product of a head at `row` and a head
/// at `column`. That is used wherever both rules know their nimbers, so make them
/// [`Tabulated`](super::Tabulated) first. Other coins are solved by search.
///
/// ```
/// use lastmove_impartial::{Budget, Nimber, coins::{CoinGame, Product, Tabulated, Turning}, grundy};
///
/// // Turning Corners: turn the four corners of a rectangle.
/// let twins = Tabulated::new(Turning::any(2..=2), 0..300, &Budget::default())?;
/// let corners = CoinGame(Product(&twins, &twins));
/// assert_eq!(grundy(&corners, &[(256, 256)].into())?, Nimber::new(384));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "tartan")]
pub struct Product<A, B>(pub A, pub B);

#[deny(clippy::missing_trait_methods)]
impl<A: CoinRule, B: CoinRule> CoinRule for Product<A, B> {
    type Coin = (A::Coin, B::Coin);

    fn turns(&self, (row, column): &Self::Coin) -> impl Iterator<Item = Vec<Self::Coin>> {
        // Without this, a long list of rows would be gone through with no move to show for it.
        let has_columns = self.1.turns(column).next().is_some();
        self.0.turns(row).take_while(move |_| has_columns).flat_map(move |rows| {
            self.1.turns(column).map(move |columns| {
                let crossings = iter::once(row).chain(&rows).flat_map(|row| {
                    iter::once(column).chain(&columns).map(|column| (row.clone(), column.clone()))
                });
                // The first crossing is the head itself.
                crossings.skip(1).collect()
            })
        })
    }

    fn coin_nimber(&self, (row, column): &Self::Coin) -> Option<Nimber> {
        Some(self.0.coin_nimber(row)? * self.1.coin_nimber(column)?)
    }

    /// `(2 5)` is the coin in row 2 and column 5.
    fn coin_name(&self, (row, column): &Self::Coin) -> Option<String> {
        Some(format!("({} {})", self.0.coin_name(row)?, self.1.coin_name(column)?))
    }
}
