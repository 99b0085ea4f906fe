//! Playing by a certificate.
//!
//! The reply is the move that the claims say gets most. Of several, it is the one with the earliest claim, so that a win makes
//! progress even in a game where some other moves go round a cycle.

use std::{cmp::Reverse, fmt, hash::Hash, marker::PhantomData};

use lastmove_core::{
    Budget, Game, Nimber, Outcome, Partisan, Player, Score, ScoringGame, ScoringMove, Verdict,
    internal::estimated_bytes,
    solver::{MemoTable, Meter, budget_methods},
};

use crate::{
    Certificate, Hook, NormalPlay, ProofError,
    check::{
        Goal,
        bounds::{Bound, BoundChecker, BoundTable},
        nimbers::{NimberChecker, NimberTable},
        rules::{Difference, Margins, Move, Rules, State, Verdicts},
    },
};

/// The moves of a [`Certificate`] that has been checked. With no search, they get the certified result against any opponent, for
/// whichever player follows them from the start.
///
/// `reply` gives `None` where the game is over, for a player who is lost, and at a position that the certificate does not cover. A
/// certificate that relies on [`Hook::Parts`] covers all of play if the parts are really pieces of the position, and may not if they
/// only have the same nimber. Give `reply` the game that was checked. Each reply has a budget, which at first is that of the check.
///
/// ```
/// use lastmove_proof::{Budget, Player, partisan_from_fn};
/// use lastmove_search::OutcomeSolver;
///
/// // Left takes one counter from a heap, and Right two.
/// let game = partisan_from_fn(|&heap: &u32, player| heap.checked_sub(1 + player as u32));
/// let strategy = OutcomeSolver::new(game).certify(&5)?.strategy(&game, &Budget::default())?;
/// assert_eq!(strategy.reply(&game, &5, Player::Right)?, Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Strategy<P, A> {
    /// One of these two is empty.
    bounds: BoundTable<P>,
    nimbers: NimberTable<P>,
    places: Places<P>,
    hooks: Vec<Hook>,
    budget: Budget,
    answer: PhantomData<A>,
}

/// For each key, the place in the list of the first claim that says as much as any, counted from 1.
type Places<P> = MemoTable<State<P>, usize>;

impl<P, A> fmt::Debug for Strategy<P, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").field("positions", &self.places.len()).finish_non_exhaustive()
    }
}

macro_rules! strategies {
    ($($answer:ident: $rules:ident, |$this:ident, $game:ident, $budget:ident| $strategy:expr;)*) => {$(
        impl<P: Clone + Eq + Hash> Certificate<P, $answer> {
            /// Checks the proof as `verify` does, and gives the moves that it holds.
            ///
            /// # Errors
            /// As for `verify`.
            pub fn strategy(&self, game: &impl $rules<Position = P>, budget: &Budget) -> Result<Strategy<P, $answer>, ProofError<P>> {
                let meter = &mut Meter::new(budget);
                let ($this, $game, $budget) = (self, game, &meter.lend());
                Ok($strategy?.with_budget(budget.clone()))
            }
        }
    )*};
}

strategies! {
    Verdict: Game, |it, game, budget| it.by_bounds(&Verdicts(game), it.check(game, budget)?, budget);
    Score: ScoringGame, |it, game, budget| it.by_bounds(&Margins(game), it.check(game, budget)?, budget);
    Outcome: Partisan, |it, game, budget| it.by_bounds(&Difference { game, value: None }, it.check(game, budget)?, budget);
    Nimber: Game, |it, game, budget| it.by_nimbers(game, Goal::Is(it.answer), budget);
    NormalPlay: Game, |it, game, budget| it.by_nimbers(game, it.answer.into(), budget);
}

impl<P: Clone + Eq + Hash, A> Certificate<P, A> {
    fn by_bounds(
        &self,
        rules: &impl Rules<Position = P>,
        bounds: BoundTable<P>,
        budget: &Budget,
    ) -> Result<Strategy<P, A>, ProofError<P>> {
        let checker = BoundChecker { rules, hooks: &self.hooks };
        let strongest = self.claims.bounds().iter().map(|(state, bound)| {
            let key = checker.key(state.clone());
            bounds
                .get(&key)
                .is_some_and(|known| *bound == Bound::AtMost(known.most()))
                .then_some(key)
        });
        let strategy = self.with_places(strongest, budget)?;
        Ok(Strategy { bounds, ..strategy })
    }

    fn by_nimbers(
        &self,
        game: &impl Game<Position = P>,
        goal: Goal,
        budget: &Budget,
    ) -> Result<Strategy<P, A>, ProofError<P>> {
        let nimbers = self.check_nimbers(game, goal, budget)?;
        let checker = NimberChecker { game, hooks: &self.hooks };
        let keys = self
            .claims
            .nimbers()
            .iter()
            .map(|(part, _)| Some(State::of(checker.key(part.clone()))));
        Ok(Strategy { nimbers, ..self.with_places(keys, budget)? })
    }

    /// `keys` has an item for each claim, which is `None` if a later one says more.
    fn with_places(
        &self,
        keys: impl Iterator<Item = Option<State<P>>>,
        budget: &Budget,
    ) -> Result<Strategy<P, A>, ProofError<P>> {
        let (mut places, meter) = (Places::default(), &mut Meter::new(budget));
        for (key, place) in keys.zip(1..) {
            meter.poll()?;
            if let Some(key) = key.filter(|key| !places.contains_key(key)) {
                let owned = meter.hold(estimated_bytes(&key.position))?;
                places.insert_owning(key, place, owned, meter)?;
            }
        }
        let (bounds, nimbers, budget) = Default::default();
        Ok(Strategy {
            bounds,
            nimbers,
            places,
            hooks: self.hooks.clone(),
            budget,
            answer: PhantomData,
        })
    }
}

impl<P: Clone + Eq + Hash, A> Strategy<P, A> {
    budget_methods!();

    /// An ending has no claim, and comes before all.
    fn place(&self, state: &State<P>) -> usize {
        self.places.get(state).copied().unwrap_or(0)
    }

    fn best_move(
        &self,
        rules: &impl Rules<Position = P>,
        state: &State<P>,
    ) -> Result<Option<Move<P>>, ProofError<P>> {
        let (table, checker) = (&self.bounds, BoundChecker { rules, hooks: &self.hooks });
        let meter = &mut Meter::new(&self.budget);
        let (mut best, mut best_merit) = (None, (Score::LOSS, Reverse(0)));
        for play in rules.moves(state) {
            meter.step()?;
            let known = checker.known(play.child().clone(), table)?;
            let least =
                play.margin(if play.has_extra_turn() { known.least() } else { known.most() });
            let merit = (least, Reverse(self.place(&checker.key(play.child().clone()))));
            if merit > best_merit {
                (best, best_merit) = (Some(play), merit);
            }
            if best_merit == (Score::WIN, Reverse(0)) {
                break;
            }
        }
        Ok(best)
    }

    fn move_to_zero(
        &self,
        game: &impl Game<Position = P>,
        position: &P,
    ) -> Result<Option<P>, ProofError<P>> {
        let (table, checker) = (&self.nimbers, NimberChecker { game, hooks: &self.hooks });
        let meter = &mut Meter::new(&self.budget);
        let mut best: Option<(Vec<usize>, P)> = None;
        for child in game.children(position) {
            if checker.known(child.clone(), table, meter)? == Some(Nimber::ZERO) {
                let mut places = Vec::from_iter(
                    checker
                        .parts(child.clone())?
                        .map(|part| self.place(&State::of(checker.key(part)))),
                );
                places.sort_unstable_by_key(|&place| Reverse(place));
                if best.as_ref().is_none_or(|(earliest, _)| places < *earliest) {
                    best = Some((places, child));
                }
            }
        }
        Ok(best.map(|(_, child)| child))
    }
}

impl<P: Clone + Eq + Hash> Strategy<P, Verdict> {
    /// The child to move to.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn reply(
        &self,
        game: &impl Game<Position = P>,
        position: &P,
    ) -> Result<Option<P>, ProofError<P>> {
        let play = self.best_move(&Verdicts(game), &State::of(position.clone()))?;
        Ok(play.map(|play| play.into_child().position))
    }
}

impl<P: Clone + Eq + Hash> Strategy<P, Nimber> {
    /// The child to move to, which has the nimber zero.
    ///
    /// # Errors
    /// If the budget runs out, or an ending is not a loss.
    pub fn reply(
        &self,
        game: &impl Game<Position = P>,
        position: &P,
    ) -> Result<Option<P>, ProofError<P>> {
        self.move_to_zero(game, position)
    }
}

impl<P: Clone + Eq + Hash> Strategy<P, NormalPlay> {
    /// The child to move to.
    ///
    /// # Errors
    /// If the budget runs out, or an ending is not a loss.
    pub fn reply(
        &self,
        game: &impl Game<Position = P>,
        position: &P,
    ) -> Result<Option<P>, ProofError<P>> {
        self.move_to_zero(game, position)
    }
}

impl<P: Clone + Eq + Hash> Strategy<P, Outcome> {
    /// The option that `mover` is to move to.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn reply(
        &self,
        game: &impl Partisan<Position = P>,
        position: &P,
        mover: Player,
    ) -> Result<Option<P>, ProofError<P>> {
        let state = State { mover, ..State::of(position.clone()) };
        let play = self.best_move(&Difference { game, value: None }, &state)?;
        Ok(play.map(|play| play.into_child().position))
    }
}

impl<P: Clone + Eq + Hash> Strategy<P, Score> {
    /// The move to make.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn reply(
        &self,
        game: &impl ScoringGame<Position = P>,
        position: &P,
    ) -> Result<Option<ScoringMove<P>>, ProofError<P>> {
        let play = self.best_move(&Margins(game), &State::of(position.clone()))?;
        Ok(play.map(|play| play.map(|child| child.position)))
    }
}
