//! Who wins a position that is played alone, through the game's [`WholeSearch`].
//!
//! That hook encodes a position and its mover as one number, and lists the numbers that one move leads to. Those are a
//! plain game under normal play, so alpha-beta search solves them, with its table of packed positions.

use std::marker::PhantomData;

use lastmove_core::{
    Game, Partisan, Player, SolveError, Verdict, WholeSearch,
    internal::{MoveList, Team},
    solver::{Meter, owned_bytes_of_partisan as owned_bytes},
};
use lastmove_partisan::Value;

use crate::verdict::{alpha_beta::AlphaBeta, store::Store};

/// The game whose positions are the numbers of a [`WholeSearch`].
pub(super) struct Numbers<W, P>(pub(super) W, PhantomData<fn(P)>);

impl<P, W: WholeSearch<P>> Game for Numbers<W, P> {
    type Position = u128;

    #[inline]
    fn children(&self, &number: &u128) -> impl Iterator<Item = u128> {
        self.0.replies(number)
    }

    #[inline]
    fn packed(&self, &number: &u128) -> Option<u128> {
        Some(number)
    }

    fn unpacked(&self, number: u128) -> Option<u128> {
        Some(number)
    }
}

pub(super) fn numbers<G: Partisan>(
    game: &G,
) -> Option<Numbers<impl WholeSearch<G::Position>, G::Position>> {
    game.whole_search().map(|search| Numbers(search, PhantomData))
}

/// The game's numbers, if `position` plus `summand` is to be searched whole.
pub(super) fn numbers_for<'g, G: Partisan>(
    game: &'g G,
    position: &G::Position,
    summand: &Value,
) -> Option<Numbers<impl WholeSearch<G::Position> + use<'g, G>, G::Position>> {
    numbers(game).filter(|numbers| *summand == Value::ZERO && numbers.0.suits(position))
}

impl<P: Clone + Eq + std::hash::Hash, W: WholeSearch<P>> Numbers<W, P> {
    /// The result for `mover`, unless the position has no number.
    pub(super) fn verdict(
        &self,
        position: &P,
        mover: Player,
        store: &Store<u128>,
        meter: Meter<'_>,
        team: Option<&Team>,
    ) -> Result<Option<Verdict>, SolveError<P>> {
        let Some(number) = self.0.number(position, mover) else { return Ok(None) };
        let found = AlphaBeta::new(self, store, meter, team)
            .in_given_order()
            .reaches(&number, Verdict::Win);
        let named = |&number: &u128| self.0.position(number).map_or(position.clone(), |it| it.0);
        let is_won = found.map_err(|fault| SolveError::from(fault).map(named))?;
        Ok(Some(if is_won { Verdict::Win } else { Verdict::Loss }))
    }

    /// Up to `most` of `options` that win for `mover`, unless some option has no number.
    ///
    /// Where one is enough, one that the table knows to be lost is taken first.
    pub(super) fn winning<G: Partisan<Position = P>>(
        &self,
        game: &G,
        (position, mover): (&P, Player),
        most: usize,
        store: &Store<u128>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<P>>, SolveError<G::Position>> {
        let budget = meter.lend();
        let verdict =
            |position: &P, mover| self.verdict(position, mover, store, Meter::new(&budget), None);
        if verdict(position, mover)? == Some(Verdict::Loss) {
            return Ok(Some(Vec::new()));
        }
        let mut found = MoveList::default();
        let is_known_lost = |option: &P| {
            self.0
                .number(option, mover.opponent())
                .is_some_and(|number| store.recall(self, &number).most == Verdict::Loss)
        };
        let known = (most == 1).then(|| game.options(position, mover).find(is_known_lost));
        for option in known.flatten().into_iter().chain(game.options(position, mover)) {
            meter.step()?;
            match verdict(&option, mover.opponent())? {
                None => return Ok(None),
                Some(Verdict::Loss) if !found.contains(&option) => {
                    let owned = owned_bytes(game, &option);
                    found.push(option, owned, meter)?;
                }
                Some(_) => {}
            }
            if found.count() == most {
                break;
            }
        }
        Ok(Some(found.into_vec()))
    }
}
