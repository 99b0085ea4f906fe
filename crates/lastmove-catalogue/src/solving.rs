//! Who wins a problem: one position by its own solver, and a sum by the search of sums.

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Budget, Misere, Outcome, Player, SumOf,
    Verdict, internal::Meter,
};
use lastmove_search::VerdictSolver;

use crate::{
    Answer, CatalogueError, Form, Kind, Move, Position, Problem, Question, Solution,
    moves::{TypedNumbering, winning_moves_in_values},
    position::{Moves, Request, Solved, Starters, by_search, by_sum_search, in_turns},
    terms::{Keep, Terms},
};

/// What a problem comes to, once its values are added up.
enum Reduced<'p> {
    One(&'p Position),
    Sum(Terms),
}

impl Problem {
    /// Finds who wins, and whatever else the question asks. Each search has the whole budget.
    ///
    /// ```
    /// use lastmove_catalogue::{Budget, Catalogue, Move, Question, Verdict};
    ///
    /// let budget = Budget::default();
    /// let solution = Catalogue::bundled().read("hex(2x2)", &budget)?.solve(Question::new().with_every_move(), &budget)?;
    /// assert_eq!(solution.verdict(), Some(Verdict::Win));
    /// assert!(solution.winning_moves().unwrap().iter().map(Move::name).eq(["a2", "b1"]));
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
            shelf: &self.shelf,
        };
        let solved = reduced.solve(question, request, budget)?;
        let outcome = reduced.outcome(question, request, &solved, budget)?;
        let has_verdict = knows_mover
            || question.wants_every_move
            || question.wants_length
            || matches!(outcome, Some(Outcome::Next | Outcome::Previous));
        let mut solution = Solution {
            outcome,
            verdict: has_verdict.then_some(solved.verdict),
            winning_moves: (request.moves != Moves::None)
                .then(|| reduced.winning_moves(question, &solved, budget))
                .transpose()?,
            plies: None,
            timed_move: None,
            steps: match reduced {
                Reduced::One(puzzle)
                    if puzzle.kind() == Kind::Puzzle && solved.verdict == Verdict::Win =>
                {
                    Some(puzzle.steps(solved.winning_moves.first(), budget)?)
                }
                _ => None,
            },
            best_play: solved.best_play,
        };
        if question.wants_length {
            let start = reduced.start(question, request.first);
            let mut kept =
                self.shelf.keep(VerdictSolver::new(AnyGame), &AnyGame, &start, budget)?;
            let solver = kept.uninterrupted();
            let play = match solved.verdict {
                Verdict::Win => {
                    solver.fastest_win(&start)?.map(|win| (win.plies(), win.first_move().cloned()))
                }
                Verdict::Loss => solver
                    .longest_defence(&start)?
                    .map(|loss| (loss.plies(), loss.first_move().cloned())),
                Verdict::Draw => None,
            };
            if let Some((plies, child)) = play {
                solution.plies = Some(plies);
                solution.timed_move =
                    child.map(|child| Move::all_to(&start, &reduced.numbering(), &child).remove(0));
            }
        }
        Ok(solution)
    }

    fn reduced(&self, question: Question, budget: &Budget) -> Answer<Reduced<'_>> {
        let is_played_out = question.is_misere || question.wants_length;
        if is_played_out {
            for term in self.expression.positions() {
                self.position_at(term).check_real_moves()?;
            }
        }
        if let Some(position) = self.as_position() {
            position.first_player(question.first)?;
            position.check_scoring(question)?;
            position.check_puzzle(question)?;
            return Ok(Reduced::One(position));
        }
        let keep = match question {
            _ if is_played_out => Keep::PositionsAlone,
            _ if question.wants_every_move => Keep::EveryTerm,
            _ => Keep::PartisanPositions,
        };
        Ok(Reduced::Sum(Terms::of(self, keep, budget)?))
    }
}

impl Reduced<'_> {
    fn kind(&self) -> Kind {
        match self {
            Self::One(position) => position.kind(),
            Self::Sum(terms) => terms.kind,
        }
    }

    fn numbering(&self) -> TypedNumbering {
        match self {
            Self::One(position) => TypedNumbering::of_one(position.numbering()),
            Self::Sum(terms) => terms.numbering.clone(),
        }
    }

    /// Names the moves to the children that a search has found, and adds those in the values of a sum.
    fn winning_moves(
        &self,
        question: Question,
        solved: &Solved,
        budget: &Budget,
    ) -> Answer<Vec<Move>> {
        let meter = &mut Meter::new(budget);
        let start = self.start(question, question.mover());
        let numbering = self.numbering();
        let by_score = solved.best_play.iter().flat_map(|play| play.winning_moves.clone());
        let mut moves = Vec::from_iter(by_score.map(Move::called));
        for child in &solved.winning_moves {
            meter.step()?;
            moves.extend(Move::all_to(&start, &numbering, child));
        }
        if let Self::Sum(Terms { values, value, positions, .. }) = self
            && solved.verdict == Verdict::Win
        {
            moves.extend(winning_moves_in_values(
                values,
                value,
                positions,
                question.mover(),
                budget,
            )?);
        }
        if !question.wants_every_move {
            moves.truncate(1);
        }
        moves.sort_by_cached_key(|found| {
            (found.text().len(), found.text().to_owned(), found.name().to_owned())
        });
        moves.dedup();
        Ok(moves)
    }

    /// The game in strict turns. A sum's value is left out, so it must have none.
    fn start(&self, question: Question, first: Player) -> AnyPosition {
        let start = match self {
            Self::One(position) => position.with_mover(first),
            Self::Sum(Terms { positions, .. }) => {
                in_turns(AnyPartisanPosition::new(SumOf(AnyPartisan), positions.clone()), first)
            }
        };
        if question.is_misere { AnyPosition::new(Misere(AnyGame), start) } else { start }
    }

    fn solve(&self, question: Question, request: Request, budget: &Budget) -> Answer<Solved> {
        let start = || self.start(question, request.first);
        if let Self::One(position) = self
            && question.is_misere
            && let Some(solved) = position.solve_misere(&start(), request, budget)?
        {
            return Ok(solved);
        }
        match self {
            _ if question.is_misere && self.kind() == Kind::Loopy => {
                Position::boxed(Form::Loopy(start())).solve(request, budget)
            }
            _ if question.is_misere => by_search(&AnyGame, &start(), request, budget),
            Self::One(position) => position.solve(request, budget),
            Self::Sum(Terms { positions, value, .. }) => {
                by_sum_search(&SumOf(AnyPartisan), positions, value, request, budget)
            }
        }
    }

    /// The outcome, given what is `solved` for the question's first player.
    fn outcome(
        &self,
        question: Question,
        request: Request,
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
                    ..request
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
