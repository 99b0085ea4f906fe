//! A solver's own check of the hooks that it uses.
//!
//! A *probe* plays from the position asked about to an end of the game, surveys upwards from there as far as
//! its allowance goes, and checks the laws wherever all play is known. The first has a fixed allowance, and
//! comes before the search. Later ones take other lines, and their work is limited to a share of the solver's steps.
//!
//! Rust cannot tell whether a trait's default has been replaced. So probes wait until a hook is seen to act:
//! along a few lines of play, or in the search itself, which reports each result that it takes on trust.
//!
//! A check draws on none of the call's steps, positions or memory, and its choices are fixed. Only the clock
//! and the cancel token can cut it short, and then the call's own result stands.

use std::{cell::Cell, hash::Hash, time::Duration};

use super::{
    Flaw, Gap, Laws, Survey,
    playout::{Choice, Playout},
};
use crate::{
    Budget, BudgetError, SolveError, Violation,
    internal::{deepen_for_game, uncounted},
    solver::Meter,
};

/// The allowance of the first probe, and the least of any that starts a new survey. It covers two heaps of
/// up to seven, whatever the moves.
const FLOOR: u64 = 1500;
/// The largest allowance of one probe.
const CEILING: u64 = 1 << 15;
/// A step of a probe holds about so many bytes at most, and a probe may hold a sixteenth of the memory budget.
const STEP_BYTES: u64 = 512;
/// The solver's steps that pay for one of a probe, which takes a few times as long.
const WORK_PER_STEP: u64 = 192;
/// So many steps of a playout count as one of a survey.
const PLAYOUT_DISCOUNT: u64 = 4;
/// The laws of a probe may take so many times its allowance, for the hooks' own lists and for values.
const LAW_FACTOR: u64 = 32;
/// The allowance of each line along which a call first looks for a hook.
const LOOK: u64 = 64;
/// Under a short time limit, the check before a search may put it off by so much.
const MOST_DELAY: Duration = Duration::from_millis(50);

thread_local! {
    static CLAIMS: Cell<u64> = const { Cell::new(0) };
}

/// Reports that a search has taken a hook's word for a result.
#[inline]
pub fn note_claim() {
    CLAIMS.set(CLAIMS.get().wrapping_add(1));
}

/// What a hook has returned, reported if it is anything. Where the hook is the default, this compiles to nothing.
#[inline]
pub fn claimed<T>(claim: Option<T>) -> Option<T> {
    claim.inspect(|_| note_claim())
}

/// What one solver has checked, and may yet spend. `T` is the [`Truths`](Laws::Truths) of its laws.
pub struct SpotCheck<P, T> {
    stage: Stage<P>,
    /// The steps that probes may take, times [`WORK_PER_STEP`].
    credit: u64,
    /// The playouts so far in this stage, which choose the root and the seed of the next.
    playouts: u64,
    /// The allowance of the longest descent, unless one has reached an end of the game.
    longest_descent: Option<u64>,
    /// Kept while all its play is known, so that a small game is checked once however many calls there are.
    survey: Option<Box<(Survey<P>, T)>>,
}

enum Stage<P> {
    /// No hook has been seen to act, in so many steps of looking before searches.
    Looking(u64),
    Probing,
    Failed(SolveError<P>),
    Off,
}

impl<P, T> Default for SpotCheck<P, T> {
    fn default() -> Self {
        Self {
            stage: Stage::Looking(0),
            credit: FLOOR * WORK_PER_STEP,
            playouts: 0,
            longest_descent: Some(0),
            survey: None,
        }
    }
}

/// One call of a solver.
struct Call<'a, L: Laws> {
    laws: &'a L,
    roots: &'a [L::Position],
    budget: &'a Budget,
    meter: Meter<'a>,
    /// How long after the start of the call a check must stop, if the time limit is short.
    time: Duration,
}

impl<L: Laws> Call<'_, L> {
    /// Runs `work` without charging the call for it, unless the call's budget is spent. A spent budget gives `None`.
    fn aside<R>(&mut self, work: impl FnOnce(&Budget) -> Result<R, BudgetError>) -> Option<R> {
        self.meter.check().ok()?;
        let mut budget = Budget::unlimited();
        budget.cancel_token.clone_from(&self.budget.cancel_token);
        if self.budget.has_short_time() {
            budget.time = self.time.checked_sub(self.meter.progress().elapsed())?;
            budget.clock.clone_from(&self.budget.clock);
        }
        deepen_for_game::<L::Position, _>(|| uncounted(|| work(&budget).ok()))
    }
}

impl<P: Clone + Eq + Hash, T: Default> SpotCheck<P, T> {
    /// For a solver that works within another, which checks for them both.
    pub fn off() -> Self {
        Self { stage: Stage::Off, ..Self::default() }
    }

    /// Whether what the solver has stored may be wrong. Every later call then gives the same error.
    pub fn has_failed(&self) -> bool {
        matches!(self.stage, Stage::Failed(_))
    }

    /// The result of a `search` from `roots`, unless a hook is found to be wrong before it or after.
    #[inline]
    pub fn around<L: Laws<Position = P, Truths = T>, R>(
        &mut self,
        laws: &L,
        roots: &[P],
        budget: &Budget,
        search: impl FnOnce() -> Result<R, SolveError<P>>,
    ) -> Result<R, SolveError<P>> {
        if const { L::IS_TESTED } {
            return search();
        }
        let mut call = None;
        match &self.stage {
            Stage::Failed(error) => return Err(error.clone()),
            Stage::Off => {}
            _ if roots.iter().all(|root| laws.is_tested(root)) => {}
            _ => call = self.before(laws, roots, budget)?,
        }
        let result = search();
        match (call, &result) {
            (None, _) | (_, Err(SolveError::NotNormalPlay { .. })) => {}
            (Some((call, start)), _) => self.after(call, start)?,
        }
        result
    }

    /// It returns the call and its counts so far, unless nothing is left to check.
    #[inline(never)]
    fn before<'a, L: Laws<Position = P, Truths = T>>(
        &mut self,
        laws: &'a L,
        roots: &'a [P],
        budget: &'a Budget,
    ) -> Result<Option<(Call<'a, L>, Counts)>, SolveError<P>> {
        if self.has_checked(roots) {
            return Ok(None);
        }
        let mut meter = Meter::new(budget);
        let started = meter.progress();
        let time = budget.time.min(started.elapsed() + MOST_DELAY);
        let mut call = Call { laws, roots, budget, meter, time };
        if let Stage::Looking(looked @ ..FLOOR) = self.stage {
            let steps = self.look(&mut call, [Choice::First, Choice::Last], LOOK);
            if let Stage::Looking(total) = &mut self.stage {
                *total = looked + steps;
            }
        }
        let credit = self.credit;
        match self.probe_while_due(&mut call, 0) {
            // The search has stored nothing yet, and the solver stays good for positions that cannot end so.
            Err(error @ SolveError::NotNormalPlay { .. }) => {
                self.credit = credit;
                Err(error)
            }
            Err(error) => Err(self.fail(error)),
            Ok(()) => Ok(Some((call, Counts { steps: started.steps(), claims: CLAIMS.get() }))),
        }
    }

    #[inline(never)]
    fn after<L: Laws<Position = P, Truths = T>>(
        &mut self,
        mut call: Call<'_, L>,
        start: Counts,
    ) -> Result<(), SolveError<P>> {
        call.time = call.budget.time;
        let work = call.meter.steps_taken().saturating_sub(start.steps);
        self.credit = self.credit.saturating_add(work).saturating_add(1);
        if CLAIMS.get() != start.claims && matches!(self.stage, Stage::Looking(_)) {
            self.begin_probing();
        }
        while matches!(self.stage, Stage::Looking(_)) && self.allowance() >= 2 * FLOOR {
            let (choice, allowance) = (Choice::Random(self.playouts), self.allowance() - FLOOR);
            let steps = self.look(&mut call, [choice], allowance);
            self.spend(steps.max(LOOK));
        }
        self.probe_while_due(&mut call, work).map_err(|error| self.fail(error))
    }

    fn begin_probing(&mut self) {
        self.stage = Stage::Probing;
        self.playouts = 0;
    }

    fn fail(&mut self, error: SolveError<P>) -> SolveError<P> {
        self.stage = Stage::Failed(error.clone());
        error
    }

    fn allowance(&self) -> u64 {
        self.credit / WORK_PER_STEP
    }

    fn spend(&mut self, steps: u64) {
        self.credit = self.credit.saturating_sub(steps.saturating_mul(WORK_PER_STEP));
    }

    fn next_root<'r>(&self, roots: &'r [P]) -> &'r P {
        &roots[(self.playouts % roots.len() as u64) as usize]
    }

    fn has_checked(&self, roots: &[P]) -> bool {
        self.survey.as_ref().is_some_and(|kept| roots.iter().all(|root| kept.0.node(root).is_ok()))
    }

    /// Looks for a hook that acts, along one line for each choice. It returns the steps taken.
    fn look<L: Laws<Position = P>, const N: usize>(
        &mut self,
        call: &mut Call<'_, L>,
        choices: [Choice; N],
        allowance: u64,
    ) -> u64 {
        let (laws, roots) = (call.laws, call.roots);
        let mut steps = 0;
        let look = |budget: &Budget| {
            let meter = &mut Meter::new(budget);
            for choice in choices {
                let mut playout = Playout::new(choice, allowance);
                let root = self.next_root(roots);
                self.playouts += 1;
                if playout.meets_hook(laws, root, meter)? {
                    self.begin_probing();
                    break;
                }
                steps += playout.steps;
            }
            Ok(())
        };
        call.aside(look).map_or(allowance, |()| steps)
    }

    /// `work` is that of the search just ended. A descent may take as many steps, until one reaches an end.
    fn probe_while_due<L: Laws<Position = P, Truths = T>>(
        &mut self,
        call: &mut Call<'_, L>,
        work: u64,
    ) -> Result<(), SolveError<P>> {
        let most = (call.budget.memory_limit() / 16 / STEP_BYTES).clamp(FLOOR, CEILING);
        while matches!(self.stage, Stage::Probing) && !self.has_checked(call.roots) {
            let is_paid_for = self.allowance() >= if self.survey.is_some() { LOOK } else { FLOOR };
            let may_go_deeper = self.longest_descent.is_some_and(|longest| work > longest);
            if !is_paid_for && !may_go_deeper {
                break;
            }
            // Half at a time, so that a large credit buys both deep probes and varied ones.
            let allowance =
                (self.allowance() / 2).max(self.allowance().min(FLOOR)).clamp(LOOK, most);
            let descent = (PLAYOUT_DISCOUNT * allowance).max(if may_go_deeper { work } else { 0 });
            let choice = match self.playouts {
                _ if may_go_deeper => Choice::FirstPart,
                0 => Choice::First,
                seed => Choice::Random(seed),
            };
            let (laws, roots) = (call.laws, call.roots);
            let root = self.next_root(roots);
            let mut playout = Playout::new(choice, descent);
            let probe = |budget: &Budget| {
                let line = playout.descend(laws, root, &mut Meter::new(budget))?;
                let starts = line.into_iter().chain(roots.iter().cloned());
                self.probe(laws, starts, allowance, budget)
            };
            let Some(found) = call.aside(probe) else { break };
            found?;
            self.playouts += 1;
            self.spend(playout.steps / PLAYOUT_DISCOUNT + 1);
            self.longest_descent =
                self.longest_descent.filter(|_| !playout.has_ended).map(|it| it.max(descent));
        }
        Ok(())
    }

    /// Surveys from each of `starts` in turn, and checks the new positions. The outer error means that it was cut short.
    fn probe<L: Laws<Position = P, Truths = T>>(
        &mut self,
        laws: &L,
        starts: impl Iterator<Item = P>,
        allowance: u64,
        budget: &Budget,
    ) -> Result<Result<(), SolveError<P>>, BudgetError> {
        let mut kept = self.survey.take().unwrap_or_default();
        let (survey, truths) = &mut *kept;
        let earlier = survey.steps();
        let found = survey.explore_within(laws, starts, allowance, &mut Meter::new(budget))?;
        let for_laws = budget.clone().with_steps(LAW_FACTOR * allowance);
        let meter = &mut Meter::new(&for_laws);
        let mut is_complete = true;
        'positions: for &node in &found {
            is_complete &= survey.graph().is_closed(node);
            for &law in laws.laws() {
                match survey.check(laws, law, node, truths, meter) {
                    Ok(()) | Err(Flaw::Gap(Gap::Unexplored | Gap::Loops(_))) => {}
                    Err(Flaw::Budget(_)) => {
                        is_complete = false;
                        break 'positions;
                    }
                    Err(flaw) => return Ok(survey.error(flaw).map_or(Ok(()), Err)),
                }
            }
        }
        let steps = survey.steps() - earlier;
        if is_complete && survey.steps() <= CEILING {
            self.spend(steps);
            self.survey = Some(kept);
        } else {
            self.spend(steps.max(allowance).max(meter.steps_taken() / 2));
        }
        Ok(Ok(()))
    }
}

/// The result of a labelling, unless a hook is found to be wrong. Its `laws` must not speak of normal play.
pub fn checked_labelling<L: Laws, R>(
    laws: &L,
    roots: &[L::Position],
    budget: &Budget,
    label: impl FnOnce() -> R,
) -> Result<R, Violation<L::Position>> {
    if laws.laws().is_empty() {
        return Ok(label());
    }
    SpotCheck::default().around(laws, roots, budget, || Ok(label())).map_err(|error| match error {
        SolveError::Broken(violation) => violation,
        _ => unreachable!("only a law of normal play gives another error"),
    })
}

/// The steps and the claims on this thread when a search began.
struct Counts {
    steps: u64,
    claims: u64,
}
