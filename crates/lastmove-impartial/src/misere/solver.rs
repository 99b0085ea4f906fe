//! The misère nim value, and the misère canonical form, of a position.
//!
//! ```text
//! misère nim value = 1 if there is no child, and otherwise the mex of the children's
//! canonical form   = the set of the children's forms, simplified
//! ```
//!
//! Both are one depth-first [`Fold`] with a table of the positions solved. Symmetric positions share
//! an entry. Parts are of no use, since misère nim values do not add.

use std::slice;

use lastmove_core::{
    Budget, Game, Law, MisereNimber, SolveError, Verdict,
    internal::{
        laws::{GameCheck, GameLaws},
        solver_accessors,
    },
    solver::{MemoTable, Meter, SearchResult, Trail, owned_bytes, select_moves},
};

use super::MisereValue;
use crate::fold::Fold;

/// The laws of the hooks that the solver uses.
const LAWS: &[Law] = &[Law::Representative, Law::KnownMisereNimber, Law::MisereCandidates];

/// The misère nim value of `position`: 1 if there is no move, and otherwise the mex of the
/// children's. Under misère play the mover wins exactly when it is not zero.
///
/// It visits every reachable position, up to symmetry.
///
/// ```
/// use lastmove_impartial::{Verdict, from_fn, misere::misere_grundy};
///
/// // Take one, two or three counters.
/// let game = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
/// assert_eq!(misere_grundy(&game, &9)?.verdict(), Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If play can cycle, the game's own ending is not a loss, a hook is seen to break its law, or the default budget runs out.
pub fn misere_grundy<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<MisereNimber, SolveError<G::Position>> {
    MisereSolver::new(game).misere_grundy(position)
}

/// The misère canonical form of `position`.
///
/// It visits every reachable position, up to symmetry, and the forms can grow with each.
///
/// ```
/// use lastmove_impartial::{Nimber, from_fn, misere::misere_value};
///
/// // Take one, two or three counters.
/// let game = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
/// assert_eq!(misere_value(&game, &6)?.as_nimber(), Some(Nimber::new(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As for [`misere_grundy`].
pub fn misere_value<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<MisereValue, SolveError<G::Position>> {
    MisereSolver::new(game).misere_value(position)
}

/// Finds misère nim values and canonical forms, and remembers them from one call to the next.
///
/// ```
/// use lastmove_impartial::{Verdict, from_fn, misere::MisereSolver};
///
/// // Take one, two or three counters.
/// let game = from_fn(|&heap: &u32| heap.saturating_sub(3)..heap);
/// let mut solver = MisereSolver::new(game);
/// assert_eq!(solver.verdict(&4)?, Verdict::Win);
/// assert_eq!(solver.verdict(&5)?, Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MisereSolver<G: Game> {
    pub(super) game: G,
    pub(super) budget: Budget,
    pub(super) tables: Tables<G::Position>,
    check: GameCheck<G::Position>,
}

pub(super) struct Tables<P> {
    pub(super) nimbers: MemoTable<P, MisereNimber>,
    pub(super) values: MemoTable<P, MisereValue>,
}

impl<P> Tables<P> {
    pub(super) fn new() -> Self {
        Self { nimbers: MemoTable::default(), values: MemoTable::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.nimbers.len() + self.values.len()
    }
}

impl<G: Game> MisereSolver<G> {
    /// A solver with empty tables and the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self { game, budget: Budget::default(), tables: Tables::new(), check: GameCheck::default() }
    }

    /// The misère nim value of `position`; see [`misere_grundy`].
    ///
    /// # Errors
    /// If play can cycle, the game's own ending is not a loss, a hook is seen to break its law, or the budget runs out.
    pub fn misere_grundy(
        &mut self,
        position: &G::Position,
    ) -> Result<MisereNimber, SolveError<G::Position>> {
        self.by_nimbers(position, |fold| fold.of(position.clone(), &Trail::START))
    }

    /// The result for the mover under misère play.
    ///
    /// # Errors
    /// As for [`misere_grundy`](Self::misere_grundy).
    pub fn verdict(&mut self, position: &G::Position) -> Result<Verdict, SolveError<G::Position>> {
        self.misere_grundy(position).map(MisereNimber::verdict)
    }

    /// A child that wins for the mover under misère play. It is `None` if they lose, or win by having no move.
    ///
    /// # Errors
    /// As for [`misere_grundy`](Self::misere_grundy).
    pub fn winning_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Position>, SolveError<G::Position>> {
        Ok(self.first_winning_moves(position, 1)?.pop())
    }

    /// Every child that wins for the mover under misère play, each once, in the order of [`Game::children`].
    ///
    /// # Errors
    /// As for [`misere_grundy`](Self::misere_grundy).
    pub fn winning_moves(
        &mut self,
        position: &G::Position,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        self.first_winning_moves(position, usize::MAX)
    }

    /// A winning move if there is one, and otherwise any move. It is `None` if the mover has no move.
    ///
    /// # Errors
    /// As for [`misere_grundy`](Self::misere_grundy).
    pub fn best_move(
        &mut self,
        position: &G::Position,
    ) -> Result<Option<G::Position>, SolveError<G::Position>> {
        Ok(self.winning_move(position)?.or_else(|| self.game.children(position).next()))
    }

    /// The misère canonical form of `position`.
    ///
    /// # Errors
    /// As for [`misere_grundy`](Self::misere_grundy).
    pub fn misere_value(
        &mut self,
        position: &G::Position,
    ) -> Result<MisereValue, SolveError<G::Position>> {
        let Self { game, budget, tables, check } = self;
        let found = check.around(&GameLaws(game, LAWS), slice::from_ref(position), budget, || {
            let mut fold = Fold {
                game,
                table: &mut tables.values,
                meter: Meter::new(budget),
                known: |_, _| None,
                combine: MisereValue::simplified,
            };
            Ok(fold.of(position.clone(), &Trail::START)?)
        });
        self.forget_if_failed();
        found
    }

    fn first_winning_moves(
        &mut self,
        position: &G::Position,
        most: usize,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        self.by_nimbers(position, |fold| {
            if fold.of(position.clone(), &Trail::START)?.verdict() == Verdict::Loss {
                return Ok(Vec::new());
            }
            let (game, lent) = (fold.game, fold.meter.lend());
            let wins = |child: &G::Position| {
                Ok(fold.of(child.clone(), &Trail::START)?.verdict() == Verdict::Loss)
            };
            select_moves(
                game.misere_candidates(position),
                most,
                &lent,
                |child| owned_bytes(game, child),
                wins,
            )
        })
    }

    fn by_nimbers<T>(
        &mut self,
        root: &G::Position,
        work: impl FnOnce(&mut Fold<'_, G, MisereNimber>) -> SearchResult<T, G::Position>,
    ) -> Result<T, SolveError<G::Position>> {
        let Self { game, budget, tables, check } = self;
        let found = check.around(&GameLaws(game, LAWS), slice::from_ref(root), budget, || {
            Ok(work(&mut Fold {
                game,
                table: &mut tables.nimbers,
                meter: Meter::new(budget),
                known: G::known_misere_nimber,
                combine: |children, _| Ok(MisereNimber::of_children(children)),
            })?)
        });
        self.forget_if_failed();
        found
    }

    fn forget_if_failed(&mut self) {
        if self.check.has_failed() {
            self.tables = Tables::new();
        }
    }
}

solver_accessors!(MisereSolver<G: Game>, |solver| solver.tables.len());
