//! The kinds of value.

use std::ops::Bound;

use lastmove_core::{Nimber, Player, internal::Table, solver::deepen};

use crate::{Dyadic, Value, form::node::Node};

impl Value {
    /// Whether this is a number.
    pub fn is_number(&self) -> bool {
        self.node.is_none()
    }

    /// Whether this is a whole number.
    pub fn is_integer(&self) -> bool {
        self.is_number() && self.number.is_integer()
    }

    /// Whether this is a nimber. Zero is one.
    pub fn is_nimber(&self) -> bool {
        self.as_nimber().is_some()
    }

    /// Whether this is `{x|y}` for numbers `x > y`.
    pub fn is_switch(&self) -> bool {
        let has_one_number = |player| matches!(self.node.as_ref().and_then(|node| node.listed_options(player)), Some([only]) if only.is_number());
        !self.is_numberish() && Player::BOTH.into_iter().all(has_one_number)
    }

    /// Whether this differs from a number by an infinitesimal: its stops are equal.
    pub fn is_numberish(&self) -> bool {
        self.view().span().spread.is_zero()
    }

    /// Whether this lies between every negative number and every positive one. Zero does.
    pub fn is_infinitesimal(&self) -> bool {
        self.is_numberish() && self.number.is_zero()
    }

    /// Whether in every follower either both players can move or neither can.
    ///
    /// It takes time linear in the size of the value's graph.
    #[doc(alias = "is_dicotic")]
    pub fn is_all_small(&self) -> bool {
        let mut seen = Table::default();
        let mut pending = vec![self];
        while let Some(value) = pending.pop() {
            if !value.is_infinitesimal() {
                return false;
            }
            if let Some(node) = value
                .node
                .as_deref()
                .filter(|node| node.up_star.is_none() && seen.insert(node.id, ()).is_none())
            {
                pending.extend(all_options(node));
            }
        }
        true
    }

    /// Whether every play reaches a number after an even number of moves.
    ///
    /// It takes time linear in the size of the value's graph.
    pub fn is_even_tempered(&self) -> bool {
        temper(&mut Table::default(), self) == Some(Temper::Even)
    }

    /// Whether every play reaches a number after an odd number of moves. A game may be neither.
    pub fn is_odd_tempered(&self) -> bool {
        temper(&mut Table::default(), self) == Some(Temper::Odd)
    }

    /// The numbers that are confused with this game, from the right stop up to the left, or `None`
    /// if there are none. It takes constant time.
    pub fn confusion_interval(&self) -> Option<(Bound<Dyadic>, Bound<Dyadic>)> {
        let span = self.view().span();
        let end = |stop, is_comparable| {
            if is_comparable { Bound::Excluded(stop) } else { Bound::Included(stop) }
        };
        let is_empty = self.is_numberish() && (span.at_least_right_stop || span.at_most_left_stop);
        (!is_empty).then(|| {
            (
                end(self.right_stop(), span.at_least_right_stop),
                end(self.left_stop(), span.at_most_left_stop),
            )
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Temper {
    Even,
    Odd,
}

fn all_options(node: &Node) -> impl Iterator<Item = &Value> {
    Player::BOTH.into_iter().filter_map(|player| node.listed_options(player)).flatten()
}

fn temper(memo: &mut Table<u64, Option<Temper>>, value: &Value) -> Option<Temper> {
    let Some(node) = &value.node else { return Some(Temper::Even) };
    if let Some(up_star) = &node.up_star {
        return (up_star.ups.is_zero() && up_star.nimber == Nimber::STAR).then_some(Temper::Odd);
    }
    if let Some(&known) = memo.get(&node.id) {
        return known;
    }
    let mut tempers = all_options(node).map(|option| deepen(|| temper(memo, option)));
    let shared =
        tempers.next().flatten().filter(|&first| tempers.all(|other| other == Some(first)));
    let own = shared.map(|shared| if shared == Temper::Even { Temper::Odd } else { Temper::Even });
    memo.insert(node.id, own);
    own
}
