//! The reduced canonical form (Grossman and Siegel, "Reductions of partizan games").
//!
//! It is the simplest game that differs from `G` by an infinitesimal. If the stops of `G` are equal it
//! is that number. Otherwise the options are reduced, and then removed and bypassed as for the
//! canonical form, under a weaker order: `G` is *nearly* at least `H` if the right stop of `G - H` is
//! not negative.
//!
//! The stops of `G` and `H` often settle that without a subtraction, and translates share one result.

use lastmove_core::{BudgetError, Player, solver::BudgetResult};

use super::Memo;
use crate::{
    Dyadic, Value,
    form::{engine::Engine, within::operations},
};

operations! {
    /// The reduced canonical form: the simplest value that differs from this by an infinitesimal.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "{3*|-1^}".parse()?;
    /// assert_eq!(game.reduced()?.to_string(), "{3|-1}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    #[doc(alias = "reduced_canonical_form")]
    fn reduced() -> Result<Value, BudgetError>;
}

impl Engine<'_> {
    pub(crate) fn reduced(&mut self, g: &Value) -> BudgetResult<Value> {
        self.reduced_with(&mut Memo::default(), g)
    }

    fn reduced_with(&mut self, memo: &mut Memo, g: &Value) -> BudgetResult<Value> {
        if g.is_numberish() {
            return Ok(g.number.clone().into());
        }
        let centred = Value { number: Dyadic::ZERO, node: g.node.clone() };
        let reduced = self.memoised(memo, &centred, |engine, memo| {
            let [lefts, rights] = engine
                .map_options(&centred, |engine, _, option| engine.reduced_with(memo, option))?;
            let lefts = engine.reduced_options(Player::Left, &centred, lefts)?;
            let rights = engine.reduced_options(Player::Right, &centred, rights)?;
            engine.value_of(&lefts, &rights)
        })?;
        Ok(reduced.plus_number(&g.number))
    }

    /// Bypasses and removes options of the hot game `g`, with infinitesimals ignored.
    fn reduced_options(
        &mut self,
        player: Player,
        g: &Value,
        mut pending: Vec<Value>,
    ) -> BudgetResult<Vec<Value>> {
        let mut kept: Vec<Value> = Vec::new();
        'options: while let Some(option) = pending.pop() {
            // As in the canonical form, the options of numbers play no part.
            if !option.is_number() {
                for reply in self.options_of(&option, player.opponent())? {
                    if self.nearly_prefers(player, g, &reply)? {
                        if !reply.is_number() {
                            pending.extend(self.options_of(&reply, player)?);
                        }
                        continue 'options;
                    }
                }
            }
            for index in (0..kept.len()).rev() {
                if self.nearly_prefers(player, &kept[index], &option)? {
                    continue 'options;
                }
                if self.nearly_prefers(player, &option, &kept[index])? {
                    kept.swap_remove(index);
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// Whether `player` likes `better` at least as much as `worse`, give or take an infinitesimal.
    fn nearly_prefers(
        &mut self,
        player: Player,
        better: &Value,
        worse: &Value,
    ) -> BudgetResult<bool> {
        let (high, low) = if player == Player::Left { (better, worse) } else { (worse, better) };
        if high.left_stop() < low.left_stop() || high.right_stop() < low.right_stop() {
            return Ok(false);
        }
        Ok(high.right_stop() >= low.left_stop()
            || self.subtract(high, low)?.right_stop() >= Dyadic::ZERO)
    }
}
