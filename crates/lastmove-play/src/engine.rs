//! The computer's play. The catalogue's solvers keep their tables from one move to the next, and a repeat rule its strategy.
//! Where they cannot answer within the budget, or a weaker level is wanted, it is left to `guess`.

mod guess;
mod repeats;
mod typed;

use std::{fmt, time::Duration};

use lastmove_catalogue::internal::{Solvers, Theory, Wanted, shown};
use lastmove_core::{Budget, BudgetError, Player, Spent, Verdict, solver::Meter};
use lastmove_graph::Label;
use lastmove_loopy::LoopyValue;
use lastmove_partisan::Value;
use lastmove_search::Level;

pub(crate) use self::typed::move_called;
use self::{guess::Guesser, repeats::Repeats};
use crate::{
    PlayError, Result, diagnosis,
    line::{Line, by_margin},
    state::Move,
};

/// A quarter of a reply's budget is kept back for a guess, but no more than this.
const MOST_TIME_TO_GUESS: Duration = Duration::from_secs(2);
const MOST_STEPS_TO_GUESS: u64 = 1 << 23;
/// What a guess may take once a person has asked for it at once.
const TIME_AFTER_STOP: Duration = Duration::from_millis(250);

/// What a theory says of a position, beyond who wins.
#[derive(Clone)]
pub(crate) enum Worth {
    Short(Value),
    Loopy(LoopyValue),
    /// For the mover.
    Label(Label),
    /// How far ahead this player ends, counting the points so far.
    Margin(Player, f64),
}

impl Worth {
    pub(crate) fn verdict(&self, mover: Player) -> Verdict {
        match self {
            Self::Short(value) => value.outcome().verdict(mover),
            Self::Loopy(value) => value.outcome().verdict(mover),
            Self::Label(label) => label.verdict(),
            Self::Margin(player, margin) if *player == mover => by_margin(*margin),
            Self::Margin(_, margin) => by_margin(-margin),
        }
    }

    /// With a margin counted for `player`.
    pub(crate) fn seen_by(self, player: Player) -> Self {
        match self {
            Self::Margin(other, margin) if other != player => Self::Margin(player, 0.0 - margin),
            worth => worth,
        }
    }

    pub(crate) fn as_short(&self) -> Option<&Value> {
        if let Self::Short(value) = self { Some(value) } else { None }
    }
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Short(value) => f.write_str(&shown(value)),
            Self::Loopy(value) => f.write_str(&shown(value)),
            Self::Label(label) => write!(f, "{label}"),
            Self::Margin(_, margin) if margin.is_infinite() => write!(f, "{}", by_margin(*margin)),
            Self::Margin(_, margin) => write!(f, "{margin:+}"),
        }
    }
}

/// A move to make, with the result that it gets for the mover, or else the reason why it is only a guess.
pub(crate) struct Reply {
    pub(crate) choice: Move,
    pub(crate) prospect: Result<Verdict, BudgetError>,
}

/// It serves the lines of one [`Setup`](crate::setup::Setup).
#[derive(Default)]
pub(crate) struct Engine {
    solvers: Solvers,
    repeats: Repeats,
    guesser: Guesser,
}

impl Engine {
    /// The best move, or a guess if the budget runs out. There is none once the game is over.
    pub(crate) fn reply(&mut self, line: &Line<'_>, budget: &Budget) -> Result<Option<Reply>> {
        let Some(legal) = line.any_move().filter(|_| line.result().is_none()) else {
            return Ok(None);
        };
        let meter = &mut Meter::new(budget);
        let (time, steps) = (meter.time_limit(), meter.step_limit());
        let (spare_time, spare_steps) =
            (MOST_TIME_TO_GUESS.min(time / 4), MOST_STEPS_TO_GUESS.min(steps / 4));
        // A limit that is as high as can be means none, and must stay so.
        let for_solvers = meter
            .lend()
            .with_time(if time == Duration::MAX { time } else { time - spare_time })
            .with_steps(if steps == u64::MAX { steps } else { steps - spare_steps });
        let (spent, spare_time) = match self.best(line, &for_solvers) {
            Ok((verdict, Some(choice))) => {
                return Ok(Some(Reply { choice, prospect: Ok(verdict) }));
            }
            // Any move will do in theory, but one that loses at once gives a person no chance to go wrong.
            Ok((verdict, None)) => {
                let safe = Guesser::new(Level::Easy, 0).choose(line, Budget::default())?;
                return Ok(Some(Reply {
                    choice: safe.map_or(legal, |it| it.0),
                    prospect: Ok(verdict),
                }));
            }
            Err(PlayError::Budget(error)) => {
                self.make_room_after(&error);
                match error.spent() {
                    Spent::Time(_) => (Spent::Time(time), spare_time),
                    Spent::Steps(_) => (Spent::Steps(steps), spare_time),
                    Spent::Cancelled => (Spent::Cancelled, spare_time.min(TIME_AFTER_STOP)),
                    other => (other, spare_time),
                }
            }
            Err(error) => return Err(error),
        };
        let for_guess = Budget::default().with_memory(meter.memory_limit()).with_time(spare_time);
        let (choice, verdict) =
            self.guesser.choose(line, for_guess.with_steps(spare_steps))?.unwrap_or((legal, None));
        let verdict = verdict.filter(|_| spent != Spent::Cancelled);
        Ok(Some(Reply {
            choice,
            prospect: verdict.ok_or_else(|| diagnosis::with_depth(line, meter.fail(spent))),
        }))
    }

    /// A move at a level below the best.
    pub(crate) fn weak_reply(
        line: &Line<'_>,
        level: Level,
        seed: u64,
        budget: &Budget,
    ) -> Result<Option<Move>> {
        Ok(Guesser::new(level, seed).choose(line, budget.clone())?.map(|(choice, _)| choice))
    }

    /// Tables that have filled the memory are dropped, so that the next call has room.
    pub(crate) fn make_room_after(&mut self, error: &BudgetError) {
        if self.solvers.make_room_after(error) {
            self.repeats = Repeats::default();
        }
    }

    /// The result for the mover, and a move that gets it unless any will do.
    pub(crate) fn best(
        &mut self,
        line: &Line<'_>,
        budget: &Budget,
    ) -> Result<(Verdict, Option<Move>)> {
        let (verdict, ply) = match line.setup.rule() {
            Some(repetition) => {
                let (verdict, child) =
                    self.repeats.best((line.game(), repetition), &line.history(), budget)?;
                (verdict, child.and_then(|child| line.situation().ply_to(child)))
            }
            None => {
                let ply = self.solvers.solve(line.situation(), Wanted::Best, budget)?.plies.pop();
                (self.verdict(line, budget)?, ply)
            }
        };
        Ok((verdict, ply.map(|ply| line.state().move_of(ply))))
    }

    /// The result for the mover, by the quickest way.
    pub(crate) fn verdict(&mut self, line: &Line<'_>, budget: &Budget) -> Result<Verdict> {
        Ok(match (line.setup.rule(), line.theory()) {
            (Some(repetition), _) => match self.known_verdict(line) {
                Some(verdict) => verdict,
                None => {
                    Repeats::search((line.game(), repetition), &line.history(), budget)?.verdict()
                }
            },
            (None, Theory::Margins) => by_margin(self.final_margin(line, budget)?),
            (None, _) => self.solvers.solve(line.situation(), Wanted::Nothing, budget)?.verdict,
        })
    }

    /// Under a repeat rule, the result for the mover if it is known without search.
    pub(crate) fn known_verdict(&self, line: &Line<'_>) -> Option<Verdict> {
        line.result().or_else(|| self.repeats.known(&line.history()))
    }

    /// The value, the label or the margin, unless the theory says only who wins.
    pub(crate) fn worth(&mut self, line: &Line<'_>, budget: &Budget) -> Result<Option<Worth>> {
        let situation = line.situation();
        Ok(Some(match line.theory() {
            Theory::Nimbers | Theory::Values => {
                Worth::Short(self.solvers.total(situation.terms, budget)?)
            }
            Theory::LoopyValues => Worth::Loopy(self.solvers.loopy_total(situation, budget)?),
            Theory::Labels => Worth::Label(self.solvers.label(situation, budget)?),
            Theory::Margins => Worth::Margin(situation.mover, self.final_margin(line, budget)?),
            Theory::Search => return Ok(None),
        }))
    }

    /// How far ahead the mover ends, counting the points so far.
    fn final_margin(&mut self, line: &Line<'_>, budget: &Budget) -> Result<f64> {
        let state = line.state();
        Ok(state.lead() + self.solvers.margin(&state.terms[0], budget)?.to_f64())
    }
}
