//! The laws of the hooks of a [`ScoringGame`].

use super::{
    BottomUp, Classes, Ending, Flaw, Graph, Kind, Laws, Listed, Move, Node, Piece, SpotCheck,
    Survey, listed, require, violation,
};
use crate::{
    Law, MarginBounds, Score, ScoringGame, ScoringMove,
    solver::{Meter, owned_bytes_of_scoring},
};

/// A scoring game, with the laws of all the hooks that a search uses.
pub struct ScoringLaws<'a, G>(pub &'a G);

/// A solver's check of the hooks of a scoring game whose positions are `P`.
pub type ScoringCheck<P> = SpotCheck<P, ScoringTruths>;

#[derive(Default)]
pub struct ScoringTruths {
    classes: Classes,
    margins: BottomUp<Score>,
}

impl ScoringTruths {
    fn margin<P>(
        &mut self,
        graph: &Graph,
        node: Node,
        meter: &mut Meter<'_>,
    ) -> Result<Score, Flaw<P>> {
        self.margins.at(graph, node, meter, &mut |ending, moves, _| {
            let Ending::Margin(final_margin) = ending else { unreachable!("the game is scored") };
            let margins = moves.iter().map(|&Move { kind, child }| match kind {
                Kind::Scoring { gain, has_extra_turn: true } => {
                    ScoringMove::with_extra_turn((), gain).margin(child)
                }
                Kind::Scoring { gain, .. } => ScoringMove::new((), gain).margin(child),
                _ => unreachable!("the game is scored"),
            });
            Ok(margins.max().unwrap_or(final_margin))
        })
    }
}

fn kind_of<P>(play: &ScoringMove<P>) -> Kind {
    Kind::Scoring { gain: play.gain(), has_extra_turn: play.has_extra_turn() }
}

fn as_move<P>(play: ScoringMove<P>) -> Move<P> {
    Move { kind: kind_of(&play), child: play.into_child() }
}

impl<G: ScoringGame> Laws for ScoringLaws<'_, G> {
    type Position = G::Position;
    type Truths = ScoringTruths;

    const IS_TESTED: bool = G::HAS_TESTED_SCORING_HOOKS;

    fn laws(&self) -> &[Law] {
        &[Law::MarginBounds, Law::ScoringRepresentative, Law::ScoringCandidates]
    }

    fn is_tested(&self, position: &G::Position) -> bool {
        self.0.has_tested_scoring_hooks(position)
    }

    fn moves(&self, position: &G::Position) -> impl Iterator<Item = Move<G::Position>> {
        self.0.scoring_moves(position).map(as_move)
    }

    fn ending(&self, position: &G::Position, moves: &[Move<Node>]) -> Ending {
        Ending::Margin(if moves.is_empty() { self.0.final_margin(position) } else { Score::ZERO })
    }

    fn related(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        std::iter::once(self.0.scoring_representative(position.clone()))
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        owned_bytes_of_scoring(self.0, position)
    }

    #[inline]
    fn acts<'p>(
        &self,
        law: Law,
        position: &G::Position,
        moves: Listed<impl Iterator<Item = Move<&'p G::Position>> + Clone>,
    ) -> bool
    where
        G::Position: 'p,
    {
        let game = self.0;
        match law {
            Law::MarginBounds => game.margin_bounds(position) != MarginBounds::UNKNOWN,
            Law::ScoringRepresentative => {
                game.scoring_representative(position.clone()) != *position
            }
            Law::ScoringCandidates => {
                moves.differ_from(|| game.scoring_candidates(position).map(as_move))
            }
            _ => false,
        }
    }

    fn check(
        &self,
        law: Law,
        node: Node,
        survey: &Survey<G::Position>,
        truths: &mut ScoringTruths,
        meter: &mut Meter<'_>,
    ) -> Result<(), Flaw<G::Position>> {
        let (game, position) = (self.0, survey.position(node));
        match law {
            Law::MarginBounds => {
                let margin = truths.margin(survey.graph(), node, meter)?;
                let bounds = game.margin_bounds(position);
                require(bounds.contains(margin), law, position, || {
                    let (least, most) = (bounds.least(), bounds.most());
                    [format!("the margin is {margin}, not from {least} to {most}").into()]
                })
            }
            Law::ScoringRepresentative => {
                let representative = game.scoring_representative(position.clone());
                survey.check_representative(law, node, representative, &mut truths.classes, meter)
            }
            Law::ScoringCandidates => self.check_candidates(node, survey, truths, meter),
            _ => Ok(()),
        }
    }
}

impl<G: ScoringGame> ScoringLaws<'_, G> {
    fn check_candidates(
        &self,
        node: Node,
        survey: &Survey<G::Position>,
        truths: &mut ScoringTruths,
        meter: &mut Meter<'_>,
    ) -> Result<(), Flaw<G::Position>> {
        let (law, graph, position) =
            (Law::ScoringCandidates, survey.graph(), survey.position(node));
        let margin = truths.margin(graph, node, meter)?;
        let candidates = listed(self.0.scoring_candidates(position), meter)?;
        let given = candidates.iter().map(|play| Move { kind: kind_of(play), child: play.child() });
        let mut has_best = graph.moves(node).is_empty();
        for (child, play) in survey.find_moves(node, given).zip(&candidates) {
            let child = child.ok_or_else(|| {
                violation(
                    law,
                    position.clone(),
                    [Piece::Move(play.clone()), " is not a move".into()],
                )
            })?;
            has_best |= play.margin(truths.margin(graph, child, meter)?) == margin;
        }
        require(has_best, law, position, || {
            let start = format!("the margin is {margin}, and none of ").into();
            [start, Piece::Moves(candidates), " gets that".into()]
        })
    }
}
