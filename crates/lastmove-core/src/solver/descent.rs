//! Depth-first recursion that grows the stack instead of overflowing it, and detects cycles.
//!
//! In WebAssembly the stack cannot grow. There a search unwinds before it is full, and keeps its path in a list. It
//! then solves the positions of that list, the deepest first, so that each finds the next in the solver's table.

use super::{Held, SearchResult};
use crate::{BudgetError, Cycle, SolveError, Spent, Verdict, internal::platform::stack};

/// A search goes at least so many levels before it unwinds, however little stack its caller has left it.
const SHORTEST_STAGE: u64 = 4;
/// A position in the list counts as much as a small frame would, so that an endless game soon spends its memory.
const FRAME_BYTES: usize = 512;
const UNWINDS: usize = !stack::STACK_CAN_GROW as usize;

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
    /// Under [`Trail::in_stages`], the depth from which the search may unwind. It is empty where the stack can grow.
    unwinds_from: [Option<u64>; UNWINDS],
}

impl<P: Clone + Eq> Trail<'_, P> {
    /// The empty path, from which a search begins.
    pub const START: Self = Trail { anchor: None, depth: 0, unwinds_from: [None; UNWINDS] };

    /// Whether to call [`in_stages`](Self::in_stages): this is the start of a search, and the stack cannot grow.
    /// A solver that never asks has a limit on its depth in WebAssembly.
    #[inline(always)]
    pub fn needs_stages(&self) -> bool {
        !stack::STACK_CAN_GROW && self.unwinds_from.contains(&None)
    }

    /// Searches from `root` to any depth. `solve` must [`descend`](Self::descend) to the position that it is given, and
    /// store what it finds. Where the trail's [`depth`](Self::depth) is not 0, it must find all that a parent could ask.
    ///
    /// # Errors
    /// If `solve` fails.
    pub fn in_stages<T>(
        root: P,
        mut solve: impl FnMut(P, &Trail<'_, P>) -> SearchResult<T, P>,
    ) -> SearchResult<T, P> {
        let mut ancestors: Vec<P> = Vec::new();
        let mut position = root;
        loop {
            let _path = Held::new(ancestors.len() * (size_of::<P>() + FRAME_BYTES));
            let depth = ancestors.len() as u64;
            let anchor = depth.checked_ilog2().map(|log| &ancestors[(1 << log) - 1]);
            let unwinds_from = [Some(depth + SHORTEST_STAGE); UNWINDS];
            match solve(position, &Trail { anchor, depth, unwinds_from }) {
                Ok(found) if ancestors.is_empty() => return Ok(found),
                Ok(_) => {}
                Err(fault) => match *fault.0 {
                    Unwinding::TooDeep(path) => ancestors.extend(path.into_iter().rev()),
                    _ => return Err(ancestors.iter().rev().fold(fault, Fault::passing)),
                },
            }
            position = ancestors.pop().expect("the root is yet to be solved");
        }
    }

    /// How many positions are on the path.
    pub fn depth(&self) -> u64 {
        self.depth
    }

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
        let Self { depth, unwinds_from, .. } = *self;
        if stack::has_had_its_share() && unwinds_from.iter().flatten().any(|&from| depth >= from) {
            return Err(Fault(Box::new(Unwinding::TooDeep(vec![position.clone()]))));
        }
        let depth = depth + 1;
        let anchor = if depth.is_power_of_two() { Some(position) } else { self.anchor };
        deepen_for_game::<P, _>(|| work(&Trail { anchor, depth, unwinds_from }))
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
    /// The position for which the stack had no room, then its ancestors from the nearest up.
    TooDeep(Vec<P>),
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

    /// The limit that was reached, if that is the fault.
    #[doc(hidden)]
    pub fn spent(&self) -> Option<Spent> {
        match &*self.0 {
            Unwinding::Complete(SolveError::Budget(error)) => Some(error.spent()),
            _ => None,
        }
    }

    /// Whether it is on its way to [`Trail::in_stages`], which will go on with the search.
    #[doc(hidden)]
    pub fn is_too_deep(&self) -> bool {
        matches!(*self.0, Unwinding::TooDeep(_))
    }

    #[cold]
    fn passing(mut self, position: &P) -> Self {
        if let Unwinding::TooDeep(path) = &mut *self.0 {
            path.push(position.clone());
        }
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
            _ => panic!("a Fault was converted inside Trail::descend"),
        }
    }
}
