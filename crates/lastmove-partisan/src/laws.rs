//! The laws of the hooks of a [`Partisan`] game.
//!
//! They speak of values, so they are here and not with those of the other traits.

#![allow(missing_docs, missing_debug_implementations, reason = "it is not public API")]

use lastmove_core::{
    Bounds, Budget, Law, Partisan, Player, Verdict, WholeSearch, from_fn,
    internal::laws::{
        BottomUp, Classes, Ending, Flaw, GameLaws, GameTruths, Kind, Laws, Listed, Move, Node,
        Piece, SpotCheck, Survey, is_split, listed, require, require_claim,
    },
    solver::{BudgetResult, Meter, owned_bytes_of_partisan},
};

use crate::{Dyadic, Value, ValueSolver, form::engine::Engine};

/// A solver's check of the hooks of a partisan game whose positions are `P`.
pub type PartisanCheck<P> = SpotCheck<P, PartisanTruths>;

/// A solver that does not check the hooks, for use within one that does.
pub fn unchecked_solver<G: Partisan>(game: G, budget: Budget) -> ValueSolver<G> {
    ValueSolver::new(game).with_budget(budget).without_check()
}

/// A game, and the laws to check.
pub struct PartisanLaws<'a, G>(pub &'a G, pub &'a [Law]);

#[derive(Default)]
pub struct PartisanTruths {
    classes: Classes,
    values: BottomUp<Value>,
    /// The game that the numbers of a [`WholeSearch`] play.
    numbers: Survey<u128>,
    of_numbers: GameTruths,
}

fn of_both<P, I: Iterator<Item = P>>(
    options: impl Fn(Player) -> I,
) -> impl Iterator<Item = Move<P>> {
    Player::BOTH.into_iter().flat_map(move |player| {
        options(player).map(move |child| Move { kind: Kind::By(player), child })
    })
}

impl<G: Partisan> Laws for PartisanLaws<'_, G> {
    type Position = G::Position;
    type Truths = PartisanTruths;

    const IS_TESTED: bool = G::HAS_TESTED_HOOKS;

    fn laws(&self) -> &[Law] {
        self.1
    }

    fn is_tested(&self, position: &G::Position) -> bool {
        self.0.has_tested_hooks(position)
    }

    fn moves(&self, position: &G::Position) -> impl Iterator<Item = Move<G::Position>> {
        of_both(move |player| self.0.options(position, player))
    }

    fn ending(&self, position: &G::Position, moves: &[Move<Node>]) -> Ending {
        Ending::Verdicts(Player::BOTH.map(|player| {
            let can_move = moves.iter().any(|play| play.kind == Kind::By(player));
            if can_move { Verdict::Loss } else { self.0.ending(position, player) }
        }))
    }

    fn related(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        let game = self.0;
        let given_to = |law| self.1.contains(&law).then_some(position);
        let parts = given_to(Law::Parts).map(|position| game.parts(position.clone()));
        let representative =
            given_to(Law::Representative).map(|it| game.representative(it.clone()));
        let negative = given_to(Law::Negative).and_then(|position| game.negative(position));
        let stacked = given_to(Law::OrdinalParts).and_then(|position| game.ordinal_parts(position));
        let search = given_to(Law::WholeSearch).and_then(|_| game.whole_search());
        let restored = Player::BOTH.map(|mover| {
            let search = search.as_ref()?;
            Some(search.position(search.number(position, mover)?)?.0)
        });
        let others = [representative, negative].into_iter().chain(restored);
        parts.into_iter().flatten().chain(others.flatten()).chain(stacked.into_iter().flatten())
    }

    fn owned_bytes(&self, position: &G::Position) -> usize {
        owned_bytes_of_partisan(self.0, position)
    }

    #[inline]
    fn acts<'p>(
        &self,
        law: Law,
        position: &G::Position,
        moves: Listed<impl Iterator<Item = Move<&'p G::Position>> + Clone>,
    ) -> bool
    where
        G::Position: 'p,
    {
        let game = self.0;
        match law {
            Law::Representative => game.representative(position.clone()) != *position,
            Law::Parts => is_split(position, game.parts(position.clone())),
            Law::Negative => game.negative(position).is_some(),
            Law::OrdinalParts => game.ordinal_parts(position).is_some(),
            Law::KnownNimber => game.known_nimber(position).is_some(),
            Law::Bounds => game.bounds(position) != Bounds::NONE,
            Law::Candidates => {
                moves.differ_from(|| of_both(|player| game.candidates(position, player)))
            }
            Law::Packed => game.packed(position).is_some(),
            Law::WholeSearch => game.whole_search().is_some(),
            _ => false,
        }
    }

    fn check(
        &self,
        law: Law,
        node: Node,
        survey: &Survey<G::Position>,
        truths: &mut PartisanTruths,
        meter: &mut Meter<'_>,
    ) -> Result<(), Flaw<G::Position>> {
        let (game, position) = (self.0, survey.position(node));
        let mut at = At { game, node, position, survey, truths, meter };
        match law {
            Law::Representative => {
                let representative = game.representative(position.clone());
                survey.check_representative(law, node, representative, &mut truths.classes, meter)
            }
            Law::Parts => at.check_parts(),
            Law::Negative => at.check_negative(),
            Law::OrdinalParts => at.check_ordinal_parts(),
            Law::KnownNimber => {
                let claim = game.known_nimber(position).map(Value::from);
                require_claim(claim, at.value(node)?, law, position)
            }
            Law::Bounds => at.check_bounds(),
            Law::Candidates => Player::BOTH.into_iter().try_for_each(|it| at.check_candidates(it)),
            Law::Packed => game.packed(position).map_or(Ok(()), |number| {
                truths.of_numbers.check_packed(node, number, game.unpacked(number), survey)
            }),
            Law::WholeSearch => {
                Player::BOTH.into_iter().try_for_each(|it| at.check_whole_search(it))
            }
            _ => Ok(()),
        }
    }
}

/// The checks at one position.
struct At<'a, 'm, G: Partisan> {
    game: &'a G,
    node: Node,
    position: &'a G::Position,
    survey: &'a Survey<G::Position>,
    truths: &'a mut PartisanTruths,
    meter: &'a mut Meter<'m>,
}

impl<G: Partisan> At<'_, '_, G> {
    fn value(&mut self, node: Node) -> Result<Value, Flaw<G::Position>> {
        self.survey.graph().require_normal_play(node)?;
        self.truths.values.at(self.survey.graph(), node, self.meter, &mut value_of_moves)
    }

    fn value_at(&mut self, position: &G::Position) -> Result<Value, Flaw<G::Position>> {
        self.value(self.survey.node(position)?)
    }

    fn check_parts(&mut self) -> Result<(), Flaw<G::Position>> {
        let whole = self.value(self.node)?;
        let parts = listed(self.game.parts(self.position.clone()), self.meter)?;
        let budget = self.meter.lend();
        let mut sum = Value::ZERO;
        for part in &parts {
            sum = sum.within(&budget).plus(&self.value_at(part)?)?;
        }
        require(whole == sum, Law::Parts, self.position, || {
            [format!("{whole} against {sum} from the parts ").into(), Piece::Positions(parts)]
        })
    }

    fn check_negative(&mut self) -> Result<(), Flaw<G::Position>> {
        let Some(negative) = self.game.negative(self.position) else { return Ok(()) };
        let value = self.value(self.node)?;
        let found = self.value_at(&negative)?;
        let wanted = Engine::new(&self.meter.lend()).negate(&value)?;
        require(wanted == found, Law::Negative, self.position, || {
            let start = format!("its negative should be worth {wanted}, but `").into();
            [start, Piece::Position(negative), format!("` is worth {found}").into()]
        })
    }

    fn check_ordinal_parts(&mut self) -> Result<(), Flaw<G::Position>> {
        let Some(parts) = self.game.ordinal_parts(self.position) else { return Ok(()) };
        let (whole, base, top) =
            (self.value(self.node)?, self.value_at(&parts[0])?, self.value_at(&parts[1])?);
        let found = base.within(&self.meter.lend()).ordinal_sum(&top)?;
        require(whole == found, Law::OrdinalParts, self.position, || {
            [
                format!("{whole} against {found} from the parts ").into(),
                Piece::Positions(parts.into()),
            ]
        })
    }

    fn check_bounds(&mut self) -> Result<(), Flaw<G::Position>> {
        let value = self.value(self.node)?;
        let bounds = self.game.bounds(self.position);
        require(is_within(&value, bounds, self.meter)?, Law::Bounds, self.position, || {
            [format!("{value} is not {bounds:?}").into()]
        })
    }

    fn check_candidates(&mut self, player: Player) -> Result<(), Flaw<G::Position>> {
        let (law, survey, kind) = (Law::Candidates, self.survey, Kind::By(player));
        let candidates = listed(self.game.candidates(self.position, player), self.meter)?;
        let candidates = survey.require_children(law, self.node, kind, &candidates)?;
        let options = survey.graph().moves(self.node).iter().filter(|play| play.kind == kind);
        for option in options.map(|play| play.child).filter(|it| !candidates.contains(it)) {
            let left_out = self.value(option)?;
            let kept = candidates.iter().map(|&candidate| self.value(candidate));
            let kept = kept.collect::<Result<Vec<_>, _>>()?;
            require(
                is_dominated(player, &left_out, &kept, self.meter)?,
                law,
                self.position,
                || {
                    let fault = format!(" is {left_out}, and none of {kept:?} is as good");
                    let option = Piece::Position(survey.position(option).clone());
                    [format!("{player}'s ").into(), option, fault.into()]
                },
            )?;
        }
        Ok(())
    }

    fn check_whole_search(&mut self, mover: Player) -> Result<(), Flaw<G::Position>> {
        let (law, game, position) = (Law::WholeSearch, self.game, self.position);
        let Some(search) = game.whole_search() else { return Ok(()) };
        let Some(number) = search.number(position, mover) else { return Ok(()) };
        let truth = self.value(self.node)?.outcome().verdict(mover);
        let but = || format!("it is a {truth} for {mover} moving first, but ").into();

        let PartisanTruths { numbers, of_numbers, .. } = self.truths;
        let replies = from_fn(|&number: &u128| search.replies(number));
        numbers.explore(&GameLaws(&replies, &[]), [number], self.meter)?;
        let by_replies = of_numbers.verdict(numbers, numbers.node(&number)?, self.meter)?;
        require(by_replies == truth, law, position, || {
            [but(), format!("not by the replies to {number}").into()]
        })?;

        let stands_for = "its number stands for ";
        let Some((other, mover)) = search.position(number) else {
            return require(false, law, position, || [but(), stands_for.into(), "None".into()]);
        };
        require(self.value_at(&other)?.outcome().verdict(mover) == truth, law, position, || {
            let start = format!("{stands_for}Some((").into();
            [but(), start, Piece::Position(other), format!(", {mover:?}))").into()]
        })
    }
}

fn value_of_moves(_: Ending, moves: &[Move<Value>], meter: &mut Meter<'_>) -> BudgetResult<Value> {
    let [lefts, rights] = Player::BOTH.map(|player| {
        let own = moves.iter().filter(|play| play.kind == Kind::By(player));
        Vec::from_iter(own.map(|play| play.child.clone()))
    });
    Engine::new(&meter.lend()).value_of(&lefts, &rights)
}

fn is_within(value: &Value, bounds: Bounds, meter: &mut Meter<'_>) -> BudgetResult<bool> {
    let thermograph = value.within(&meter.lend()).thermograph()?;
    // Bounds are multiples of 2^-16, so this is exact.
    let exact = |real: f64| Dyadic::over_power_of_two((real * 65536.0) as i64, 16);
    Ok(Player::BOTH.into_iter().all(|player| {
        bounds.limit(player).is_none_or(|score| {
            let stop = thermograph.stop(player.opponent(), &exact(bounds.tax(player)));
            stop.is_some_and(|stop| {
                if player == Player::Left { stop >= exact(score) } else { stop <= exact(score) }
            })
        })
    }))
}

/// Whether one of `others` is at least as good for `player` as `value`.
fn is_dominated(
    player: Player,
    value: &Value,
    others: &[Value],
    meter: &mut Meter<'_>,
) -> BudgetResult<bool> {
    let budget = meter.lend();
    let mut engine = Engine::new(&budget);
    for other in others {
        if engine.prefers(player, &other.view(), &value.view())? {
            return Ok(true);
        }
    }
    Ok(false)
}
