//! The laws of an [`Indexed`] game that a labelling relies on, and does not check as it goes.

use super::{
    Ending, Flaw, GameLaws, GameTruths, Laws, Listed, Move, Node, Piece, Survey, listed, require,
};
use crate::{Indexed, Law, solver::Meter};

/// The laws of a [`Game`](crate::Game), among which may be `Index` and `Parents`.
pub struct IndexedLaws<'a, G>(pub GameLaws<'a, G>);

impl<G: Indexed> Laws for IndexedLaws<'_, G> {
    type Position = G::Position;
    type Truths = GameTruths;

    const IS_TESTED: bool = G::HAS_TESTED_HOOKS;

    fn laws(&self) -> &[Law] {
        self.0.laws()
    }

    fn is_tested(&self, position: &G::Position) -> bool {
        self.0.is_tested(position)
    }

    // A labelling reports a child with no index, and goes no further.
    fn admits(&self, position: &G::Position) -> bool {
        index_in_range(self.0.0, position).is_some()
    }

    fn moves(&self, position: &G::Position) -> impl Iterator<Item = Move<G::Position>> {
        self.0.moves(position)
    }

    fn ending(&self, position: &G::Position, moves: &[Move<Node>]) -> Ending {
        self.0.ending(position, moves)
    }

    fn related(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        self.0.related(position)
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        self.0.owned_bytes(position)
    }

    fn acts<'p>(
        &self,
        law: Law,
        position: &G::Position,
        moves: Listed<impl Iterator<Item = Move<&'p G::Position>> + Clone>,
    ) -> bool
    where
        G::Position: 'p,
    {
        match law {
            Law::Index | Law::Parents => index_in_range(self.0.0, position).is_some(),
            _ => self.0.acts(law, position, moves),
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
        let (game, position) = (self.0.0, survey.position(node));
        // The labelling itself reports an index that is not in use.
        let occupant = |position| game.position(index_in_range(game, position)?);
        match law {
            Law::Index => {
                let is_stored = !self.laws().contains(&Law::Representative)
                    || game.representative(position.clone()) == *position;
                let is_shared = occupant(position).is_some_and(|occupant| {
                    occupant != *position && game.index(&occupant) == game.index(position)
                });
                require(!(is_stored && is_shared), law, position, || {
                    ["another position has the same index".into()]
                })
            }
            Law::Parents if occupant(position).as_ref() == Some(position) => {
                check_parents(game, position, &[], meter)?;
                let children = survey.graph().children(node).map(|child| survey.position(child));
                children.filter(|child| occupant(child).is_some()).try_for_each(|child| {
                    require_parents(game, child, &[position], meter).map(drop)
                })
            }
            _ => self.0.check(law, node, survey, truths, meter),
        }
    }
}

fn index_in_range<G: Indexed>(game: &G, position: &G::Position) -> Option<u64> {
    game.index(position).filter(|&index| index < game.index_count())
}

/// Checks what the game gives as the parents of `position`, of which some are `known`.
pub fn check_parents<G: Indexed>(
    game: &G,
    position: &G::Position,
    known: &[&G::Position],
    meter: &mut Meter<'_>,
) -> Result<(), Flaw<G::Position>> {
    for other in require_parents(game, position, known, meter)? {
        if known.contains(&&other) || index_in_range(game, &other).is_none() {
            continue;
        }
        let children = listed(game.children(&other), meter)?;
        require(
            children.is_empty() || children.contains(position),
            Law::Parents,
            position,
            || [Piece::Position(other), " has no move to it".into()],
        )?;
    }
    Ok(())
}

/// What the game gives as the parents of `position`, which must include those that are `known`.
fn require_parents<G: Indexed>(
    game: &G,
    position: &G::Position,
    known: &[&G::Position],
    meter: &mut Meter<'_>,
) -> Result<Vec<G::Position>, Flaw<G::Position>> {
    let Some(given) = game.parents(position) else { return Ok(Vec::new()) };
    let given = listed(given, meter)?;
    for &parent in known {
        require(given.contains(parent), Law::Parents, position, || {
            [Piece::Position(parent.clone()), " is left out".into()]
        })?;
    }
    Ok(given)
}
