//! Cooling, and its partial inverses.
//!
//! Cooling by `t` taxes every move, and heating by `T` rewards it:
//!
//! ```text
//! cool(G) = { cool(G^L) - t | cool(G^R) + t },  or the mean of G if t exceeds its temperature
//! heat(G) = { heat(G^L) + T | heat(G^R) - T },  or G if it is a number
//! ```
//!
//! Overheating is heating that goes on through the fractions, and replaces an integer `n` by `n` copies
//! of a unit. Each follower is worked out once, and cooling goes no deeper than one that it has frozen.

use lastmove_core::{BudgetError, solver::BudgetResult};

use super::Memo;
use crate::{
    Dyadic, Value, ValueError,
    form::{engine::Engine, within::operations},
};

operations! {
    /// The game with a tax on every move. Beyond its temperature it is its mean; at exactly its
    /// temperature it keeps an infinitesimal, so `{1|-1}` cooled by 1 is `*`.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "{3|-1}".parse()?;
    /// assert_eq!(game.cool(&1.into())?.to_string(), "{2|0}");
    /// assert_eq!(game.cool(&5.into())?.to_string(), "1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `tax` is -1 or less, or the budget runs out.
    fn cool(tax: &Dyadic) -> Result<Value, ValueError>;

    /// The game cooled by its own temperature. A number stays as it is.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "{3|-1}".parse()?;
    /// assert_eq!(game.freeze()?.to_string(), "1*");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    fn freeze() -> Result<Value, BudgetError>;

    /// The game with `bonus` paid for every move until play reaches a number.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "1*".parse()?;
    /// assert_eq!(game.heat(&2.into())?.to_string(), "{3|-1}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    fn heat(bonus: &Value) -> Result<Value, BudgetError>;

    /// The game overheated from `unit` to `bonus`: a move pays `bonus` until play reaches an
    /// integer `n`, which becomes `n` copies of `unit`.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "1/2".parse()?;
    /// assert_eq!(game.overheat(&1.into(), &2.into())?.to_string(), "{2|-1}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    fn overheat(unit: &Value, bonus: &Value) -> Result<Value, BudgetError>;
}

impl Engine<'_> {
    pub(crate) fn cool(&mut self, g: &Value, tax: &Dyadic) -> Result<Value, ValueError> {
        if *tax <= -Dyadic::ONE {
            return Err(ValueError::domain(format!("cooling needs a tax above -1, not {tax}")));
        }
        Ok(self.cooled(&mut Memo::default(), g, tax)?)
    }

    pub(crate) fn freeze(&mut self, g: &Value) -> BudgetResult<Value> {
        self.prepare_walls(g)?;
        self.cooled(&mut Memo::default(), g, &g.temperature().max(Dyadic::ZERO))
    }

    fn cooled(&mut self, memo: &mut Memo, g: &Value, tax: &Dyadic) -> BudgetResult<Value> {
        self.prepare_walls(g)?;
        if *tax > g.temperature() {
            return Ok(g.mean().into());
        }
        if tax.is_zero() {
            return Ok(g.clone());
        }
        self.memoised(memo, g, |engine, memo| {
            let [lefts, rights] = engine.map_options(g, |engine, player, option| {
                let cooled = engine.cooled(memo, option, tax)?;
                engine.favouring(player.opponent(), &cooled, &tax.clone().into())
            })?;
            engine.value_of(&lefts, &rights)
        })
    }

    pub(crate) fn heat(&mut self, g: &Value, bonus: &Value) -> BudgetResult<Value> {
        let base = |_: &mut Self, g: &Value| Ok(g.is_number().then(|| g.clone()));
        self.with_bonuses(&mut Memo::default(), g, &base, std::slice::from_ref(bonus))
    }

    fn overheat(&mut self, g: &Value, unit: &Value, bonus: &Value) -> BudgetResult<Value> {
        self.overheated(g, unit, std::slice::from_ref(bonus))
    }

    pub(super) fn overheated(
        &mut self,
        g: &Value,
        unit: &Value,
        bonuses: &[Value],
    ) -> BudgetResult<Value> {
        let base = |engine: &mut Self, g: &Value| {
            g.is_integer().then(|| engine.multiple(unit, &g.number)).transpose()
        };
        self.with_bonuses(&mut Memo::default(), g, &base, bonuses)
    }

    /// Every move comes with each of `bonuses`, down to the followers that `base` gives a value.
    fn with_bonuses(
        &mut self,
        memo: &mut Memo,
        g: &Value,
        base: &dyn Fn(&mut Self, &Value) -> BudgetResult<Option<Value>>,
        bonuses: &[Value],
    ) -> BudgetResult<Value> {
        self.memoised(memo, g, |engine, memo| {
            if let Some(value) = base(engine, g)? {
                return Ok(value);
            }
            let [lefts, rights] = engine.map_options(g, |engine, player, option| {
                let heated = engine.with_bonuses(memo, option, base, bonuses)?;
                bonuses
                    .iter()
                    .map(|bonus| engine.favouring(player, &heated, bonus))
                    .collect::<BudgetResult<Vec<_>>>()
            })?;
            engine.value_of(&lefts.concat(), &rights.concat())
        })
    }
}
