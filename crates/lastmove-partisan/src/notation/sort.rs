//! The order in which options print. It depends on the values alone.

use std::cmp::Ordering;

use lastmove_core::{
    Player,
    internal::{Table, deepen},
};

use crate::Value;

/// Sorts numbers first, then nimbers, then other sums of a number, ups and a nimber. The rest go by
/// Right's options and then by Left's.
#[derive(Default)]
pub(crate) struct Sorter {
    sorted: Table<(Value, Player), Vec<Value>>,
}

impl Sorter {
    /// The sorted options of a value that is more than a number, ups and a nimber.
    pub(crate) fn options(&mut self, value: &Value, player: Player) -> Vec<Value> {
        let key = (value.clone(), player);
        if let Some(sorted) = self.sorted.get(&key) {
            return sorted.clone();
        }
        let listed =
            value.node.as_ref().and_then(|node| node.listed_options(player)).unwrap_or_default();
        let mut options: Vec<_> =
            listed.iter().map(|option| option.shifted(&value.number).to_value()).collect();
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
        let class = |value: &Value| match value.view().up_star() {
            _ if value.node.is_none() => 0,
            _ if value.as_nimber().is_some() => 1,
            Some(_) => 2,
            None => 3,
        };
        match (class(a), class(b)) {
            _ if a == b => Ordering::Equal,
            (3, 3) => deepen(|| {
                self.compare_sides(a, b, Player::Right)
                    .then_with(|| self.compare_sides(a, b, Player::Left))
            }),
            (first, second) => {
                (first, &a.number, a.view().up_star()).cmp(&(second, &b.number, b.view().up_star()))
            }
        }
    }

    fn compare_sides(&mut self, a: &Value, b: &Value, player: Player) -> Ordering {
        let (a, b) = (self.options(a, player), self.options(b, player));
        match a.iter().zip(&b).find(|(a, b)| a != b) {
            Some((a, b)) => self.compare(a, b),
            None => a.len().cmp(&b.len()),
        }
    }
}
