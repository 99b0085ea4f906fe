//! The order of games.
//!
//! `G ≤ H` means that Left does at least as well with `H` as with `G`, in any sum. That is so exactly
//! when Left wins `H - G` moving second, which gives the recurrence:
//!
//! ```text
//! G ≤ H  unless  H ≤ G^L for some Left option G^L,  or  H^R ≤ G for some Right option H^R.
//! ```
//!
//! Games are equal if each is at most the other, and *confused* if neither is.
//!
//! Few comparisons get as far as the recurrence:
//!
//! 1. The [stops](super::stops) settle every comparison with a number, and most others.
//! 2. A value is a node plus a number, so the question becomes `g ≤ h + gap` for two nodes. One
//!    answer, kept in the [`OrderCache`], serves every pair of translates with that gap.
//! 3. Two up-stars compare by formula, and a huge one is replaced by a small one that behaves alike.

use std::cmp::Ordering;

use lastmove_core::{
    Nimber, Player,
    solver::{BudgetResult, Held, Meter, deepen},
};

use crate::{
    Dyadic, Value,
    form::{
        engine::Engine,
        node::{Node, UpStar},
        value::View,
    },
};

impl Engine<'_> {
    pub(crate) fn compare(&mut self, g: &View<'_>, h: &View<'_>) -> BudgetResult<Option<Ordering>> {
        // Canonical forms are unique, so distinct ones cannot hold both ways.
        Ok(if g.storage_key() == h.storage_key() {
            Some(Ordering::Equal)
        } else if self.at_most(g, h)? {
            Some(Ordering::Less)
        } else {
            self.at_most(h, g)?.then_some(Ordering::Greater)
        })
    }

    /// Whether `player` likes `better` at least as much as `worse`.
    #[inline(always)]
    pub(crate) fn prefers(
        &mut self,
        player: Player,
        better: &View<'_>,
        worse: &View<'_>,
    ) -> BudgetResult<bool> {
        match player {
            Player::Left => self.at_most(worse, better),
            Player::Right => self.at_most(better, worse),
        }
    }

    /// Whether `g <= h`.
    #[inline(always)]
    pub(crate) fn at_most(&mut self, g: &View<'_>, h: &View<'_>) -> BudgetResult<bool> {
        self.shifted_at_most(g.node(), h.node(), &h.number - &g.number)
    }

    /// Whether `g <= h + gap`.
    #[inline(always)]
    fn shifted_at_most(
        &mut self,
        g: Option<&Node>,
        h: Option<&Node>,
        gap: Dyadic,
    ) -> BudgetResult<bool> {
        match (span_of(g).at_most(span_of(h), &gap), g, h) {
            (None, Some(g), Some(h)) => self.nodes_at_most(g, h, gap),
            (settled, ..) => Ok(settled == Some(true)),
        }
    }

    fn nodes_at_most(&mut self, g: &Node, h: &Node, gap: Dyadic) -> BudgetResult<bool> {
        if std::ptr::eq(g, h) {
            return Ok(gap >= Dyadic::ZERO);
        }
        // Both are infinitesimal, so the stops would have settled any gap but zero.
        if let (Some(g), Some(h)) = (&g.up_star, &h.up_star) {
            return Ok(h.plus(&g.negated()).is_at_least_zero());
        }
        if let Some(known) = self.caches().order.get(g.id, h.id, &gap) {
            return Ok(known);
        }
        self.meter.step()?;
        let holds = deepen(|| {
            if let Some(near) = brought_near(g, h) {
                return self.shifted_at_most(near.node.as_deref(), Some(h), gap.clone());
            }
            if let Some(near) = brought_near(h, g) {
                return self.shifted_at_most(Some(g), near.node.as_deref(), gap.clone());
            }
            // Is `h + gap <= g^L` for some Left option?
            for option in self.rival_options(g, Player::Left, || h.span.at_most(&g.span, &-&gap))? {
                if self.shifted_at_most(Some(h), option.node.as_deref(), &option.number - &gap)? {
                    return Ok(false);
                }
            }
            // Is `h^R + gap <= g` for some Right option?
            for option in
                self.rival_options(h, Player::Right, || h.span.at_most(&g.span, &-&gap))?
            {
                if self.shifted_at_most(
                    option.node.as_deref(),
                    Some(g),
                    -(&option.number + &gap),
                )? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.remember_order(g.id, h.id, gap, holds);
        Ok(holds)
    }

    /// The options that could refute a comparison. Those of a nimber, but for zero, have its own
    /// stops, so none can if the stops rule out the `converse`.
    #[inline]
    fn rival_options<'n>(
        &mut self,
        node: &'n Node,
        player: Player,
        converse: impl FnOnce() -> Option<bool>,
    ) -> BudgetResult<&'n [Value]> {
        static ONLY_ZERO: [Value; 1] = [Value::ZERO];
        let is_nimber = node.up_star.as_ref().is_some_and(|up_star| up_star.ups.is_zero());
        if is_nimber && converse() == Some(false) {
            Ok(&ONLY_ZERO)
        } else {
            self.options(node, player)
        }
    }
}

#[inline(always)]
pub(crate) fn span_of(node: Option<&Node>) -> &crate::form::stops::Span {
    node.map_or(&crate::form::stops::NUMBER, |node| &node.span)
}

/// A nimber that no follower of a game of this height equals, nor any larger one.
pub(super) fn remote_star(height: u64) -> Nimber {
    Nimber::new(4 * height + 8)
}

/// A smaller up-star that compares with `other` as `far` does, if `far` is a huge one.
///
/// A game of height `h` has no follower that tells one remote star from another, and an atomic
/// weight below `h`. So `*1000000000 <= g` needs no list of a billion options.
fn brought_near(far: &Node, other: &Node) -> Option<Value> {
    let up_star = far.up_star.as_deref()?;
    let height = u64::from(other.height);
    if far.height <= other.height {
        return None;
    }
    let most_ups = Dyadic::from(2 * height + 4);
    let ups = up_star.ups.clone().clamp(-&most_ups, most_ups);
    let nimber = up_star.nimber.min(remote_star(height));
    let near = UpStar { ups, nimber };
    (near != *up_star).then(|| near.into_value())
}

/// Comparisons by the ids of two nodes and the gap between their centres. A new entry evicts
/// whatever had its slot.
pub(crate) struct OrderCache {
    slots: Vec<Slot>,
    inserted: usize,
    inserted_in_operation: usize,
    /// The slots past those that are kept, which one operation has asked for.
    held: Held,
}

#[derive(Clone, Default)]
struct Slot {
    lower: u64,
    /// The other id, doubled, with the answer in the lowest bit.
    upper_and_answer: u64,
    gap: Dyadic,
}

const FIRST_SLOTS: usize = 1 << 10;
const KEPT_SLOTS: usize = 1 << 18;
const MOST_SLOTS: usize = 1 << 24;

impl Default for OrderCache {
    fn default() -> Self {
        Self {
            slots: vec![Slot::default(); FIRST_SLOTS],
            inserted: 0,
            inserted_in_operation: 0,
            held: Held::NOTHING,
        }
    }
}

impl OrderCache {
    #[inline]
    fn index(&self, lower: u64, upper: u64, gap: &Dyadic) -> usize {
        const ODD: [u64; 3] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F, 0xD6E8_FEB8_6659_FD93];
        let mixed = lower.wrapping_mul(ODD[0]) ^ upper.wrapping_mul(ODD[1]) ^ gap.bits();
        (mixed.wrapping_mul(ODD[2]) >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[inline]
    pub(crate) fn get(&self, lower: u64, upper: u64, gap: &Dyadic) -> Option<bool> {
        let slot = &self.slots[self.index(lower, upper, gap)];
        (slot.lower == lower && slot.upper_and_answer >> 1 == upper && slot.gap == *gap)
            .then_some(slot.upper_and_answer & 1 == 1)
    }

    #[inline]
    pub(crate) fn insert(
        &mut self,
        lower: u64,
        upper: u64,
        gap: Dyadic,
        holds: bool,
        meter: &mut Meter<'_>,
    ) {
        self.inserted += 1;
        self.inserted_in_operation += 1;
        if self.inserted > 4 * self.slots.len() {
            self.grow(meter);
        }
        self.put(Slot { lower, upper_and_answer: upper << 1 | u64::from(holds), gap });
    }

    #[inline]
    fn put(&mut self, slot: Slot) {
        let index = self.index(slot.lower, slot.upper_and_answer >> 1, &slot.gap);
        self.slots[index] = slot;
    }

    /// Past the kept size only a single large operation makes the cache grow, since a cache far
    /// smaller than one comparison's work would make it exponential. It stays as it is if that
    /// operation's budget has no room.
    #[cold]
    fn grow(&mut self, meter: &mut Meter<'_>) {
        let size = self.slots.len();
        self.inserted = 0;
        if size >= KEPT_SLOTS {
            let is_wanted = size < MOST_SLOTS && self.inserted_in_operation > 16 * size;
            let bytes = size * size_of::<Slot>();
            if !is_wanted || meter.require(2 * bytes as u64).is_err() {
                return;
            }
            self.held.absorb(Held::new(bytes));
        }
        for slot in std::mem::replace(&mut self.slots, vec![Slot::default(); 2 * size]) {
            self.put(slot);
        }
    }

    #[inline]
    pub(crate) fn end_operation(&mut self) {
        self.inserted_in_operation = 0;
        if self.slots.len() > KEPT_SLOTS {
            self.slots = vec![Slot::default(); KEPT_SLOTS];
            self.held = Held::NOTHING;
        }
    }
}
