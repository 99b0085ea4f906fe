//! The trait for a coin-turning game's moves.

use std::{fmt, hash::Hash, sync::Arc};

use lastmove_core::{
    Budget, Nimber, SolveError,
    solver::{MemoTable, Meter},
};

use super::CoinGame;
use crate::GrundySolver;

/// Which coins a move may turn together. Only [`turns`](Self::turns) is required.
///
/// ```
/// use lastmove_impartial::{Nimber, coins::{CoinGame, CoinRule}, grundy};
///
/// /// Twins: turn exactly two coins.
/// struct Twins;
///
/// impl CoinRule for Twins {
///     type Coin = u32;
///
///     fn turns(&self, &last: &u32) -> impl Iterator<Item = Vec<u32>> {
///         (0..last).map(|other| vec![other])
///     }
/// }
///
/// assert_eq!(grundy(&CoinGame(Twins), &[3, 5].into())?, Nimber::new(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait CoinRule {
    /// The place of a coin, such as its index in a row.
    type Coin: Clone + Ord + Hash;

    /// For each move that turns `last` from heads to tails, the other coins that it turns, whichever way up
    /// they are. An empty list turns `last` alone.
    ///
    /// The others should come before `last`, so that play ends. Where it need not, solvers report a cycle.
    fn turns(&self, last: &Self::Coin) -> impl Iterator<Item = Vec<Self::Coin>>;

    /// The nimber of a lone head, where a formula gives it without search.
    ///
    /// **Law:** a nimber returned is that of the position in which only `coin` shows heads.
    fn coin_nimber(&self, coin: &Self::Coin) -> Option<Nimber> {
        let _ = coin;
        None
    }

    /// What a player calls a coin. A move is named by listing those that it turns.
    ///
    /// **Law:** different coins have different names, and no name has a comma.
    fn coin_name(&self, coin: &Self::Coin) -> Option<String> {
        let _ = coin;
        None
    }
}

#[deny(clippy::missing_trait_methods)]
impl<R: CoinRule> CoinRule for &R {
    type Coin = R::Coin;

    fn turns(&self, last: &R::Coin) -> impl Iterator<Item = Vec<R::Coin>> {
        R::turns(self, last)
    }

    fn coin_nimber(&self, coin: &R::Coin) -> Option<Nimber> {
        R::coin_nimber(self, coin)
    }

    fn coin_name(&self, coin: &R::Coin) -> Option<String> {
        R::coin_name(self, coin)
    }
}

/// A rule with the nimbers of some coins worked out, so that a [`Product`](super::Product) can multiply them.
///
/// ```
/// use lastmove_impartial::{Budget, Nimber, coins::{CoinRule, Tabulated, Turning}};
///
/// let ruler = Tabulated::new(Turning::consecutive(1..), 0..16, &Budget::default())?;
/// assert_eq!(ruler.coin_nimber(&11), Some(Nimber::new(4)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tabulated<R: CoinRule> {
    rule: R,
    nimbers: Arc<MemoTable<R::Coin, Nimber>>,
}

impl<R: CoinRule> Tabulated<R> {
    /// Finds the nimber of a lone head at each of `coins`.
    ///
    /// # Errors
    /// If play can cycle, which the error shows as a list of coins, or the budget runs out.
    pub fn new(
        rule: R,
        coins: impl IntoIterator<Item = R::Coin>,
        budget: &Budget,
    ) -> Result<Self, SolveError<R::Coin>> {
        let mut meter = Meter::new(budget);
        let mut solver = GrundySolver::new(CoinGame(&rule)).with_budget(meter.lend());
        let mut nimbers = MemoTable::default();
        for coin in coins {
            meter.step()?;
            // The solver works on parts, and each of those is one head.
            let nimber = solver.grundy(&[coin.clone()].into());
            let nimber =
                nimber.map_err(|error| error.map(|part| part.first().unwrap_or(&coin).clone()))?;
            nimbers.insert(coin, nimber, &mut meter)?;
        }
        drop(solver);
        Ok(Self { rule, nimbers: nimbers.into() })
    }
}

#[deny(clippy::missing_trait_methods)]
impl<R: CoinRule> CoinRule for Tabulated<R> {
    type Coin = R::Coin;

    fn turns(&self, last: &R::Coin) -> impl Iterator<Item = Vec<R::Coin>> {
        self.rule.turns(last)
    }

    fn coin_nimber(&self, coin: &R::Coin) -> Option<Nimber> {
        self.nimbers.get(coin).copied().or_else(|| self.rule.coin_nimber(coin))
    }

    fn coin_name(&self, coin: &R::Coin) -> Option<String> {
        self.rule.coin_name(coin)
    }
}

impl<R: CoinRule + fmt::Debug> fmt::Debug for Tabulated<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tabulated")
            .field("rule", &self.rule)
            .field("coins", &self.nimbers.len())
            .finish()
    }
}
