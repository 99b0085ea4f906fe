//! Named wrappers that turn one kind of game into another. Each forwards the hooks that stay valid.

mod any;
mod closures;
mod sum;
mod sum_of;
mod views;

pub use any::{AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition};
pub use closures::{FromFn, PartisanFromFn, from_fn, partisan_from_fn};
pub use sum::{Pair, Sum};
pub use sum_of::SumOf;
pub use views::{AsPartisan, Misere, Negated, Turns};

use crate::Verdict;

/// The ending of a sum: the first that is not a loss. A solver for normal play then refuses a sum
/// with a misère or drawing component, where ignoring that ending would give a wrong answer.
fn ending_of_sum(endings: impl IntoIterator<Item = Verdict>) -> Verdict {
    endings.into_iter().find(|&ending| ending != Verdict::Loss).unwrap_or(Verdict::Loss)
}

fn size_of_sum(mut sizes: impl Iterator<Item = Option<u32>>) -> Option<u32> {
    sizes.try_fold(0, |total: u32, size| Some(total.saturating_add(size?)))
}

/// Components are numbered from 1, as in `2:c3`.
fn move_in_component(index: usize, name: String) -> String {
    format!("{}:{name}", index + 1)
}
