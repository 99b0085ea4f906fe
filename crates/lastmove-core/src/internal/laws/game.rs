//! The laws of the hooks of a [`Game`].

use std::hash::Hash;

use super::{
    BottomUp, Classes, Ending, Flaw, Kind, Laws, Listed, Move, Node, Piece, SpotCheck, Survey,
    is_split, listed, require, require_claim, truths::Verdicts,
};
use crate::{
    Game, Law, MisereNimber, Nimber, Verdict,
    internal::Table,
    solver::{Meter, owned_bytes},
};

/// A `children_differing_by` that gives every child for both of these is taken to be the default.
const SAMPLE_DIFFERENCES: [Nimber; 2] = [Nimber::STAR, Nimber::new(255)];

/// A game, and the laws to check.
pub struct GameLaws<'a, G>(pub &'a G, pub &'a [Law]);

/// A solver's check of the hooks of a game whose positions are `P`.
pub type GameCheck<P> = SpotCheck<P, GameTruths>;

#[derive(Default)]
pub struct GameTruths {
    classes: Classes,
    verdicts: Verdicts,
    nimbers: BottomUp<Nimber>,
    misere_nimbers: BottomUp<MisereNimber>,
    /// The first position to have each number that does not unpack.
    packed: Table<u128, Node>,
}

impl GameTruths {
    pub fn verdict<P, Q: Clone + Eq + std::hash::Hash>(
        &mut self,
        survey: &Survey<Q>,
        node: Node,
        meter: &mut Meter<'_>,
    ) -> Result<Verdict, Flaw<P>> {
        self.verdicts.at(survey.graph(), node, meter)
    }
}

impl<G: Game> Laws for GameLaws<'_, G> {
    type Position = G::Position;
    type Truths = GameTruths;

    const IS_TESTED: bool = G::HAS_TESTED_HOOKS;

    fn laws(&self) -> &[Law] {
        self.1
    }

    fn is_tested(&self, position: &G::Position) -> bool {
        self.0.has_tested_hooks(position)
    }

    fn moves(&self, position: &G::Position) -> impl Iterator<Item = Move<G::Position>> {
        self.0.children(position).map(Move::shared)
    }

    fn ending(&self, position: &G::Position, moves: &[Move<Node>]) -> Ending {
        Ending::Verdicts(
            [if moves.is_empty() { self.0.ending(position) } else { Verdict::Loss }; 2],
        )
    }

    fn related(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        let given_to = |law| self.1.contains(&law).then(|| position.clone());
        let parts = given_to(Law::Parts).map(|position| self.0.parts(position));
        let representative = given_to(Law::Representative).map(|it| self.0.representative(it));
        parts.into_iter().flatten().chain(representative)
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        owned_bytes(self.0, position)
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
            Law::Representative => game.representative(position.clone()) != *position,
            Law::Packed => game.packed(position).is_some(),
            Law::PossibleParents => true,
            Law::Parts => is_split(position, game.parts(position.clone())),
            Law::KnownNimber => game.known_nimber(position).is_some(),
            Law::KnownMisereNimber => game.known_misere_nimber(position).is_some(),
            Law::ChildrenDifferingBy => SAMPLE_DIFFERENCES.into_iter().any(|difference| {
                let given = || game.children_differing_by(position, difference).map(Move::shared);
                moves.clone().differ_from(given)
            }),
            Law::MisereCandidates => {
                moves.differ_from(|| game.misere_candidates(position).map(Move::shared))
            }
            Law::KnownVerdict => game.known_verdict(position).is_some(),
            Law::Candidates => moves.differ_from(|| game.candidates(position).map(Move::shared)),
            _ => false,
        }
    }

    fn check(
        &self,
        law: Law,
        node: Node,
        survey: &Survey<G::Position>,
        truths: &mut GameTruths,
        meter: &mut Meter<'_>,
    ) -> Result<(), Flaw<G::Position>> {
        let (game, position) = (self.0, survey.position(node));
        let mut at = At { game, node, position, survey, truths, meter };
        match law {
            Law::Representative => {
                let representative = game.representative(position.clone());
                survey.check_representative(law, node, representative, &mut truths.classes, meter)
            }
            Law::Packed => game.packed(position).map_or(Ok(()), |number| {
                truths.check_packed(node, number, game.unpacked(number), survey)
            }),
            Law::PossibleParents => at.check_possible_parents(),
            Law::Parts => at.check_parts(),
            Law::KnownNimber => {
                require_claim(game.known_nimber(position), at.nimber(node)?, law, position)
            }
            Law::KnownMisereNimber => require_claim(
                game.known_misere_nimber(position),
                at.misere_nimber(node)?,
                law,
                position,
            ),
            Law::MisereCandidates => at.check_misere_candidates(),
            Law::ChildrenDifferingBy => at.check_differences(),
            Law::KnownVerdict => {
                require_claim(game.known_verdict(position), at.verdict(node)?, law, position)
            }
            Law::Candidates => at.check_candidates(),
            _ => Ok(()),
        }
    }
}

impl GameTruths {
    /// The position at `node` packs as `number`, which unpacks as `unpacked`.
    pub fn check_packed<P: Clone + Eq + Hash>(
        &mut self,
        node: Node,
        number: u128,
        unpacked: Option<P>,
        survey: &Survey<P>,
    ) -> Result<(), Flaw<P>> {
        // A search never unpacks, so it needs only that no two positions share a number.
        if unpacked.is_none()
            && survey.is_sample()
            && *self.packed.entry(number).or_insert(node) == node
        {
            return Ok(());
        }
        let position = survey.position(node);
        require(unpacked.as_ref() == Some(position), Law::Packed, position, || {
            let packs = format!("it packs as {number}, which unpacks as ").into();
            match unpacked {
                Some(other) => vec![packs, "Some(".into(), Piece::Position(other), ")".into()],
                None => vec![packs, "None".into()],
            }
        })
    }
}

/// The checks at one position.
struct At<'a, 'm, G: Game> {
    game: &'a G,
    node: Node,
    position: &'a G::Position,
    survey: &'a Survey<G::Position>,
    truths: &'a mut GameTruths,
    meter: &'a mut Meter<'m>,
}

impl<G: Game> At<'_, '_, G> {
    fn verdict(&mut self, node: Node) -> Result<Verdict, Flaw<G::Position>> {
        self.truths.verdict(self.survey, node, self.meter)
    }

    fn nimber(&mut self, node: Node) -> Result<Nimber, Flaw<G::Position>> {
        self.survey.graph().require_normal_play(node)?;
        self.truths.nimbers.at(self.survey.graph(), node, self.meter, &mut |_, moves, _| {
            Ok(Nimber::mex(moves.iter().map(|play| play.child)))
        })
    }

    fn misere_nimber(&mut self, node: Node) -> Result<MisereNimber, Flaw<G::Position>> {
        let graph = self.survey.graph();
        graph.require_normal_play(node)?;
        self.truths.misere_nimbers.at(graph, node, self.meter, &mut |_, moves, _| {
            Ok(MisereNimber::of_children(moves.iter().map(|play| play.child)))
        })
    }

    fn check_possible_parents(&mut self) -> Result<(), Flaw<G::Position>> {
        let (game, law, parent) = (self.game, Law::PossibleParents, self.position);
        for child in self.survey.graph().children(self.node) {
            let child = self.survey.position(child);
            let Some(given) = game.possible_parents(child) else { continue };
            require(listed(given, self.meter)?.contains(parent), law, parent, || {
                ["it is not given for its child ".into(), Piece::Position(child.clone())]
            })?;
            let child = game.representative(child.clone());
            let Some(given) = game.possible_parents(&child) else { continue };
            let given = listed(given.map(|given| game.representative(given)), self.meter)?;
            require(given.contains(&game.representative(parent.clone())), law, parent, || {
                let start = "nothing symmetric to it is given for ".into();
                [start, Piece::Position(child.clone()), ", which represents a child".into()]
            })?;
        }
        Ok(())
    }

    fn check_parts(&mut self) -> Result<(), Flaw<G::Position>> {
        let whole = self.nimber(self.node)?;
        let parts = listed(self.game.parts(self.position.clone()), self.meter)?;
        let mut sum = Nimber::ZERO;
        for part in &parts {
            sum += self.nimber(self.survey.node(part)?)?;
        }
        require(whole == sum, Law::Parts, self.position, || {
            [format!("{whole} against {sum} from the parts ").into(), Piece::Positions(parts)]
        })
    }

    fn check_differences(&mut self) -> Result<(), Flaw<G::Position>> {
        let (law, survey) = (Law::ChildrenDifferingBy, self.survey);
        let nimber = self.nimber(self.node)?;
        for child in survey.graph().children(self.node) {
            let difference = nimber + self.nimber(child)?;
            let given = self.game.children_differing_by(self.position, difference);
            let given = listed(given, self.meter)?;
            let child = survey.position(child);
            require(given.contains(child), law, self.position, || {
                let fault = format!(" differs by {difference}, and is left out");
                [Piece::Position(child.clone()), fault.into()]
            })?;
            if given.len() > 1 {
                survey.require_children(law, self.node, Kind::Shared, &given)?;
            }
        }
        Ok(())
    }

    fn check_misere_candidates(&mut self) -> Result<(), Flaw<G::Position>> {
        let (law, survey) = (Law::MisereCandidates, self.survey);
        let given = listed(self.game.misere_candidates(self.position), self.meter)?;
        survey.require_children(law, self.node, Kind::Shared, &given)?;
        for child in survey.graph().children(self.node) {
            let wins = self.misere_nimber(child)?.verdict() == Verdict::Loss;
            let child = survey.position(child);
            require(!wins || given.contains(child), law, self.position, || {
                [
                    Piece::Position(child.clone()),
                    " wins under misère play, and is left out".to_owned().into(),
                ]
            })?;
        }
        Ok(())
    }

    fn check_candidates(&mut self) -> Result<(), Flaw<G::Position>> {
        let (law, survey) = (Law::Candidates, self.survey);
        let candidates = listed(self.game.candidates(self.position), self.meter)?;
        let children = survey.require_children(law, self.node, Kind::Shared, &candidates)?;
        let verdict = self.verdict(self.node)?;
        let mut has_best = survey.graph().moves(self.node).is_empty();
        for child in children {
            has_best |= self.verdict(child)?.for_opponent() == verdict;
        }
        require(has_best, law, self.position, || {
            let start = format!("it is a {verdict}, and none of ").into();
            [start, Piece::Positions(candidates), " gets that".into()]
        })
    }
}
