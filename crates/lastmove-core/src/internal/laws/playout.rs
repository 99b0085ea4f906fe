//! Single lines of play by the bare moves. They need no table, so they cost far less than a survey.

use std::{collections::VecDeque, iter, ops::ControlFlow};

use super::{Laws, Listed, Move, survey::surcharge};
use crate::{BudgetError, Law, solver::Meter};

/// A move is chosen from among the first so many, since a position may have no end of them.
const MOST_MOVES: usize = 32;
/// A descent keeps so many of its last positions.
const MOST_KEPT: usize = 64;

/// How a playout chooses its moves.
#[derive(Clone, Copy)]
pub enum Choice {
    First,
    /// The first move, and then the first position that the hooks make of its child, as a solver goes.
    FirstPart,
    Last,
    /// By a generator with this state, so that the same playout can be had again.
    Random(u64),
}

impl Choice {
    /// The index of one of `count` moves, of which there is at least one.
    pub fn among(&mut self, count: usize) -> usize {
        match self {
            Self::First | Self::FirstPart => 0,
            Self::Last => count - 1,
            Self::Random(state) => {
                // Knuth's linear congruential generator, whose high bits are the good ones.
                *state = state.wrapping_add(1).wrapping_mul(6_364_136_223_846_793_005);
                ((*state >> 33) % count as u64) as usize
            }
        }
    }
}

/// One line of play, of about `allowance` steps at most.
pub(super) struct Playout {
    choice: Choice,
    allowance: u64,
    pub(super) steps: u64,
    pub(super) has_ended: bool,
}

impl Playout {
    pub(super) fn new(choice: Choice, allowance: u64) -> Self {
        Self { choice, allowance, steps: 0, has_ended: false }
    }

    /// Whether any hook acts along the line.
    pub(super) fn meets_hook<L: Laws>(
        &mut self,
        laws: &L,
        start: &L::Position,
        meter: &mut Meter<'_>,
    ) -> Result<bool, BudgetError> {
        let is_symmetry =
            |law: &&Law| matches!(law, Law::Representative | Law::ScoringRepresentative);
        let symmetry = laws.laws().iter().find(is_symmetry);
        let flow = self.play(laws, start, MOST_MOVES, meter, |position, moves| {
            let listed = Listed { moves: moves.iter().map(Move::as_ref), most: MOST_MOVES };
            // A whole line may stay among positions that are their own representatives.
            let is_mirrored = |play: &Move<_>| {
                let unlisted = Listed { moves: iter::empty(), most: 0 };
                symmetry.is_some_and(|&law| laws.acts(law, &play.child, unlisted))
            };
            // A solver asks for children by their difference only where it starts.
            let mut used = laws
                .laws()
                .iter()
                .filter(|&&law| law != Law::ChildrenDifferingBy || position == *start);
            let acts = used.any(|&law| laws.acts(law, &position, listed.clone()))
                || moves.iter().any(is_mirrored);
            if acts { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(flow.is_break())
    }

    /// The last positions of the line, from its end backwards.
    pub(super) fn descend<L: Laws>(
        &mut self,
        laws: &L,
        start: &L::Position,
        meter: &mut Meter<'_>,
    ) -> Result<VecDeque<L::Position>, BudgetError> {
        let width =
            if matches!(self.choice, Choice::First | Choice::FirstPart) { 1 } else { MOST_MOVES };
        let mut line = VecDeque::new();
        let _never_breaks = self.play(laws, start, width, meter, |position, _| {
            line.truncate(MOST_KEPT - 1);
            line.push_front(position);
            ControlFlow::Continue(())
        })?;
        Ok(line)
    }

    /// Shows `visit` each position with its first `width` moves. Brent's method ends a line that has looped.
    fn play<L: Laws>(
        &mut self,
        laws: &L,
        start: &L::Position,
        width: usize,
        meter: &mut Meter<'_>,
        mut visit: impl FnMut(L::Position, &[Move<L::Position>]) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, BudgetError> {
        let mut position = start.clone();
        let mut anchor = None;
        let mut moves = Vec::new();
        for ply in 1u64.. {
            let cost = 1 + surcharge(laws, &position);
            // A position that is too large for the allowance could exhaust the memory by its children.
            if self.steps >= self.allowance || cost > self.allowance || !laws.admits(&position) {
                break;
            }
            moves.clear();
            for play in laws.moves(&position).take(width) {
                meter.step()?;
                moves.push(play);
            }
            self.steps += cost * moves.len() as u64;
            if ply >= 16 && ply.is_power_of_two() {
                anchor = Some(position.clone());
            }
            if visit(position, &moves).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            if moves.is_empty() {
                self.has_ended = true;
                break;
            }
            position = moves.swap_remove(self.choice.among(moves.len())).child;
            if matches!(self.choice, Choice::FirstPart) {
                let part = laws.related(&position).next();
                position = part.unwrap_or(position);
            }
            if anchor.as_ref() == Some(&position) {
                break;
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}
