//! The infinitesimals that have names of their own: building them, and recognising them.

use lastmove_core::{Nimber, Player, internal::Table, solver::BudgetResult};

use crate::{
    Dyadic, Value,
    form::{
        engine::Engine,
        node::{Node, UpStar},
    },
};

impl Engine<'_> {
    /// `{0 || 0 | -g}`.
    pub(crate) fn tiny(&mut self, g: &Value) -> BudgetResult<Value> {
        let negative = self.negate(g)?;
        let threat = self.value_of(&[Value::ZERO], &[negative])?;
        self.value_of(&[Value::ZERO], &[threat])
    }

    /// `^[n] = {^[n-1] | *}`, the sum of the first `n` powers of up.
    pub(crate) fn up_power_sum(&mut self, power: u64) -> BudgetResult<Value> {
        (0..power).try_fold(Value::ZERO, |sum, _| self.value_of(&[sum], &[Value::star()]))
    }

    /// `^<n> = {0 | v[n-1]*}`, where `v[k]* = {0 | 0, v[k-1]*}`.
    pub(crate) fn up_power(&mut self, power: u64) -> BudgetResult<Value> {
        let reply = (1..power).try_fold(Value::star(), |last, _| {
            self.value_of(&[Value::ZERO], &[Value::ZERO, last])
        })?;
        self.value_of(&[Value::ZERO], &[reply])
    }
}

/// A named infinitesimal in favour of some player.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Name {
    /// `^<n>`, perhaps plus star.
    Power(u64, Nimber),
    /// `^[n]`, perhaps plus star.
    PowerSum(u64, Nimber),
    /// `Tiny(G)`; this holds the follow-up, which is `-G`, or `G` in a miny.
    Tiny(Value),
}

/// Along a chain of powers, one result in so many is kept.
const KEPT_ONE_IN: usize = 64;

/// Recognises names from the shape of canonical forms. It keeps some results of [`power_sum`](Self::power_sum).
#[derive(Default)]
pub(super) struct Namer(Table<(u64, Player, Nimber), Option<u64>>);

impl Namer {
    pub(super) fn name(&mut self, node: &Node) -> Option<(Player, Name)> {
        if !node.span.spread.is_zero() || node.up_star.is_some() {
            return None;
        }
        Player::BOTH.into_iter().find_map(|player| Some((player, self.recognise(player, node)?)))
    }

    fn recognise(&mut self, player: Player, node: &Node) -> Option<Name> {
        for nimber in [Nimber::ZERO, Nimber::STAR] {
            if let Some(last) = last_power_sum(player, node, nimber) {
                return Some(Name::PowerSum(self.power_sum(player, last, nimber)? + 1, nimber));
            }
        }
        let opponent = player.opponent();
        match (node.listed_options(player)?, node.listed_options(opponent)?) {
            ([first, second], [reply]) if *first == Value::ZERO && *second == Value::star() => {
                Some(Name::Power(self.power_sum(opponent, reply, Nimber::ZERO)? + 1, Nimber::STAR))
            }
            ([own], [reply]) if *own == Value::ZERO => {
                match self.power_sum(opponent, reply, Nimber::STAR) {
                    Some(power) => Some(Name::Power(power + 1, Nimber::ZERO)),
                    None => threat(player, reply).map(Name::Tiny),
                }
            }
            _ => None,
        }
    }

    /// The `n` for which `value` is `^[n] + nimber` in favour of `player`. That is a chain of `n` nodes.
    fn power_sum(&mut self, player: Player, value: &Value, nimber: Nimber) -> Option<u64> {
        let first =
            UpStar { ups: Dyadic::from(if player == Player::Left { 1 } else { -1 }), nimber };
        let mut link = Some(value);
        let mut passed = 0;
        let mut to_keep = Vec::new();
        let power = loop {
            let node =
                link.filter(|value| value.number.is_zero()).and_then(|it| it.node.as_deref());
            let Some(node) = node else { break None };
            if let Some(up_star) = node.up_star.as_deref() {
                break (*up_star == first).then_some(passed as u64 + 1);
            }
            if let Some(known) = self.0.get(&(node.id, player, nimber)) {
                break known.map(|power| power + passed as u64);
            }
            if passed % KEPT_ONE_IN == 0 {
                to_keep.push((node.id, passed as u64));
            }
            link = last_power_sum(player, node, nimber);
            passed += 1;
        };
        for (id, above) in to_keep {
            self.0.insert((id, player, nimber), power.map(|power| power - above));
        }
        power
    }
}

/// The option that would be `^[n-1] + nimber`, if `node` has the shape of `^[n] + nimber` in favour of `player`.
fn last_power_sum(player: Player, node: &Node, nimber: Nimber) -> Option<&Value> {
    // Zero comes first in storage order.
    match (nimber, node.listed_options(player)?, node.listed_options(player.opponent())?) {
        (Nimber::ZERO, [own], [reply]) if *reply == Value::star() => Some(own),
        (Nimber::STAR, [first, own], [reply]) if *first == Value::ZERO && *reply == Value::ZERO => {
            Some(own)
        }
        _ => None,
    }
}

/// The follow-up, if `reply` is `{0 | follow-up}` and the follow-up costs `player` a real amount.
fn threat(player: Player, reply: &Value) -> Option<Value> {
    let node = reply.node.as_deref().filter(|node| node.up_star.is_none())?;
    let ([answer], [follow_up]) =
        (node.listed_options(player)?, node.listed_options(player.opponent())?)
    else {
        return None;
    };
    let is_hot = !node.span.spread.is_zero();
    (is_hot && answer.shifted(&reply.number).is(&Value::ZERO))
        .then(|| follow_up.shifted(&reply.number).to_value())
}
