//! Nim values under misère play.

use std::fmt;

use crate::{Nimber, Verdict};

/// A misère nim value: 1 where there is no move, and otherwise the mex of the children's.
///
/// It is not a [`Nimber`], because the values of two games do not give that of their sum. It prints
/// as a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MisereNimber(u64);

impl MisereNimber {
    /// The value with this number.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// The number.
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The value of a position whose children have these values.
    pub fn of_children(children: impl IntoIterator<Item = Self>) -> Self {
        let mut children = children.into_iter().map(|child| Nimber::new(child.0)).peekable();
        Self(if children.peek().is_none() { 1 } else { Nimber::mex(children).get() })
    }

    /// The result for the mover under misère play: a loss at zero, and otherwise a win.
    pub const fn verdict(self) -> Verdict {
        Nimber::new(self.0).verdict()
    }
}

impl fmt::Display for MisereNimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
