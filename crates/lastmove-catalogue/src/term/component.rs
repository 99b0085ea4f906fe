//! The terms of a sum as the positions of one partisan game.

use std::fmt;

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, AsPartisan, Bounds, NamedMove, Negated,
    Nimber, Numbering, Partisan, Player, Verdict, drop_hooks,
};

use super::Term;
use crate::{Kind, position::State};

/// A [`Term`] with only what a search needs of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Component {
    Impartial(AnyPosition),
    Partisan(AnyPartisanPosition),
    Negated(AnyPartisanPosition),
}

/// The rules of every [`Component`].
#[derive(Clone, Copy, Debug)]
pub struct Components;

impl Term {
    /// It is `None` unless the game is impartial or partisan.
    pub fn component(&self) -> Option<Component> {
        match self.position.state.clone() {
            State::Game(state) if self.position.kind() == Kind::Impartial => {
                Some(Component::Impartial(state))
            }
            State::Partisan(state) if self.is_negated => Some(Component::Negated(state)),
            State::Partisan(state) => Some(Component::Partisan(state)),
            _ => None,
        }
    }
}

impl From<Component> for State {
    fn from(component: Component) -> Self {
        match component {
            Component::Impartial(state) => Self::Game(state),
            Component::Partisan(state) | Component::Negated(state) => Self::Partisan(state),
        }
    }
}

/// Evaluates `$body` with the rules of a component, its position, and the variant that wraps another such position.
macro_rules! by_variant {
    ($component:expr, |$game:ident, $position:ident, $wrap:pat_param| $body:expr) => {
        match $component {
            Component::Impartial($position) => {
                let ($game, $wrap) = (&AsPartisan(AnyGame), Component::Impartial);
                $body
            }
            Component::Partisan($position) => {
                let ($game, $wrap) = (&AnyPartisan, Component::Partisan);
                $body
            }
            Component::Negated($position) => {
                let ($game, $wrap) = (&Negated(AnyPartisan), Component::Negated);
                $body
            }
        }
    };
}

type Many<'a> = Box<dyn Iterator<Item = Component> + 'a>;

#[deny(clippy::missing_trait_methods)]
impl Partisan for Components {
    type Position = Component;

    fn options(&self, from: &Component, player: Player) -> impl Iterator<Item = Component> {
        by_variant!(from, |game, it, wrap| Box::new(game.options(it, player).map(wrap)) as Many)
    }

    fn ending(&self, end: &Component, mover: Player) -> Verdict {
        by_variant!(end, |game, it, _| game.ending(it, mover))
    }

    fn parts(&self, whole: Component) -> impl Iterator<Item = Component> {
        by_variant!(whole, |game, it, wrap| Vec::from_iter(game.parts(it).map(wrap))).into_iter()
    }

    fn representative(&self, component: Component) -> Component {
        by_variant!(component, |game, it, wrap| wrap(game.representative(it)))
    }

    fn negative(&self, component: &Component) -> Option<Component> {
        by_variant!(component, |game, it, wrap| game.negative(it).map(wrap))
    }

    fn ordinal_parts(&self, component: &Component) -> Option<[Component; 2]> {
        by_variant!(component, |game, it, wrap| game.ordinal_parts(it).map(|parts| parts.map(wrap)))
    }

    fn known_nimber(&self, component: &Component) -> Option<Nimber> {
        by_variant!(component, |game, it, _| game.known_nimber(it))
    }

    fn bounds(&self, component: &Component) -> Bounds {
        by_variant!(component, |game, it, _| game.bounds(it))
    }

    fn candidates(&self, from: &Component, player: Player) -> impl Iterator<Item = Component> {
        by_variant!(from, |game, it, wrap| Box::new(game.candidates(it, player).map(wrap)) as Many)
    }

    fn size(&self, component: &Component) -> Option<u32> {
        by_variant!(component, |game, it, _| game.size(it))
    }

    fn owned_bytes(&self, component: &Component) -> Option<usize> {
        by_variant!(component, |game, it, _| game.owned_bytes(it))
    }

    fn has_tested_hooks(&self, component: &Component) -> bool {
        by_variant!(component, |game, it, _| game.has_tested_hooks(it))
    }

    fn move_name(&self, from: &Component, player: Player, to: &Component) -> Option<String> {
        Some(self.moves_to(from, &Numbering::default(), player, to).first()?.name().into())
    }

    fn moves_to(
        &self,
        from: &Component,
        numbering: &Numbering,
        player: Player,
        to: &Component,
    ) -> Vec<NamedMove> {
        use Component::{Impartial, Negated, Partisan};
        match (from, to) {
            (Impartial(from), Impartial(to)) => {
                AsPartisan(AnyGame).moves_to(from, numbering, player, to)
            }
            (Partisan(from), Partisan(to)) => AnyPartisan.moves_to(from, numbering, player, to),
            (Negated(from), Negated(to)) => {
                AnyPartisan.moves_to(from, numbering, player.opponent(), to)
            }
            _ => Vec::new(),
        }
    }

    // A position that is played alone goes to its own solver.
    drop_hooks!(Partisan: packed, unpacked, whole_search);
}

impl fmt::Debug for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        by_variant!(self, |_game, it, _| it.fmt(f))
    }
}
