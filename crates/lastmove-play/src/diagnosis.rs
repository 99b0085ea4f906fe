//! Looks for what is wrong with a game's rules, by a plain depth-first walk over its moves.

use std::{cell::RefCell, collections::HashSet, time::Duration};

use lastmove_catalogue::internal::Term;
use lastmove_core::{Budget, BudgetError, Player, solver::Meter};

use crate::line::Line;

/// A line of play that goes on for longer is worth a mention.
const LONG_PLAY: usize = 10_000;
/// So many moves from each position are followed.
const MOST_FOLLOWED: usize = 64;

thread_local!(static AT_HAND: RefCell<String> = const { RefCell::new(String::new()) });

/// Notes what the game's code is about to be given, in case it panics.
pub(crate) fn note_position(text: String) {
    AT_HAND.set(text);
}

/// The position that was last noted on this thread.
#[cfg(feature = "web")]
pub(crate) fn position_at_hand() -> String {
    AT_HAND.take()
}

/// Adds to the error a position that is very many moves away, if a game that should end has one.
pub(crate) fn with_depth(line: &Line<'_>, spent: BudgetError) -> BudgetError {
    let quick =
        Budget::default().with_steps(100 * LONG_PLAY as u64).with_time(Duration::from_millis(200));
    match (!line.setup.can_loop()).then(|| walk(line, LONG_PLAY, &quick)).flatten() {
        Some(far) => spent.with_partial_result(format!(
            "play may never end, as one line was still going after {LONG_PLAY} moves, at `{}`",
            far.text()
        )),
        None => spent,
    }
}

/// Lists moves for a while, so that rules that panic do so with their position noted.
#[cfg(feature = "web")]
pub(crate) fn provoke_panic(line: &Line<'_>) {
    walk(
        line,
        usize::MAX,
        &Budget::default().with_steps(1 << 20).with_time(Duration::from_secs(2)),
    );
}

/// The first position that it finds `depth` moves away.
fn walk(line: &Line<'_>, depth: usize, budget: &Budget) -> Option<Term> {
    let meter = &mut Meter::new(budget);
    let players =
        if line.setup.has_two_sides() { &Player::BOTH[..] } else { &[line.state().mover] };
    let mut waiting = Vec::from_iter(line.state().terms.iter().map(|term| (term.clone(), 0)));
    #[allow(clippy::mutable_key_type, reason = "a term's hash never changes")]
    let mut seen = HashSet::new();
    while let Some((term, distance)) = waiting.pop() {
        if distance == depth {
            return Some(term);
        }
        if !seen.insert(term.clone()) {
            continue;
        }
        let text = term.text();
        meter.allocate(2 * text.len() as u64).ok()?;
        note_position(text);
        let first = waiting.len();
        for step in players.iter().flat_map(|&player| term.steps(player).take(MOST_FOLLOWED)) {
            meter.step().ok()?;
            waiting.push((term.after(step, None), distance + 1));
        }
        waiting[first..].reverse();
    }
    None
}
