//! The trait for games that are a plain graph of positions.

use std::{hash::Hash, iter};

use crate::{MisereNimber, NamedMove, Nimber, Numbering, Verdict, forward_hooks};

/// Rules under which both players have the same moves, or the position says whose turn it is.
///
/// Only [`children`](Self::children) is required. Most games that want speed add just `parts` and `representative`.
///
/// | For | Methods |
/// |---|---|
/// | The rules | [`children`](Self::children), [`ending`](Self::ending), [`is_relative_to_mover`](Self::is_relative_to_mover) |
/// | Sums and symmetry | [`parts`](Self::parts), [`representative`](Self::representative) |
/// | Names of moves | [`move_name`](Self::move_name), [`moves_to`](Self::moves_to) |
/// | Move ordering and pruning | [`candidates`](Self::candidates), [`misere_candidates`](Self::misere_candidates), [`size`](Self::size) |
/// | Results known by formula | [`known_nimber`](Self::known_nimber), [`known_verdict`](Self::known_verdict), [`known_misere_nimber`](Self::known_misere_nimber), [`children_differing_by`](Self::children_differing_by) |
/// | Skipping the check of hooks | [`HAS_TESTED_HOOKS`](Self::HAS_TESTED_HOOKS) |
/// | Memory, and very large labellings | [`owned_bytes`](Self::owned_bytes), [`packed`](Self::packed), [`unpacked`](Self::unpacked), [`possible_parents`](Self::possible_parents) |
///
/// The methods after the rules are *hooks*: one that obeys its law changes a solver's speed, never its answer.
/// Those that speak of nimbers are for games in which every ending is a loss. Each solver
/// [checks](Self::HAS_TESTED_HOOKS) the hooks that it uses, and gives an error if it finds one wrong.
/// To wrap a game and keep its hooks, use [`forward_hooks!`](crate::forward_hooks).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Game`",
    note = "if it is `Partisan`, wrap it as `Turns(game)`, whose positions are `(position, mover)`",
    note = "if it is a `HeapRule`, use `HeapGame::new(rule)`; if it is a closure, `from_fn(closure)`"
)]
pub trait Game {
    /// Everything that decides how play can go on. Equal positions have the same children.
    type Position: Clone + Eq + Hash;

    /// The positions one move away. The same child may come more than once.
    ///
    /// The order need not be good: a search measures it against one of its own.
    ///
    /// ```
    /// use lastmove_core::Game;
    ///
    /// /// A Nim heap: take any number of counters.
    /// struct Heap;
    ///
    /// impl Game for Heap {
    ///     type Position = u32;
    ///
    ///     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    ///         0..heap
    ///     }
    /// }
    ///
    /// assert!(Heap.children(&3).eq([0, 1, 2]));
    /// ```
    #[doc(alias = "getChildren", alias = "moves", alias = "successors")]
    fn children(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position>;

    /// The result for the mover at a position with no children. Solvers ask about no other.
    ///
    /// The default is *normal play*: whoever cannot move loses.
    ///
    /// ```
    /// # use lastmove_core::{Game, Verdict};
    /// /// A Nim heap, where taking the last counter loses.
    /// struct Heap;
    ///
    /// impl Game for Heap {
    ///     type Position = u32;
    ///
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    /// #         0..heap
    /// #     }
    ///     fn ending(&self, _: &u32) -> Verdict {
    ///         Verdict::Win
    ///     }
    /// }
    ///
    /// assert_eq!(Heap.ending(&0), Verdict::Win);
    /// ```
    fn ending(&self, position: &Self::Position) -> Verdict {
        let _ = position;
        Verdict::Loss
    }

    /// Splits a position into independent parts, which are solved and remembered one by one.
    ///
    /// **Law:** the nimbers of the parts add up to the nimber of the position. A part of value zero
    /// may be left out. Parts are not split again. They are used by the solvers for normal play, and
    /// by the one-call `verdict` if play ends as normal play does.
    ///
    /// ```
    /// # use lastmove_core::Game;
    /// /// Two Nim heaps.
    /// struct TwoHeaps;
    ///
    /// impl Game for TwoHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn children(&self, &[a, b]: &[u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    /// #         (0..a).map(move |a| [a, b]).chain((0..b).map(move |b| [a, b]))
    /// #     }
    ///     fn parts(&self, heaps: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    ///         heaps.into_iter().map(|heap| [heap, 0])
    ///     }
    /// }
    ///
    /// assert!(TwoHeaps.parts([3, 5]).eq([[3, 0], [5, 0]]));
    /// ```
    fn parts(&self, position: Self::Position) -> impl Iterator<Item = Self::Position> {
        iter::once(position)
    }

    /// Picks one position to stand for all that are symmetric to this one.
    ///
    /// **Law:** the result is the same game. Both have the same ending, and each child of either is
    /// the same game as some child of the other. Repeat rules never use this hook, because a
    /// position and its mirror image are different arrivals.
    ///
    /// ```
    /// # use lastmove_core::Game;
    /// /// Two Nim heaps.
    /// struct TwoHeaps;
    ///
    /// impl Game for TwoHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn children(&self, &[a, b]: &[u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    /// #         (0..a).map(move |a| [a, b]).chain((0..b).map(move |b| [a, b]))
    /// #     }
    ///     fn representative(&self, [a, b]: [u32; 2]) -> [u32; 2] {
    ///         [a.min(b), a.max(b)]
    ///     }
    /// }
    ///
    /// assert_eq!(TwoHeaps.representative([5, 3]), TwoHeaps.representative([3, 5]));
    /// ```
    #[doc(alias = "symmetry", alias = "normalize")]
    fn representative(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// What a player calls the move from `position` to `child`, such as `c3`.
    ///
    /// **Law:** different children of one position have different names.
    ///
    /// ```
    /// # use lastmove_core::Game;
    /// /// A Nim heap: take any number of counters.
    /// struct Heap;
    ///
    /// impl Game for Heap {
    ///     type Position = u32;
    ///
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    /// #         0..heap
    /// #     }
    ///     fn move_name(&self, heap: &u32, child: &u32) -> Option<String> {
    ///         Some(format!("take {}", heap - child))
    ///     }
    /// }
    ///
    /// assert_eq!(Heap.move_name(&5, &3).as_deref(), Some("take 2"));
    /// ```
    #[doc(alias = "notation")]
    fn move_name(&self, position: &Self::Position, child: &Self::Position) -> Option<String> {
        let _ = (position, child);
        None
    }

    /// The children that a search for the winner should try, the most promising first.
    ///
    /// The search keeps this order unless its own, by the fewest candidates in reply, measures better.
    ///
    /// **Law:** everything returned is a child, and if there is any child then one of the best for
    /// the mover is returned.
    ///
    /// ```
    /// # use lastmove_core::Game;
    /// /// A Nim heap: take any number of counters.
    /// struct Heap;
    ///
    /// impl Game for Heap {
    ///     type Position = u32;
    ///
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    /// #         0..heap
    /// #     }
    ///     fn candidates(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    ///         // Taking everything wins, so no other move need be tried.
    ///         (heap > 0).then_some(0).into_iter()
    ///     }
    /// }
    ///
    /// assert!(Heap.candidates(&1000).eq([0]));
    /// ```
    #[doc(alias = "move ordering", alias = "pruning")]
    fn candidates(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position> {
        self.children(position)
    }

    /// Roughly how hard a position is to solve. Give its number of moves, or a quick estimate of that.
    ///
    /// With a size, a solver tests whether a part has a given nimber, which one child can refute, and so need not find the
    /// nimbers of all its children. It tries small children first, so a size must tell them apart. The plies or the
    /// squares that are left seldom do; where the solver sees that, it counts the moves itself. There is no law: a poor size
    /// only costs time.
    ///
    /// ```
    /// # use lastmove_core::Game;
    /// /// Two Nim heaps.
    /// struct TwoHeaps;
    ///
    /// impl Game for TwoHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn children(&self, &[a, b]: &[u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    /// #         (0..a).map(move |a| [a, b]).chain((0..b).map(move |b| [a, b]))
    /// #     }
    ///     fn size(&self, &[a, b]: &[u32; 2]) -> Option<u32> {
    ///         Some(a.saturating_add(b))
    ///     }
    /// }
    ///
    /// assert_eq!(TwoHeaps.size(&[3, 5]), Some(8));
    /// ```
    fn size(&self, position: &Self::Position) -> Option<u32> {
        let _ = position;
        None
    }

    /// The nimber of a position, where a formula gives it without search.
    ///
    /// **Law:** a nimber returned is the position's nimber under normal play.
    ///
    /// ```
    /// # use lastmove_core::{Game, Nimber};
    /// /// A Nim heap: take any number of counters.
    /// struct Heap;
    ///
    /// impl Game for Heap {
    ///     type Position = u32;
    ///
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    /// #         0..heap
    /// #     }
    ///     fn known_nimber(&self, &heap: &u32) -> Option<Nimber> {
    ///         Some(Nimber::new(heap.into()))
    ///     }
    /// }
    ///
    /// let of_children = Heap.children(&5).filter_map(|child| Heap.known_nimber(&child));
    /// assert_eq!(Heap.known_nimber(&5), Some(Nimber::mex(of_children)));
    /// ```
    fn known_nimber(&self, position: &Self::Position) -> Option<Nimber> {
        let _ = position;
        None
    }

    /// The result for the mover, where it can be seen without search.
    ///
    /// **Law:** a verdict returned is the result of perfect play from this position alone.
    ///
    /// ```
    /// # use lastmove_core::{Game, Verdict};
    /// /// Two Nim heaps.
    /// struct TwoHeaps;
    ///
    /// impl Game for TwoHeaps {
    ///     type Position = [u32; 2];
    ///
    /// #     fn children(&self, &[a, b]: &[u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    /// #         (0..a).map(move |a| [a, b]).chain((0..b).map(move |b| [a, b]))
    /// #     }
    ///     fn known_verdict(&self, &[a, b]: &[u32; 2]) -> Option<Verdict> {
    ///         // The second player copies each move in the other heap.
    ///         (a == b).then_some(Verdict::Loss)
    ///     }
    /// }
    ///
    /// assert_eq!(TwoHeaps.known_verdict(&[4, 4]), Some(Verdict::Loss));
    /// ```
    fn known_verdict(&self, position: &Self::Position) -> Option<Verdict> {
        let _ = position;
        None
    }

    /// Whether tests already hold this game's hooks to their laws, so that solvers need not check them.
    ///
    /// By default each solver compares the hooks that it uses with the bare moves, at small positions that play
    /// can reach from the one asked about. It gives [`SolveError::Broken`](crate::SolveError::Broken) where they
    /// differ, as `check_game` in `lastmove::testing` would. The check follows a few thousand moves for each solver,
    /// and after that takes about 2% of the work. It is the same on every run, and takes no steps, positions or
    /// memory from the budget. It is only a sample, so it misses a hook that is wrong at few positions of a large
    /// game, or only where there is too much play left to follow.
    ///
    /// Set it once a test of yours calls `check_game`, or if merely listing the children is too costly at
    /// positions that a hook settles. The bundled games do. The check is then not compiled either.
    ///
    /// ```
    /// # use lastmove_core::{Game, Nimber};
    /// /// A Nim heap: take any number of counters.
    /// struct Heap;
    ///
    /// impl Game for Heap {
    ///     type Position = u32;
    ///
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    /// #         0..heap
    /// #     }
    ///     fn known_nimber(&self, &heap: &u32) -> Option<Nimber> {
    ///         Some(Nimber::new(heap.into()))
    ///     }
    ///
    ///     // A test calls `check_game(&Heap, [50])`.
    ///     const HAS_TESTED_HOOKS: bool = true;
    /// }
    ///
    /// assert!(Heap.has_tested_hooks(&5));
    /// ```
    const HAS_TESTED_HOOKS: bool = false;

    /// [`HAS_TESTED_HOOKS`](Self::HAS_TESTED_HOOKS) for one position. Only a wrapper, or a game whose positions carry
    /// their rules, gives this. The answer should be the same at every position that play can reach.
    fn has_tested_hooks(&self, position: &Self::Position) -> bool {
        let _ = position;
        Self::HAS_TESTED_HOOKS
    }

    /// Whether positions are stored as the player to move sees them: as "mine" and "theirs", and not
    /// by colour.
    ///
    /// One stored position then stands for two boards, one for each mover, and a repeat rule must not
    /// count them as one. So it adds the mover to what it compares. No other answer depends on this,
    /// which is the same at every position of a game.
    ///
    /// ```
    /// # use lastmove_core::Game;
    /// /// Each player has a counter on a ring of 5 cells, and steps it forward.
    /// struct Ring;
    ///
    /// impl Game for Ring {
    ///     type Position = (u8, u8);
    ///
    ///     fn children(&self, &(mine, theirs): &(u8, u8)) -> impl Iterator<Item = (u8, u8)> {
    ///         [(theirs, (mine + 1) % 5)].into_iter()
    ///     }
    ///
    ///     fn is_relative_to_mover(&self, _: &(u8, u8)) -> bool {
    ///         true
    ///     }
    /// }
    ///
    /// assert!(Ring.is_relative_to_mover(&(0, 1)));
    /// ```
    fn is_relative_to_mover(&self, position: &Self::Position) -> bool {
        let _ = position;
        false
    }

    /// Every move from `position` to `child`, with its name. It is empty if the game names none.
    ///
    /// [`move_name`](Self::move_name) is enough for most games. Give this instead where two moves can
    /// have the same child, or where a move renumbers what is left. `numbering` says what the places of
    /// `position` were called when play began, and is [`Numbering::default`] then.
    ///
    /// **Law:** no two moves from one position have the same name.
    ///
    /// ```
    /// use lastmove_core::{Game, NamedMove, Numbering};
    ///
    /// /// Take any one of a row of coins. Only their number matters.
    /// struct Coins;
    ///
    /// impl Game for Coins {
    ///     type Position = usize;
    ///
    ///     fn children(&self, coins: &usize) -> impl Iterator<Item = usize> {
    ///         coins.checked_sub(1).into_iter()
    ///     }
    ///
    ///     fn moves_to(&self, &coins: &usize, numbering: &Numbering, _: &usize) -> Vec<NamedMove> {
    ///         let others = |taken| numbering.keeping((0..coins).filter(|&coin| coin != taken));
    ///         (0..coins).map(|coin| NamedMove::new(numbering.number(coin).to_string(), others(coin))).collect()
    ///     }
    /// }
    ///
    /// let first = &Coins.moves_to(&3, &Numbering::default(), &2)[1];
    /// let next = Coins.moves_to(&2, first.numbering(), &1);
    /// assert_eq!([first.name(), next[0].name(), next[1].name()], ["1", "0", "2"]);
    /// ```
    fn moves_to(
        &self,
        position: &Self::Position,
        numbering: &Numbering,
        child: &Self::Position,
    ) -> Vec<NamedMove> {
        Vec::from_iter(
            self.move_name(position, child).map(|name| NamedMove::new(name, numbering.clone())),
        )
    }

    /// The bytes of heap memory that a position owns, for the memory budget.
    ///
    /// Solvers estimate this from what the position hashes, which suits a derived `Hash`. Give it if
    /// the hash is only a digest, or if positions share their memory. There is no law: a poor figure
    /// only makes a budget too loose or too tight.
    ///
    /// ```
    /// # use lastmove_core::Game;
    /// /// Rub out the first letter of a word.
    /// struct Word;
    ///
    /// impl Game for Word {
    ///     type Position = String;
    ///
    /// #     fn children(&self, word: &String) -> impl Iterator<Item = String> {
    /// #         word.chars().next().map(|first| word[first.len_utf8()..].into()).into_iter()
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

    /// The position as one number, so that a table can hold that in its place, and a labelling needs no
    /// index. Numbers below 2^56 take the least room. Give [`unpacked`](Self::unpacked) too.
    ///
    /// **Law:** a number returned unpacks to an equal position. So unlike a hash, it is never shared.
    ///
    /// A saved labelling of packed positions holds these numbers, and opens only while they stay the same.
    ///
    /// ```
    /// # use lastmove_core::Game;
    /// /// Two Nim heaps.
    /// struct TwoHeaps;
    ///
    /// impl Game for TwoHeaps {
    ///     type Position = [u16; 2];
    ///
    /// #     fn children(&self, &[a, b]: &[u16; 2]) -> impl Iterator<Item = [u16; 2]> {
    /// #         (0..a).map(move |a| [a, b]).chain((0..b).map(move |b| [a, b]))
    /// #     }
    ///     fn packed(&self, &[a, b]: &[u16; 2]) -> Option<u128> {
    ///         Some(u128::from(a) << 16 | u128::from(b))
    ///     }
    ///
    ///     fn unpacked(&self, number: u128) -> Option<[u16; 2]> {
    ///         Some([(number >> 16) as u16, number as u16])
    ///     }
    /// }
    ///
    /// assert_eq!(TwoHeaps.packed(&[3, 5]).and_then(|number| TwoHeaps.unpacked(number)), Some([3, 5]));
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

    /// The positions that may have come one move before `child`, or `None` if the game does not say. A labelling of
    /// [`packed`](Self::packed) positions then looks only at these, and not at every position that is still open.
    ///
    /// **Law:** every position that has this child is returned. Others may come too, since the solver checks each
    /// one. For the [`representative`](Self::representative) of a child, a position with the same representative as the
    /// parent is returned. That follows from the first part if representatives are mirror images or turns.
    ///
    /// ```
    /// # use lastmove_core::Game;
    /// /// Take one or two counters from a heap.
    /// struct Take;
    ///
    /// impl Game for Take {
    ///     type Position = u32;
    ///
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    /// #         heap.saturating_sub(2)..heap
    /// #     }
    ///     fn possible_parents(&self, &heap: &u32) -> Option<impl Iterator<Item = u32>> {
    ///         Some([1, 2].into_iter().filter_map(move |taken| heap.checked_add(taken)))
    ///     }
    /// }
    ///
    /// assert!(Take.possible_parents(&3).is_some_and(|parents| parents.eq([4, 5])));
    /// ```
    #[doc(alias = "predecessors", alias = "unmoves")]
    fn possible_parents(
        &self,
        child: &Self::Position,
    ) -> Option<impl Iterator<Item = Self::Position>> {
        let _ = child;
        None::<iter::Empty<_>>
    }

    /// Narrows the search for the children whose nimber is this position's plus `difference`.
    /// With it, the winning moves from a Nim heap of 10^18 are found at once.
    ///
    /// **Law:** everything returned is a child, and every such child is returned. Other children
    /// may come too, since the solver checks each one.
    ///
    /// ```
    /// # use lastmove_core::{Game, Nimber};
    /// /// A Nim heap: take any number of counters.
    /// struct Heap;
    ///
    /// impl Game for Heap {
    ///     type Position = u32;
    ///
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    /// #         0..heap
    /// #     }
    ///     fn children_differing_by(&self, &heap: &u32, by: Nimber) -> impl Iterator<Item = u32> {
    ///         let child = u32::try_from(u64::from(heap) ^ by.get()).ok();
    ///         child.filter(|&child| child < heap).into_iter()
    ///     }
    /// }
    ///
    /// assert!(Heap.children_differing_by(&6, Nimber::new(3)).eq([5]));
    /// ```
    fn children_differing_by(
        &self,
        position: &Self::Position,
        difference: Nimber,
    ) -> impl Iterator<Item = Self::Position> {
        let _ = difference;
        self.children(position)
    }

    /// The misère nim value of a position, where a formula gives it without search.
    ///
    /// **Law:** a value returned is 1 if there is no child, and otherwise the mex of the
    /// children's misère nim values.
    ///
    /// ```
    /// # use lastmove_core::{Game, MisereNimber};
    /// /// A Nim heap: take any number of counters.
    /// struct Heap;
    ///
    /// impl Game for Heap {
    ///     type Position = u32;
    ///
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    /// #         0..heap
    /// #     }
    ///     fn known_misere_nimber(&self, &heap: &u32) -> Option<MisereNimber> {
    ///         Some(MisereNimber::new(if heap < 2 { 1 - heap } else { heap }.into()))
    ///     }
    /// }
    ///
    /// assert_eq!(Heap.known_misere_nimber(&1), Some(MisereNimber::new(0)));
    /// ```
    fn known_misere_nimber(&self, position: &Self::Position) -> Option<MisereNimber> {
        let _ = position;
        None
    }

    /// The children that may be winning moves under misère play. With [`known_misere_nimber`](Self::known_misere_nimber),
    /// it finds them among more moves than can be listed.
    ///
    /// **Law:** everything returned is a child, and every child whose misère nim value is 0 is returned.
    ///
    /// ```
    /// # use lastmove_core::Game;
    /// /// A Nim heap: take any number of counters.
    /// struct Heap;
    ///
    /// impl Game for Heap {
    ///     type Position = u32;
    ///
    /// #     fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    /// #         0..heap
    /// #     }
    ///     fn misere_candidates(&self, &heap: &u32) -> impl Iterator<Item = u32> {
    ///         (heap > 1).then_some(1).into_iter()
    ///     }
    /// }
    ///
    /// assert!(Heap.misere_candidates(&1_000_000_000).eq([1]));
    /// ```
    fn misere_candidates(&self, position: &Self::Position) -> impl Iterator<Item = Self::Position> {
        self.children(position)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Game> Game for &G {
    type Position = G::Position;

    const HAS_TESTED_HOOKS: bool = G::HAS_TESTED_HOOKS;

    forward_hooks!(Game, self => **self);
}
