//! Other ways to combine partisan games, and variants of one game.

mod variants;

use lastmove_core::Verdict;
pub use variants::{DicoticVariant, ImpartialVariant};

/// One ending for several: the first that is not a loss. A solver for normal play then refuses a game with a
/// misère or drawing component, where ignoring that ending would give a wrong answer.
fn joint_ending(endings: impl IntoIterator<Item = Verdict>) -> Verdict {
    endings.into_iter().find(|&ending| ending != Verdict::Loss).unwrap_or(Verdict::Loss)
}
