//! The one-call [`verdict`], which chooses between alpha-beta search and nimbers.
//!
//! Where positions split into parts, nimbers can be quicker by any factor, since a search must play out every way
//! of interleaving the parts. But they exist only under normal play, and a search may find a short win where the
//! nimber is out of reach. Neither can be known in advance, so the two solvers form a *portfolio*:
//!
//! 1. Alpha-beta runs briefly, which settles a small game.
//! 2. If no position near a sample line of play splits, it goes on alone.
//! 3. Otherwise the two take turns, each keeping its table, and the turns double in length.
//!
//! Nimbers give only a win or a loss. After any error of theirs, such as a cycle or another ending, alpha-beta goes on
//! alone, so every draw and every error comes from it.
//!
//! A proof by nimbers is a strategy in which every part that ends has had its ending checked. So it holds for a
//! `Sum` with misère or drawn components too. A game's own `parts` may leave a part out, and hide its ending. The law of
//! that hook is for normal play only, but a game with a switch for misère play may well keep the hook. So besides the
//! solver's spot check, one line is played to its end before an answer is accepted.

use lastmove_core::{
    Budget, Game, SolveError, Spent, Verdict,
    solver::{BudgetResult, Meter},
};
use lastmove_impartial::GrundySolver;

use super::VerdictSolver;
use crate::sample::any_along_a_line;

/// The steps of alpha-beta's first turn.
const FIRST_TURN: u64 = 1 << 14;
/// A turn of the nimbers is this many times as long as one of alpha-beta, since they usually finish first.
const SHARE_OF_NIMBERS: u64 = 4;

/// The result of perfect play for the mover at `position`.
///
/// It is an alpha-beta search that uses the game's representatives, known verdicts and candidates. If that takes long
/// and positions split into [`parts`](Game::parts), it also tries their nim values, which are often far quicker. To choose
/// the method yourself, use a [`VerdictSolver`] or a [`GrundySolver`].
///
/// ```
/// use lastmove_search::{SumOf, Verdict, from_fn, verdict};
///
/// // Take one or two counters. Whoever takes the last one wins.
/// let game = from_fn(|&heap: &u32| heap.saturating_sub(2)..heap);
/// assert_eq!(verdict(&game, &9)?, Verdict::Loss);
/// assert_eq!(verdict(&game, &10)?, Verdict::Win);
///
/// // This sum has 10^12 positions.
/// assert_eq!(verdict(&SumOf(game), &vec![1000, 1001, 1003, 1004])?, Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the search meets a cycle, a hook is seen to break its law, or the default budget runs out.
#[doc(alias = "solve", alias = "minimax", alias = "winner")]
pub fn verdict<G: Game>(
    game: &G,
    position: &G::Position,
) -> Result<Verdict, SolveError<G::Position>> {
    let budget = Budget::default();
    let meter = &mut Meter::new(&budget);
    let mut search = VerdictSolver::new(game).with_budget(meter.lend_in_portions(FIRST_TURN));
    let found = search.verdict(position);
    if !is_unfinished(&found, FIRST_TURN) {
        return found;
    }
    if any_along_a_line(game, position, meter, |it| game.parts(it).nth(1).is_some())?
        && let Some(verdict) = in_turns(&mut search, position, meter)?
    {
        return Ok(verdict);
    }
    search.with_budget(meter.lend()).verdict(position)
}

/// Whether a turn of `steps` has ended with no answer, and with budget left for another.
fn is_unfinished<P>(found: &Result<Verdict, SolveError<P>>, steps: u64) -> bool {
    matches!(found, Err(SolveError::Budget(error)) if error.spent() == Spent::Steps(steps))
}

/// The answer of whichever solver finishes first, or `None` if alpha-beta must go on alone. It then has back the
/// memory that the nimbers took.
fn in_turns<G: Game>(
    search: &mut VerdictSolver<&G>,
    position: &G::Position,
    meter: &mut Meter<'_>,
) -> BudgetResult<Option<Verdict>> {
    let game = *search.game();
    let mut nimbers = GrundySolver::new(game);
    let mut turn = FIRST_TURN;
    loop {
        let longer_turn = SHARE_OF_NIMBERS * turn;
        nimbers.set_budget(meter.lend_in_portions(longer_turn));
        match nimbers.verdict(position) {
            found if is_unfinished(&found, longer_turn) => {}
            Ok(verdict) if ends_in_a_loss(game, position, 16 * longer_turn, meter)? => {
                return Ok(Some(verdict));
            }
            _ => return Ok(None),
        }
        turn *= 2;
        search.set_budget(meter.lend_in_portions(turn));
        let found = search.verdict(position);
        if !is_unfinished(&found, turn) {
            return Ok(found.ok());
        }
    }
}

/// Whether playing the first child each time reaches an ending within `plies`, and that is a loss for the mover.
fn ends_in_a_loss<G: Game>(
    game: &G,
    start: &G::Position,
    plies: u64,
    meter: &mut Meter<'_>,
) -> BudgetResult<bool> {
    let mut position = start.clone();
    for _ in 0..plies {
        meter.step()?;
        let Some(child) = game.children(&position).next() else {
            return Ok(game.ending(&position) == Verdict::Loss);
        };
        position = child;
    }
    Ok(false)
}
