//! Who wins a position that has nothing added to it, and never splits.
//!
//! It is a plain game in strict turns, so alpha-beta search solves it, and none of the work of a sum is needed.

use lastmove_core::{
    Budget, Partisan, Player, SolveError, Turns, Verdict,
    internal::Team,
    solver::{BudgetResult, Meter, SearchResult},
};

use super::Wanted;
use crate::{
    sample::any_along_a_line,
    verdict::{alpha_beta::AlphaBeta, store::Store},
};

/// Whether `parts` changes a position on or beside a line of play, with either player starting.
pub(super) fn has_parts<G: Partisan>(
    game: &G,
    start: &G::Position,
    meter: &mut Meter<'_>,
) -> BudgetResult<bool> {
    let is_changed = |position: &G::Position| {
        let mut parts = game.parts(position.clone());
        parts.next().as_ref() != Some(position) || parts.next().is_some()
    };
    let mut along_a_line = |mover| {
        any_along_a_line(&Turns(game), &(start.clone(), mover), meter, |(it, _)| is_changed(&it))
    };
    Ok(is_changed(start) || along_a_line(Player::Left)? || along_a_line(Player::Right)?)
}

pub(super) struct LoneSearch<'a, G: Partisan> {
    pub(super) game: &'a G,
    pub(super) table: &'a Store<(G::Position, Player)>,
    pub(super) budget: &'a Budget,
}

impl<G: Partisan> LoneSearch<'_, G> {
    pub(super) fn verdict(
        &self,
        position: &G::Position,
        mover: Player,
        team: Option<&Team>,
    ) -> Result<Verdict, SolveError<G::Position>> {
        let is_won =
            self.run(team, |mut search| search.reaches(&(position.clone(), mover), Verdict::Win))?;
        Ok(if is_won { Verdict::Win } else { Verdict::Loss })
    }

    pub(super) fn winning(
        &self,
        position: &G::Position,
        mover: Player,
        wanted: Wanted,
    ) -> Result<Vec<G::Position>, SolveError<G::Position>> {
        let turn = &(position.clone(), mover);
        let children = self.run(None, |mut search| match wanted {
            Wanted::One => Ok(Vec::from_iter(search.move_reaching(turn, Verdict::Win)?)),
            Wanted::All => search.winning_moves(turn),
        })?;
        Ok(children.into_iter().map(|(option, _)| option).collect())
    }

    fn run<T>(
        &self,
        team: Option<&Team>,
        work: impl FnOnce(AlphaBeta<'_, Turns<&G>>) -> SearchResult<T, (G::Position, Player)>,
    ) -> Result<T, SolveError<G::Position>> {
        let game = &Turns(self.game);
        work(AlphaBeta::new(game, self.table, Meter::new(self.budget), team).under_normal_play())
            .map_err(|fault| SolveError::from(fault).map(|(position, _)| position.clone()))
    }
}
