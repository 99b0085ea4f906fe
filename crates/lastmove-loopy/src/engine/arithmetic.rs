//! Sums, negatives, order and outcome of values, one side at a time.
//!
//! The onside of a sum is the onside of the sum of the onsides, and so for offsides. Negation exchanges
//! the two. Nothing is ever cancelled, since G − G need not be zero.

use std::{cmp::Ordering, ops::Index};

use lastmove_core::{
    Player, Verdict,
    solver::{BudgetResult, MemoTable},
};
use lastmove_partisan::Value;

use super::{Draft, Engine, Id, Options};
use crate::Side;

/// A value: a stored game for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sides {
    pub(crate) on: Id,
    pub(crate) off: Id,
}

impl Sides {
    pub(crate) fn both(id: Id) -> Self {
        Self { on: id, off: id }
    }

    pub(crate) fn try_from_fn(
        mut find: impl FnMut(Side) -> BudgetResult<Id>,
    ) -> BudgetResult<Self> {
        Ok(Self { on: find(Side::On)?, off: find(Side::Off)? })
    }

    /// The canonical form, if the value is a stopper. A game with none serves for one side only.
    pub(crate) fn as_stopper(self) -> Option<Id> {
        (self.on == self.off).then_some(self.on)
    }
}

impl Index<Side> for Sides {
    type Output = Id;

    fn index(&self, side: Side) -> &Id {
        if side == Side::On { &self.on } else { &self.off }
    }
}

/// The pairs of followers whose sums are being found.
#[derive(Default)]
struct Product {
    ids: MemoTable<(Id, Id), Id>,
    pairs: Vec<(Id, Id)>,
}

impl Engine<'_> {
    /// The value of each vertex of a draft. Its arcs to solved games must come from [`exit`](Self::exit).
    pub(crate) fn values(&mut self, draft: &Draft, exits: &[Sides]) -> BudgetResult<Vec<Sides>> {
        let solve = |engine: &mut Self, side| {
            if exits.is_empty() {
                return engine.solve(draft, side);
            }
            let on_side =
                |id: Id| if id.as_local().is_some() { id } else { exits[id.index()][side] };
            let draft = Draft::of(
                draft.vertices.iter().map(|options| options.map(on_side)),
                &mut engine.meter,
            )?;
            engine.solve(&draft, side)
        };
        let onsides = solve(self, Side::On)?;
        if onsides.is_stopper && exits.iter().all(|exit| exit.as_stopper().is_some()) {
            return Ok(onsides.ids.into_iter().map(Sides::both).collect());
        }
        let offsides = solve(self, Side::Off)?;
        Ok(onsides.ids.into_iter().zip(offsides.ids).map(|(on, off)| Sides { on, off }).collect())
    }

    /// Adds `value` to the `exits` of a draft for [`values`](Self::values), and returns its id there.
    pub(crate) fn exit(&mut self, exits: &mut Vec<Sides>, value: Sides) -> BudgetResult<Id> {
        Id::require_room(exits.len(), &mut self.meter)?;
        self.meter.push(exits, value)?;
        Ok(Id::stored(exits.len() - 1))
    }

    /// The value of `{left | right}`.
    pub(crate) fn game(&mut self, left: &[Sides], right: &[Sides]) -> BudgetResult<Sides> {
        Sides::try_from_fn(|side| {
            let [left, right] = [left, right]
                .map(|options| options.iter().map(|option| option[side]).collect::<Vec<_>>());
            let draft = Draft::of([Options::new(&left, &right)], &mut self.meter)?;
            Ok(self.solve(&draft, side)?.ids[0])
        })
    }

    pub(crate) fn add(&mut self, g: Sides, h: Sides) -> BudgetResult<Sides> {
        Sides::try_from_fn(|side| self.sum(g[side], h[side], side))
    }

    /// The upsum or the downsum.
    pub(crate) fn sum(&mut self, g: Id, h: Id, side: Side) -> BudgetResult<Id> {
        let mut product = Product::default();
        let root = self.summed(&mut product, g, h, side)?;
        let mut draft = Draft::default();
        while let Some(&(g, h)) = product.pairs.get(draft.len()) {
            let mut options = Options::default();
            for player in Player::BOTH {
                for (moved, other) in [(g, h), (h, g)] {
                    if !self.is_avoided(moved, other) {
                        for option in self.options(moved, player)? {
                            options[player].push(self.summed(&mut product, option, other, side)?);
                        }
                    }
                }
            }
            draft.push(options, &mut self.meter)?;
        }
        let ids = self.solve(&draft, side)?.ids;
        for (&(g, h), &id) in product.pairs.iter().zip(&ids) {
            self.store.sums.insert((g, h, side), id, &mut self.meter)?;
        }
        self.meter.release(&product.pairs);
        Ok(root.resolved(&ids))
    }

    /// The sum if it is known or short, or else its vertex in the product.
    fn summed(&mut self, product: &mut Product, g: Id, h: Id, side: Side) -> BudgetResult<Id> {
        self.meter.step()?;
        let pair = (g.min(h), g.max(h));
        if let Some(&id) =
            product.ids.get(&pair).or_else(|| self.store.sums.get(&(pair.0, pair.1, side)))
        {
            return Ok(id);
        }
        let id = match (self.as_short(g), self.as_short(h)) {
            (Some(g), Some(h)) => self.short(g.within(&self.lent).plus(h)?)?,
            (Some(zero), _) if *zero == Value::ZERO => h,
            (_, Some(zero)) if *zero == Value::ZERO => g,
            _ => {
                Id::require_room(product.pairs.len(), &mut self.meter)?;
                self.meter.push(&mut product.pairs, pair)?;
                Id::local(product.pairs.len() - 1)
            }
        };
        product.ids.insert(pair, id, &mut self.meter)?;
        Ok(id)
    }

    pub(crate) fn negate(&mut self, g: Sides) -> BudgetResult<Sides> {
        if let Some(stopper) = g.as_stopper() {
            return self.negate_stopper(stopper).map(Sides::both);
        }
        Sides::try_from_fn(|side| {
            let graph = self.graph(g[side.opposite()])?.negated(&self.lent)?;
            self.side_of(&graph, side)
        })
    }

    pub(crate) fn negate_stopper(&mut self, g: Id) -> BudgetResult<Id> {
        let graph = self.graph(g)?.negated(&self.lent)?;
        self.import_canonical(&graph)
    }

    pub(crate) fn compare(&mut self, g: Sides, h: Sides) -> BudgetResult<Option<Ordering>> {
        let on = self.are_at_least(&[(g.on, h.on), (h.on, g.on)], Side::On)?;
        let off = self.are_at_least(&[(g.off, h.off), (h.off, g.off)], Side::Off)?;
        Ok(match (on[0] && off[0], on[1] && off[1]) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Greater),
            (false, true) => Some(Ordering::Less),
            (false, false) => None,
        })
    }

    /// Whether the onside is at least the offside, as in every value. Both give Left the endless plays
    /// of `on − off`, so she need only not lose it.
    pub(crate) fn is_value(&mut self, sides: Sides) -> BudgetResult<bool> {
        Ok(self.difference(sides.off, sides.on)? != Verdict::Win)
    }

    /// A player wins if they win even the side that is against them, and loses if they lose the other.
    pub(crate) fn verdict(&mut self, g: Sides, mover: Player) -> BudgetResult<Verdict> {
        let zero = self.short(Value::ZERO)?;
        let [against, in_favour] = match mover {
            Player::Left => [self.difference(g.off, zero)?, self.difference(g.on, zero)?],
            Player::Right => [self.difference(zero, g.on)?, self.difference(zero, g.off)?],
        };
        Ok(match (against, in_favour) {
            (Verdict::Win, _) => Verdict::Win,
            (_, Verdict::Loss) => Verdict::Loss,
            _ => Verdict::Draw,
        })
    }
}
