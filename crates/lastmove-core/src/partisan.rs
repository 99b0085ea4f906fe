//! The trait for games in which the players have different moves.

use std::{convert::Infallible, hash::Hash, iter};

use crate::{Bounds, NamedMove, Nimber, Numbering, Player, Verdict, WholeSearch, forward_hooks};

/// Rules under which Left and Right have different moves, and either may be asked to move.
///
/// Only [`options`](Self::options) is required. Most games that want speed add just `parts` and `representative`.
///
/// | For | Methods |
/// |---|---|
/// | The rules | [`options`](Self::options), [`ending`](Self::ending) |
/// | Sums and symmetry | [`parts`](Self::parts), [`ordinal_parts`](Self::ordinal_parts), [`representative`](Self::representative), [`negative`](Self::negative) |
/// | Names of moves | [`move_name`](Self::move_name), [`moves_to`](Self::moves_to) |
/// | Move ordering and pruning | [`candidates`](Self::candidates), [`size`](Self::size), [`whole_search`](Self::whole_search) |
/// | Results known by formula | [`known_nimber`](Self::known_nimber), [`bounds`](Self::bounds) |
/// | Skipping the check of hooks | [`HAS_TESTED_HOOKS`](Self::HAS_TESTED_HOOKS) |
/// | Memory, and very large labellings | [`owned_bytes`](Self::owned_bytes), [`packed`](Self::packed), [`unpacked`](Self::unpacked) |
///
/// The methods after the rules are *hooks*: one that obeys its law changes a solver's speed, never its answer.
/// Those that speak of values are for games in which every ending is a loss. Each solver
/// [checks](Self::HAS_TESTED_HOOKS) the hooks that it uses, and gives an error if it finds one wrong.
/// To wrap a game and keep its hooks, use [`forward_hooks!`](crate::forward_hooks).
#[doc(alias = "Partizan")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Partisan` game",
    note = "if it is a `Game`, wrap it as `AsPartisan(game)`, which gives both players its moves",
    note = "if it is a closure, use `partisan_from_fn(closure)`"
)]
pub trait Partisan {
    /// Everything that decides how play can go on. It does not say whose turn it is.
    type Position: Clone + Eq + Hash;

    /// The positions that `player` can move to. The same option may come more than once.
    ///
    /// The order need not be good: a search measures it against one of its own.
    ///
    /// ```
    /// use lastmove_core::{Partisan, Player};
    ///
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    ///     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    ///         let own = if player == Player::Left { l } else { r };
    ///         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    ///     }
    /// }
    ///
    /// assert!(OwnHeaps.options(&[2, 5], Player::Left).eq([[0, 5], [1, 5]]));
    /// ```
    fn options(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl Iterator<Item = Self::Position>;

    /// The result for `mover` when they must move and have no option.
    ///
    /// The default is *normal play*: whoever cannot move loses.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player, Verdict};
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    /// #         let own = if player == Player::Left { l } else { r };
    /// #         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    /// #     }
    ///     fn ending(&self, heaps: &[u32; 2], _: Player) -> Verdict {
    ///         // If neither player can move, call it a draw.
    ///         if *heaps == [0, 0] { Verdict::Draw } else { Verdict::Loss }
    ///     }
    /// }
    ///
    /// assert_eq!(OwnHeaps.ending(&[0, 0], Player::Left), Verdict::Draw);
    /// ```
    fn ending(&self, position: &Self::Position, mover: Player) -> Verdict {
        let _ = (position, mover);
        Verdict::Loss
    }

    /// Splits a position into independent parts, which are solved and remembered one by one.
    ///
    /// **Law:** the values of the parts add up to the value of the position. A part of value zero
    /// may be left out. Parts are not split again, and only solvers for normal play ask for them.
    ///
    /// Only the values must agree, so this is also the hook for reductions: a part may be any simpler position that
    /// has the right value.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player};
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    /// #         let own = if player == Player::Left { l } else { r };
    /// #         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    /// #     }
    ///     fn parts(&self, [left, right]: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    ///         [[left, 0], [0, right]].into_iter()
    ///     }
    /// }
    ///
    /// assert!(OwnHeaps.parts([2, 5]).eq([[2, 0], [0, 5]]));
    /// ```
    fn parts(&self, position: Self::Position) -> impl Iterator<Item = Self::Position> {
        iter::once(position)
    }

    /// Picks one position to stand for all that are symmetric to this one.
    ///
    /// **Law:** the result is the same game. Both have the same endings, and each option of either
    /// is the same game as one of that player's options in the other.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player};
    /// /// Take one of your own letters, `L` or `R`, from either end of a row.
    /// struct Ends;
    ///
    /// impl Partisan for Ends {
    ///     type Position = String;
    ///
    /// #     fn options(&self, row: &String, player: Player) -> impl Iterator<Item = String> {
    /// #         let own = if player == Player::Left { 'L' } else { 'R' };
    /// #         [row.strip_prefix(own), row.strip_suffix(own)].into_iter().flatten().map(String::from)
    /// #     }
    ///     fn representative(&self, row: String) -> String {
    ///         let reversed = row.chars().rev().collect();
    ///         row.min(reversed)
    ///     }
    /// }
    ///
    /// assert_eq!(Ends.representative("RLL".into()), "LLR");
    /// ```
    #[doc(alias = "symmetry", alias = "normalize")]
    fn representative(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// The position with the players' roles exchanged, where these rules have one: a Domineering
    /// board turned on its side, or a Clobber board with the colours swapped.
    ///
    /// **Law:** the value of the result is minus the value of the position.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player};
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    /// #         let own = if player == Player::Left { l } else { r };
    /// #         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    /// #     }
    ///     fn negative(&self, &[left, right]: &[u32; 2]) -> Option<[u32; 2]> {
    ///         Some([right, left])
    ///     }
    /// }
    ///
    /// assert_eq!(OwnHeaps.negative(&[2, 5]), Some([5, 2]));
    /// ```
    fn negative(&self, position: &Self::Position) -> Option<Self::Position> {
        let _ = position;
        None
    }

    /// What `player` calls their move from `position` to `option`, such as `c3-c4`.
    ///
    /// **Law:** a player's different options from one position have different names.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player};
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    /// #         let own = if player == Player::Left { l } else { r };
    /// #         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    /// #     }
    ///     fn move_name(&self, from: &[u32; 2], _: Player, to: &[u32; 2]) -> Option<String> {
    ///         Some(format!("take {}", (from[0] - to[0]) + (from[1] - to[1])))
    ///     }
    /// }
    ///
    /// assert_eq!(OwnHeaps.move_name(&[2, 5], Player::Right, &[2, 1]).as_deref(), Some("take 4"));
    /// ```
    #[doc(alias = "notation")]
    fn move_name(
        &self,
        position: &Self::Position,
        player: Player,
        option: &Self::Position,
    ) -> Option<String> {
        let _ = (position, player, option);
        None
    }

    /// The options that a search for the winner should try, the most promising first.
    ///
    /// **Law:** everything returned is an option, and the value of each option left out is no
    /// better for `player` than that of one returned.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player};
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    /// #         let own = if player == Player::Left { l } else { r };
    /// #         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    /// #     }
    ///     fn candidates(&self, heaps: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    ///         // It is best to take one counter, which is the last option listed.
    ///         self.options(heaps, player).last().into_iter()
    ///     }
    /// }
    ///
    /// assert!(OwnHeaps.candidates(&[2, 5], Player::Right).eq([[2, 4]]));
    /// ```
    #[doc(alias = "move ordering", alias = "pruning")]
    fn candidates(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl Iterator<Item = Self::Position> {
        self.options(position, player)
    }

    /// Roughly how hard a position is to solve, such as its number of free squares.
    ///
    /// The search of sums replaces a part of size 6 or less by its value, and tries small children first. Without a size it
    /// counts both players' options, which is often as good.
    /// There is no law: a poor size only costs time.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player};
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    /// #         let own = if player == Player::Left { l } else { r };
    /// #         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    /// #     }
    ///     fn size(&self, &[left, right]: &[u32; 2]) -> Option<u32> {
    ///         Some(left.saturating_add(right))
    ///     }
    /// }
    ///
    /// assert_eq!(OwnHeaps.size(&[2, 5]), Some(7));
    /// ```
    fn size(&self, position: &Self::Position) -> Option<u32> {
        let _ = position;
        None
    }

    /// The value of a position, where a formula shows without search that it is a nimber.
    ///
    /// **Law:** a nimber returned is the position's value under normal play.
    ///
    /// ```
    /// # use lastmove_core::{Nimber, Partisan, Player};
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    /// #         let own = if player == Player::Left { l } else { r };
    /// #         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    /// #     }
    ///     fn known_nimber(&self, &[left, right]: &[u32; 2]) -> Option<Nimber> {
    ///         (left == right).then_some(Nimber::ZERO)
    ///     }
    /// }
    ///
    /// assert_eq!(OwnHeaps.known_nimber(&[4, 4]), Some(Nimber::ZERO));
    /// ```
    fn known_nimber(&self, position: &Self::Position) -> Option<Nimber> {
        let _ = position;
        None
    }

    /// A base and a top whose *ordinal sum* this position is: a move may be made in either, and one in the base removes the top.
    /// A tree of Hackenbush is its trunk and its branches. The solver of values then lists none of the position's moves.
    ///
    /// **Law:** the position's value is the ordinal sum of the base's canonical form and the top's value. Both are smaller than
    /// the position.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player};
    /// /// Cut an edge of your own from a stalk, and all above it falls.
    /// struct Stalk;
    ///
    /// impl Partisan for Stalk {
    ///     type Position = Vec<Player>;
    ///
    /// #     fn options(&self, edges: &Vec<Player>, player: Player) -> impl Iterator<Item = Vec<Player>> {
    /// #         (0..edges.len()).filter(move |&cut| edges[cut] == player).map(|cut| edges[..cut].to_vec())
    /// #     }
    ///     fn ordinal_parts(&self, edges: &Vec<Player>) -> Option<[Vec<Player>; 2]> {
    ///         (edges.len() > 1).then(|| [edges[..1].to_vec(), edges[1..].to_vec()])
    ///     }
    /// }
    ///
    /// assert_eq!(Stalk.ordinal_parts(&Player::BOTH.into()), Some([vec![Player::Left], vec![Player::Right]]));
    /// ```
    fn ordinal_parts(&self, position: &Self::Position) -> Option<[Self::Position; 2]> {
        let _ = position;
        None
    }

    /// Limits on the value that are quick to find. A search stops wherever they decide the winner.
    ///
    /// **Law:** the position's value is within them.
    ///
    /// ```
    /// # use lastmove_core::{Bounds, Partisan, Player, Verdict};
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    /// #         let own = if player == Player::Left { l } else { r };
    /// #         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    /// #     }
    ///     fn bounds(&self, &[left, right]: &[u32; 2]) -> Bounds {
    ///         let lead = f64::from(left) - f64::from(right);
    ///         Bounds::at_least(lead).and(Bounds::at_most(lead))
    ///     }
    /// }
    ///
    /// assert_eq!(OwnHeaps.bounds(&[2, 5]).verdict(Player::Left), Some(Verdict::Loss));
    /// ```
    fn bounds(&self, position: &Self::Position) -> Bounds {
        let _ = position;
        Bounds::NONE
    }

    /// Whether solvers need not check the hooks, as for [`Game::HAS_TESTED_HOOKS`](crate::Game::HAS_TESTED_HOOKS).
    /// A hook that speaks of values is not checked where play can cycle.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player};
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    /// #         let own = if player == Player::Left { l } else { r };
    /// #         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    /// #     }
    ///     fn negative(&self, &[left, right]: &[u32; 2]) -> Option<[u32; 2]> {
    ///         Some([right, left])
    ///     }
    ///
    ///     // A test calls `check_partisan(&OwnHeaps, [[9, 9]])`.
    ///     const HAS_TESTED_HOOKS: bool = true;
    /// }
    ///
    /// assert!(OwnHeaps.has_tested_hooks(&[2, 5]));
    /// ```
    const HAS_TESTED_HOOKS: bool = false;

    /// [`HAS_TESTED_HOOKS`](Self::HAS_TESTED_HOOKS) for one position. Only a wrapper, or a game whose positions carry
    /// their rules, gives this. The answer should be the same at every position that play can reach.
    fn has_tested_hooks(&self, position: &Self::Position) -> bool {
        let _ = position;
        Self::HAS_TESTED_HOOKS
    }

    /// Every move of `player` from `position` to `option`, with its name. It is empty if the game names
    /// none. [`Game::moves_to`](crate::Game::moves_to) says when to give it, and has an example.
    ///
    /// **Law:** no two of a player's moves from one position have the same name.
    fn moves_to(
        &self,
        position: &Self::Position,
        numbering: &Numbering,
        player: Player,
        option: &Self::Position,
    ) -> Vec<NamedMove> {
        Vec::from_iter(
            self.move_name(position, player, option)
                .map(|name| NamedMove::new(name, numbering.clone())),
        )
    }

    /// The bytes of heap memory that a position owns, for the memory budget.
    ///
    /// Solvers estimate this from what the position hashes, which suits a derived `Hash`. Give it if
    /// the hash is only a digest, or if positions share their memory. There is no law: a poor figure
    /// only makes a budget too loose or too tight.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player};
    /// /// Rub out the first letter of a word, if it is your own `L` or `R`.
    /// struct Word;
    ///
    /// impl Partisan for Word {
    ///     type Position = String;
    ///
    /// #     fn options(&self, word: &String, player: Player) -> impl Iterator<Item = String> {
    /// #         word.strip_prefix(if player == Player::Left { 'L' } else { 'R' }).map(String::from).into_iter()
    /// #     }
    ///     fn owned_bytes(&self, word: &String) -> Option<usize> {
    ///         Some(word.capacity())
    ///     }
    /// }
    ///
    /// assert!(Word.owned_bytes(&"letters".into()) >= Some(7));
    /// ```
    fn owned_bytes(&self, position: &Self::Position) -> Option<usize> {
        let _ = position;
        None
    }

    /// The position as one number, so that a table can hold that in its place, as for [`Game::packed`](crate::Game::packed).
    /// The mover takes one more bit. It serves the search of a position that has no `parts`, and [`Turns`](crate::Turns).
    ///
    /// **Law:** a number returned unpacks to an equal position.
    ///
    /// ```
    /// # use lastmove_core::{Partisan, Player};
    /// /// Left and Right each have a heap, and take any number of counters from their own.
    /// struct OwnHeaps;
    ///
    /// impl Partisan for OwnHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn options(&self, &[l, r]: &[u32; 2], player: Player) -> impl Iterator<Item = [u32; 2]> {
    /// #         let own = if player == Player::Left { l } else { r };
    /// #         (0..own).map(move |rest| if player == Player::Left { [rest, r] } else { [l, rest] })
    /// #     }
    ///     fn packed(&self, &[left, right]: &[u32; 2]) -> Option<u128> {
    ///         Some(u128::from(left) << 32 | u128::from(right))
    ///     }
    ///
    ///     fn unpacked(&self, number: u128) -> Option<[u32; 2]> {
    ///         Some([(number >> 32) as u32, number as u32])
    ///     }
    /// }
    ///
    /// assert_eq!(OwnHeaps.packed(&[2, 5]).and_then(|number| OwnHeaps.unpacked(number)), Some([2, 5]));
    /// ```
    #[doc(alias = "encode", alias = "key")]
    fn packed(&self, position: &Self::Position) -> Option<u128> {
        let _ = position;
        None
    }

    /// The position that was [`packed`](Self::packed) as this number. Solvers ask about no other number.
    fn unpacked(&self, number: u128) -> Option<Self::Position> {
        let _ = number;
        None
    }

    /// Shortcuts for finding who wins a position that is played alone. See [`WholeSearch`] for its laws and an example.
    fn whole_search(&self) -> Option<impl WholeSearch<Self::Position>> {
        None::<Infallible>
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Partisan> Partisan for &G {
    type Position = G::Position;

    const HAS_TESTED_HOOKS: bool = G::HAS_TESTED_HOOKS;

    forward_hooks!(Partisan, self => **self);
}
