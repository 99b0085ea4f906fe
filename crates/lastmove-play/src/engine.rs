//! Perfect play. The catalogue's solvers keep their tables from one move to the next, and a repeat rule its strategy.

mod repeats;
mod typed;

use std::fmt;

use lastmove_catalogue::internal::{Solvers, Theory, Wanted, shown};
use lastmove_core::{Budget, BudgetError, Player, Verdict, solver::Meter};
use lastmove_graph::Label;
use lastmove_loopy::LoopyValue;
use lastmove_partisan::Value;

use self::repeats::Repeats;
pub(crate) use self::typed::move_called;
use crate::{
    PlayError, Result,
    line::{Line, by_margin},
    state::Move,
};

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
}

impl Engine {
    /// The best move, or a legal one if the budget runs out. There is none once the game is over.
    pub(crate) fn reply(&mut self, line: &Line<'_>, budget: &Budget) -> Result<Option<Reply>> {
        let Some(legal) = line.any_move().filter(|_| line.result().is_none()) else {
            return Ok(None);
        };
        Ok(Some(match self.best(line, &Meter::new(budget).lend()) {
            Ok((verdict, best)) => Reply { choice: best.unwrap_or(legal), prospect: Ok(verdict) },
            Err(PlayError::Budget(spent)) => {
                self.make_room_after(&spent);
                Reply { choice: legal, prospect: Err(spent) }
            }
            Err(error) => return Err(error),
        }))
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
