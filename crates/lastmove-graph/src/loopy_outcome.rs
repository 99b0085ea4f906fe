//! Who wins a partisan game that may loop.
//!
//! A position together with a mover is a position of an ordinary game. Labelling that game's graph
//! from both choices of mover gives the two results.

use lastmove_core::{BudgetError, Outcome, Partisan, Player, Turns, Verdict};

use crate::Explorer;

/// The result for each choice of first player, where either may be a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoopyOutcome(pub(crate) [Verdict; 2]);

impl LoopyOutcome {
    /// The result for `mover` when they start.
    pub fn verdict(self, mover: Player) -> Verdict {
        self.0[mover as usize]
    }

    /// The ordinary outcome, if neither result is a draw.
    pub fn as_outcome(self) -> Option<Outcome> {
        Outcome::from_verdicts(self.0[0], self.0[1])
    }
}

/// Who wins `position` when the players alternate and endless play is a draw.
///
/// It labels the graph of [`Turns`], which for a [`Sum`](lastmove_core::Sum) is the product of its
/// components' graphs. For a budget, distances or moves, label `Turns` with an [`Explorer`].
///
/// ```
/// use lastmove_graph::{Outcome, Player, SumOf, Verdict, loopy_outcome, partisan_from_fn};
///
/// // A position is the player who can pass in it for ever: the games `on` and `off`.
/// let passing = partisan_from_fn(|&owner: &Player, player| (player == owner).then_some(owner));
/// assert_eq!(loopy_outcome(&passing, &Player::Left)?.as_outcome(), Some(Outcome::Left));
/// assert_eq!(loopy_outcome(&SumOf(passing), &Player::BOTH.into())?.verdict(Player::Left), Verdict::Draw);
/// # Ok::<(), lastmove_graph::BudgetError>(())
/// ```
///
/// # Errors
/// If the default budget runs out.
pub fn loopy_outcome<G: Partisan>(
    game: &G,
    position: &G::Position,
) -> Result<LoopyOutcome, BudgetError> {
    let starts = Player::BOTH.map(|mover| (position.clone(), mover));
    let labelling = Explorer::new(Turns(game)).label(starts.clone())?;
    Ok(LoopyOutcome(
        starts.map(|start| labelling.verdict(&start).expect("a start is in its own graph")),
    ))
}
