//! A short game as a plain graph.

use lastmove_core::{Partisan, Player};

/// A short game, given by nothing but its options: the value that a certificate proves.
///
/// The checker needs no theory of canonical forms, since it only plays in this. It is a [`Partisan`] game whose positions are
/// numbers, so `value(&form, &form.root())` gives it as a `Value`.
///
/// ```
/// use lastmove_partisan::{ValueSolver, value};
/// use lastmove_proof::{Budget, Player, partisan_from_fn};
///
/// // Left takes one counter, and Right takes two.
/// let game = partisan_from_fn(|&n: &u32, player| n.checked_sub(if player == Player::Left { 1 } else { 2 }));
/// let form = ValueSolver::new(game).certify(&2)?.verify(&game, &Budget::default())?;
/// assert_eq!(value(&form, &form.root())?.to_string(), "{1|0}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Form {
    /// Left's and Right's options from each position. There is a position at least, and each comes after its options.
    pub(crate) options: Vec<[Vec<u32>; 2]>,
}

impl Form {
    /// The position at which play starts.
    pub fn root(&self) -> u32 {
        (self.options.len() - 1) as u32
    }
}

/// The form whose root is the last of these positions, unless one of them does not come after its options.
#[doc(hidden)]
pub fn form(options: Vec<[Vec<u32>; 2]>) -> Option<Form> {
    let count = u32::try_from(options.len()).ok().filter(|&count| count > 0)?;
    let mut positions = options.iter().zip(0..count);
    let is_in_order = positions.all(|(sides, own)| sides.iter().flatten().all(|&it| it < own));
    is_in_order.then_some(Form { options })
}

impl Partisan for Form {
    type Position = u32;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, &position: &u32, player: Player) -> impl Iterator<Item = u32> {
        let sides = self.options.get(position as usize);
        sides.map_or(&[][..], |sides| &sides[player as usize]).iter().copied()
    }
}
