//! Certificates of finite games, and a small checker that trusts only the moves.
//!
//! A solver's `certify` gives its answer with a proof. [`Certificate::verify`] checks that proof against the game's moves and
//! endings. This crate depends on no solver, so no fault in a solver can get a false answer through. Nor can a fault in a
//! *hook*, which is one of a game's optional methods for speed, unless you choose to rely on it.
//!
//! ```
//! use lastmove_proof::{Budget, Verdict, from_fn};
//! use lastmove_search::VerdictSolver;
//!
//! // Take one or two counters. Whoever takes the last one wins.
//! let game = from_fn(|&heap: &u32| heap.saturating_sub(2)..heap);
//! let certificate = VerdictSolver::new(game).certify(&9)?;
//! let budget = Budget::default();
//! assert_eq!(certificate.verify(&game, &budget)?, Verdict::Loss);
//!
//! // It is the winner's strategy too, though the winner moves second.
//! let strategy = certificate.strategy(&game, &budget)?;
//! assert_eq!(strategy.reply(&game, &8)?, Some(6));
//!
//! // It does not hold if three counters may be taken.
//! let other = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
//! let error = certificate.verify(&other, &budget).unwrap_err();
//! assert_eq!(error.to_string(), "the proof fails at `3`: the move to `0` has no answer");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | The `certify` of | Proves | Its [`Answer`] |
//! |---|---|---|
//! | `VerdictSolver` | A win, a loss or a draw, under any endings, such as those of [`Misere`] play | [`Verdict`] |
//! | `OutcomeSolver` | Who wins a partisan position or a [`Sum`], whoever starts | [`Outcome`] |
//! | `GrundySolver` | A nim value; or by `certify_verdict` only whether it is zero | [`Nimber`], [`NormalPlay`] |
//! | `ValueSolver` | A short value | [`Form`] |
//! | `MarginSolver` | The margin of a scoring game | [`Score`] |
//!
//! A `certify` has the solver's budget, and starts from what its table holds. With the `serde` feature, a certificate has `save` and
//! `load`.
//!
//! # What a certificate is
//! It is a list of *claims*, each of which follows from earlier ones by looking a move and a reply ahead. For a win or a loss,
//! they are the positions that are lost for the mover. It names no move, so it still holds if the game lists its children in
//! another order. The source of the checker is `check.rs` and its modules, and begins with the reason why it is sound.
//!
//! # What is trusted
//! The checker calls the game's moves and endings, and compares its positions. `certify` relies on nothing else: hooks help to find
//! the proof, but a position that one of them settles is played out in it. So it also tests what the hooks said.
//!
//! `certify_relying_on` may also trust a [`Hook`], which can make the proof far smaller. The certificate then
//! [says so](Certificate::relies_on), and is only as sure as that hook's law.

mod certificate;
mod check;
mod error;
mod form;
#[allow(
    missing_docs,
    missing_debug_implementations,
    clippy::missing_errors_doc,
    reason = "only `internal` exports it"
)]
mod prove;
#[cfg(feature = "serde")]
#[allow(missing_docs, clippy::missing_errors_doc, reason = "only `internal` exports its types")]
mod stored;
mod strategy;

pub use certificate::{Answer, Certificate, Hook, NormalPlay};
pub use error::ProofError;
pub use form::Form;
#[doc(no_inline)]
pub use lastmove_core::{Score, ScoringGame, ScoringMove, vocabulary::*};
pub use strategy::Strategy;

/// For the other lastmove crates. **Not public API:** it may change in any release.
#[doc(hidden)]
#[allow(missing_docs, clippy::missing_errors_doc, reason = "it is no part of the API")]
pub mod internal {
    #[cfg(feature = "serde")]
    pub use crate::stored::{CertificateFile, Kind, Stored};
    pub use crate::{
        check::rules::State,
        error::unproved,
        form::form,
        prove::{bounds, nimbers},
    };
}
