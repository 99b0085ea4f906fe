//! The misère quotient of some positions of any impartial game.
//!
//! A depth-first search adds every position that play can reach, children first. Positions with the same
//! misère canonical form are alike in every sum, so they count as one heap.

use std::fmt;

use lastmove_core::{
    Budget, Game, Law, SolveError, SumOf, Verdict,
    internal::{
        MoveList,
        laws::{GameCheck, GameLaws},
    },
    solver::{
        Fault, MemoTable, Meter, SearchResult, Trail, budget_methods, owned_bytes, waiting_bytes,
    },
};

use super::{Class, Quotient, growth::Growth, monoid::Element, options::Options};
use crate::misere::MisereValue;

/// The misère quotient for sums of `positions`, and of all that can be reached from them.
///
/// ```
/// use lastmove_impartial::{from_fn, misere::misere_quotient};
///
/// let nim_heap = from_fn(|&heap: &u32| 0..heap);
/// let quotient = misere_quotient(&nim_heap, &[2])?;
/// assert_eq!(quotient.to_string(), "<a, b | a^2 = 1, b^3 = b>, P = {a, b^2}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If play can cycle, the game's own ending is not a loss, a hook is seen to break its law, or the default budget runs out.
pub fn misere_quotient<G: Game>(
    game: &G,
    positions: &[G::Position],
) -> Result<Quotient, SolveError<G::Position>> {
    QuotientSolver::new(game).include(positions).cloned()
}

/// Grows the misère quotient of some positions of a game, and plays sums of them by it.
///
/// It visits every reachable position, up to symmetry. For a heap game, a
/// [`HeapQuotientSolver`](super::HeapQuotientSolver) needs only the single heaps.
///
/// ```
/// use lastmove_impartial::{Verdict, from_fn, misere::QuotientSolver};
///
/// // Take a square number of counters.
/// let squares = from_fn(|&heap: &u32| (1..=heap.isqrt()).map(move |root| heap - root * root));
/// let mut solver = QuotientSolver::new(squares);
/// let sum = solver.winning_move(&[9; 101])?.expect("the mover wins");
/// assert_eq!(solver.verdict(&sum)?, Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct QuotientSolver<G: Game> {
    game: G,
    budget: Budget,
    covered: Covered<G::Position>,
    check: GameCheck<G::Position>,
}

/// The positions that the quotient covers.
struct Covered<P> {
    growth: Growth,
    forms: MemoTable<P, MisereValue>,
    /// The number of the heap that stands for each form.
    heaps: MemoTable<MisereValue, u32>,
}

impl<G: Game> QuotientSolver<G> {
    /// A solver that covers no position yet, with the default budget. `game` may be a reference.
    pub fn new(game: G) -> Self {
        Self {
            game,
            budget: Budget::default(),
            covered: Covered::new(),
            check: GameCheck::default(),
        }
    }

    budget_methods!();

    /// The rules that it was made with.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// How many positions the table holds.
    pub fn positions_stored(&self) -> usize {
        self.covered.forms.len()
    }

    /// The last quotient that was verified. It is for sums of the positions that have a
    /// [class](Self::class_of).
    pub fn quotient(&self) -> &Quotient {
        &self.covered.growth.quotient
    }

    /// The class of a position, if the quotient covers it.
    pub fn class_of(&self, position: &G::Position) -> Option<Class<'_>> {
        let form = self.covered.forms.get(&self.game.representative(position.clone()))?;
        Some(self.quotient().class(self.covered.element_of(form)))
    }

    /// Grows the quotient until it covers `positions`, and all that can be reached from them. It never
    /// shrinks. A new position can split classes, so those of others may change.
    ///
    /// # Errors
    /// If play can cycle, the game's own ending is not a loss, a hook is seen to break its law, or the budget runs out.
    /// The quotient may be infinite, and then no budget is enough. Unless a hook is wrong, the solver keeps the last
    /// [`quotient`](Self::quotient) that it verified.
    pub fn include(
        &mut self,
        positions: &[G::Position],
    ) -> Result<&Quotient, SolveError<G::Position>> {
        self.search(positions, |covered, game, meter| covered.classes(game, positions, meter))?;
        Ok(self.quotient())
    }

    /// The result for the mover in the misère sum of some positions. The quotient grows to cover them.
    ///
    /// # Errors
    /// As for [`include`](Self::include).
    pub fn verdict(&mut self, sum: &[G::Position]) -> Result<Verdict, SolveError<G::Position>> {
        let classes = self.search(sum, |covered, game, meter| covered.classes(game, sum, meter))?;
        Ok(self.quotient().class(self.quotient().product_of(classes)).verdict())
    }

    /// The sum after a winning move. It is `None` if the mover loses, or wins by having no move.
    ///
    /// # Errors
    /// As for [`include`](Self::include).
    pub fn winning_move(
        &mut self,
        sum: &[G::Position],
    ) -> Result<Option<Vec<G::Position>>, SolveError<G::Position>> {
        Ok(self.search(sum, |covered, game, meter| covered.moves_to_p(game, sum, 1, meter))?.pop())
    }

    /// The sum after each winning move, each once.
    ///
    /// # Errors
    /// As for [`include`](Self::include).
    pub fn winning_moves(
        &mut self,
        sum: &[G::Position],
    ) -> Result<Vec<Vec<G::Position>>, SolveError<G::Position>> {
        self.search(sum, |covered, game, meter| covered.moves_to_p(game, sum, usize::MAX, meter))
    }

    /// A winning move if there is one, and otherwise any move. It is `None` if the mover has no move.
    ///
    /// # Errors
    /// As for [`include`](Self::include).
    pub fn best_move(
        &mut self,
        sum: &[G::Position],
    ) -> Result<Option<Vec<G::Position>>, SolveError<G::Position>> {
        Ok(self.winning_move(sum)?.or_else(|| SumOf(&self.game).children(&sum.to_vec()).next()))
    }

    fn search<T>(
        &mut self,
        roots: &[G::Position],
        work: impl FnOnce(&mut Covered<G::Position>, &G, &mut Meter<'_>) -> SearchResult<T, G::Position>,
    ) -> Result<T, SolveError<G::Position>> {
        let Self { game, budget, covered, check } = self;
        let found = check.around(&GameLaws(game, &[Law::Representative]), roots, budget, || {
            Ok(work(covered, game, &mut Meter::new(budget))?)
        });
        if check.has_failed() {
            *covered = Covered::new();
        }
        let Err(SolveError::Budget(cause)) = found else { return found };
        let (count, order) = (self.positions_stored(), self.quotient().order());
        let verified = format!(
            "the misère quotient is verified for {count} positions, where its order is {order}"
        );
        Err(cause.with_partial_result(verified).into())
    }
}

impl<P: Clone + Eq + std::hash::Hash> Covered<P> {
    fn new() -> Self {
        Self { growth: Growth::new(), forms: MemoTable::default(), heaps: MemoTable::default() }
    }

    fn heap_of(&self, form: &MisereValue) -> u32 {
        *self.heaps.get(form).expect("the form of a covered position has a heap")
    }

    fn element_of(&self, form: &MisereValue) -> Element {
        self.growth.classes()[self.heap_of(form) as usize]
    }

    /// The classes of some positions, once all of them are covered.
    fn classes<G: Game<Position = P>>(
        &mut self,
        game: &G,
        positions: &[P],
        meter: &mut Meter<'_>,
    ) -> SearchResult<Vec<Element>, G::Position> {
        let forms = positions
            .iter()
            .map(|position| self.cover(game, position.clone(), &Trail::START, meter));
        let forms = forms.collect::<SearchResult<Vec<_>, G::Position>>()?;
        Ok(forms.iter().map(|form| self.element_of(form)).collect())
    }

    fn cover<G: Game<Position = P>>(
        &mut self,
        game: &G,
        position: P,
        trail: &Trail<'_, P>,
        meter: &mut Meter<'_>,
    ) -> SearchResult<MisereValue, G::Position> {
        meter.step()?;
        let position = game.representative(position);
        if let Some(form) = self.forms.get(&position) {
            return Ok(form.clone());
        }
        if trail.needs_stages() {
            return Trail::in_stages(position, |at, trail| self.cover(game, at, trail, meter));
        }
        let owned = meter.position_owning(owned_bytes(game, &position))?;
        let children = trail.descend(&position, |trail| {
            let mut forms = Vec::new();
            let children = game.children(&position);
            let _waiting = meter.hold(waiting_bytes(&children, owned.bytes()))?;
            for child in children {
                let form = self.cover(game, child, trail, meter)?;
                meter.push(&mut forms, form)?;
            }
            if forms.is_empty() {
                Fault::require_normal_play(&position, game.ending(&position))?;
            }
            Ok(forms)
        })?;
        meter.release(&children);
        let form = MisereValue::simplified(children, meter)?;
        if !self.heaps.contains_key(&form) {
            // The options of a canonical form are among the forms of the position's children.
            let mut options = Options::default();
            for option in form.options() {
                options.push([self.heap_of(&option)].into_iter(), meter)?;
            }
            let heap = self.growth.add(options, meter)?;
            self.heaps.insert(form.clone(), heap, meter)?;
        }
        self.forms.insert_owning(position, form.clone(), owned, meter)?;
        Ok(form)
    }

    /// Up to `most` moves to a P-position.
    fn moves_to_p<G: Game<Position = P>>(
        &mut self,
        game: &G,
        sum: &[P],
        most: usize,
        meter: &mut Meter<'_>,
    ) -> SearchResult<Vec<Vec<P>>, G::Position> {
        let mut found = MoveList::default();
        let classes = self.classes(game, sum, meter)?;
        for (index, context) in self.growth.quotient.contexts(&classes).into_iter().enumerate() {
            for child in game.children(&sum[index]) {
                // A child is the same game as one that is covered, so the quotient stays as it is.
                let form = self.cover(game, child.clone(), &Trail::START, meter)?;
                let quotient = &self.growth.quotient;
                if !quotient.is_p(quotient.monoid.product(context, self.element_of(&form))) {
                    continue;
                }
                let after = [&sum[..index], &[child], &sum[index + 1..]].concat();
                if !found.contains(&after) {
                    let owned = owned_bytes(&SumOf(game), &after);
                    found.push(after, owned, meter)?;
                }
                if found.count() == most {
                    return Ok(found.into_vec());
                }
            }
        }
        Ok(found.into_vec())
    }
}

impl<G: Game> fmt::Debug for QuotientSolver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QuotientSolver")
            .field("budget", &self.budget)
            .field("quotient", self.quotient())
            .finish_non_exhaustive()
    }
}
