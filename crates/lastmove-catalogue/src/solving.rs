//! Who wins a problem: one position by its own solver, and a sum by the search of sums.

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Budget, Misere, Negated, Outcome,
    Player, SumOf, Verdict,
};
use lastmove_partisan::Value;
use lastmove_search::VerdictSolver;

use crate::{
    Answer, CatalogueError, Form, Kind, Position, Problem, Question, Solution, move_name,
    position::{Moves, Request, Solved, Starters, by_search, by_sum_search, in_turns},
};

/// What a problem comes to, once its values are added up.
enum Reduced<'p> {
    One(&'p Position),
    Sum { positions: Vec<AnyPartisanPosition>, value: Value, kind: Kind },
}

impl Problem {
    /// Finds who wins, and whatever else the question asks. Each search has the whole budget.
    ///
    /// ```
    /// use lastmove_catalogue::{Budget, Catalogue, Question, Verdict};
    ///
    /// let budget = Budget::default();
    /// let solution = Catalogue::bundled().read("hex(2x2)", &budget)?.solve(Question::new().with_every_move(), &budget)?;
    /// assert_eq!(solution.verdict(), Some(Verdict::Win));
    /// assert_eq!(solution.winning_moves().unwrap(), ["a2", "b1"]);
    /// # Ok::<(), lastmove_catalogue::CatalogueError>(())
    /// ```
    ///
    /// # Errors
    /// If the question does not suit the problem, or the budget runs out.
    pub fn solve(&self, question: Question, budget: &Budget) -> Result<Solution, CatalogueError> {
        let reduced = self.reduced(question, budget)?;
        let knows_mover = question.first.is_some() || reduced.kind() != Kind::Partisan;
        let request = Request {
            first: question.mover(),
            starters: if question.skips_outcome { Starters::First } else { Starters::Both },
            moves: match reduced {
                _ if question.wants_every_move => Moves::All,
                Reduced::One(_) if knows_mover => Moves::One,
                _ => Moves::None,
            },
        };
        let mut solved = reduced.solve(question, request, budget)?;
        let outcome = reduced.outcome(question, &solved, budget)?;
        let has_verdict = knows_mover
            || question.wants_every_move
            || question.wants_length
            || matches!(outcome, Some(Outcome::Next | Outcome::Previous));
        solved.winning_moves.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        let mut solution = Solution {
            outcome,
            verdict: has_verdict.then_some(solved.verdict),
            winning_moves: (request.moves != Moves::None).then_some(solved.winning_moves),
            plies: None,
            timed_move: None,
        };
        if question.wants_length {
            let start = reduced.start(question, request.first);
            let mut solver = VerdictSolver::new(AnyGame).with_budget(budget.clone());
            if let Some(win) = solver.fastest_win(&start)? {
                solution.plies = Some(win.plies());
                solution.timed_move =
                    win.first_move().map(|child| move_name(&AnyGame, &start, child));
            }
        }
        Ok(solution)
    }

    /// Where no move need be named or played, an impartial term becomes its nimber.
    fn reduced(&self, question: Question, budget: &Budget) -> Answer<Reduced<'_>> {
        if let Some(position) = self.as_position() {
            position.first_player(question.first)?;
            return Ok(Reduced::One(position));
        }
        let is_played_out = question.is_misere || question.wants_length;
        let keeps_every_position = is_played_out || question.wants_every_move;
        let mut positions = Vec::new();
        let mut value = Value::ZERO;
        let mut kind = Kind::Impartial;
        for summand in self.expression.summands() {
            let term = summand.as_position().or(summand.as_negated_position());
            match term.map(|term| self.position_at(term)) {
                None if is_played_out => return Err(CatalogueError::NeedsPositions),
                Some(position) if keeps_every_position || position.kind() == Kind::Partisan => {
                    kind = kind.max(position.kind());
                    let boxed = position.summand()?;
                    positions.push(match summand.as_position() {
                        Some(_) => boxed,
                        None => AnyPartisanPosition::new(Negated(AnyPartisan), boxed),
                    });
                }
                _ => value = value.within(budget).plus(&self.value_of(&summand, budget)?)?,
            }
        }
        if value.as_nimber().is_none() {
            kind = Kind::Partisan;
        }
        Ok(Reduced::Sum { positions, value, kind })
    }
}

impl Reduced<'_> {
    fn kind(&self) -> Kind {
        match self {
            Self::One(position) => position.kind(),
            Self::Sum { kind, .. } => *kind,
        }
    }

    /// The game in strict turns. A sum's value is left out, so it must have none.
    fn start(&self, question: Question, first: Player) -> AnyPosition {
        let start = match self {
            Self::One(position) => position.with_mover(first),
            Self::Sum { positions, .. } => {
                in_turns(AnyPartisanPosition::new(SumOf(AnyPartisan), positions.clone()), first)
            }
        };
        if question.is_misere { AnyPosition::new(Misere(AnyGame), start) } else { start }
    }

    fn solve(&self, question: Question, request: Request, budget: &Budget) -> Answer<Solved> {
        let start = || self.start(question, request.first);
        match self {
            _ if question.is_misere && self.kind() == Kind::Loopy => {
                Position::boxed(Form::Loopy(start())).solve(request, budget)
            }
            _ if question.is_misere => by_search(&AnyGame, &start(), request.moves, budget),
            Self::One(position) => position.solve(request, budget),
            Self::Sum { positions, value, .. } => {
                by_sum_search(&SumOf(AnyPartisan), positions, value, request, budget)
            }
        }
    }

    /// The outcome, given what is `solved` for the question's first player.
    fn outcome(
        &self,
        question: Question,
        solved: &Solved,
        budget: &Budget,
    ) -> Answer<Option<Outcome>> {
        let first = question.mover();
        let other: Verdict = match (self.kind(), solved.other_verdict) {
            _ if question.skips_outcome => return Ok(None),
            (Kind::Impartial, _) => solved.verdict,
            (Kind::Partisan, Some(verdict)) => verdict,
            (Kind::Partisan, None) => {
                let request = Request {
                    first: first.opponent(),
                    starters: Starters::First,
                    moves: Moves::None,
                };
                self.solve(question, request, budget)?.verdict
            }
            _ => return Ok(None),
        };
        Ok(match first {
            Player::Left => Outcome::from_verdicts(solved.verdict, other),
            Player::Right => Outcome::from_verdicts(other, solved.verdict),
        })
    }
}
