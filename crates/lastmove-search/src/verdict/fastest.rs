//! The win that ends the game soonest, and the defence that puts it off longest, by iterative deepening.
//!
//! A *ply* is one move by one player. In a position that is not over, the winner can force the end
//! within n > 0 plies if they can within n − 1 from
//!
//! - some child, when the winner is to move;
//! - every child, when the loser is.
//!
//! The limit n is raised until that holds at the start, and then bisected. A second transposition
//! table keeps bounds on the plies that each position needs, so one limit's work serves the next. A
//! position that the verdict search has shown to have the wrong result is not searched.

use lastmove_core::{
    Game, Verdict,
    internal::deepen_for_game,
    solver::{SearchResult, owned_bytes, waiting_bytes},
};

use super::alpha_beta::AlphaBeta;
use crate::{
    shards::Sharing,
    table::{NewEntry, TranspositionTable},
};

/// A forced win that is as short as any.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FastestWin<P> {
    plies: u32,
    first_move: Option<P>,
}

impl<P> FastestWin<P> {
    /// The moves of both players until the game is over, if the loser holds out as long as they can.
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// The child to move to. There is none if the game is already over and won.
    pub fn first_move(&self) -> Option<&P> {
        self.first_move.as_ref()
    }
}

/// A lost game, drawn out as far as it can be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LongestDefence<P> {
    plies: u32,
    first_move: Option<P>,
}

impl<P> LongestDefence<P> {
    /// The moves of both players until the game is over, if the winner hurries.
    pub fn plies(&self) -> u32 {
        self.plies
    }

    /// The child to move to. There is none if the game is already over and lost.
    pub fn first_move(&self) -> Option<&P> {
        self.first_move.as_ref()
    }
}

/// The winner needs from `least` to `most` plies.
#[derive(Clone, Copy)]
pub(super) struct Depth {
    least: u32,
    most: u32,
}

/// By a position, and the result that its mover is to get.
type Depths<P> = TranspositionTable<(P, Verdict), Depth>;

struct IterativeDeepening<'a, G: Game> {
    search: AlphaBeta<'a, G>,
    depths: &'a Depths<G::Position>,
}

pub(super) fn find<'a, G: Game>(
    mut search: AlphaBeta<'a, G>,
    depths: &'a Depths<G::Position>,
    position: &G::Position,
) -> SearchResult<Option<FastestWin<G::Position>>, G::Position> {
    if !search.reaches(position, Verdict::Win)? {
        return Ok(None);
    }
    let mut deepening = IterativeDeepening { search, depths };
    let most = deepening.length(position, Verdict::Win)?;
    for child in deepening.search.game.children(position) {
        if deepening.ends_within(child.clone(), Verdict::Loss, most.saturating_sub(1))? {
            return Ok(Some(FastestWin { plies: most, first_move: Some(child) }));
        }
    }
    Ok(Some(FastestWin { plies: most, first_move: None }))
}

pub(super) fn find_defence<'a, G: Game>(
    mut search: AlphaBeta<'a, G>,
    depths: &'a Depths<G::Position>,
    position: &G::Position,
) -> SearchResult<Option<LongestDefence<G::Position>>, G::Position> {
    if search.reaches(position, Verdict::Draw)? {
        return Ok(None);
    }
    let mut deepening = IterativeDeepening { search, depths };
    let plies = deepening.length(position, Verdict::Loss)?;
    // Every child ends within one ply fewer, and the best does not end within two.
    for child in deepening.search.game.children(position) {
        if plies < 2 || !deepening.ends_within(child.clone(), Verdict::Win, plies - 2)? {
            return Ok(Some(LongestDefence { plies, first_move: Some(child) }));
        }
    }
    Ok(Some(LongestDefence { plies, first_move: None }))
}

impl<G: Game> IterativeDeepening<'_, G> {
    /// The least plies within which the winner can end the game, where the mover gets `result`.
    fn length(
        &mut self,
        position: &G::Position,
        result: Verdict,
    ) -> SearchResult<u32, G::Position> {
        let mut least = 0;
        let mut most = 0;
        // Too deep a search costs far more than too shallow a one, so the limit grows slowly.
        while !self.ends_within(position.clone(), result, most)? {
            least = self.search.meter.index(most as usize + 1)?;
            most = most.saturating_add(1 + most / 16);
        }
        while least < most {
            let middle = least.midpoint(most);
            if self.ends_within(position.clone(), result, middle)? {
                most = middle;
            } else {
                least = middle + 1;
            }
        }
        Ok(most)
    }

    /// Whether the winner can force the game to end within `plies`, with `result` for the mover.
    fn ends_within(
        &mut self,
        position: G::Position,
        result: Verdict,
        plies: u32,
    ) -> SearchResult<bool, G::Position> {
        self.search.meter.step()?;
        let game = self.search.game;
        if game.children(&position).next().is_none() {
            return Ok(game.ending(&position) == result);
        }
        if plies == 0 {
            return Ok(false);
        }
        let key = (game.representative(position), result);
        let hash = self.depths.hash(&key);
        match self.depths.open(Sharing::Shared).get(hash, |found| *found == key) {
            Some(depth) if depth.most <= plies => return Ok(true),
            Some(depth) if depth.least > plies => return Ok(false),
            _ => {}
        }
        let known = self.search.recall(&key.0);
        if !(known.least..=known.most).contains(&result) {
            return Ok(false);
        }
        // The winner needs one child that ends in time, and the loser one that does not.
        let wanted = result == Verdict::Win;
        let mut ends = !wanted;
        let children = game.children(&key.0);
        let owned = owned_bytes(game, &key.0);
        let on_path = self.search.meter.hold(owned + waiting_bytes(&children, owned))?;
        for child in children {
            let reply = || self.ends_within(child, result.for_opponent(), plies - 1);
            if deepen_for_game::<G::Position, _>(reply)? == wanted {
                ends = wanted;
                break;
            }
        }
        drop(on_path);
        let depth = if ends {
            Depth { least: 0, most: plies }
        } else {
            Depth { least: plies + 1, most: u32::MAX }
        };
        let narrow = |old: &mut Depth, new: Depth| {
            *old = Depth { least: old.least.max(new.least), most: old.most.min(new.most) };
        };
        let entry = NewEntry { hash, key, value: depth, work: 1 << plies.min(30) };
        self.depths.open(Sharing::Shared).insert(
            entry,
            narrow,
            |key| owned_bytes(game, &key.0),
            &mut self.search.meter,
        )?;
        Ok(ends)
    }
}
