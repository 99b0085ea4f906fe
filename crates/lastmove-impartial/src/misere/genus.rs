//! The genus of an impartial game.
//!
//! Let `g(n)` be the misère nim value of `G` plus `n` copies of `*2`. A move is made in `G`, or turns a
//! copy into `*` or `0`, and adding `*` flips the lowest bit of a value. So, where `G` has options:
//!
//! ```text
//! g(n) = mex { g'(n) for each option G',  and, if n > 0,  g(n-1) and g(n-1) xor 1 }
//! ```
//!
//! The sequence ends by alternating between two values, so only its beginning is stored.

use std::fmt;

use lastmove_core::{MisereNimber, Nimber, internal::pad};
use smallvec::{SmallVec, smallvec};

/// A game's nimber, and the misère nim values of the game plus 0, 1, 2 and more copies of `*2`
/// (Conway, *On Numbers and Games*, chapter 12).
///
/// It prints as `4^146`: the nimber, then the misère values until two alternate for ever. If any is
/// above 9 they are listed, as in `6^(1,9,10,8)`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Genus {
    nimber: Nimber,
    /// After the last, each value is the one before plus `*2`. No shorter list would do.
    misere: SmallVec<[Nimber; 2]>,
}

const TWO: Nimber = Nimber::new(2);

impl Genus {
    pub(super) fn of_heap(nimber: Nimber) -> Self {
        let misere = if nimber < TWO {
            smallvec![nimber + Nimber::STAR, nimber + TWO]
        } else {
            smallvec![nimber]
        };
        Self { nimber, misere }
    }

    /// There is at least one option.
    pub(super) fn from_options(options: &[Self]) -> Self {
        let steady_from = options.iter().map(|option| option.misere.len()).max().unwrap_or(0);
        let mut misere: SmallVec<[Nimber; 2]> = SmallVec::new();
        // Each value depends on the last and on the options', so once those repeat, all do.
        while misere.len() < steady_from + 2 || misere[misere.len() - 1] != misere[misere.len() - 3]
        {
            let in_game = options.iter().map(|option| option.misere_value_at(misere.len()));
            let in_copies = misere.last().into_iter().flat_map(|&last| [last, last + Nimber::STAR]);
            misere.push(Nimber::mex(in_game.chain(in_copies)));
        }
        while matches!(misere[..], [.., before, last] if last == before + TWO) {
            misere.pop();
        }
        Self { nimber: Nimber::mex(options.iter().map(|option| option.nimber)), misere }
    }

    /// The nimber under normal play.
    pub fn nimber(&self) -> Nimber {
        self.nimber
    }

    /// The misère nim value of the game plus so many `copies` of `*2`.
    pub fn misere_nimber(&self, copies: usize) -> MisereNimber {
        MisereNimber::new(self.misere_value_at(copies).get())
    }

    pub(super) fn misere_value_at(&self, copies: usize) -> Nimber {
        let listed = copies.min(self.misere.len() - 1);
        self.misere[listed] + if (copies - listed) % 2 == 1 { TWO } else { Nimber::ZERO }
    }

    /// Whether some position of Nim has this nimber and misère nim value.
    pub(super) fn is_like_nim(&self) -> bool {
        self.nimber == self.misere[0] || self.nimber.max(self.misere[0]) < TWO
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values: Vec<_> = (0..=self.misere.len())
            .map(|copies| self.misere_value_at(copies).get().to_string())
            .collect();
        if values.iter().all(|value| value.len() == 1) {
            pad(f, format_args!("{}^{}", self.nimber.get(), values.concat()))
        } else {
            pad(f, format_args!("{}^({})", self.nimber.get(), values.join(",")))
        }
    }
}

lastmove_core::debug_as_display!(Genus);
