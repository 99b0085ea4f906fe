//! The repeat rules of Go, and where they differ.

use lastmove_core::{Budget, BudgetError, Player, Score};
use lastmove_repeat::{Limit, RepeatRule, RepeatSolver};

use super::{Go, GoPosition};
use crate::grid::{Board, Cell, Square};

/// What happens when a board recurs. A pass is always legal. It converts into a [`RepeatRule`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KoRule {
    /// No move is barred, and endless play scores zero.
    Draw,
    /// A placement may not bring back the board from before the opponent's last turn. Endless play
    /// scores zero.
    Basic,
    /// A placement may not bring back any earlier board.
    PositionalSuperko,
    /// A placement may not bring back an earlier board with the same player to move. Boards left
    /// by a pass count too.
    SituationalSuperko,
}

impl From<KoRule> for RepeatRule<GoPosition> {
    fn from(rule: KoRule) -> Self {
        let refusal = RepeatRule::refusal(Limit::TWO)
            .with_exempt_moves(|_, to: &GoPosition| to.follows_pass());
        let situation = |position: &GoPosition| GoPosition { passes: 0, ..position.clone() };
        match rule {
            KoRule::Draw => RepeatRule::draw(Limit::TWO),
            KoRule::Basic => refusal.with_key(situation).with_window(1),
            KoRule::PositionalSuperko => refusal.with_key(move |position| GoPosition {
                mover: Player::Left,
                ..situation(position)
            }),
            KoRule::SituationalSuperko => refusal.with_key(situation),
        }
    }
}

/// A position to which two [`KoRule`]s give different scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    position: GoPosition,
    scores: [Score; 2],
}

impl Disagreement {
    /// The position, with Black to move and no history.
    pub fn position(&self) -> &GoPosition {
        &self.position
    }

    /// Black's score under each rule, in the order in which the rules were given.
    pub fn scores(&self) -> [Score; 2] {
        self.scores
    }
}

impl Go {
    /// Solves every legal board of this shape under both rules, with Black to move, and yields
    /// those on which they differ. Blocked squares of `shape` stay blocked. `budget` is for each
    /// solve; a board on which it runs out yields an error, and the search goes on.
    pub fn disagreements(
        self,
        shape: &Board,
        rules: [KoRule; 2],
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Disagreement, BudgetError>> + use<> {
        let [mut first, mut second] =
            rules.map(|rule| RepeatSolver::new(self, rule.into()).with_budget(budget.clone()));
        let mut compare = move |position: GoPosition| {
            let scores = [
                first.solve_for_score(&position)?.score(),
                second.solve_for_score(&position)?.score(),
            ];
            Ok((scores[0] != scores[1]).then_some(Disagreement { position, scores }))
        };
        self.positions(shape, Player::Left)
            .filter_map(move |position| compare(position).transpose())
    }

    /// Every legal position on the squares of `shape` that are not blocked. It tries three to the
    /// power of their number.
    pub fn positions(
        &self,
        shape: &Board,
        mover: Player,
    ) -> impl Iterator<Item = GoPosition> + use<> {
        let empty = shape.map(|cell| if cell == Cell::Blocked { cell } else { Cell::Empty });
        let points: Vec<Square> = empty.squares(Cell::Empty).collect();
        let boards = std::iter::successors(Some(empty), move |board| {
            let mut next = board.clone();
            for &point in &points {
                match next.cell(point) {
                    Cell::Empty => return Some(next.with(point, Cell::Piece(Player::Left))),
                    Cell::Piece(Player::Left) => {
                        return Some(next.with(point, Cell::Piece(Player::Right)));
                    }
                    _ => next = next.with(point, Cell::Empty),
                }
            }
            None
        });
        boards.filter_map(move |board| GoPosition::new(board, mover).ok())
    }
}
