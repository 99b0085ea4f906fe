//! Mean and temperature, by the [recurrence for walls](super).
//!
//! Only taxes from zero up matter to a game that is not a number. There, adding a number just moves
//! the walls sideways, so they are kept on the node and serve all its translates.

use std::{borrow::Cow, sync::Arc};

use lastmove_core::{
    BudgetError, Player,
    solver::{BudgetResult, deepen},
};

use crate::{
    Dyadic, Value, Within,
    form::{
        engine::{Engine, as_operator},
        node::Node,
    },
    thermography::wall::{Wall, Walls},
};

impl Value {
    /// What one copy is worth to Left on average in a sum of many: the mast of the thermograph.
    ///
    /// The first call works out the thermograph of each follower, and is remembered.
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "{3|-1}".parse()?;
    /// assert_eq!(game.mean().to_string(), "1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the default budget runs out. [`Within::mean`] gives an error in its place.
    pub fn mean(&self) -> Dyadic {
        match &self.node {
            Some(node) => &self.number + &kept_walls(node).mean,
            None => self.number.clone(),
        }
    }

    /// How urgent it is to move: the tax at which neither player wants to.
    ///
    /// A number with denominator `2^n` has temperature `-1/2^n`, so an integer has -1. A number
    /// plus a nonzero infinitesimal has 0. The cost is that of [`mean`](Self::mean).
    ///
    /// ```
    /// # use lastmove_partisan::Value;
    /// let game: Value = "{3|-1}".parse()?;
    /// assert_eq!(game.temperature().to_string(), "2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the default budget runs out. [`Within::temperature`] gives an error in its place.
    pub fn temperature(&self) -> Dyadic {
        match &self.node {
            Some(node) => kept_walls(node).temperature.clone(),
            None => -self.number.last_place(),
        }
    }
}

impl Within<'_> {
    /// [`Value::mean`] within the budget.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn mean(self) -> Result<Dyadic, BudgetError> {
        self.prepare_walls().map(|()| self.value.mean())
    }

    /// [`Value::temperature`] within the budget.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn temperature(self) -> Result<Dyadic, BudgetError> {
        self.prepare_walls().map(|()| self.value.temperature())
    }

    #[inline]
    fn prepare_walls(self) -> BudgetResult<()> {
        match self.value.node.as_deref() {
            Some(node) if node.walls().is_none() => {
                Engine::new(self.budget).keep_walls(node).map(drop)
            }
            _ => Ok(()),
        }
    }
}

#[inline]
fn kept_walls(node: &Node) -> &Walls {
    match node.walls() {
        Some(walls) => walls,
        None => as_operator(|engine| engine.keep_walls(node)),
    }
}

impl Engine<'_> {
    /// After this, the mean and the temperature of `g` take constant time.
    pub(crate) fn prepare_walls(&mut self, g: &Value) -> BudgetResult<()> {
        g.node.as_deref().map_or(Ok(()), |node| self.keep_walls(node).map(drop))
    }

    fn keep_walls<'n>(&mut self, node: &'n Node) -> BudgetResult<&'n Walls> {
        if let Some(walls) = node.walls() {
            return Ok(walls);
        }
        let walls = self.new_walls(node)?;
        Ok(node.keep_walls(walls))
    }

    /// Along a deep chain of threats the walls grow at each level, and keeping them all would take
    /// quadratic memory. So large ones are kept only on a node that has another holder to ask again.
    fn walls_of_option<'n>(&mut self, node: &'n Arc<Node>) -> BudgetResult<Cow<'n, Walls>> {
        if node.walls().is_some() || Arc::strong_count(node) > 1 {
            return self.keep_walls(node).map(Cow::Borrowed);
        }
        let walls = self.new_walls(node)?;
        Ok(if walls.are_small() {
            Cow::Borrowed(node.keep_walls(walls))
        } else {
            Cow::Owned(walls)
        })
    }

    /// The walls from temperature zero upwards, where they move with the game along the number line.
    fn new_walls(&mut self, node: &Node) -> BudgetResult<Walls> {
        if node.span.spread.is_zero() {
            return Ok(Walls::mast(&Dyadic::ZERO, Dyadic::ZERO));
        }
        self.meter.step()?;
        deepen(|| {
            Ok(Walls::from_scaffolds([
                self.scaffold(node, Player::Left)?,
                self.scaffold(node, Player::Right)?,
            ]))
        })
    }

    fn scaffold(&mut self, node: &Node, player: Player) -> BudgetResult<Wall> {
        let mut best: Option<Wall> = None;
        for option in node.listed_options(player).into_iter().flatten() {
            let gain = if player == Player::Left { option.number.clone() } else { -&option.number };
            let wall = match &option.node {
                Some(node) => {
                    self.walls_of_option(node)?.sides[player.opponent() as usize].after_move(&gain)
                }
                None => Wall::upright(&Dyadic::ZERO, Dyadic::ZERO).after_move(&gain),
            };
            self.meter.steps(wall.corners().len() as u64)?;
            best = Some(match best {
                Some(best) => best.max(&wall),
                None => wall,
            });
        }
        Ok(best.expect("a hot game has options for both"))
    }
}
