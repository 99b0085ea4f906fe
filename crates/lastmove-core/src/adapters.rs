//! Named wrappers that turn one kind of game into another.
//!
//! A hook has a default, so an adapter that forgot one would be correct and silently slow. And one that forwarded
//! every hook would be wrong, where it changes the game. So each adapter denies `clippy::missing_trait_methods`, and
//! either writes a hook itself, names it in `forward_hooks!`, or names it in `drop_hooks!` under a comment that says
//! why. Only a wrapper that changes nothing forwards them all without naming them.

mod alternating;
pub(crate) mod any;
mod as_scoring;
mod closures;
mod forward;
mod splits;
mod sum;
mod sum_of;
mod views;

pub use alternating::{Alternating, Standing};
pub use any::scoring::{AnyScoring, AnyScoringPosition};
pub use any::{AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition};
pub use as_scoring::{AsScoring, ExtraTurns};
pub use closures::{FromFn, PartisanFromFn, from_fn, partisan_from_fn};
pub use splits::{FromSplits, PartisanFromSplits, from_splits, partisan_from_splits};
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

#[test]
fn hooks_about_the_winner_reach_a_lone_component_only() {
    use crate::Game;

    /// One Nim heap, which is won by taking it all.
    struct Heap;

    impl Game for Heap {
        type Position = u32;

        fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
            0..heap
        }

        fn known_verdict(&self, &heap: &u32) -> Option<Verdict> {
            Some(if heap == 0 { Verdict::Loss } else { Verdict::Win })
        }

        fn candidates(&self, heap: &u32) -> impl Iterator<Item = u32> {
            self.children(heap).take(1)
        }
    }

    assert_eq!(SumOf(Heap).known_verdict(&vec![3]), Some(Verdict::Win));
    assert_eq!(SumOf(Heap).known_verdict(&vec![3, 3]), None);
    assert_eq!(SumOf(Heap).candidates(&vec![3]).count(), 1);
    assert_eq!(SumOf(Heap).candidates(&vec![3, 2]).count(), 5);

    let sum = Sum(Heap, Heap);
    assert_eq!(sum.known_verdict(&Pair::Second(3)), Some(Verdict::Win));
    assert_eq!(sum.known_verdict(&Pair::Both(3, 3)), None);
    assert_eq!(sum.candidates(&Pair::First(3)).count(), 1);
    assert_eq!(sum.candidates(&Pair::Both(3, 2)).count(), 5);
}
