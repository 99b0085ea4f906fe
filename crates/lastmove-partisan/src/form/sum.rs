//! Sums and negatives.
//!
//! A move in a sum is a move in one of its terms, and a negative exchanges the players:
//!
//! ```text
//! G + H = { G^L + H, G + H^L | G^R + H, G + H^R }
//!    -G = { -G^R | -G^L }
//! ```
//!
//! The numbers of two values add directly, so only their nodes recurse, and one cached result serves
//! all their translates. Up-stars add by formula. The negative of a canonical form is canonical, so it
//! needs no simplifying.

use std::sync::Arc;

use lastmove_core::{
    Player,
    solver::{BudgetResult, deepen},
};
use smallvec::SmallVec;

use crate::{
    Dyadic, Value,
    form::{
        canonical::{Views, intern},
        engine::Engine,
        node::Node,
    },
};

pub(crate) type Values = SmallVec<[Value; 8]>;

impl Engine<'_> {
    #[inline]
    pub(crate) fn add(&mut self, g: &Value, h: &Value) -> BudgetResult<Value> {
        self.add_nodes(g.node.as_ref(), h.node.as_ref(), &g.number + &h.number)
    }

    pub(crate) fn subtract(&mut self, g: &Value, h: &Value) -> BudgetResult<Value> {
        let negative = self.negate(h)?;
        self.add(g, &negative)
    }

    #[inline]
    fn add_nodes(
        &mut self,
        g: Option<&Arc<Node>>,
        h: Option<&Arc<Node>>,
        number: Dyadic,
    ) -> BudgetResult<Value> {
        match (g, h) {
            (Some(g), Some(h)) => Ok(self.sum_of_nodes(g, h)?.plus_number(&number)),
            _ => Ok(Value { number, node: g.or(h).cloned() }),
        }
    }

    fn sum_of_nodes(&mut self, g: &Arc<Node>, h: &Arc<Node>) -> BudgetResult<Value> {
        if let (Some(g), Some(h)) = (&g.up_star, &h.up_star) {
            return Ok(g.plus(h).into_value());
        }
        let key = (g.id.min(h.id), g.id.max(h.id));
        if let Some(sum) = self.caches().sums.get(&key) {
            return Ok(sum.clone());
        }
        // Moves in the hotter game come first, since they usually dominate the others at once.
        let (g, h) = if g.span.spread < h.span.spread { (h, g) } else { (g, h) };
        let sum = deepen(|| {
            let mut options = [Values::new(), Values::new()];
            for (player, side) in Player::BOTH.into_iter().zip(&mut options) {
                for (moved, still) in [(g, h), (h, g)] {
                    for option in self.options(moved, player)? {
                        self.meter.step()?;
                        side.push(self.add_nodes(
                            option.node.as_ref(),
                            Some(still),
                            option.number.clone(),
                        )?);
                    }
                }
            }
            self.value_of(&options[0], &options[1])
        })?;
        self.remember(|caches| &mut caches.sums, key, sum)
    }

    pub(crate) fn negate(&mut self, g: &Value) -> BudgetResult<Value> {
        let number = -&g.number;
        let Some(node) = &g.node else { return Ok(number.into()) };
        Ok(Value { number, node: self.negative_of_node(node)?.node })
    }

    fn negative_of_node(&mut self, node: &Node) -> BudgetResult<Value> {
        if let Some(up_star) = &node.up_star {
            return Ok(up_star.negated().into_value());
        }
        if let Some(negative) = self.caches().negatives.get(&node.id) {
            return Ok(negative.clone());
        }
        let mut options = [Values::new(), Values::new()];
        for (player, side) in Player::BOTH.into_iter().zip(&mut options) {
            for option in self.options(node, player.opponent())? {
                self.meter.step()?;
                side.push(deepen(|| self.negate(option))?);
            }
        }
        let [mut lefts, mut rights] =
            options.each_ref().map(|side| side.iter().map(Value::view).collect::<Views<'_>>());
        let negative = intern(Dyadic::ZERO, node.span.negated(), &mut lefts, &mut rights);
        self.remember(|caches| &mut caches.negatives, node.id, negative)
    }
}
