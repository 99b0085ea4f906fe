//! Depth-first recursion that grows the stack instead of overflowing it, and detects cycles.

use crate::{BudgetError, Cycle, SolveError, Verdict, internal::platform::stack};

/// Runs `work`, first moving to a new stack segment if this one is nearly full.
///
/// Take a [`step`](super::Meter::step) at each level. That is what counts the stack against the budget, and what gives
/// an error if the system has no more.
#[inline]
pub fn deepen<T>(work: impl FnOnce() -> T) -> T {
    stack::with_reserve(stack::LIBRARY_RESERVE, work)
}

/// [`deepen`], for work that calls a game's own code with positions of type `P`.
#[inline]
pub fn deepen_for_game<P, T>(work: impl FnOnce() -> T) -> T {
    // One level holds several positions, and a position may be a large array.
    stack::with_reserve(stack::GAME_RESERVE + 64 * size_of::<P>(), work)
}

/// Wraps positions that are known to form a cycle.
pub fn cycle<P>(positions: Vec<P>) -> Cycle<P> {
    Cycle(positions)
}

/// Brent's cycle detection along the path of a depth-first search.
///
/// A memoised search that has entered a cycle goes round it for ever, so comparing each position
/// with the ancestor at the last power-of-two depth finds it. The table then needs no "in progress"
/// marks: it holds only finished results, whatever error or panic ends a call.
#[derive(Debug)]
pub struct Trail<'a, P> {
    anchor: Option<&'a P>,
    depth: u64,
}

impl<P: Clone + Eq> Trail<'_, P> {
    /// The empty path, from which a search begins.
    pub const START: Self = Trail { anchor: None, depth: 0 };

    /// Runs `work` one level deeper, at `position`, and grows the stack if need be.
    ///
    /// # Errors
    /// If `work` fails, or the path has gone round a cycle.
    #[inline]
    pub fn descend<T>(
        &self,
        position: &P,
        work: impl FnOnce(&Trail<'_, P>) -> Result<T, Fault<P>>,
    ) -> Result<T, Fault<P>> {
        if self.anchor == Some(position) {
            return Err(Fault(Box::new(Unwinding::OpenCycle(vec![position.clone()]))));
        }
        let depth = self.depth + 1;
        let anchor = if depth.is_power_of_two() { Some(position) } else { self.anchor };
        deepen_for_game::<P, _>(|| work(&Trail { anchor, depth }))
            .map_err(|fault| fault.passing(position))
    }
}

/// A [`SolveError`] on its way up through [`Trail::descend`], boxed to keep results small. It gathers the positions
/// of a cycle as it goes, so convert it, with `?` or `into`, only outside the outermost `descend`.
#[derive(Debug)]
pub struct Fault<P>(Box<Unwinding<P>>);

#[derive(Debug)]
enum Unwinding<P> {
    /// The repeated position, then its ancestors from the nearest up.
    OpenCycle(Vec<P>),
    Complete(SolveError<P>),
}

impl<P: Clone + Eq> Fault<P> {
    /// Refuses any ending but a loss, at a `position` with no move.
    ///
    /// # Errors
    /// If `ending` is a win or a draw.
    #[inline]
    pub fn require_normal_play(position: &P, ending: Verdict) -> Result<(), Self> {
        if ending == Verdict::Loss {
            return Ok(());
        }
        let error = SolveError::NotNormalPlay { position: position.clone(), ending };
        Err(Self(Box::new(Unwinding::Complete(error))))
    }

    #[cold]
    fn passing(mut self, position: &P) -> Self {
        if let Unwinding::OpenCycle(positions) = &mut *self.0 {
            if positions[0] == *position {
                positions[1..].reverse();
                let cycle = Cycle(std::mem::take(positions));
                *self.0 = Unwinding::Complete(SolveError::Cycle(cycle));
            } else {
                positions.push(position.clone());
            }
        }
        self
    }
}

impl<P> From<BudgetError> for Fault<P> {
    #[cold]
    fn from(error: BudgetError) -> Self {
        Self(Box::new(Unwinding::Complete(error.into())))
    }
}

/// # Panics
/// If this is done inside the [`Trail::descend`] that found a cycle, when only part of the cycle is known.
impl<P> From<Fault<P>> for SolveError<P> {
    fn from(fault: Fault<P>) -> Self {
        match *fault.0 {
            Unwinding::Complete(error) => error,
            Unwinding::OpenCycle(_) => panic!("a Fault was converted inside Trail::descend"),
        }
    }
}
