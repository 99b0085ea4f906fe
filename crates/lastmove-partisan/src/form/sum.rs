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
//! needs no simplifying. In `G + *n` with a large `n`, a move in `G` usually dominates all but a few of the `n` moves in the nimber, and
//! those are then never listed.

use std::sync::Arc;

use lastmove_core::{
    Nimber, Player,
    solver::{BudgetResult, deepen},
};
use smallvec::SmallVec;

use crate::{
    Dyadic, Value,
    form::{
        canonical::{Views, intern},
        engine::Engine,
        node::{Node, UpStar},
        order::remote_star,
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
        let is_nimber = |node: &Node| node.up_star.as_ref().is_some_and(|it| it.ups.is_zero());
        let is_h_first = g.span.spread < h.span.spread || is_nimber(g);
        let (g, h) = if is_h_first { (h, g) } else { (g, h) };
        let sum = deepen(|| {
            let mut options = [Values::new(), Values::new()];
            for (player, side) in Player::BOTH.into_iter().zip(&mut options) {
                self.add_to_options(g, h, player, side)?;
                match self.useful_nimbers(g, h, player, side)? {
                    Some(nimbers) => self.add_to_each(&nimbers, g, side)?,
                    None => self.add_to_options(h, g, player, side)?,
                }
            }
            self.value_of(&options[0], &options[1])
        })?;
        self.remember(|caches| &mut caches.sums, key, sum)
    }

    #[inline]
    fn add_to_options(
        &mut self,
        moved: &Node,
        still: &Arc<Node>,
        player: Player,
        sums: &mut Values,
    ) -> BudgetResult<()> {
        let options = self.options(moved, player)?;
        self.add_to_each(options, still, sums)
    }

    #[inline]
    fn add_to_each(
        &mut self,
        games: &[Value],
        still: &Arc<Node>,
        sums: &mut Values,
    ) -> BudgetResult<()> {
        for game in games {
            self.meter.step()?;
            sums.push(self.add_nodes(game.node.as_ref(), Some(still), game.number.clone())?);
        }
        Ok(())
    }

    /// If `h` is a large nimber `*n`, the only options of it that `moves_in_g` may not dominate.
    ///
    /// Left's `G^L + *n` dominates `G + *k` if `G^L - G >= *(n xor k)`. That is the same for every star that is remote from
    /// `G^L - G`, of which `*n` is one. So if it holds for `k = 0`, it can fail only where `n xor k` is small.
    #[inline]
    fn useful_nimbers(
        &mut self,
        g: &Arc<Node>,
        h: &Node,
        player: Player,
        moves_in_g: &[Value],
    ) -> BudgetResult<Option<Vec<Value>>> {
        let least_remote = remote_star(2 * u64::from(g.height)).get();
        let is_remote =
            |up_star: &&UpStar| up_star.ups.is_zero() && up_star.nimber.get() > least_remote;
        let Some(heap) = h.up_star.as_deref().filter(is_remote).map(|it| it.nimber.get()) else {
            return Ok(None);
        };
        let alone = Value { number: Dyadic::ZERO, node: Some(g.clone()) };
        for option in moves_in_g {
            if self.prefers(player, &option.view(), &alone.view())? {
                self.meter.steps(least_remote)?;
                let near = (1..least_remote).map(|small| heap ^ small).filter(|&size| size < heap);
                return Ok(Some(near.map(|size| Nimber::new(size).into()).collect()));
            }
        }
        Ok(None)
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
