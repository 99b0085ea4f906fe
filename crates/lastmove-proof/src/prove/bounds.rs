//! Finds claims about bounds.
//!
//! The size of the proof depends on the replies. One that has a claim already costs nothing. Otherwise, of those that the oracle
//! knows with no search, the prover takes the one that leaves the opponent the fewest moves that have no answer yet.

use std::hash::Hash;

use lastmove_core::{
    Budget, Game, MarginBounds, Outcome, Partisan, Player, Score, ScoringGame, ScoringMove,
    SolveError, Verdict, internal::deepen_for_game, solver::Meter,
};

use super::{MISLED, Path};
use crate::{
    Certificate, Form, Hook, ProofError,
    certificate::Claims,
    check::{
        bounds::{Bound, BoundChecker, BoundTable},
        rules::{Difference, Margins, Move, Rules, State, Verdicts},
    },
    error::unproved,
};

/// A solver, as a prover sees it. A verdict is an outright margin, or zero.
pub trait Oracle<P> {
    /// What is known of the mover's margin with little or no search.
    fn known(&mut self, state: &State<P>) -> Result<MarginBounds, SolveError<P>>;

    /// A move that gets at least `least`, by search.
    fn search(
        &mut self,
        state: &State<P>,
        least: Score,
    ) -> Result<Option<ScoringMove<State<P>>>, SolveError<P>>;
}

/// What a prover is given, beside the game and its answer.
pub struct Task<'a, P> {
    pub start: &'a P,
    pub hooks: &'a [Hook],
    pub oracle: &'a mut dyn Oracle<P>,
    pub budget: &'a Budget,
}

type Certified<P, A> = Result<Certificate<P, A>, ProofError<P>>;

impl<P: Clone + Eq + Hash> Task<'_, P> {
    pub fn verdict(
        self,
        game: &impl Game<Position = P>,
        verdict: Verdict,
    ) -> Certified<P, Verdict> {
        let start = State::of(self.start.clone());
        self.run(&Verdicts(game), &[(start, verdict.into())], verdict)
    }

    pub fn margin(
        self,
        game: &impl ScoringGame<Position = P>,
        margin: Score,
    ) -> Certified<P, Score> {
        let start = State::of(self.start.clone());
        self.run(&Margins(game), &[(start, margin)], margin)
    }

    pub fn outcome(
        self,
        game: &impl Partisan<Position = P>,
        outcome: Outcome,
    ) -> Certified<P, Outcome> {
        let rules = Difference { game, value: None };
        let starts = rules.starts(self.start, outcome);
        self.run(&rules, &starts, outcome)
    }

    pub fn value(self, game: &impl Partisan<Position = P>, value: Form) -> Certified<P, Form> {
        let rules = Difference { game, value: Some(&value) };
        let starts = rules.starts(self.start, Outcome::Previous);
        self.run(&rules, &starts, value.clone())
    }

    fn run<A>(
        self,
        rules: &impl Rules<Position = P>,
        starts: &[(State<P>, Score)],
        answer: A,
    ) -> Certified<P, A> {
        let mut prover = Prover {
            checker: &BoundChecker { rules, hooks: self.hooks },
            oracle: self.oracle,
            table: BoundTable::default(),
            claims: Vec::new(),
            has_used_symmetry: false,
            path: Path(Vec::new()),
            meter: Meter::new(self.budget),
        };
        for (start, margin) in starts {
            prover.prove(start.clone(), Bound::AtLeast(*margin))?;
            prover.prove(start.clone(), Bound::AtMost(*margin))?;
        }
        let hooks = Vec::from_iter(prover.has_used_symmetry.then_some(Hook::Representative));
        Ok(Certificate {
            start: self.start.clone(),
            answer,
            hooks,
            claims: Claims::Bounds(prover.claims),
        })
    }
}

struct Prover<'a, R: Rules> {
    checker: &'a BoundChecker<'a, R>,
    oracle: &'a mut dyn Oracle<R::Position>,
    table: BoundTable<R::Position>,
    claims: Vec<(State<R::Position>, Bound)>,
    has_used_symmetry: bool,
    path: Path<R::Position, (Player, u32)>,
    meter: Meter<'a>,
}

/// The margin that `play` gets at least, or at most, as `bound` asks.
fn limit_of<P>(play: &ScoringMove<P>, bound: Bound, of_child: MarginBounds) -> Score {
    play.margin(match bound.after(play) {
        Bound::AtLeast(_) => of_child.least(),
        Bound::AtMost(_) => of_child.most(),
    })
}

impl<P: Clone + Eq + Hash, R: Rules<Position = P>> Prover<'_, R> {
    /// Adds claims until `bound` is known at `state`, and gives all that is then known there.
    fn prove(&mut self, state: State<P>, bound: Bound) -> Result<MarginBounds, ProofError<P>> {
        let known = self.known(&state)?;
        if bound.follows_from(known) {
            return Ok(known);
        }
        if known.least() == known.most() {
            return Err(unproved(&state.position, MISLED));
        }
        let (met, state) = (state.clone(), self.checker.key(state));
        let owned = self.checker.rules.owned_bytes(&state.position);
        let on_path = self.meter.position_owning(3 * owned)?;
        self.enter(&state)?;
        // The claim is as strong as its proof allows, so that it serves for other bounds too.
        let (bound, proved) = deepen_for_game::<P, _>(|| match bound {
            Bound::AtLeast(least) => {
                let least =
                    self.get(&state, least)?.ok_or_else(|| unproved(&state.position, MISLED))?;
                Ok((Bound::AtLeast(least), MarginBounds::new(least, known.most())))
            }
            Bound::AtMost(most) => {
                let most = self.hold(&state, most)?;
                Ok::<_, ProofError<P>>((
                    Bound::AtMost(most),
                    MarginBounds::new(known.least(), most),
                ))
            }
        })?;
        self.path.leave();
        drop(on_path);
        self.checker.add(state, bound, &mut self.table, &mut self.meter)?;
        self.meter.allocate(owned as u64)?;
        self.meter.push(&mut self.claims, (met, bound))?;
        Ok(proved)
    }

    /// Every position that the proof uses comes through here, so that it names a hook only if it needs that.
    fn known(&mut self, state: &State<P>) -> Result<MarginBounds, ProofError<P>> {
        self.has_used_symmetry =
            self.has_used_symmetry || self.checker.key(state.clone()) != *state;
        self.checker.known(state.clone(), &self.table)
    }

    fn enter(&mut self, state: &State<P>) -> Result<(), ProofError<P>> {
        self.path.enter(&state.position, (state.mover, state.subtracted), &mut self.meter)
    }

    /// Answers every move, and gives the most that any then gets.
    fn hold(&mut self, state: &State<P>, most: Score) -> Result<Score, ProofError<P>> {
        let (checker, bound) = (self.checker, Bound::AtMost(most));
        let mut best = Score::LOSS;
        for play in checker.rules.moves(state) {
            self.meter.step()?;
            let of_child = match bound.after(&play) {
                Bound::AtLeast(least) => {
                    self.enter(play.child())?;
                    let got = self.get(play.child(), least)?;
                    self.path.leave();
                    got
                }
                at_most => Some(self.prove(play.child().clone(), at_most)?.most()),
            };
            let Some(of_child) = of_child else { return Err(checker.unanswered(state, play)) };
            best = best.max(play.margin(of_child));
        }
        Ok(best)
    }

    /// Proves that the mover gets at least `least`, by an ending or a move, and gives what they get.
    fn get(&mut self, state: &State<P>, least: Score) -> Result<Option<Score>, ProofError<P>> {
        let bound = Bound::AtLeast(least);
        let known = self.known(state)?;
        if known.least() >= least || known.most() < least {
            return Ok(bound.follows_from(known).then_some(known.least()));
        }
        let reply = match self.checker.move_getting(state, least, &self.table, &mut self.meter)? {
            Some(listed) => Some(listed),
            None => self.new_reply(state, least)?,
        };
        let Some(reply) = reply else { return Ok(None) };
        let of_child = self.prove(reply.child().clone(), bound.after(&reply))?;
        Ok(Some(limit_of(&reply, bound, of_child)))
    }

    fn new_reply(
        &mut self,
        state: &State<P>,
        least: Score,
    ) -> Result<Option<Move<P>>, ProofError<P>> {
        let mut best: Option<(usize, Move<P>)> = None;
        for reply in self.checker.rules.moves(state) {
            self.meter.step()?;
            let bound = Bound::AtLeast(least).after(&reply);
            if !bound.follows_from(self.oracle.known(reply.child())?) {
                continue;
            }
            let to_beat = best.as_ref().map_or(usize::MAX, |(cost, _)| *cost);
            let cost = self.cost(reply.child(), bound, to_beat)?;
            if cost < to_beat {
                best = Some((cost, reply));
            }
            if cost == 0 {
                break;
            }
        }
        match best {
            Some((_, reply)) => Ok(Some(reply)),
            None => Ok(self.oracle.search(state, least)?),
        }
    }

    /// How many moves at `state` need new claims if `bound` is to be proved there, counted up to `enough`.
    fn cost(
        &mut self,
        state: &State<P>,
        bound: Bound,
        enough: usize,
    ) -> Result<usize, ProofError<P>> {
        let mut count = 0;
        for play in self.checker.rules.moves(state) {
            self.meter.step()?;
            count += usize::from(!self.checker.shows(
                play.child(),
                bound.after(&play),
                &self.table,
                &mut self.meter,
            )?);
            if count == enough {
                break;
            }
        }
        Ok(count)
    }
}
