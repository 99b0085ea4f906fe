//! The misère canonical form of a position: the forms of its options, simplified.
//!
//! The search is depth first, with a table in which symmetric positions share an entry. It asks for no parts,
//! whose law speaks only of normal play.

use std::slice;

use lastmove_core::{
    Budget, Law, Outcome, Partisan, Player, SolveError, Verdict,
    internal::solver_accessors,
    solver::{MemoTable, SearchResult, Trail, owned_bytes_of_partisan, select_moves},
};

use super::{MisereForm, engine::MisereEngine};
use crate::{
    laws::{PartisanCheck, PartisanLaws},
    solver::each_option::each_option,
};

/// The misère canonical form of `position`. The [module](super) has an example.
///
/// It visits every reachable position, up to symmetry, and the forms can grow with each.
///
/// # Errors
/// If the moves can cycle, the game's own ending is not a loss, a hook is seen to break its law, or the default budget runs out.
pub fn misere_form<G: Partisan>(
    game: &G,
    position: &G::Position,
) -> Result<MisereForm, SolveError<G::Position>> {
    MisereFormSolver::new(game).misere_form(position)
}

/// Finds misère canonical forms, and remembers them from one call to the next.
///
/// ```
/// use lastmove_partisan::{Budget, Outcome, Player, misere::MisereFormSolver, partisan_from_fn};
///
/// // Left takes one counter, and Right takes two.
/// let game = partisan_from_fn(|&n: &u32, player| n.checked_sub(if player == Player::Left { 1 } else { 2 }));
/// let mut solver = MisereFormSolver::new(game).with_budget(Budget::default().with_positions(100));
/// assert_eq!(solver.misere_form(&1)?.outcome(), Outcome::Right);
/// assert!(solver.misere_form(&1000).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct MisereFormSolver<G: Partisan> {
    game: G,
    budget: Budget,
    forms: MemoTable<G::Position, MisereForm>,
    check: PartisanCheck<G::Position>,
}

impl<G: Partisan> MisereFormSolver<G> {
    /// A solver with an empty table and the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self {
            game,
            budget: Budget::default(),
            forms: MemoTable::default(),
            check: PartisanCheck::default(),
        }
    }

    /// The misère canonical form of `position`.
    ///
    /// # Errors
    /// If the moves can cycle, the game's own ending is not a loss, a hook is seen to break its law, or the budget runs out.
    pub fn misere_form(
        &mut self,
        position: &G::Position,
    ) -> Result<MisereForm, SolveError<G::Position>> {
        self.search(position, |search| search.form(position.clone(), &Trail::START))
    }

    /// Who wins under misère play, for both choices of first player.
    ///
    /// # Errors
    /// As for [`misere_form`](Self::misere_form).
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, SolveError<G::Position>> {
        Ok(self.misere_form(position)?.outcome())
    }

    /// The result for `mover` when they start. It is never a draw.
    ///
    /// # Errors
    /// As for [`misere_form`](Self::misere_form).
    pub fn verdict(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Verdict, SolveError<G::Position>> {
        Ok(self.outcome(position)?.verdict(mover))
    }

    /// An option that wins for `mover`. It is `None` if they lose, or win by having no move.
    ///
    /// # Errors
    /// As for [`misere_form`](Self::misere_form).
    pub fn winning_move(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Option<G::Position>, SolveError<G::Position>> {
        Ok(self.search(position, |search| search.winning_moves(position, mover, 1))?.pop())
    }

    /// Every option that wins for `mover`, each once, in the order of [`Partisan::options`].
    ///
    /// # Errors
    /// As for [`misere_form`](Self::misere_form).
    pub fn winning_moves(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        self.search(position, |search| search.winning_moves(position, mover, usize::MAX))
    }

    /// A winning move if there is one, and otherwise any move. It is `None` if `mover` has no move.
    ///
    /// # Errors
    /// As for [`misere_form`](Self::misere_form).
    pub fn best_move(
        &mut self,
        position: &G::Position,
        mover: Player,
    ) -> Result<Option<G::Position>, SolveError<G::Position>> {
        Ok(self
            .winning_move(position, mover)?
            .or_else(|| self.game.options(position, mover).next()))
    }

    fn search<T>(
        &mut self,
        root: &G::Position,
        work: impl FnOnce(&mut FormSearch<'_, G>) -> SearchResult<T, G::Position>,
    ) -> Result<T, SolveError<G::Position>> {
        let Self { game, budget, forms, check } = self;
        let laws = PartisanLaws(game, &[Law::Representative]);
        let found = check.around(&laws, slice::from_ref(root), budget, || {
            Ok(work(&mut FormSearch { game, forms, engine: MisereEngine::new(budget) })?)
        });
        if check.has_failed() {
            *forms = MemoTable::default();
        }
        found
    }
}

solver_accessors!(MisereFormSolver<G: Partisan>, |solver| solver.forms.len());

struct FormSearch<'a, G: Partisan> {
    game: &'a G,
    forms: &'a mut MemoTable<G::Position, MisereForm>,
    engine: MisereEngine<'a>,
}

impl<G: Partisan> FormSearch<'_, G> {
    fn winning_moves(
        &mut self,
        position: &G::Position,
        mover: Player,
        most: usize,
    ) -> SearchResult<Vec<G::Position>, G::Position> {
        let (game, lent) = (self.game, self.engine.meter.lend());
        let owned = |option: &_| owned_bytes_of_partisan(game, option);
        select_moves(game.options(position, mover), most, &lent, owned, |option| {
            Ok(self.form(option.clone(), &Trail::START)?.outcome().winner(mover.opponent())
                == mover)
        })
    }

    fn form(
        &mut self,
        position: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<MisereForm, G::Position> {
        self.engine.meter.step()?;
        let position = self.game.representative(position);
        if let Some(form) = self.forms.get(&position) {
            return Ok(form.clone());
        }
        if trail.needs_stages() {
            return Trail::in_stages(position, |position, trail| self.form(position, trail));
        }
        let owned =
            self.engine.meter.position_owning(owned_bytes_of_partisan(self.game, &position))?;
        let options = each_option(self.game, &position, owned.bytes(), trail, |option, trail| {
            self.form(option, trail)
        })?;
        let form = self.engine.simplified(options)?;
        self.forms.insert_owning(position, form.clone(), owned, &mut self.engine.meter)?;
        Ok(form)
    }
}
