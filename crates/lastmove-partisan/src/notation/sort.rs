//! The order in which options print. It depends on the values alone.

use std::cmp::Ordering;

use lastmove_core::{
    Player,
    internal::{Table, deepen},
};

use crate::{Uptimal, Value, form::engine::unbudgeted};

/// Recognising an uptimal takes arithmetic, so taller values are sorted with the rest.
const TALLEST_UPTIMAL: u32 = 24;

/// Sorts numbers first, then nimbers, then other uptimals. The rest go by Left's options and then
/// by Right's.
#[derive(Default)]
pub(crate) struct Sorter {
    sorted: Table<(Value, Player), Vec<Value>>,
    uptimals: Table<Value, Option<Uptimal>>,
}

/// The kinds that can be told apart without arithmetic, in printing order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Number,
    Nimber,
    Other,
}

impl Class {
    fn of(value: &Value) -> Self {
        if value.is_number() {
            Self::Number
        } else if value.is_nimber() {
            Self::Nimber
        } else {
            Self::Other
        }
    }
}

impl Sorter {
    /// The sorted options of a value that is more than a number, ups and a nimber.
    pub(crate) fn options(&mut self, value: &Value, player: Player) -> Vec<Value> {
        let key = (value.clone(), player);
        if let Some(sorted) = self.sorted.get(&key) {
            return sorted.clone();
        }
        let mut options: Vec<_> = listed_options(value, player).collect();
        if options.len() > 1 {
            self.sort(&mut options);
            self.sorted.insert(key, options.clone());
        }
        options
    }

    pub(crate) fn sort(&mut self, values: &mut [Value]) {
        values.sort_by(|a, b| self.compare(a, b));
    }

    fn compare(&mut self, a: &Value, b: &Value) -> Ordering {
        if a == b || Class::of(a) != Class::of(b) {
            return Class::of(a).cmp(&Class::of(b));
        }
        match (self.uptimal(a), self.uptimal(b)) {
            (Some(a), Some(b)) => a.printing_order(&b),
            (None, None) => deepen(|| {
                self.compare_sides(a, b, Player::Left)
                    .then_with(|| self.compare_sides(a, b, Player::Right))
            }),
            (a, b) => a.is_none().cmp(&b.is_none()),
        }
    }

    fn compare_sides(&mut self, a: &Value, b: &Value, player: Player) -> Ordering {
        let a = self.options(a, player);
        let b = self.options(b, player);
        match a.iter().zip(&b).find(|(a, b)| a != b) {
            Some((a, b)) => self.compare(a, b),
            None => a.len().cmp(&b.len()),
        }
    }

    fn uptimal(&mut self, value: &Value) -> Option<Uptimal> {
        let is_plain = value.view().up_star().is_some();
        if !is_plain && (!value.is_numberish() || value.view().height() > TALLEST_UPTIMAL) {
            return None;
        }
        if let Some(known) = self.uptimals.get(value) {
            return known.clone();
        }
        // The options of an uptimal are uptimals, which rules out most values without arithmetic.
        let mut options = Player::BOTH.into_iter().flat_map(|player| listed_options(value, player));
        let is_candidate = is_plain || options.all(|option| self.uptimal(&option).is_some());
        let uptimal = is_candidate.then(|| unbudgeted(|engine| engine.uptimal(value))).flatten();
        self.uptimals.insert(value.clone(), uptimal.clone());
        uptimal
    }
}

fn listed_options(value: &Value, player: Player) -> impl Iterator<Item = Value> {
    let listed =
        value.node.as_ref().and_then(|node| node.listed_options(player)).unwrap_or_default();
    listed.iter().map(|option| option.shifted(&value.number).to_value())
}
