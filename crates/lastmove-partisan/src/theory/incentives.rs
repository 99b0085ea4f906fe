//! Incentives: what a move gains. Left's are the games `G^L - G`, and Right's are `G - G^R`.

use lastmove_core::{BudgetError, Player, solver::BudgetResult};

use crate::{
    Value,
    form::{engine::Engine, within::operations},
    notation::Sorter,
};

operations! {
    /// What each of `player`'s canonical moves gains them, in printing order: `G^L - G` for Left,
    /// and `G - G^R` for Right. None is less than another.
    ///
    /// ```
    /// # use lastmove_partisan::{Player, Value};
    /// let game: Value = "3".parse()?;
    /// assert_eq!(game.incentives(Player::Left)?, [Value::from(-1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    fn incentives(player: Player) -> Result<Vec<Value>, BudgetError>;
}

impl Engine<'_> {
    pub(super) fn incentives(&mut self, g: &Value, player: Player) -> BudgetResult<Vec<Value>> {
        let options = self.options_of(g, player)?;
        let gain = |option| {
            if player == Player::Left { self.subtract(option, g) } else { self.subtract(g, option) }
        };
        let mut incentives = options.iter().map(gain).collect::<BudgetResult<Vec<_>>>()?;
        Sorter::default().sort(&mut incentives);
        Ok(incentives)
    }
}
