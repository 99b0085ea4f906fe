//! What a question is about, and which theory answers it.

use lastmove_core::Player;

use super::{Component, Step, Term, Turn};
use crate::{Kind, Position, position::State};

/// What becomes of the player who cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Convention {
    #[default]
    Normal,
    Misere,
}

/// What says who wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theory {
    Nimbers,
    Values,
    LoopyValues,
    Search,
    Labels,
    Margins,
}

/// A sum with a player to move. It has one term at least, and several only if all are impartial or partisan.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'t> {
    pub terms: &'t [Term],
    pub mover: Player,
    pub convention: Convention,
}

/// A move in a [`Situation`].
#[derive(Clone, Debug)]
pub struct Ply {
    /// The index of the term that it is made in.
    pub term: usize,
    pub step: Step,
}

impl Ply {
    pub(crate) fn to(term: usize, state: State) -> Self {
        Self { term, step: Step::new(state, 0) }
    }
}

impl<'t> Situation<'t> {
    /// A sum is partisan if any of its terms is.
    pub fn kind(self) -> Kind {
        self.terms.iter().map(|term| term.position.kind()).max().unwrap_or(Kind::Impartial)
    }

    pub fn can_loop(self) -> bool {
        self.terms.iter().any(|term| term.position.rules.can_loop)
    }

    pub fn theory(self) -> Theory {
        match (self.kind(), self.convention, self.can_loop()) {
            (Kind::Scoring, ..) => Theory::Margins,
            (Kind::Impartial, Convention::Normal, _) => Theory::Nimbers,
            (Kind::Partisan, Convention::Normal, false) => Theory::Values,
            (Kind::Partisan, Convention::Normal, true) => Theory::LoopyValues,
            (.., false) => Theory::Search,
            (.., true) => Theory::Labels,
        }
    }

    /// The position, if it is played alone and as its ruleset has it.
    pub(crate) fn lone(self) -> Option<&'t Position> {
        match self.terms {
            [Term { position, is_negated: false, .. }] => Some(position),
            _ => None,
        }
    }

    pub fn components(self) -> Vec<Component> {
        self.terms.iter().filter_map(Term::component).collect()
    }

    /// It means nothing in a scoring game.
    pub fn turn(self) -> Turn {
        match self.lone().map(|position| position.state.clone()) {
            Some(State::Game(state)) => Turn::Game(state),
            Some(State::Partisan(state)) => Turn::Partisan((state, self.mover)),
            _ => Turn::Sum(Box::new((self.components(), self.mover))),
        }
    }

    /// The move to a child of [`turn`](Self::turn).
    pub fn ply_to(self, child: Turn) -> Option<Ply> {
        match child {
            Turn::Game(state) => Some(Ply::to(0, State::Game(state))),
            Turn::Partisan((state, _)) => Some(Ply::to(0, State::Partisan(state))),
            Turn::Sum(sum) => self.ply_among(0..self.terms.len(), sum.0),
        }
    }

    /// The move after which the terms at `indices` are `components`.
    pub(crate) fn ply_among(
        self,
        indices: impl Iterator<Item = usize> + Clone,
        components: Vec<Component>,
    ) -> Option<Ply> {
        let state = |index: usize| &self.terms[index].position.state;
        let mut after = indices.clone().zip(components.into_iter().map(State::from));
        let changed = after.find(|(index, after)| after != state(*index));
        // If nothing has changed, the move is a pass in some term.
        let can_pass = |&index: &usize| {
            self.terms[index].steps(self.mover).any(|step| step.child() == state(index))
        };
        let pass = || indices.into_iter().find(can_pass).map(|it| (it, state(it).clone()));
        changed.or_else(pass).map(|(index, state)| Ply::to(index, state))
    }
}
