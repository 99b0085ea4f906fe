//! From any lists of options to the canonical form.
//!
//! Two simplifications keep a game's value. For Left they are these, and Right's are their mirror images:
//!
//! - An option `G^L` is *dominated* if another of Left's is at least as large. It is removed.
//! - An option `G^L` is *reversible* if Right has a reply `G^LR ≤ G`. It is *bypassed*: replaced by
//!   all of Left's options from `G^LR`.
//!
//! If the options are canonical and neither applies, the game is in canonical form.
//!
//! Comparisons are the cost, so numbers are recognised first by their stops, and nimbers by the mex
//! rule. Dominated options go before any is tested for reversal. That test compares replies with `G`,
//! which has no node yet, so a [`Draft`] stands in for it and only the result is interned.

use lastmove_core::{
    Nimber, Player,
    internal::Mex,
    solver::{BudgetResult, deepen},
};
use smallvec::SmallVec;

use crate::{
    Dyadic, Value,
    form::{
        engine::Engine,
        node::{Node, UpStar, fresh_id},
        stops::{BestStop, Placed, Span, place},
        value::View,
    },
};

pub(crate) type Views<'a> = SmallVec<[View<'a>; 16]>;

/// A game that is not a number, before its reversible options are bypassed.
struct Draft<'d, 'v> {
    id: u64,
    centre: &'d Dyadic,
    span: &'d Span,
    options: [&'d [View<'v>]; 2],
}

impl Engine<'_> {
    /// The value of `{lefts | rights}`.
    pub(crate) fn value_of(&mut self, lefts: &[Value], rights: &[Value]) -> BudgetResult<Value> {
        self.canonical(lefts.iter().map(Value::view), rights.iter().map(Value::view))
    }

    /// The value of `{lefts | rights}`. Only the result is interned.
    pub(crate) fn canonical<'v>(
        &mut self,
        lefts: impl Iterator<Item = View<'v>> + Clone,
        rights: impl Iterator<Item = View<'v>> + Clone,
    ) -> BudgetResult<Value> {
        let stops =
            (best_stop(Player::Left, lefts.clone()), best_stop(Player::Right, rights.clone()));
        let (centre, span) = match place(&stops.0, &stops.1) {
            Placed::Number(number) => return Ok(number.into()),
            Placed::Other { centre, span } => (centre, span),
        };
        if span.spread.is_zero()
            && let Some(mex) = nimber_mex(&centre, lefts.clone())
            && nimber_mex(&centre, rights.clone()) == Some(mex)
        {
            return Ok(Value::from(mex).plus_number(&centre));
        }
        let mut options = [Views::new(), Views::new()];
        for option in lefts {
            self.insert_undominated(Player::Left, &mut options[0], option)?;
        }
        for option in rights {
            self.insert_undominated(Player::Right, &mut options[1], option)?;
        }
        let draft = Draft {
            id: fresh_id(),
            centre: &centre,
            span: &span,
            options: [&options[0], &options[1]],
        };
        let bypassed =
            [self.bypassed(Player::Left, &draft)?, self.bypassed(Player::Right, &draft)?];
        for (side, bypassed) in options.iter_mut().zip(bypassed) {
            if let Some(bypassed) = bypassed {
                *side = bypassed;
            }
        }
        let [lefts, rights] = &mut options;
        Ok(intern(centre, span, lefts, rights))
    }

    /// Adds `option` to a list in which none dominates another, and keeps the list so.
    #[inline]
    fn insert_undominated<'v>(
        &mut self,
        player: Player,
        kept: &mut Views<'v>,
        option: View<'v>,
    ) -> BudgetResult<()> {
        self.meter.steps(1 + kept.len() as u64)?;
        for rival in kept.iter() {
            if self.prefers(player, rival, &option)? {
                return Ok(());
            }
        }
        for index in (0..kept.len()).rev() {
            if self.prefers(player, &option, &kept[index])? {
                kept.swap_remove(index);
            }
        }
        kept.push(option);
        Ok(())
    }

    /// One player's canonical options, or `None` if the draft's are canonical already.
    fn bypassed<'v>(
        &mut self,
        player: Player,
        draft: &Draft<'_, 'v>,
    ) -> BudgetResult<Option<Views<'v>>> {
        let options = draft.options[player as usize];
        let mut kept = Views::new();
        let mut replacements = Views::new();
        for option in options {
            if !self.reverses(player, draft, option, &mut replacements)? {
                kept.push(option.clone());
            }
        }
        if kept.len() == options.len() {
            return Ok(None);
        }
        // A replacement may itself be dominated or reversible. Bypassing keeps the value, so the
        // draft still serves to test it.
        while let Some(option) = replacements.pop() {
            if !self.is_dominated(player, &kept, &option)?
                && !self.reverses(player, draft, &option, &mut replacements)?
            {
                self.insert_undominated(player, &mut kept, option)?;
            }
        }
        Ok(Some(kept))
    }

    fn is_dominated(
        &mut self,
        player: Player,
        rivals: &[View<'_>],
        option: &View<'_>,
    ) -> BudgetResult<bool> {
        self.meter.step()?;
        for rival in rivals {
            if self.prefers(player, rival, option)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// If `option` is reversible, adds what replaces it to `replacements`.
    ///
    /// The options of numbers never matter here. In a game that is not a number, a number that is
    /// reversible, or that replaces an option, falls short of the stop and so is dominated.
    fn reverses<'v>(
        &mut self,
        player: Player,
        draft: &Draft<'_, '_>,
        option: &View<'v>,
        replacements: &mut Views<'v>,
    ) -> BudgetResult<bool> {
        let Some(node) = option.node() else { return Ok(false) };

        for reply in self.options(node, player.opponent())? {
            let reply = reply.shifted(&option.number);
            if self.prefers_draft(player, draft, &reply)? {
                self.push_options(player, &reply, replacements)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn push_options<'v>(
        &mut self,
        player: Player,
        game: &View<'v>,
        list: &mut Views<'v>,
    ) -> BudgetResult<()> {
        if let Some(node) = game.node() {
            list.extend(
                self.options(node, player)?.iter().map(|option| option.shifted(&game.number)),
            );
        }
        Ok(())
    }

    /// Whether `player` likes the draft at least as much as `other`.
    #[inline]
    fn prefers_draft(
        &mut self,
        player: Player,
        draft: &Draft<'_, '_>,
        other: &View<'_>,
    ) -> BudgetResult<bool> {
        let settled = match player {
            Player::Left => other.span().at_most(draft.span, &(draft.centre - &other.number)),
            Player::Right => draft.span.at_most(other.span(), &(&other.number - draft.centre)),
        };
        match (settled, other.node()) {
            (None, Some(node)) => self.prefers_draft_by_play(player, draft, other, node),
            _ => Ok(settled == Some(true)),
        }
    }

    /// The recurrence of [`order`](super::order), with the draft as one of the two games.
    fn prefers_draft_by_play(
        &mut self,
        player: Player,
        draft: &Draft<'_, '_>,
        other: &View<'_>,
        node: &Node,
    ) -> BudgetResult<bool> {
        let (lower, upper) =
            if player == Player::Left { (node.id, draft.id) } else { (draft.id, node.id) };
        if let Some(known) = self.caches().order.get(lower, upper, &other.number) {
            return Ok(known);
        }
        self.meter.step()?;
        let opponent = player.opponent();
        let holds = deepen(|| -> BudgetResult<bool> {
            for option in draft.options[opponent as usize] {
                if self.prefers(opponent, option, other)? {
                    return Ok(false);
                }
            }
            for option in self.options(node, player)? {
                if self.prefers_draft(opponent, draft, &option.shifted(&other.number))? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        self.remember_order(lower, upper, other.number.clone(), holds);
        Ok(holds)
    }
}

#[inline]
fn best_stop<'v>(player: Player, options: impl Iterator<Item = View<'v>>) -> BestStop {
    let mut best = BestStop::default();
    options.for_each(|option| best.offer(player, &option.number, option.span()));
    best
}

/// The mex, if every option is `number` plus a nimber. No nimber dominates another, so the general
/// method would compare every pair.
#[inline]
fn nimber_mex<'v>(number: &Dyadic, options: impl Iterator<Item = View<'v>>) -> Option<Nimber> {
    let mut seen = Mex::default();
    for option in options {
        seen.insert(
            option
                .up_star()
                .filter(|up_star| up_star.ups.is_zero() && option.number == *number)?
                .nimber,
        );
    }
    Some(seen.least_absent())
}

/// The value whose canonical options are `lefts` and `rights`.
pub(crate) fn intern<'v>(
    centre: Dyadic,
    span: Span,
    lefts: &mut [View<'v>],
    rights: &mut [View<'v>],
) -> Value {
    for side in [&mut *lefts, &mut *rights] {
        side.iter_mut().for_each(|option| option.number -= &centre);
        side.sort_unstable_by_key(View::storage_key);
    }
    let up_star = if span.spread.is_zero() { as_up_star(lefts, rights) } else { None };
    let node = match up_star {
        Some(up_star) => up_star.into_value().node,
        None => Some(Node::with_options(span, lefts, rights)),
    };
    Value { number: centre, node }
}

/// Recognises the canonical forms of ups and stars among centred options.
fn as_up_star(lefts: &[View<'_>], rights: &[View<'_>]) -> Option<UpStar> {
    let read = |option: &View<'_>| option.up_star().filter(|_| option.number.is_zero());
    let sorted = |side: &[View<'_>]| {
        let mut side = side.iter().map(read).collect::<Option<SmallVec<[UpStar; 4]>>>()?;
        side.sort_unstable();
        Some(side)
    };
    let sides = [sorted(lefts)?, sorted(rights)?];
    let step = |ups| UpStar { ups: Dyadic::from(ups), nimber: Nimber::STAR };
    let star = UpStar { ups: Dyadic::ZERO, nimber: Nimber::new(lefts.len() as u64) };
    let candidates = [star, sides[1].first()?.plus(&step(1)), sides[0].first()?.plus(&step(-1))];
    candidates.into_iter().find(|candidate| {
        Player::BOTH.into_iter().zip(&sides).all(|(player, side)| {
            candidate.option_count(player) == side.len() as u64
                && side
                    .iter()
                    .zip(0..)
                    .all(|(option, index)| *option == candidate.option(player, index))
        })
    })
}
