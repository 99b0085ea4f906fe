//! A whole situation as one position of a game in strict turns, for search, labelling and repeat rules.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use lastmove_core::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Game, Misere, NamedMove, Numbering,
    Partisan, Player, SumOf, Turns, Verdict,
};

use super::{Component, Components, Convention};

/// A position of [`InTurns`].
#[derive(Clone, PartialEq, Eq)]
pub enum Turn {
    /// A position that says whose turn it is, or to which that makes no difference.
    Game(AnyPosition),
    Partisan((AnyPartisanPosition, Player)),
    /// It is boxed so that the others take less room in a table.
    Sum(Box<(Vec<Component>, Player)>),
}

/// The variant is left out, since it is the same throughout a game.
impl Hash for Turn {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Game(position) => position.hash(hasher),
            Self::Partisan(position) => position.hash(hasher),
            Self::Sum(sum) => sum.hash(hasher),
        }
    }
}

/// The rules of every [`Turn`].
#[derive(Clone, Copy, Debug)]
pub struct InTurns(pub Convention);

/// Evaluates `$body` with the rules of a turn, its position, and the function that wraps another such position.
macro_rules! by_variant {
    ($rules:expr, $turn:expr, |$game:ident, $position:ident, $wrap:pat_param| $body:expr) => {
        match $turn {
            Turn::Game($position) => {
                let $wrap = Turn::Game;
                by_variant!(@under $rules, AnyGame, $game, $body)
            }
            Turn::Partisan($position) => {
                let $wrap = Turn::Partisan;
                by_variant!(@under $rules, Turns(AnyPartisan), $game, $body)
            }
            Turn::Sum(sum) => {
                let ($position, $wrap) = (&**sum, |sum: (Vec<_>, _)| Turn::Sum(Box::new(sum)));
                by_variant!(@under $rules, Turns(SumOf(Components)), $game, $body)
            }
        }
    };
    (@under $rules:expr, $normal:expr, $game:ident, $body:expr) => {
        match $rules.0 {
            Convention::Normal => {
                let $game = &$normal;
                $body
            }
            Convention::Misere => {
                let $game = &Misere($normal);
                $body
            }
        }
    };
}

type Many<'a> = Box<dyn Iterator<Item = Turn> + 'a>;

// It has no hooks for nimbers or for packing, since the solvers that use those are given a ruleset's own positions.
impl Game for InTurns {
    type Position = Turn;

    fn children(&self, turn: &Turn) -> impl Iterator<Item = Turn> {
        by_variant!(self, turn, |game, it, wrap| Box::new(game.children(it).map(wrap)) as Many)
    }

    fn ending(&self, turn: &Turn) -> Verdict {
        by_variant!(self, turn, |game, it, _| Game::ending(game, it))
    }

    fn representative(&self, turn: Turn) -> Turn {
        match turn {
            Turn::Game(it) => Turn::Game(AnyGame.representative(it)),
            Turn::Partisan(it) => Turn::Partisan(Turns(AnyPartisan).representative(it)),
            Turn::Sum(mut sum) => {
                sum.0 = SumOf(Components).representative(sum.0);
                Turn::Sum(sum)
            }
        }
    }

    fn known_verdict(&self, turn: &Turn) -> Option<Verdict> {
        by_variant!(self, turn, |game, it, _| game.known_verdict(it))
    }

    fn candidates(&self, turn: &Turn) -> impl Iterator<Item = Turn> {
        by_variant!(self, turn, |game, it, wrap| {
            Box::new(Game::candidates(game, it).map(wrap)) as Many
        })
    }

    fn owned_bytes(&self, turn: &Turn) -> Option<usize> {
        let boxed = if let Turn::Sum(sum) = turn { size_of_val(&**sum) } else { 0 };
        Some(boxed + by_variant!(self, turn, |game, it, _| Game::owned_bytes(game, it))?)
    }

    fn has_tested_hooks(&self, turn: &Turn) -> bool {
        by_variant!(self, turn, |game, it, _| Game::has_tested_hooks(game, it))
    }

    fn is_relative_to_mover(&self, turn: &Turn) -> bool {
        by_variant!(self, turn, |game, it, _| game.is_relative_to_mover(it))
    }

    fn move_name(&self, from: &Turn, to: &Turn) -> Option<String> {
        Some(self.moves_to(from, &Numbering::default(), to).first()?.name().into())
    }

    fn moves_to(&self, from: &Turn, numbering: &Numbering, to: &Turn) -> Vec<NamedMove> {
        match (from, to) {
            (Turn::Game(from), Turn::Game(to)) => AnyGame.moves_to(from, numbering, to),
            (Turn::Partisan(from), Turn::Partisan(to)) => {
                Turns(AnyPartisan).moves_to(from, numbering, to)
            }
            (Turn::Sum(from), Turn::Sum(to)) => {
                Turns(SumOf(Components)).moves_to(from, numbering, to)
            }
            _ => Vec::new(),
        }
    }
}

/// The command's certificates name positions by this text, so it must not change.
impl fmt::Debug for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(position) => position.fmt(f),
            Self::Partisan((position, mover)) => write!(f, "{position:?} with {mover} to move"),
            Self::Sum(sum) => write!(f, "{:?} with {} to move", sum.0, sum.1),
        }
    }
}
