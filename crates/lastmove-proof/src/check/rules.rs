//! Each kind of game as one of points, which is all that claims about [`bounds`](super::bounds) know of.

use std::hash::Hash;

use lastmove_core::{
    Game, Outcome, Partisan, Player, Score, ScoringGame, ScoringMove,
    solver::{owned_bytes, owned_bytes_of_partisan, owned_bytes_of_scoring},
};

use super::require_normal_play;
use crate::{Form, ProofError, error::describe_move};

/// Where play stands. Only a partisan game has a use for more than the position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct State<P> {
    pub position: P,
    pub mover: Player,
    /// The position of the value that is subtracted.
    pub subtracted: u32,
}

impl<P> State<P> {
    #[inline]
    pub fn of(position: P) -> Self {
        Self { position, mover: Player::Left, subtracted: 0 }
    }
}

pub(crate) type Move<P> = ScoringMove<State<P>>;

pub(crate) trait Rules {
    type Position: Clone + Eq + Hash;

    fn moves(&self, state: &State<Self::Position>) -> impl Iterator<Item = Move<Self::Position>>;

    /// The mover's margin, if the game is over.
    fn ending(
        &self,
        state: &State<Self::Position>,
    ) -> Result<Option<Score>, ProofError<Self::Position>>;

    fn representative(&self, position: Self::Position) -> Self::Position;

    /// It is only for the message of an error.
    fn describe(&self, state: &State<Self::Position>, play: &Move<Self::Position>) -> String;

    /// It is only for the budget.
    fn owned_bytes(&self, position: &Self::Position) -> usize;
}

/// A game that is won, lost or drawn.
pub(crate) struct Verdicts<'g, G>(pub(crate) &'g G);

impl<G: Game> Rules for Verdicts<'_, G> {
    type Position = G::Position;

    fn moves(&self, state: &State<G::Position>) -> impl Iterator<Item = Move<G::Position>> {
        self.0.children(&state.position).map(|child| ScoringMove::new(State::of(child), 0))
    }

    fn ending(
        &self,
        State { position, .. }: &State<G::Position>,
    ) -> Result<Option<Score>, ProofError<G::Position>> {
        Ok(self.0.children(position).next().is_none().then(|| self.0.ending(position).into()))
    }

    fn representative(&self, position: G::Position) -> G::Position {
        self.0.representative(position)
    }

    fn describe(&self, state: &State<G::Position>, play: &Move<G::Position>) -> String {
        describe_move("the", self.0.move_name(&state.position, &play.child().position))
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        owned_bytes(self.0, position)
    }
}

/// A scoring game.
pub(crate) struct Margins<'g, G>(pub(crate) &'g G);

impl<G: ScoringGame> Rules for Margins<'_, G> {
    type Position = G::Position;

    fn moves(&self, state: &State<G::Position>) -> impl Iterator<Item = Move<G::Position>> {
        self.0.scoring_moves(&state.position).map(|play| play.map(State::of))
    }

    fn ending(
        &self,
        State { position, .. }: &State<G::Position>,
    ) -> Result<Option<Score>, ProofError<G::Position>> {
        Ok(self.0.scoring_moves(position).next().is_none().then(|| self.0.final_margin(position)))
    }

    fn representative(&self, position: G::Position) -> G::Position {
        self.0.scoring_representative(position)
    }

    fn describe(&self, state: &State<G::Position>, play: &Move<G::Position>) -> String {
        let play = play.clone().map(|child| child.position);
        describe_move("the", self.0.scoring_move_name(&state.position, &play))
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        owned_bytes_of_scoring(self.0, position)
    }
}

/// A partisan game in turns, minus a value if there is one. A move in that is one of the opponent's options.
pub(crate) struct Difference<'g, G> {
    pub(crate) game: &'g G,
    pub(crate) value: Option<&'g Form>,
}

impl<G: Partisan> Difference<'_, G> {
    /// The start with each player to move, and their margin there if the difference has this outcome.
    pub(crate) fn starts(
        &self,
        start: &G::Position,
        outcome: Outcome,
    ) -> [(State<G::Position>, Score); 2] {
        let subtracted = self.value.map_or(0, Form::root);
        Player::BOTH.map(|mover| {
            (State { position: start.clone(), mover, subtracted }, outcome.verdict(mover).into())
        })
    }

    fn moves_in_value(&self, state: &State<G::Position>) -> impl Iterator<Item = u32> {
        self.value
            .into_iter()
            .flat_map(|value| value.options(&state.subtracted, state.mover.opponent()))
    }
}

impl<G: Partisan> Rules for Difference<'_, G> {
    type Position = G::Position;

    fn moves(&self, state: &State<G::Position>) -> impl Iterator<Item = Move<G::Position>> {
        let in_game = self
            .game
            .options(&state.position, state.mover)
            .map(|option| (option, state.subtracted));
        let in_value = self.moves_in_value(state).map(|option| (state.position.clone(), option));
        let mover = state.mover.opponent();
        in_game.chain(in_value).map(move |(position, subtracted)| {
            ScoringMove::new(State { position, mover, subtracted }, 0)
        })
    }

    fn ending(&self, state: &State<G::Position>) -> Result<Option<Score>, ProofError<G::Position>> {
        if self.game.options(&state.position, state.mover).next().is_some() {
            return Ok(None);
        }
        let ending = self.game.ending(&state.position, state.mover);
        if self.value.is_some() {
            require_normal_play(&state.position, ending)?;
        }
        Ok(self.moves_in_value(state).next().is_none().then(|| ending.into()))
    }

    fn representative(&self, position: G::Position) -> G::Position {
        self.game.representative(position)
    }

    fn describe(
        &self,
        State { position, mover, subtracted }: &State<G::Position>,
        play: &Move<G::Position>,
    ) -> String {
        let name = match play.child() {
            child if child.subtracted == *subtracted => {
                self.game.move_name(position, *mover, &child.position)
            }
            _ => Some("in the value, with no change".into()),
        };
        describe_move(&format!("{mover}'s"), name)
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        owned_bytes_of_partisan(self.game, position)
    }
}
