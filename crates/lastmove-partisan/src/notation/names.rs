//! The infinitesimals that have names of their own: building them, and recognising them.

use lastmove_core::{
    Nimber, Player,
    internal::{Table, deepen},
};

use crate::{
    Dyadic, Value,
    form::{
        engine::{Engine, Metered},
        node::{Node, UpStar},
    },
};

impl Engine<'_> {
    /// `{0 || 0 | -g}`.
    pub(crate) fn tiny(&mut self, g: &Value) -> Metered<Value> {
        let negative = self.negate(g)?;
        let threat = self.value_of(&[Value::ZERO], &[negative])?;
        self.value_of(&[Value::ZERO], &[threat])
    }

    /// `^[n] = {^[n-1] | *}`, the sum of the first `n` powers of up.
    pub(crate) fn up_power_sum(&mut self, power: u64) -> Metered<Value> {
        (0..power).try_fold(Value::ZERO, |sum, _| self.value_of(&[sum], &[Value::star()]))
    }

    /// `^<n> = {0 | v[n-1]*}`, where `v[k]* = {0 | 0, v[k-1]*}`.
    pub(crate) fn up_power(&mut self, power: u64) -> Metered<Value> {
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

/// Recognises names from the shape of canonical forms.
#[derive(Default)]
pub(super) struct Namer(Table<(u64, Player), Option<Name>>);

impl Namer {
    pub(super) fn name(&mut self, node: &Node) -> Option<(Player, Name)> {
        Player::BOTH.into_iter().find_map(|player| Some((player, self.name_for(player, node)?)))
    }

    fn name_for(&mut self, player: Player, node: &Node) -> Option<Name> {
        if !node.span.spread.is_zero() || node.up_star.is_some() {
            return None;
        }
        if let Some(name) = self.0.get(&(node.id, player)) {
            return name.clone();
        }
        let name = deepen(|| self.recognise(player, node));
        self.0.insert((node.id, player), name.clone());
        name
    }

    fn recognise(&mut self, player: Player, node: &Node) -> Option<Name> {
        let zero = Value::ZERO;
        let star = Value::star();
        let opponent = player.opponent();
        // Zero comes first in storage order.
        match (node.listed_options(player)?, node.listed_options(opponent)?) {
            ([own], [reply]) if *reply == star => {
                Some(Name::PowerSum(self.power_sum(player, own, Nimber::ZERO)? + 1, Nimber::ZERO))
            }
            ([first, own], [reply]) if *first == zero && *reply == zero => {
                Some(Name::PowerSum(self.power_sum(player, own, Nimber::STAR)? + 1, Nimber::STAR))
            }
            ([first, second], [reply]) if *first == zero && *second == star => {
                Some(Name::Power(self.power_sum(opponent, reply, Nimber::ZERO)? + 1, Nimber::STAR))
            }
            ([own], [reply]) if *own == zero => match self.power_sum(opponent, reply, Nimber::STAR)
            {
                Some(power) => Some(Name::Power(power + 1, Nimber::ZERO)),
                None => threat(player, reply).map(Name::Tiny),
            },
            _ => None,
        }
    }

    /// The `n` for which `value` is `^[n] + nimber` in favour of `player`.
    fn power_sum(&mut self, player: Player, value: &Value, nimber: Nimber) -> Option<u64> {
        let node = value.node.as_deref().filter(|_| value.number.is_zero())?;
        let ups = Dyadic::from(if player == Player::Left { 1 } else { -1 });
        match self.name_for(player, node) {
            Some(Name::PowerSum(power, found)) if found == nimber => Some(power),
            _ => (node.up_star.as_deref() == Some(&UpStar { ups, nimber })).then_some(1),
        }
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
