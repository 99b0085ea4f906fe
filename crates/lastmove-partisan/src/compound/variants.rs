//! The impartial and dicotic variants of a partisan game.

use lastmove_core::{
    Game, NamedMove, Numbering, Partisan, Player, Verdict, drop_hooks, forward_hooks,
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

    fn move_name(&self, from: &Self::Position, to: &Self::Position) -> Option<String> {
        Some(self.moves_to(from, &Numbering::default(), to).first()?.name().into())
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

    fn has_tested_hooks(&self, position: &Self::Position) -> bool {
        self.0.has_tested_hooks(position)
    }

    fn packed(&self, position: &G::Position) -> Option<u128> {
        self.0.packed(position)
    }

    fn unpacked(&self, number: u128) -> Option<G::Position> {
        self.0.unpacked(number)
    }

    // Parts need only have the right values. One worth 0 may be left out, and yet have moves.
    drop_hooks!(Game: parts);
    // It is the value under the partisan rules.
    drop_hooks!(Game: known_nimber);
    // A move that is dominated for its owner may be the one that wins here.
    drop_hooks!(Game: candidates);
    // With a size, the solver prunes its search for a nimber, and so may miss a cycle that is there.
    drop_hooks!(Game: size);
    // Both players have the same moves.
    drop_hooks!(Game: is_relative_to_mover);
    // A partisan game has no such hooks.
    drop_hooks!(Game: known_verdict, children_differing_by, known_misere_nimber, misere_candidates, possible_parents);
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

    forward_hooks!(Partisan, self => self.0, only:
        representative, size, move_name, moves_to, has_tested_hooks, owned_bytes, packed, unpacked);

    // A move in one part keeps play going in another, so they are not independent.
    drop_hooks!(Partisan: parts);
    // They speak of values and winners under the other rules.
    drop_hooks!(Partisan: negative, known_nimber, ordinal_parts, bounds, candidates, whole_search);
}
