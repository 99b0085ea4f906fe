//! Checks of every hook of a game. The laws are those by which the solvers check a sample.

use std::fmt::Debug;

use lastmove_core::{
    Budget, Game, Law, Numbering, Partisan, Player, ScoringGame,
    internal::laws::{GameLaws, ScoringLaws, listed},
};
use lastmove_partisan::internal::PartisanLaws;

use crate::{
    CheckError,
    names::{check_moves, check_names},
    survey::FullSurvey,
};

const GAME_LAWS: &[Law] = &[
    Law::Representative,
    Law::Packed,
    Law::PossibleParents,
    Law::Parts,
    Law::KnownNimber,
    Law::KnownMisereNimber,
    Law::MisereCandidates,
    Law::ChildrenDifferingBy,
    Law::KnownVerdict,
    Law::Candidates,
];

const PARTISAN_LAWS: &[Law] = &[
    Law::Representative,
    Law::Parts,
    Law::Negative,
    Law::OrdinalParts,
    Law::KnownNimber,
    Law::Bounds,
    Law::Candidates,
    Law::Packed,
    Law::WholeSearch,
];

pub(crate) fn of_game<G: Game<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    FullSurvey::new(GameLaws(game, GAME_LAWS), starts, budget)?.check(|position, meter| {
        let children = listed(game.children(position), meter)?;
        check_names(Law::MoveName, position, &children, |child| game.move_name(position, child))?;
        check_moves(position, &children, |child| {
            game.moves_to(position, &Numbering::default(), child)
        })
    })
}

pub(crate) fn of_partisan_game<G: Partisan<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    FullSurvey::new(PartisanLaws(game, PARTISAN_LAWS), starts, budget)?.check(|position, meter| {
        Player::BOTH.into_iter().try_for_each(|player| {
            let options = listed(game.options(position, player), meter)?;
            check_names(Law::MoveName, position, &options, |option| {
                game.move_name(position, player, option)
            })?;
            check_moves(position, &options, |option| {
                game.moves_to(position, &Numbering::default(), player, option)
            })
        })
    })
}

pub(crate) fn of_scoring_game<G: ScoringGame<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    budget: &Budget,
) -> Result<usize, CheckError<G::Position>> {
    let survey = FullSurvey::new(ScoringLaws(game), starts, budget)?;
    survey.require_finite()?;
    survey.check(|position, meter| {
        let moves = listed(game.scoring_moves(position), meter)?;
        let name = |play: &_| game.scoring_move_name(position, play);
        check_names(Law::ScoringMoveName, position, &moves, name)
    })
}
