//! The laws of the hooks of a [`Partisan`] game.

use std::fmt::Debug;

use lastmove_core::{
    Bounds, Budget, BudgetError, Partisan, Player, WholeSearch, from_fn, internal::Meter,
};
use lastmove_graph::Explorer;
use lastmove_partisan::{Dyadic, Value, ValueSolver};

use crate::{
    Bare, Law,
    error::{Checked, require, require_claim},
    survey::{Moves, Survey, check_are_children, check_moves, check_names, listed},
};

pub(crate) fn moves<G: Partisan>(
    game: &G,
    position: &G::Position,
    meter: &mut Meter<'_>,
) -> Result<Moves<G::Position>, BudgetError> {
    let of = |player| {
        let options = listed(game.options(position, player), meter)?;
        let ending = options.is_empty().then(|| game.ending(position, player));
        Ok((options, ending))
    };
    Player::BOTH.into_iter().map(of).collect()
}

pub(crate) fn both_options<G: Partisan>(
    game: &G,
    position: &G::Position,
) -> impl Iterator<Item = G::Position> {
    Player::BOTH.into_iter().flat_map(move |player| game.options(position, player))
}

struct Laws<'a, G: Partisan> {
    game: &'a G,
    budget: &'a Budget,
    values: ValueSolver<Bare<&'a G>>,
    meter: Meter<'a>,
}

pub(crate) fn check<G: Partisan<Position: Debug>>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    budget: &Budget,
) -> Checked<G::Position, usize> {
    let related = |position: &G::Position, meter: &mut Meter<'_>| {
        let made = game
            .parts(position.clone())
            .chain([game.representative(position.clone())])
            .chain(game.negative(position));
        listed(both_options(game, position).chain(made), meter)
    };
    let survey =
        Survey::new(starts, related, |position, meter| moves(game, position, meter), budget)?;
    let values = ValueSolver::new(Bare(game)).with_budget(budget.clone());
    let mut laws = Laws { game, budget, values, meter: Meter::new(budget) };
    for position in &survey.positions {
        survey.check_representative(position, &game.representative(position.clone()))?;
        laws.check_values(position)?;
        laws.check_bounds(position)?;
        Player::BOTH.into_iter().try_for_each(|player| laws.check_options(position, player))?;
    }
    laws.check_whole_search(&survey.positions)?;
    Ok(survey.positions.len())
}

impl<G: Partisan<Position: Debug>> Laws<'_, G> {
    fn check_values(&mut self, position: &G::Position) -> Checked<G::Position> {
        let parts = listed(self.game.parts(position.clone()), &mut self.meter)?;
        if parts != std::slice::from_ref(position) {
            let whole = self.values.value(position)?;
            let mut sum = Value::ZERO;
            for part in &parts {
                sum = sum.within(self.budget).plus(&self.values.value(part)?)?;
            }
            require(whole == sum, Law::Parts, position, || {
                format!("{whole} against {sum} from the parts {parts:?}")
            })?;
        }
        if let Some(negative) = self.game.negative(position) {
            let wanted = -self.values.value(position)?;
            let found = self.values.value(&negative)?;
            require(wanted == found, Law::Negative, position, || {
                format!(
                    "its negative should be worth {wanted}, but `{negative:?}` is worth {found}"
                )
            })?;
        }
        let known = self.game.known_nimber(position).map(Value::from);
        require_claim(known, || Ok(self.values.value(position)?), Law::KnownNimber, position)
    }

    fn check_whole_search(&mut self, positions: &[G::Position]) -> Checked<G::Position> {
        let Some(search) = self.game.whole_search() else { return Ok(()) };
        let numbered = || {
            let turns =
                positions.iter().flat_map(|position| Player::BOTH.map(|mover| (position, mover)));
            turns.filter_map(|(position, mover)| {
                Some((position, mover, search.number(position, mover)?))
            })
        };
        let replies = from_fn(|&number: &u128| search.replies(number));
        let explorer = Explorer::new(replies).with_budget(self.budget.clone());
        let labels = explorer.label(numbered().map(|(.., number)| number))?;
        for (position, mover, number) in numbered() {
            let truth = self.values.value(position)?.outcome().verdict(mover);
            require(labels.verdict(&number) == Some(truth), Law::WholeSearch, position, || {
                format!(
                    "it is a {truth} for {mover} moving first, but not by the replies to {number}"
                )
            })?;
            let restored = search.position(number);
            let is_alike = match &restored {
                Some((other, mover)) => {
                    self.values.value(other)?.outcome().verdict(*mover) == truth
                }
                None => false,
            };
            require(is_alike, Law::WholeSearch, position, || {
                format!(
                    "it is a {truth} for {mover} moving first, but its number stands for {restored:?}"
                )
            })?;
        }
        Ok(())
    }

    fn check_bounds(&mut self, position: &G::Position) -> Checked<G::Position> {
        let bounds = self.game.bounds(position);
        if bounds == Bounds::NONE {
            return Ok(());
        }
        let value = self.values.value(position)?;
        let thermograph = value.within(self.budget).thermograph()?;
        let holds = |player: Player| {
            // Bounds are multiples of 2^-16, so this is exact.
            let exact = |real: f64| Dyadic::over_power_of_two((real * 65536.0) as i64, 16);
            bounds.limit(player).is_none_or(|score| {
                let stop = thermograph.stop(player.opponent(), &exact(bounds.tax(player)));
                stop.is_some_and(|stop| {
                    if player == Player::Left { stop >= exact(score) } else { stop <= exact(score) }
                })
            })
        };
        require(Player::BOTH.into_iter().all(holds), Law::Bounds, position, || {
            format!("{value} is not {bounds:?}")
        })
    }

    fn check_options(&mut self, position: &G::Position, player: Player) -> Checked<G::Position> {
        let options = listed(self.game.options(position, player), &mut self.meter)?;
        let candidates = listed(self.game.candidates(position, player), &mut self.meter)?;
        check_are_children(Law::Candidates, position, &candidates, &options)?;
        for option in options.iter().filter(|option| !candidates.contains(option)) {
            let left_out = self.values.value(option)?;
            let kept = candidates
                .iter()
                .map(|candidate| self.values.value(candidate))
                .collect::<Result<Vec<_>, _>>()?;
            let is_dominated = kept.iter().any(|kept| {
                if player == Player::Left { *kept >= left_out } else { *kept <= left_out }
            });
            require(is_dominated, Law::Candidates, position, || {
                format!("{player}'s {option:?} is {left_out}, and none of {kept:?} is as good")
            })?;
        }
        check_names(position, &options, |option| self.game.move_name(position, player, option))?;
        check_moves(position, &options, |option| {
            self.game.moves_to(position, &Default::default(), player, option)
        })
    }
}
