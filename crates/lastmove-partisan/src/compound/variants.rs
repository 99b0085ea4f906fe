//! The impartial and dicotic variants of a partisan game.

use std::iter;

use lastmove_core::{
    Bounds, Game, MisereNimber, NamedMove, Nimber, Numbering, Partisan, Player, Verdict,
};

/// A [`Partisan`] game in which either player may make any move. Domineering becomes Cram.
///
/// It depends on the form of a position, and not only on its value. A move keeps its name, after the initial
/// of the player whose move it was, as in `L:c3`.
///
/// ```
/// use lastmove_partisan::{Game, Player, compound::ImpartialVariant, partisan_from_fn};
///
/// // Left takes one counter, and Right takes two.
/// let game = partisan_from_fn(|&n: &u32, player| n.checked_sub(if player == Player::Left { 1 } else { 2 }));
/// assert!(ImpartialVariant(game).children(&5).eq([4, 3]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ImpartialVariant<G>(pub G);

impl<G: Partisan> ImpartialVariant<G> {
    /// The players who can move from `position` to `child` under the partisan rules.
    fn owners(&self, position: &G::Position, child: &G::Position) -> impl Iterator<Item = Player> {
        let can_move = |&player: &Player| self.0.options(position, player).any(|to| to == *child);
        Player::BOTH.into_iter().filter(can_move)
    }
}

/// The players may use one name for different moves.
fn with_initial(owner: Player, name: &str) -> String {
    format!("{}:{name}", if owner == Player::Left { 'L' } else { 'R' })
}

#[deny(clippy::missing_trait_methods)]
impl<G: Partisan> Game for ImpartialVariant<G> {
    type Position = G::Position;

    fn children(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        self.0.options(position, Player::Left).chain(self.0.options(position, Player::Right))
    }

    /// Where the players' endings differ, the first that is not a loss.
    fn ending(&self, position: &G::Position) -> Verdict {
        super::joint_ending(Player::BOTH.map(|player| self.0.ending(position, player)))
    }

    fn representative(&self, position: G::Position) -> G::Position {
        self.0.representative(position)
    }

    fn move_name(&self, position: &G::Position, child: &G::Position) -> Option<String> {
        self.owners(position, child).find_map(|owner| {
            self.0.move_name(position, owner, child).map(|name| with_initial(owner, &name))
        })
    }

    fn moves_to(
        &self,
        position: &G::Position,
        numbering: &Numbering,
        child: &G::Position,
    ) -> Vec<NamedMove> {
        let moves_of = |owner| {
            self.0.moves_to(position, numbering, owner, child).into_iter().map(move |named| {
                NamedMove::new(with_initial(owner, named.name()), named.numbering().clone())
            })
        };
        self.owners(position, child).flat_map(moves_of).collect()
    }

    fn owned_bytes(&self, position: &G::Position) -> Option<usize> {
        self.0.owned_bytes(position)
    }

    // Dropped: parts need only have the right values. One worth 0 may be left out, and yet have moves.
    fn parts(&self, position: G::Position) -> impl Iterator<Item = G::Position> {
        iter::once(position)
    }

    // Dropped: it is the value under the partisan rules.
    fn known_nimber(&self, _: &G::Position) -> Option<Nimber> {
        None
    }

    // Dropped: a move that is dominated for its owner may be the one that wins here.
    fn candidates(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        self.children(position)
    }

    // Dropped: with a size, nimbers would be proved, and a proof may never meet a cycle that is there.
    fn size(&self, _: &G::Position) -> Option<u32> {
        None
    }

    // A partisan game has none of the next three hooks.

    fn children_differing_by(
        &self,
        position: &G::Position,
        _: Nimber,
    ) -> impl Iterator<Item = G::Position> {
        self.children(position)
    }

    fn known_misere_nimber(&self, _: &G::Position) -> Option<MisereNimber> {
        None
    }

    fn known_verdict(&self, _: &G::Position) -> Option<Verdict> {
        None
    }

    // A partisan game has no packing.
    fn packed(&self, _: &Self::Position) -> Option<u128> {
        None
    }

    fn unpacked(&self, _: u128) -> Option<Self::Position> {
        None
    }

    /// Only a game that packs its positions is asked for these.
    fn possible_parents(&self, _: &Self::Position) -> Option<impl Iterator<Item = Self::Position>> {
        None::<std::iter::Empty<_>>
    }

    fn has_tested_hooks(&self, position: &Self::Position) -> bool {
        self.0.has_tested_hooks(position)
    }

    // Both players have the same moves.
    fn is_relative_to_mover(&self, _: &Self::Position) -> bool {
        false
    }
}

/// A [`Partisan`] game in which play stops as soon as either player has no move. Every value is then
/// all-small.
///
/// It depends on the form of a position, and not only on its value.
///
/// ```
/// use lastmove_partisan::{Value, Values, compound::DicoticVariant, value};
///
/// // 1 is {0|}, where Right has no move. So it becomes 0, and {1|0} becomes {0|0}.
/// assert_eq!(value(&DicoticVariant(Values), &"{1|0}".parse()?)?, Value::star());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "all-small")]
pub struct DicoticVariant<G>(pub G);

impl<G: Partisan> DicoticVariant<G> {
    fn can_move(&self, position: &G::Position, player: Player) -> bool {
        self.0.options(position, player).next().is_some()
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: Partisan> Partisan for DicoticVariant<G> {
    type Position = G::Position;

    fn options(&self, position: &G::Position, player: Player) -> impl Iterator<Item = G::Position> {
        let goes_on = self.can_move(position, player.opponent());
        self.0.options(position, player).take_while(move |_| goes_on)
    }

    /// A mover who is stopped because the opponent has no move gets what the opponent would have got.
    fn ending(&self, position: &G::Position, mover: Player) -> Verdict {
        let stuck = if self.can_move(position, mover) { mover.opponent() } else { mover };
        self.0.ending(position, stuck)
    }

    fn representative(&self, position: G::Position) -> G::Position {
        self.0.representative(position)
    }

    fn size(&self, position: &G::Position) -> Option<u32> {
        self.0.size(position)
    }

    fn move_name(
        &self,
        position: &G::Position,
        player: Player,
        option: &G::Position,
    ) -> Option<String> {
        self.0.move_name(position, player, option)
    }

    fn moves_to(
        &self,
        position: &G::Position,
        numbering: &Numbering,
        player: Player,
        option: &G::Position,
    ) -> Vec<NamedMove> {
        self.0.moves_to(position, numbering, player, option)
    }

    fn owned_bytes(&self, position: &G::Position) -> Option<usize> {
        self.0.owned_bytes(position)
    }

    // Dropped: a move in one part keeps play going in another, so they are not independent.
    fn parts(&self, position: G::Position) -> impl Iterator<Item = G::Position> {
        iter::once(position)
    }

    // The next four are dropped because they speak of values under the other rules.

    fn negative(&self, _: &G::Position) -> Option<G::Position> {
        None
    }

    fn known_nimber(&self, _: &G::Position) -> Option<Nimber> {
        None
    }

    fn bounds(&self, _: &G::Position) -> Bounds {
        Bounds::NONE
    }

    fn candidates(
        &self,
        position: &G::Position,
        player: Player,
    ) -> impl Iterator<Item = G::Position> {
        self.options(position, player)
    }

    // The variant has other winners.
    fn whole_search(&self) -> Option<impl lastmove_core::WholeSearch<Self::Position>> {
        None::<std::convert::Infallible>
    }

    fn has_tested_hooks(&self, position: &Self::Position) -> bool {
        self.0.has_tested_hooks(position)
    }
}
