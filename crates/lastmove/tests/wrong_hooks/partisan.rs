//! The hooks of a `Partisan` game.

use lastmove::{
    Bounds, Law, Nimber, Partisan, Player, Turns, WholeSearch,
    partisan::{ValueSolver, misere::misere_form, thermograph, value},
    partisan_from_fn,
    search::{OutcomeSolver, outcome, verdict},
};
use lastmove_loopy::loopy_value;

use crate::broken;

/// Left places straight trominoes down, and Right across. A position is the free squares of a 4 by 4 frame.
struct Trominoes;

impl Partisan for Trominoes {
    type Position = u16;

    fn options(&self, &free: &u16, player: Player) -> impl Iterator<Item = u16> {
        let places =
            (0..16).filter(move |at| if player == Player::Left { at / 4 < 2 } else { at % 4 < 2 });
        let pieces =
            places.map(move |at| if player == Player::Left { 0x111 << at } else { 7 << at });
        pieces.filter(move |&piece| free & piece == piece).map(move |piece: u16| free & !piece)
    }

    // Wrong: a quarter turn exchanges the players.
    fn representative(&self, free: u16) -> u16 {
        let turned = |free: &u16| {
            Some((0..16).map(|at| (free >> at & 1) << (at % 4 * 4 + 3 - at / 4)).sum())
        };
        std::iter::successors(Some(free), turned).take(4).min().unwrap()
    }
}

#[test]
fn turns_are_no_symmetry_of_trominoes() {
    let four_by_three = &0x7777;
    let bare = partisan_from_fn(|free, player| Vec::from_iter(Trominoes.options(free, player)));
    assert_eq!(value(&bare, four_by_three).unwrap().to_string(), "{3/2|-3}");

    let law = Law::Representative;
    assert_eq!(broken(value(&Trominoes, four_by_three)), law);
    assert_eq!(broken(ValueSolver::new(Trominoes).value_in_parallel(four_by_three)), law);
    assert_eq!(broken(outcome(&Trominoes, four_by_three)), law);
    assert_eq!(broken(thermograph(&Trominoes, four_by_three)), law);
    assert_eq!(broken(misere_form(&Trominoes, four_by_three)), law);
    assert_eq!(broken(loopy_value(&Trominoes, four_by_three)), law);
    assert_eq!(broken(verdict(&Turns(Trominoes), &(*four_by_three, Player::Left))), law);
    #[cfg(feature = "proptest")]
    assert_eq!(
        value(&Trominoes, four_by_three).unwrap_err().to_string(),
        lastmove::testing::check_partisan(&Trominoes, [*four_by_three]).unwrap_err().to_string()
    );
}

/// Left lowers a positive number and Right raises a negative one. Its one hook is wrong from 4 up.
#[derive(Clone, Copy)]
struct Integers(Law);

impl Integers {
    fn breaks(&self, law: Law, number: i64) -> bool {
        self.0 == law && number >= 4
    }
}

impl Partisan for Integers {
    type Position = i64;

    fn options(&self, &number: &i64, player: Player) -> impl Iterator<Item = i64> {
        if player == Player::Left { 0..number } else { number + 1..1 }
    }

    fn parts(&self, number: i64) -> impl Iterator<Item = i64> {
        [number, 1].into_iter().take(1 + usize::from(self.breaks(Law::Parts, number)))
    }

    fn negative(&self, &number: &i64) -> Option<i64> {
        self.breaks(Law::Negative, number).then_some(number)
    }

    fn known_nimber(&self, &number: &i64) -> Option<Nimber> {
        self.breaks(Law::KnownNimber, number).then_some(Nimber::ZERO)
    }

    fn bounds(&self, &number: &i64) -> Bounds {
        if self.breaks(Law::Bounds, number) { Bounds::at_most(-1.0) } else { Bounds::NONE }
    }

    fn candidates(&self, number: &i64, player: Player) -> impl Iterator<Item = i64> {
        self.options(number, player)
            .filter(|&option| option == 0 || !self.breaks(Law::Candidates, *number))
    }

    fn packed(&self, &number: &i64) -> Option<u128> {
        (self.0 == Law::Packed).then_some(number.clamp(0, 4) as u128)
    }

    fn whole_search(&self) -> Option<impl WholeSearch<i64>> {
        (self.0 == Law::WholeSearch).then_some(*self)
    }
}

/// It has the mover lose everywhere.
impl WholeSearch<i64> for Integers {
    fn number(&self, _: &i64, _: Player) -> Option<u128> {
        Some(0)
    }

    fn position(&self, _: u128) -> Option<(i64, Player)> {
        Some((0, Player::Left))
    }

    fn replies(&self, _: u128) -> impl Iterator<Item = u128> {
        std::iter::empty()
    }
}

#[test]
fn a_solver_checks_the_hooks_that_it_uses_and_no_others() {
    for law in [Law::Parts, Law::Negative, Law::KnownNimber] {
        assert_eq!(broken(value(&Integers(law), &7)), law);
        assert_eq!(broken(loopy_value(&Integers(law), &7)), law);
        assert_eq!(broken(outcome(&Integers(law), &7)), law);
    }
    for law in [Law::Bounds, Law::Candidates, Law::Packed, Law::WholeSearch] {
        assert_eq!(value(&Integers(law), &7), Ok(7.into()));
        assert_eq!(
            broken(OutcomeSolver::new(Integers(law)).verdict_in_parallel(&7, Player::Left)),
            law
        );
    }
}
