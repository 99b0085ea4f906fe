//! The laws of the hooks of a [`ScoringGame`].
//!
//! Margins are worked out from the moves alone, from the ends of the game upwards.

use std::fmt::Debug;

use lastmove_core::{
    Budget, Score, ScoringGame, ScoringMove,
    internal::{Meter, Table},
};

use crate::{
    CheckError, Law,
    error::{Checked, require},
    survey::{Survey, listed},
};

/// Roughly what the tables below take, for each position and each move.
const POSITION_BYTES: u64 = 200;
const MOVE_BYTES: u64 = 16;

/// What the bare moves show of a position.
#[derive(Clone, Copy)]
struct Truth {
    margin: Score,
    /// Two positions are the same game exactly when they have the same class.
    class: usize,
}

/// A position's margin, and the set of its moves with each child replaced by its class.
type Signature = (Score, Vec<ScoringMove<usize>>);

pub(crate) fn check<G: ScoringGame<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    budget: &Budget,
) -> Checked<G::Position, usize> {
    let children = |position: &G::Position, meter: &mut Meter<'_>| {
        listed(game.scoring_moves(position).map(ScoringMove::into_child), meter)
    };
    let related = |position: &G::Position, meter: &mut Meter<'_>| {
        let mut related = children(position, meter)?;
        related.push(game.scoring_representative(position.clone()));
        Ok(related)
    };
    let survey = Survey::new(
        starts,
        related,
        |position, meter| Ok(vec![(children(position, meter)?, None)]),
        budget,
    )?;
    let meter = &mut Meter::new(budget);
    let truths = truths(game, &survey.positions, meter)?;
    for position in &survey.positions {
        let Truth { margin, class } = truths[position];
        let bounds = game.margin_bounds(position);
        require(bounds.contains(margin), Law::MarginBounds, position, || {
            format!("the margin is {margin}, not from {} to {}", bounds.least(), bounds.most())
        })?;
        let representative = game.scoring_representative(position.clone());
        require(
            truths[&representative].class == class,
            Law::ScoringRepresentative,
            position,
            || {
                format!(
                    "`{representative:?}` is another game: its final margin differs, or one of the two has a move that the other cannot match"
                )
            },
        )?;
        let moves = listed(game.scoring_moves(position), meter)?;
        check_candidates(
            position,
            &listed(game.scoring_candidates(position), meter)?,
            &moves,
            &truths,
        )?;
        check_names(game, position, &moves)?;
    }
    Ok(survey.positions.len())
}

/// `positions` has children before their parents, unless play can loop.
fn truths<'p, G: ScoringGame<Position: Debug>>(
    game: &G,
    positions: &'p [G::Position],
    meter: &mut Meter<'_>,
) -> Checked<G::Position, Table<&'p G::Position, Truth>> {
    let mut truths = Table::<_, Truth>::default();
    let mut classes = Table::<Signature, usize>::default();
    for position in positions {
        let mut best = None;
        let mut moves = Vec::new();
        for play in listed(game.scoring_moves(position), meter)? {
            let child = *truths.get(play.child()).ok_or_else(|| CheckError::NoAnswer {
                cause: format!("play from `{position:?}` can go on for ever"),
            })?;
            best = best.max(Some(play.margin(child.margin)));
            moves.push(play.map(|_| child.class));
        }
        meter.allocate(POSITION_BYTES + MOVE_BYTES * moves.len() as u64)?;
        moves.sort_unstable_by_key(|play| (*play.child(), play.gain(), play.has_extra_turn()));
        moves.dedup();
        let margin = best.unwrap_or_else(|| game.final_margin(position));
        let next_class = classes.len();
        let class = *classes.entry((margin, moves)).or_insert(next_class);
        truths.insert(position, Truth { margin, class });
    }
    Ok(truths)
}

fn check_candidates<P: Clone + Eq + std::hash::Hash + Debug>(
    position: &P,
    candidates: &[ScoringMove<P>],
    moves: &[ScoringMove<P>],
    truths: &Table<&P, Truth>,
) -> Checked<P> {
    let law = Law::ScoringCandidates;
    let legal: Table<_, ()> = moves.iter().map(|play| (play, ())).collect();
    for play in candidates {
        require(legal.contains_key(play), law, position, || format!("{play:?} is not a move"))?;
    }
    let margin = truths[position].margin;
    let is_best = |play: &ScoringMove<P>| play.margin(truths[play.child()].margin) == margin;
    require(moves.is_empty() || candidates.iter().any(is_best), law, position, || {
        format!("the margin is {margin}, and none of {candidates:?} gets that")
    })
}

fn check_names<G: ScoringGame<Position: Debug>>(
    game: &G,
    position: &G::Position,
    moves: &[ScoringMove<G::Position>],
) -> Checked<G::Position> {
    let mut named = Table::default();
    for play in moves {
        let Some(name) = game.scoring_move_name(position, play) else { continue };
        let first = *named.entry(name.clone()).or_insert(play);
        require(first == play, Law::ScoringMoveName, position, || {
            format!("{first:?} and {play:?} are both called `{name}`")
        })?;
    }
    Ok(())
}
