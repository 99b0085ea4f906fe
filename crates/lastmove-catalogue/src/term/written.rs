//! A game in braces, played with the options that it was written with.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::LazyLock,
};

use lastmove_core::{Partisan, Player, internal::capped};
use lastmove_partisan::{GameTree, Value, internal::identity};

use crate::{Position, position::State};

/// A move to a longer option is numbered instead.
const LONGEST_NAME: usize = 32;

impl Position {
    pub(crate) fn written(tree: GameTree) -> Self {
        // A sum can have millions of such terms, so they share their rules.
        static ZERO: LazyLock<Position> = LazyLock::new(|| {
            Position::without_solver(WrittenGames, Written(Value::ZERO.into()), false)
        });
        ZERO.at(ZERO.state.with_inner(Box::new(Written(tree))).expect("it has the type of zero"))
    }
}

pub(crate) fn tree(state: &State) -> Option<&GameTree> {
    state.inner().downcast_ref().map(|Written(tree)| tree)
}

#[derive(Clone)]
struct Written(GameTree);

impl PartialEq for Written {
    fn eq(&self, other: &Self) -> bool {
        identity(&self.0) == identity(&other.0)
    }
}

impl Eq for Written {}

impl Hash for Written {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        identity(&self.0).hash(hasher);
    }
}

impl fmt::Debug for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

/// The rules of [`Written`] games. A move is named by the option that it leads to.
struct WrittenGames;

impl Partisan for WrittenGames {
    type Position = Written;

    fn options(&self, game: &Written, player: Player) -> impl Iterator<Item = Written> {
        game.0.options(player).map(Written)
    }

    fn move_name(&self, _: &Written, _: Player, option: &Written) -> Option<String> {
        capped(&option.0, LONGEST_NAME)
    }
}
