//! The macros with which a wrapper forwards or drops the methods of a game trait.
//!
//! `methods.rs` has the one list of those methods, and `expansion.rs` writes them out.

mod expansion;
mod methods;
#[cfg(test)]
mod tests;

/// Implements the methods of a game trait for a wrapper, by calling those of the game inside it.
///
/// Every hook has a default, so a wrapper that forwards only the moves is correct, but silently loses the game's
/// speed. Call this inside the `impl` of [`Game`](crate::Game), [`Partisan`](crate::Partisan),
/// [`ScoringGame`](crate::ScoringGame) or [`Indexed`](crate::Indexed). The wrapper must have the game's type of
/// position.
///
/// | The wrapper | Write |
/// |---|---|
/// | Changes nothing | `forward_hooks!(Game, self => self.0);` |
/// | Is the same game, and has some methods of its own | `forward_hooks!(Game, self => self.0, except: size);` |
/// | Changes the moves or the endings | `forward_hooks!(Game, self => self.0, only: children, move_name);` |
///
/// # The same game
///
/// With `except`, every other method is forwarded, including any that a later release adds. The one exception is
/// [`has_tested_hooks`](crate::Game::HAS_TESTED_HOOKS), since the game's tests have not seen your methods. So solvers
/// check the wrapper's hooks, until you say that they need not.
///
/// ```
/// use std::cell::Cell;
///
/// use lastmove_core::{Game, SumOf, forward_hooks, from_fn};
///
/// /// Counts the positions whose moves are listed.
/// struct Counted<G> {
///     game: G,
///     count: Cell<u64>,
/// }
///
/// impl<G: Game> Game for Counted<G> {
///     type Position = G::Position;
///
///     fn children(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
///         self.count.set(self.count.get() + 1);
///         self.game.children(position)
///     }
///
///     forward_hooks!(Game, self => self.game, except: children);
/// }
///
/// let nim = Counted { game: SumOf(from_fn(|&heap: &u32| 0..heap)), count: Cell::new(0) };
/// assert_eq!(nim.children(&vec![3, 5]).count(), 8);
/// assert_eq!(nim.count.get(), 1);
/// assert_eq!(nim.parts(vec![3, 5]).count(), 2);
/// ```
///
/// # Another game
///
/// Most hooks no longer obey their laws once the rules change, so use `only`, and name those that still do. The rest
/// keep their defaults, and so does any that a later release adds. Remember [`ending`](crate::Game::ending) and
/// [`is_relative_to_mover`](crate::Game::is_relative_to_mover), which are part of the rules.
///
/// ```
/// use lastmove_core::{Game, SumOf, forward_hooks, from_fn};
///
/// /// No move may end the game.
/// struct NeverLast<G>(G);
///
/// impl<G: Game> Game for NeverLast<G> {
///     type Position = G::Position;
///
///     fn children(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
///         self.0.children(position).filter(|child| self.0.children(child).next().is_some())
///     }
///
///     forward_hooks!(Game, self => self.0, only: ending, is_relative_to_mover, representative, move_name, moves_to);
/// }
///
/// let game = NeverLast(SumOf(from_fn(|&heap: &u32| 0..heap)));
/// assert_eq!(game.parts(vec![3, 5]).count(), 1);
/// ```
///
/// A name that is no method is an error, so a slip cannot forward the wrong hook.
///
/// ```compile_fail
/// # use lastmove_core::{Game, forward_hooks};
/// # struct Wrapper<G>(G);
/// impl<G: Game> Game for Wrapper<G> {
///     type Position = G::Position;
///
///     forward_hooks!(Game, self => self.0, except: known_number);
/// }
/// ```
#[macro_export]
#[doc(alias = "delegate", alias = "wrapper", alias = "newtype")]
macro_rules! forward_hooks {
    ($trait:ident, $this:ident => $game:expr $(,)?) => {
        $crate::__with_methods!($trait (unless [] (forward $trait $this $game)));
    };
    ($trait:ident, $this:ident => $game:expr, except: $($name:ident),+ $(,)?) => {
        $($crate::__same_method!($name $name {} {});)+
        $crate::__with_methods!($trait (
            unless [has_tested_hooks has_tested_scoring_hooks $($name)+] (forward $trait $this $game)
        ));
    };
    ($trait:ident, $this:ident => $game:expr, only: $($name:ident),+ $(,)?) => {
        $($crate::__same_method!($name $name {} {});)+
        $crate::__with_methods!($trait (if [$($name)+] (forward $trait $this $game)));
    };
}

/// Gives these hooks their defaults, inside an `impl` of the traits that [`forward_hooks!`] takes.
///
/// Leaving them out does the same. This records that each was considered: under clippy's `missing_trait_methods`,
/// a hook that a later release adds is then reported until the wrapper forwards or drops it.
///
/// ```
/// use lastmove_core::{ScoringGame, Score, drop_hooks, forward_hooks};
///
/// /// The last move is worth a point more.
/// struct Bonus<G>(G);
///
/// #[deny(clippy::missing_trait_methods)]
/// impl<G: ScoringGame> ScoringGame for Bonus<G> {
///     type Position = G::Position;
///
///     fn final_margin(&self, position: &G::Position) -> Score {
///         self.0.final_margin(position).plus_points(-1)
///     }
///
///     forward_hooks!(ScoringGame, self => self.0, only:
///         scoring_moves, scoring_representative, scoring_move_name, scoring_owned_bytes);
///
///     // They hold for the game without the bonus.
///     drop_hooks!(ScoringGame: margin_bounds, scoring_candidates, has_tested_scoring_hooks);
/// }
/// ```
#[macro_export]
macro_rules! drop_hooks {
    ($trait:ident: $($name:ident),+ $(,)?) => {
        $($crate::__same_method!($name $name {} {});)+
        $crate::__with_methods!($trait (if [$($name)+] (default)));
    };
}
