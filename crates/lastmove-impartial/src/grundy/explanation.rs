//! The mex behind a nimber.

use std::fmt;

use lastmove_core::Nimber;

/// A position's children with their nimbers, of which its own is the mex.
///
/// ```
/// use lastmove_impartial::{GrundySolver, from_fn};
///
/// let mut solver = GrundySolver::new(from_fn(|&heap: &u32| heap.saturating_sub(2)..heap));
/// assert_eq!(solver.explain(&4)?.to_string(), "2 is *2\n3 is 0\nmex {0, 2} = 1, so 4 is *");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MexExplanation<P> {
    pub(super) position: P,
    pub(super) children: Vec<(P, Nimber)>,
}

impl<P> MexExplanation<P> {
    /// Each child once, with its nimber.
    pub fn children(&self) -> &[(P, Nimber)] {
        &self.children
    }

    /// The least nimber that no child has.
    pub fn nimber(&self) -> Nimber {
        Nimber::mex(self.children.iter().map(|child| child.1))
    }
}

impl<P: fmt::Debug> fmt::Display for MexExplanation<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.children
            .iter()
            .try_for_each(|(child, nimber)| writeln!(f, "{child:?} is {nimber}"))?;
        let reached: std::collections::BTreeSet<_> =
            self.children.iter().map(|child| child.1.get()).collect();
        write!(
            f,
            "mex {reached:?} = {}, so {:?} is {}",
            self.nimber().get(),
            self.position,
            self.nimber()
        )
    }
}
