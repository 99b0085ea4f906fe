//! What can be asked about who wins, and the answer.

use lastmove_core::{Outcome, Player, Verdict};

use crate::{BestPlay, Move};

/// What [`Problem::solve`](crate::Problem::solve) is to find. At the least, that is who wins.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Question {
    pub(crate) first: Option<Player>,
    pub(crate) skips_outcome: bool,
    pub(crate) is_misere: bool,
    pub(crate) wants_every_move: bool,
    pub(crate) wants_length: bool,
}

impl Question {
    /// Who wins under normal play, whoever starts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says who starts a partisan game. Where a move is asked for, the default is Left.
    pub fn with_first(self, first: Player) -> Self {
        Self { first: Some(first), ..self }
    }

    /// Does not search what happens if the other player starts.
    pub fn without_outcome(self) -> Self {
        Self { skips_outcome: true, ..self }
    }

    /// Whoever cannot move wins.
    pub fn with_misere_play(self) -> Self {
        Self { is_misere: true, ..self }
    }

    /// Lists every winning move.
    pub fn with_every_move(self) -> Self {
        Self { wants_every_move: true, ..self }
    }

    /// Finds how long play lasts if the winner hurries and the loser holds out.
    pub fn with_length(self) -> Self {
        Self { wants_length: true, ..self }
    }

    pub(crate) fn mover(self) -> Player {
        self.first.unwrap_or(Player::Left)
    }
}

/// Who wins, and how.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) outcome: Option<Outcome>,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) winning_moves: Option<Vec<Move>>,
    pub(crate) plies: Option<u32>,
    pub(crate) timed_move: Option<Move>,
    pub(crate) steps: Option<Vec<Move>>,
    pub(crate) best_play: Option<BestPlay>,
}

impl Solution {
    /// Who wins for both choices of first player, in an impartial or a partisan game.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The result for the mover, unless it depends on who starts and the question did not say.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Every winning move if all were asked for, the shortest texts first. Otherwise it has one at most,
    /// and is `None` for a sum, or where the mover is not known.
    pub fn winning_moves(&self) -> Option<&[Move]> {
        self.winning_moves.as_deref()
    }

    /// The length of play in plies, if it was asked for and the game is not drawn.
    pub fn plies(&self) -> Option<u32> {
        self.plies
    }

    /// The first move of that play: the fastest win, or the longest defence, unless the game is already over.
    pub fn timed_move(&self) -> Option<&Move> {
        self.timed_move.as_ref()
    }

    /// The moves that solve a [puzzle](crate::Kind::Puzzle), if it can be solved.
    ///
    /// ```
    /// use lastmove_catalogue::{Budget, Catalogue, Move, Question};
    ///
    /// let budget = Budget::default();
    /// let solution = Catalogue::bundled().read("krypto(2,3,7;23)", &budget)?.solve(Question::new(), &budget)?;
    /// assert!(solution.steps().unwrap().iter().map(Move::name).eq(["7x3=21", "21+2=23"]));
    /// # Ok::<(), lastmove_catalogue::CatalogueError>(())
    /// ```
    pub fn steps(&self) -> Option<&[Move]> {
        self.steps.as_deref()
    }

    /// The margin and a line of best play, in a scoring game.
    pub fn best_play(&self) -> Option<&BestPlay> {
        self.best_play.as_ref()
    }
}
