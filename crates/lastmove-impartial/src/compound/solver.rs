//! Solves a compound from its components, under normal play.
//!
//! Both of these are 0 at a position with no child, and are even exactly where the mover loses:
//!
//! ```text
//! remoteness = 1 + the least even one among the children, or if none is even, 1 + the greatest
//! suspense   = 1 + the greatest even one among the children, or if none is even, 1 + the least
//! ```
//!
//! A conjunctive compound is decided by the component that ends first, and a continued one by that which ends
//! last. The winner lowers the number of every component by one. In a selective compound, the winner makes a
//! winning move in every component that has one.

use std::{fmt, slice};

use lastmove_core::{
    Budget, Game, Law, Nimber, SolveError, Verdict,
    internal::laws::{GameCheck, GameLaws},
    solver::{MemoTable, Meter, Trail, budget_methods, owned_bytes, select_moves},
};

use super::{Compound, game::Kind};
use crate::{GrundySolver, fold::Fold};

/// How many plies play lasts if the winner hurries and the loser delays. It is even if the mover loses.
///
/// It visits every reachable position, up to symmetry.
///
/// ```
/// use lastmove_impartial::{compound::{remoteness, suspense}, from_fn};
///
/// // Take two, four or seven counters.
/// let game = from_fn(|&heap: &u32| [2, 4, 7].into_iter().filter_map(move |taken| heap.checked_sub(taken)));
/// assert_eq!((remoteness(&game, &20)?, suspense(&game, &20)?), (7, 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If play can cycle, an ending is not a loss, a hook is seen to break its law, or the default budget runs out.
pub fn remoteness<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<u64, SolveError<G::Position>> {
    CompoundSolver::new(Compound::conjunctive(game)).remoteness(position)
}

/// How many plies play lasts if the winner delays and the loser hurries. It is even if the mover loses.
///
/// # Errors
/// As for [`remoteness`].
pub fn suspense<G: Game>(game: &G, position: &G::Position) -> Result<u64, SolveError<G::Position>> {
    CompoundSolver::new(Compound::continued_conjunctive(game)).suspense(position)
}

/// Solves a [`Compound`] one component at a time, and remembers remoteness and suspense from one call to the
/// next. The [module](super) has an example.
pub struct CompoundSolver<G: Game> {
    compound: Compound<G>,
    budget: Budget,
    lengths: MemoTable<G::Position, Lengths>,
    check: GameCheck<G::Position>,
}

#[derive(Clone, Copy)]
struct Lengths {
    remoteness: u64,
    suspense: u64,
}

impl Lengths {
    fn of_children(children: &[Self]) -> Self {
        let remotenesses = || children.iter().map(|child| child.remoteness);
        let suspenses = || children.iter().map(|child| child.suspense);
        let is_even = |plies: &u64| plies.is_multiple_of(2);
        let remoteness = remotenesses().filter(is_even).min().or(remotenesses().max());
        let suspense = suspenses().filter(is_even).max().or(suspenses().min());
        Self {
            remoteness: remoteness.map_or(0, |plies| plies + 1),
            suspense: suspense.map_or(0, |plies| plies + 1),
        }
    }

    /// The one that decides a conjunctive compound of this kind.
    fn for_kind(self, kind: Kind) -> u64 {
        if kind == Kind::Conjunctive { self.remoteness } else { self.suspense }
    }
}

impl<G: Game> CompoundSolver<G> {
    /// A solver with an empty table and the default budget.
    pub fn new(compound: Compound<G>) -> Self {
        Self {
            compound,
            budget: Budget::default(),
            lengths: MemoTable::default(),
            check: GameCheck::default(),
        }
    }

    budget_methods!();

    /// The compound that it was made with.
    pub fn game(&self) -> &Compound<G> {
        &self.compound
    }

    /// How many components the table holds.
    pub fn positions_stored(&self) -> usize {
        self.lengths.len()
    }

    /// The [`remoteness`] of one component.
    ///
    /// # Errors
    /// If play can cycle, an ending is not a loss, a hook is seen to break its law, or the budget runs out.
    pub fn remoteness(&mut self, component: &G::Position) -> Result<u64, SolveError<G::Position>> {
        Ok(self.lengths_of(component)?.remoteness)
    }

    /// The [`suspense`] of one component.
    ///
    /// # Errors
    /// As for [`remoteness`](Self::remoteness).
    pub fn suspense(&mut self, component: &G::Position) -> Result<u64, SolveError<G::Position>> {
        Ok(self.lengths_of(component)?.suspense)
    }

    /// The result for the mover in the compound of these components.
    ///
    /// # Errors
    /// As for [`remoteness`](Self::remoteness).
    pub fn verdict(
        &mut self,
        components: &[G::Position],
    ) -> Result<Verdict, SolveError<G::Position>> {
        match self.compound.kind {
            Kind::Selective => self.by_nimbers(|solver| selective_verdict(solver, components)),
            kind => self.fold(components, |fold| conjunctive_verdict(fold, kind, components)),
        }
    }

    /// The components after a winning move, if there is one.
    ///
    /// # Errors
    /// As for [`remoteness`](Self::remoteness).
    pub fn winning_move(
        &mut self,
        components: &[G::Position],
    ) -> Result<Option<Vec<G::Position>>, SolveError<G::Position>> {
        match self.compound.kind {
            Kind::Selective => self.by_nimbers(|solver| selective_move(solver, components)),
            kind => self.fold(components, |fold| conjunctive_move(fold, kind, components)),
        }
    }

    /// The components after each winning move. This tries every move of the compound, and their number is the
    /// product of the components' numbers of moves.
    ///
    /// # Errors
    /// As for [`remoteness`](Self::remoteness).
    pub fn winning_moves(
        &mut self,
        components: &[G::Position],
    ) -> Result<Vec<Vec<G::Position>>, SolveError<G::Position>> {
        match self.compound.kind {
            Kind::Selective => self.by_nimbers(|solver| {
                let lent = solver.budget().clone();
                all_winning(&self.compound, components, &lent, |at| selective_verdict(solver, at))
            }),
            kind => self.fold(components, |fold| {
                let (compound, lent) = (Compound { game: fold.game, kind }, fold.meter.lend());
                all_winning(&compound, components, &lent, |at| conjunctive_verdict(fold, kind, at))
            }),
        }
    }

    /// A winning move if there is one, and otherwise any move. It is `None` if the mover has no move.
    ///
    /// # Errors
    /// As for [`remoteness`](Self::remoteness).
    pub fn best_move(
        &mut self,
        components: &[G::Position],
    ) -> Result<Option<Vec<G::Position>>, SolveError<G::Position>> {
        Ok(self
            .winning_move(components)?
            .or_else(|| self.compound.children(&components.to_vec()).next()))
    }

    fn lengths_of(&mut self, component: &G::Position) -> Result<Lengths, SolveError<G::Position>> {
        self.fold(slice::from_ref(component), |fold| Ok(fold.of(component.clone(), &Trail::START)?))
    }

    fn fold<T>(
        &mut self,
        roots: &[G::Position],
        work: impl FnOnce(&mut Fold<'_, G, Lengths>) -> Result<T, SolveError<G::Position>>,
    ) -> Result<T, SolveError<G::Position>> {
        let Self { compound: Compound { game, .. }, budget, lengths, check } = self;
        let found = check.around(&GameLaws(game, &[Law::Representative]), roots, budget, || {
            work(&mut Fold {
                game,
                table: lengths,
                meter: Meter::new(budget),
                known: |_, _| None,
                combine: |children, _| Ok(Lengths::of_children(&children)),
            })
        });
        if check.has_failed() {
            *lengths = MemoTable::default();
        }
        found
    }

    /// Only the winner of each component matters here, so the game's hooks for nimbers can help.
    fn by_nimbers<T>(&self, question: impl FnOnce(&mut GrundySolver<&G>) -> T) -> T {
        let mut meter = Meter::new(&self.budget);
        question(&mut GrundySolver::new(&self.compound.game).with_budget(meter.lend()))
    }
}

fn all_winning<G: Game>(
    compound: &Compound<G>,
    components: &[G::Position],
    lent: &Budget,
    mut verdict: impl FnMut(&[G::Position]) -> Result<Verdict, SolveError<G::Position>>,
) -> Result<Vec<Vec<G::Position>>, SolveError<G::Position>> {
    if verdict(components)? == Verdict::Loss {
        return Ok(Vec::new());
    }
    let start = components.to_vec();
    let wins = |child: &Vec<_>| Ok(verdict(child)? == Verdict::Loss);
    select_moves(
        compound.children(&start),
        usize::MAX,
        lent,
        |child| owned_bytes(compound, child),
        wins,
    )
}

fn selective_verdict<G: Game>(
    solver: &mut GrundySolver<G>,
    components: &[G::Position],
) -> Result<Verdict, SolveError<G::Position>> {
    // Every component is solved, since one that breaks the rules of normal play would spoil the answer.
    let largest = components.iter().try_fold(Nimber::ZERO, |largest, component| {
        solver.grundy(component).map(|nimber| largest.max(nimber))
    });
    largest.map(Nimber::verdict)
}

fn selective_move<G: Game>(
    solver: &mut GrundySolver<G>,
    components: &[G::Position],
) -> Result<Option<Vec<G::Position>>, SolveError<G::Position>> {
    if selective_verdict(solver, components)? == Verdict::Loss {
        return Ok(None);
    }
    let after = |part: &G::Position| Ok(solver.winning_move(part)?.unwrap_or_else(|| part.clone()));
    components.iter().map(after).collect::<Result<_, _>>().map(Some)
}

fn length<G: Game>(
    fold: &mut Fold<'_, G, Lengths>,
    kind: Kind,
    of: &G::Position,
) -> Result<u64, SolveError<G::Position>> {
    fold.meter.step()?;
    Ok(fold.of(of.clone(), &Trail::START)?.for_kind(kind))
}

fn conjunctive_verdict<G: Game>(
    fold: &mut Fold<'_, G, Lengths>,
    kind: Kind,
    components: &[G::Position],
) -> Result<Verdict, SolveError<G::Position>> {
    let lengths = components.iter().map(|component| length(fold, kind, component));
    let lengths = lengths.collect::<Result<Vec<_>, _>>()?.into_iter();
    let deciding = if kind == Kind::Conjunctive { lengths.min() } else { lengths.max() };
    Ok(if deciding.unwrap_or(0).is_multiple_of(2) { Verdict::Loss } else { Verdict::Win })
}

fn conjunctive_move<G: Game>(
    fold: &mut Fold<'_, G, Lengths>,
    kind: Kind,
    components: &[G::Position],
) -> Result<Option<Vec<G::Position>>, SolveError<G::Position>> {
    if conjunctive_verdict(fold, kind, components)? == Verdict::Loss {
        return Ok(None);
    }
    let game = fold.game;
    let one_ply_on = |component: &G::Position| {
        let plies = length(fold, kind, component)?;
        for child in game.children(component) {
            if length(fold, kind, &child)? + 1 == plies {
                return Ok(child);
            }
        }
        // It has ended, and stays as it is.
        Ok(component.clone())
    };
    components.iter().map(one_ply_on).collect::<Result<_, _>>().map(Some)
}

impl<G: Game> fmt::Debug for CompoundSolver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompoundSolver")
            .field("kind", &self.compound.kind)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
