//! The order in which options print. It depends on the values alone.

use std::cmp::Ordering;

use lastmove_core::{Player, internal::Table, solver::deepen};

use crate::{
    Dyadic, Uptimal, Value,
    form::{engine::unbudgeted, node::Node},
};

/// Recognising an uptimal takes arithmetic, so taller values are sorted with the rest.
const TALLEST_UPTIMAL: u32 = 24;

/// A value with more nodes in its tree has its options sorted once for all its translates, of which a larger
/// value can hold exponentially many.
const LARGE_TREE: usize = 4000;

/// Sorts numbers first, then nimbers, then other uptimals. The rest go by Left's options and then
/// by Right's.
#[derive(Default)]
pub(crate) struct Sorter {
    sorted: Table<(Value, Player), Vec<Value>>,
    uptimals: Table<Value, Option<Uptimal>>,
    tree_sizes: Table<u64, usize>,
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
        let Some(node) = value.node.as_deref().filter(|_| options.len() > 1) else {
            return options;
        };
        if !value.number.is_zero() && self.tree_size(node) > LARGE_TREE {
            let centred = Value { number: Dyadic::ZERO, node: value.node.clone() };
            let options = self.options(&centred, player).into_iter();
            return options.map(|option| option.plus_number(&value.number)).collect();
        }
        self.sort(&mut options);
        self.sorted.insert(key, options.clone());
        options
    }

    /// The nodes of its tree, down to numbers and up-stars. The count stops once it is large.
    fn tree_size(&mut self, node: &Node) -> usize {
        if node.up_star.is_some() {
            return 1;
        }
        if node.height as usize > LARGE_TREE {
            return node.height as usize;
        }
        if let Some(&size) = self.tree_sizes.get(&node.id) {
            return size;
        }
        let mut size = 1usize;
        for option in Player::BOTH.into_iter().filter_map(|it| node.listed_options(it)).flatten() {
            let below = option.node.as_deref().map_or(1, |node| deepen(|| self.tree_size(node)));
            size = size.saturating_add(below);
            if size > LARGE_TREE {
                break;
            }
        }
        self.tree_sizes.insert(node.id, size);
        size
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
