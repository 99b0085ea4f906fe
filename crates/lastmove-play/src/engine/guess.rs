//! Moves by the library's [`Opponent`], where the solvers give none.

use lastmove_catalogue::internal::{Ply, State as Boxed, Turn};
use lastmove_core::{
    Alternating, AnyGame, AnyPosition, AnyScoring, AnyScoringPosition, Budget, Game, Score,
    ScoringGame, Standing, Verdict,
};
use lastmove_repeat::Play;
use lastmove_search::{Level, Opponent};

use crate::{
    Result,
    line::{Line, Ruled},
    state::Move,
};

/// It serves the lines of one [`Setup`](crate::setup::Setup).
pub(super) struct Guesser {
    opponent: Opponent<AnyGame>,
    /// The first position asked about. Later ones share its rules, so that the opponent knows them again.
    first: Option<AnyPosition>,
}

impl Default for Guesser {
    fn default() -> Self {
        Self::new(Level::Best, 0)
    }
}

impl Guesser {
    pub(super) fn new(level: Level, seed: u64) -> Self {
        Self { opponent: Opponent::new(AnyGame).with_level(level).with_seed(seed), first: None }
    }

    /// A move, with the result that it gets for the mover if that is proved.
    pub(super) fn choose(
        &mut self,
        line: &Line<'_>,
        budget: Budget,
    ) -> Result<Option<(Move, Option<Verdict>)>> {
        self.opponent.set_budget(budget);
        let situation = line.situation();
        let found = if let Some(Ruled(game, play)) = line.ruled() {
            self.in_game(game, play, |child: &Play<Turn>| {
                situation.ply_to(child.position().clone())
            })?
        } else if let Boxed::Scoring(position) = line.state().terms[0].state() {
            let lead = line.state().lead().clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            let standing = Standing::new(position.clone()).with_lead(Score::points(lead));
            self.in_game(Alternating(AnyScoring), standing.clone(), |child| {
                scoring_ply(&standing, child)
            })?
        } else {
            self.in_game(line.game(), situation.turn(), |child| situation.ply_to(child.clone()))?
        };
        Ok(found.map(|(ply, verdict)| (line.state().move_of(ply), verdict)))
    }

    fn in_game<G>(
        &mut self,
        game: G,
        position: G::Position,
        ply_to: impl FnOnce(&G::Position) -> Option<Ply>,
    ) -> Result<Option<(Ply, Option<Verdict>)>>
    where
        G: Game<Position: std::fmt::Debug + Send + Sync> + Send + Sync + 'static,
    {
        let like_first =
            self.first.as_ref().and_then(|first| first.with_position(position.clone()));
        let position = like_first
            .unwrap_or_else(|| self.first.insert(AnyPosition::new(game, position)).clone());
        let choice =
            self.opponent.choose(&position).map_err(lastmove_catalogue::CatalogueError::from)?;
        Ok(choice
            .and_then(|choice| Some((ply_to(choice.child().downcast_ref()?)?, choice.verdict()))))
    }
}

/// The move that leads from one standing to the next.
fn scoring_ply(
    from: &Standing<AnyScoringPosition>,
    to: &Standing<AnyScoringPosition>,
) -> Option<Ply> {
    let index = Alternating(AnyScoring).children(from).position(|child| child == *to)?;
    Some(Ply {
        term: 0,
        step: AnyScoring.scoring_moves(from.position()).nth(index)?.map(Boxed::Scoring),
    })
}
