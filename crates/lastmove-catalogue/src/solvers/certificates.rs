//! Making certificates of positions, and checking them.
//!
//! Both go the same way through a problem, and differ only in their [`Job`]. So a file is read in the order in which it was written.

use std::{collections::BTreeSet, fmt::Debug, hash::Hash, slice};

use lastmove_core::{
    AnyGame, AnyPartisan, Budget, FileError, Game, Outcome, Partisan, Score, ScoringGame, SumOf,
    Verdict,
    internal::{archive::other_game, saved::Codec},
    solver::Meter,
};
use lastmove_partisan::{Value, ValueSolver, Values};
use lastmove_proof::{
    Answer, Certificate, Hook, ProofError,
    internal::{Kind, Stored},
};
use lastmove_search::{MarginSolver, OutcomeSolver, VerdictSolver};

use super::{
    Solvers,
    heaps::Heaps,
    own::{Call, Finite, Impartial, Lens, LoopyPartisan, Scoring, Shared, ShortPartisan},
    store::Owner,
};
use crate::{
    CatalogueError, Position, Result,
    saving::{AnyCodec, Layout, Storage},
    term::{Components, InTurns, Situation, Term},
};

/// Whether certificates are being made or checked.
pub(crate) enum Job<'a> {
    Make { hooks: &'a [Hook], made: Vec<Stored> },
    Check { unread: slice::Iter<'a, Stored>, tally: Tally },
}

/// What the certificates that have been checked add up to.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    pub(crate) hooks: BTreeSet<Hook>,
    pub(crate) claims: usize,
}

/// What is proved of a position that is played alone.
pub(crate) enum Alone {
    Verdict(Verdict),
    Outcome(Outcome),
    Margin(Score),
}

type Make<'a, P, A> = dyn FnMut(&[Hook]) -> Result<Certificate<P, A>> + 'a;
type Verify<'a, P, A> = dyn Fn(&Certificate<P, A>) -> Result<A, ProofError<P>> + 'a;

impl Job<'_> {
    /// Whether the next certificate to check is of a verdict, as a program may have saved for a game of any kind.
    pub(crate) fn expects_verdict(&self) -> bool {
        let Self::Check { unread, .. } = self else { return false };
        unread.as_slice().first().is_some_and(|it| matches!(it.kind(), Ok(Kind::Verdict)))
    }

    /// The answer of a certificate of `start`: one that `make` gives, or the next of the file if `verify` accepts it.
    fn answer<P: Eq + Hash + Debug, A: Answer + Clone>(
        &mut self,
        (start, codec): (&P, AnyCodec<P>),
        budget: &Budget,
        make: &mut Make<'_, P, A>,
        verify: &Verify<'_, P, A>,
    ) -> Result<A> {
        let codec: &dyn Codec<P> = &*codec;
        match self {
            Self::Make { hooks, made } => {
                let certificate = make(hooks)?;
                made.push(Stored::new(&certificate, codec, &mut Meter::new(budget))?);
                Ok(certificate.answer().clone())
            }
            Self::Check { unread, tally } => {
                let stored =
                    unread.next().ok_or_else(|| other_game("it has too few positions".into()))?;
                let certificate: Certificate<P, A> = stored.open(codec, &mut Meter::new(budget))?;
                if certificate.start() != start {
                    return Err(other_game("it is about another start".into()).into());
                }
                tally.hooks.extend(certificate.relies_on());
                tally.claims += certificate.claim_count();
                Ok(verify(&certificate)?)
            }
        }
    }
}

impl<P> Lens<P> {
    fn subject<'p>(&self, position: &'p Position) -> Result<(&'p P, AnyCodec<P>), FileError> {
        let start = self.start(position);
        Ok((start, (self.codec)(start, Storage::of(position)?.clone())))
    }
}

/// The certificates of one position that is played alone. Each kind proves what it can.
pub(crate) trait OwnProver {
    fn prove_value(&self, _: Call<'_>, _: &mut Job<'_>) -> Result<Value> {
        Err(CatalogueError::NoValue)
    }

    fn prove_result(&self, _: Call<'_>, _: &mut Job<'_>) -> Result<Alone> {
        Err(CatalogueError::NotShort)
    }
}

impl<G> OwnProver for LoopyPartisan<G> {}

/// A period proves nothing to the checker, so heaps are solved as any other game is.
impl<R> OwnProver for Heaps<R> {
    fn prove_value(&self, call: Call<'_>, job: &mut Job<'_>) -> Result<Value> {
        Impartial(AnyGame, Lens::GAME).prove_value(call, job)
    }

    fn prove_result(&self, call: Call<'_>, job: &mut Job<'_>) -> Result<Alone> {
        Impartial(AnyGame, Lens::GAME).prove_result(call, job)
    }
}

impl<G: Game<Position: Debug + Shared> + Shared> OwnProver for Impartial<G> {
    fn prove_value(&self, mut call: Call<'_>, job: &mut Job<'_>) -> Result<Value> {
        let (Self(game, lens), Call { position, budget, .. }) = (self, &call);
        let (subject, budget) = (lens.subject(position)?, *budget);
        let make = &mut |hooks: &[Hook]| {
            let (solver, start) = self.solver(&mut call)?;
            Ok(solver.uninterrupted().certify_relying_on(start, hooks)?)
        };
        Ok(job.answer(subject, budget, make, &|it| it.verify(game, budget))?.into())
    }

    fn prove_result(&self, mut call: Call<'_>, job: &mut Job<'_>) -> Result<Alone> {
        let (Self(game, lens), Call { position, budget, .. }) = (self, &call);
        let (subject, budget) = (lens.subject(position)?, *budget);
        let make = &mut |hooks: &[Hook]| {
            let (solver, start) = self.solver(&mut call)?;
            Ok(solver.uninterrupted().certify_verdict(start, hooks)?)
        };
        // An impartial ruleset is one of normal play.
        Ok(Alone::Verdict(
            job.answer(subject, budget, make, &|it| it.verify(game, budget))?.verdict(),
        ))
    }
}

/// A proof of a partisan game takes far longer than its search, so the solvers of boxed positions cost little more. Provers for
/// each ruleset's own type would add half a minute to a build.
impl<G: Partisan> OwnProver for ShortPartisan<G> {
    fn prove_value(&self, call: Call<'_>, job: &mut Job<'_>) -> Result<Value> {
        prove_partisan_value(call, job)
    }

    fn prove_result(&self, call: Call<'_>, job: &mut Job<'_>) -> Result<Alone> {
        prove_outcome(call, job).map(Alone::Outcome)
    }
}

fn prove_partisan_value(mut call: Call<'_>, job: &mut Job<'_>) -> Result<Value> {
    let (subject, budget) = (Lens::PARTISAN.subject(call.position)?, call.budget);
    let make = &mut |hooks: &[Hook]| {
        let size = call.store.table_size(call.budget);
        let (solver, start) =
            call.solver(&Lens::PARTISAN, || ValueSolver::new(&AnyPartisan).with_table_size(size))?;
        Ok(solver.uninterrupted().certify_relying_on(start, hooks)?)
    };
    let form = job.answer(subject, budget, make, &|it| it.verify(&AnyPartisan, budget))?;
    Ok(ValueSolver::new(&form).with_budget(budget.clone()).value(&form.root())?)
}

fn prove_outcome(mut call: Call<'_>, job: &mut Job<'_>) -> Result<Outcome> {
    let (subject, budget) = (Lens::PARTISAN.subject(call.position)?, call.budget);
    let make = &mut |hooks: &[Hook]| {
        let (solver, start) = call.solver(&Lens::PARTISAN, || OutcomeSolver::new(AnyPartisan))?;
        Ok(solver.uninterrupted().certify_relying_on(start, hooks)?)
    };
    job.answer(subject, budget, make, &|it| it.verify(&AnyPartisan, budget))
}

impl<G: Game<Position: Debug + Shared> + Shared> OwnProver for Finite<G> {
    fn prove_result(&self, mut call: Call<'_>, job: &mut Job<'_>) -> Result<Alone> {
        let (game, subject, budget) = (&self.0, Lens::TYPED.subject(call.position)?, call.budget);
        let make = &mut |hooks: &[Hook]| {
            let (solver, start) = call.solver(&Lens::TYPED, || VerdictSolver::new(game.clone()))?;
            Ok(solver.uninterrupted().certify_relying_on(start, hooks)?)
        };
        job.answer(subject, budget, make, &|it| it.verify(game, budget)).map(Alone::Verdict)
    }
}

impl<G: ScoringGame<Position: Debug + Shared> + Shared> OwnProver for Scoring<G> {
    fn prove_result(&self, mut call: Call<'_>, job: &mut Job<'_>) -> Result<Alone> {
        let (game, subject, budget) = (&self.0, Lens::TYPED.subject(call.position)?, call.budget);
        let make = &mut |hooks: &[Hook]| {
            let (solver, start) = call.solver(&Lens::TYPED, || MarginSolver::new(game.clone()))?;
            Ok(solver.uninterrupted().certify_relying_on(start, hooks)?)
        };
        job.answer(subject, budget, make, &|it| it.verify(game, budget)).map(Alone::Margin)
    }
}

impl Solvers {
    /// The value of a position in which every play ends.
    pub(crate) fn prove_value(
        &mut self,
        position: &Position,
        job: &mut Job<'_>,
        budget: &Budget,
    ) -> Result<Value> {
        self.ask(position, budget, |solver, call| solver.prove_value(call, job))
    }

    /// The result of such a position under normal play, if it has a solver of its own.
    pub(crate) fn prove_alone(
        &mut self,
        position: &Position,
        job: &mut Job<'_>,
        budget: &Budget,
    ) -> Result<Alone> {
        self.ask(position, budget, |solver, call| solver.prove_result(call, job))
    }

    /// The result for the mover, by playing the situation out.
    pub(crate) fn prove_turn(
        &mut self,
        situation: Situation<'_>,
        job: &mut Job<'_>,
        budget: &Budget,
    ) -> Result<Verdict> {
        let (game, start) = (&InTurns(situation.convention), &situation.turn());
        let make = &mut |hooks: &[Hook]| {
            Ok(self
                .store
                .searcher(situation, budget)?
                .uninterrupted()
                .certify_relying_on(start, hooks)?)
        };
        job.answer((start, Layout::of_turns(situation)?.codec), budget, make, &|it| {
            it.verify(game, budget)
        })
    }

    /// The outcome of partisan positions plus a value, which is played in its canonical form.
    pub(crate) fn prove_sum(
        &mut self,
        mut terms: Vec<Term>,
        rest: Value,
        job: &mut Job<'_>,
        budget: &Budget,
    ) -> Result<Outcome> {
        if rest != Value::ZERO {
            terms.push(Position::boxed_partisan(Values, rest).saved_as::<Value>("value").into());
        }
        let (game, start) =
            (SumOf(Components), &Vec::from_iter(terms.iter().filter_map(Term::component)));
        let make = &mut |hooks: &[Hook]| {
            // The search that found the outcome kept the value apart, so its table is of no use.
            let solver = self.store.get(Owner::SUMS, || Ok(OutcomeSolver::new(game)))?;
            solver.set_budget(budget.clone());
            Ok(solver.certify_relying_on(start, hooks)?)
        };
        job.answer((start, Layout::of_sum(terms.iter())?.codec), budget, make, &|it| {
            it.verify(&game, budget)
        })
    }
}
