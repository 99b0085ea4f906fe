//! Expressions that have loopy notation or loopy positions.

use std::{fmt, sync::Arc};

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Budget, Game, Misere, Negated,
    Numbering, Player, SumOf, Verdict, internal::Meter,
};
use lastmove_graph::{Explorer, Label, LoopyOutcome, internal::outcome_of};
use lastmove_loopy::{LoopyExpression, LoopyForms, LoopySolver, LoopyValue};
use lastmove_partisan::{PositionTerm, ValueError, Values};

use super::{POSITION_BYTES, Problem, in_term};
use crate::{
    Answer, Catalogue, CatalogueError, Move, Position, Question, Solution, internal::Term,
    move_name, position::in_turns,
};

/// An expression of either kind, as [`Catalogue::read_any`] gives it.
#[derive(Clone, Debug)]
pub enum AnyProblem {
    /// It has neither loopy notation nor a [loopy partisan](Position::loopy_partisan) position.
    Plain(Problem),
    /// It has one or both.
    Loopy(LoopyProblem),
}

impl AnyProblem {
    /// The value, whether it is short or not.
    ///
    /// # Errors
    /// As for [`Problem::value`] and [`LoopyProblem::value`].
    pub fn loopy_value(&self, budget: &Budget) -> Result<LoopyValue, CatalogueError> {
        match self {
            Self::Plain(problem) => problem.value(budget).map(LoopyValue::from),
            Self::Loopy(problem) => problem.value(budget),
        }
    }
}

impl Catalogue {
    /// As [`read`](Self::read), but the text may also be a [`LoopyExpression`].
    ///
    /// ```
    /// use lastmove_catalogue::{Budget, Catalogue};
    ///
    /// let budget = Budget::default();
    /// let sum = Catalogue::bundled().read_any("fox_and_geese(.x.x|....|.o..) + nim(3) + 2under", &budget)?;
    /// assert_eq!(sum.loopy_value(&budget)?.to_string(), "2over & 2under");
    /// # Ok::<(), lastmove_catalogue::CatalogueError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_any(&self, text: &str, budget: &Budget) -> Result<AnyProblem, CatalogueError> {
        let meter = &mut Meter::new(budget);
        let lent = meter.lend();
        let refusal = match self.read(text, &lent) {
            Ok(problem)
                if problem.positions.iter().any(|(_, position)| position.is_loopy_partisan()) =>
            {
                None
            }
            Ok(problem) => return Ok(AnyProblem::Plain(problem)),
            Err(error) if error.as_budget().is_some() => return Err(error),
            Err(error) => Some(error),
        };
        let expression = match (LoopyExpression::parse_within(text, &lent), refusal) {
            (Ok(expression), Some(refusal)) if expression.is_short_notation() => {
                return Err(refusal);
            }
            // The reading that got further is the one that was meant.
            (Err(ValueError::Parse(error)), Some(refusal))
                if fault_offset(&refusal) >= Some(error.offset()) =>
            {
                return Err(refusal);
            }
            (parsed, _) => parsed?,
        };
        let mut positions = Vec::new();
        for term in expression.positions() {
            let position = in_term(text, term, || {
                let position = self.read_term(term, &meter.lend())?;
                position.summand()?;
                meter.poll()?;
                meter.allocate((POSITION_BYTES + 2 * position.form().owned_bytes()) as u64)?;
                position.prepared(meter)
            })?;
            positions.push((term.offset(), position));
        }
        Ok(AnyProblem::Loopy(LoopyProblem { text: text.into(), expression, positions }))
    }
}

fn fault_offset(error: &CatalogueError) -> Option<usize> {
    let CatalogueError::Other(cause) = error else { return None };
    if let ValueError::Parse(error) = cause.downcast_ref()? { Some(error.offset()) } else { None }
}

/// A sum of values and positions in which play may not end.
#[derive(Clone)]
pub struct LoopyProblem {
    text: Arc<str>,
    expression: LoopyExpression,
    /// Each with the offset of its name, from left to right.
    positions: Vec<(usize, Position)>,
}

impl LoopyProblem {
    /// The value. Each position is solved by itself, with the whole budget.
    ///
    /// # Errors
    /// If the notation is misused, an operation is outside its domain, or the budget runs out.
    pub fn value(&self, budget: &Budget) -> Result<LoopyValue, CatalogueError> {
        self.expression.evaluate_with(budget, |term| self.value_of(term, budget))
    }

    /// The game to play: its one term, or else a position of `SumOf(AnyPartisan)` with a component for
    /// each. A term that is not a position is a [`LoopyForm`](lastmove_loopy::LoopyForm).
    ///
    /// ```
    /// use lastmove_catalogue::{AnyPartisan, AnyProblem, Budget, Catalogue, Partisan, Player};
    /// use lastmove_loopy::LoopySolver;
    ///
    /// let budget = Budget::default();
    /// let AnyProblem::Loopy(sum) = Catalogue::bundled().read_any("upon + nim(1)", &budget)? else { unreachable!() };
    /// let start = sum.start(&budget)?;
    /// let best = LoopySolver::new(AnyPartisan).best_move(&start, Player::Right)?.expect("Right can move");
    /// assert_eq!(AnyPartisan.move_name(&start, Player::Right, &best).as_deref(), Some("1:*"));
    /// # Ok::<(), lastmove_catalogue::CatalogueError>(())
    /// ```
    ///
    /// # Errors
    /// If a term such as `1 & 0` does not say what its moves are, or as for [`value`](Self::value).
    pub fn start(&self, budget: &Budget) -> Result<AnyPartisanPosition, CatalogueError> {
        let boxed = |term| match term {
            Term::Position(position) => position.summand(),
            Term::Negated(position) => {
                Ok(AnyPartisanPosition::new(Negated(AnyPartisan), position.summand()?))
            }
            Term::Written(tree, _) => Ok(AnyPartisanPosition::new(Values, tree.value().clone())),
            Term::Loopy { form, .. } => Ok(AnyPartisanPosition::new(LoopyForms, form)),
        };
        let mut terms = self.terms(budget)?.into_iter().map(boxed).collect::<Answer<Vec<_>>>()?;
        Ok(if terms.len() == 1 {
            terms.remove(0)
        } else {
            AnyPartisanPosition::new(SumOf(AnyPartisan), terms)
        })
    }

    pub(crate) fn terms(&self, budget: &Budget) -> Answer<Vec<Term>> {
        let term = |summand: &LoopyExpression| {
            Ok(match (summand.as_position(), summand.as_negated_position()) {
                (Some(term), _) => Term::Position(self.position_at(term).clone()),
                (_, Some(term)) => Term::Negated(self.position_at(term).clone()),
                _ => Term::Loopy {
                    form: summand.form_with(budget, |term| self.value_of(term, budget))?,
                    is_exact: summand.has_exact_form(),
                },
            })
        };
        self.expression.summands().iter().map(term).collect()
    }

    /// The numbering of the [`start`](Self::start), in which each term is as it was typed.
    fn numbering(&self) -> Numbering {
        let of_term = |summand: &LoopyExpression| {
            let term = summand.as_position().or(summand.as_negated_position());
            term.map(|term| self.position_at(term).numbering().clone()).unwrap_or_default()
        };
        match &self.expression.summands()[..] {
            [only] => of_term(only),
            summands => Numbering::default().with_components(summands.iter().map(of_term)),
        }
    }

    /// The names of the moves from the start, in strict turns, to each of `children`.
    fn names<'a>(
        &self,
        start: &AnyPosition,
        children: impl IntoIterator<Item = &'a AnyPosition>,
    ) -> Vec<String> {
        let numbering = self.numbering();
        let names = |child| match &AnyGame.moves_to(start, &numbering, child)[..] {
            [] => vec![move_name(&AnyGame, start, child)],
            moves => moves.iter().map(|named| named.name().into()).collect(),
        };
        children.into_iter().flat_map(names).collect()
    }

    /// The result for each first player, and whatever else the question asks.
    ///
    /// A lone winning move wins fastest. A list of every winning move has all that keep the win, even a pass.
    ///
    /// # Errors
    /// If the question does not suit the problem, or as for [`start`](Self::start).
    pub fn solve(
        &self,
        question: Question,
        budget: &Budget,
    ) -> Result<(LoopyOutcome, Solution), CatalogueError> {
        let mut solution = Solution {
            outcome: None,
            verdict: None,
            winning_moves: None,
            plies: None,
            timed_move: None,
            steps: None,
            best_play: None,
        };
        let wants_moves = question.wants_every_move
            || question.first.is_some() && self.expression.as_position().is_some();
        let (outcome, mut moves) = if question.is_misere || question.wants_length {
            self.solve_by_labelling(question, &mut solution, budget)?
        } else if wants_moves {
            self.solve_with_moves(question, budget)?
        } else {
            (self.value(budget)?.outcome(), Vec::new())
        };
        if !question.wants_every_move {
            moves.truncate(1);
        }
        moves.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        moves.dedup();
        let has_verdict = question.first.is_some()
            || question.wants_every_move
            || question.wants_length
            || outcome.verdict(Player::Left) == outcome.verdict(Player::Right);
        solution.outcome = outcome.as_outcome().filter(|_| !question.skips_outcome);
        solution.verdict = has_verdict.then(|| outcome.verdict(question.mover()));
        solution.winning_moves = wants_moves.then(|| moves.into_iter().map(Move::called).collect());
        Ok((outcome, solution))
    }

    fn solve_with_moves(
        &self,
        question: Question,
        budget: &Budget,
    ) -> Answer<(LoopyOutcome, Vec<String>)> {
        let start = self.start(budget)?;
        let mover = question.mover();
        let mut solver = LoopySolver::new(AnyPartisan).with_budget(budget.clone());
        let outcome = solver.loopy_value(&start)?.outcome();
        let winning = match outcome.verdict(mover) {
            Verdict::Win if question.wants_every_move => {
                let moves = solver.move_verdicts(&start, mover)?.into_iter();
                moves
                    .filter(|(_, verdict)| *verdict == Verdict::Win)
                    .map(|(option, _)| option)
                    .collect()
            }
            Verdict::Win => Vec::from_iter(solver.best_move(&start, mover)?),
            _ => Vec::new(),
        };
        let start = in_turns(start, mover);
        let child = |option| start.with_position((option, mover.opponent()));
        Ok((outcome, self.names(&start, &Vec::from_iter(winning.into_iter().filter_map(child)))))
    }

    /// Values say nothing of misère play or of length, so this labels the whole sum.
    fn solve_by_labelling(
        &self,
        question: Question,
        solution: &mut Solution,
        budget: &Budget,
    ) -> Answer<(LoopyOutcome, Vec<String>)> {
        if self
            .expression
            .summands()
            .iter()
            .any(|term| term.as_position().or(term.as_negated_position()).is_none())
        {
            return Err(CatalogueError::NeedsPositions);
        }
        self.positions.iter().try_for_each(|(_, position)| position.check_real_moves())?;
        let sum = self.start(budget)?;
        let left = in_turns(sum.clone(), Player::Left);
        let right = left.with_position((sum, Player::Right)).expect("it has the same type");
        let starts = if question.is_misere {
            let left = AnyPosition::new(Misere(AnyGame), left);
            [left.clone(), left.with_position(right).expect("it has the same type")]
        } else {
            [left, right]
        };
        let labelling = Explorer::new(AnyGame).with_budget(budget.clone()).label(starts.clone())?;
        let start = &starts[question.mover() as usize];
        let best = self.names(start, labelling.best_move(start)).into_iter().next();
        if let Some(Label::Won { plies } | Label::Lost { plies }) = labelling.label(start)
            && question.wants_length
        {
            solution.plies = Some(plies);
            solution.timed_move = best.clone().map(Move::called);
        }
        let mut winning =
            Vec::from_iter(best.filter(|_| labelling.verdict(start) == Some(Verdict::Win)));
        if question.wants_every_move {
            let children = AnyGame.children(start);
            let losing = children.filter(|child| labelling.verdict(child) == Some(Verdict::Loss));
            winning = self.names(start, &Vec::from_iter(losing));
        }
        let verdicts = starts
            .each_ref()
            .map(|start| labelling.verdict(start).expect("a start is in its own graph"));
        Ok((outcome_of(verdicts), winning))
    }

    fn value_of(&self, term: &PositionTerm, budget: &Budget) -> Answer<LoopyValue> {
        in_term(&self.text, term, || self.position_at(term).loopy_value(budget))
    }

    fn position_at(&self, term: &PositionTerm) -> &Position {
        &self.positions[self.positions.partition_point(|(offset, _)| *offset < term.offset())].1
    }
}

impl fmt::Debug for LoopyProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LoopyProblem").field(&self.text).finish()
    }
}
