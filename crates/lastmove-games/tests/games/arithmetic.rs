//! Krypto and Equations, against trying every expression.

use std::collections::BTreeSet;

use lastmove_core::{AnyGame, AnyPosition, Budget, Game, Spent, Verdict};
use lastmove_games::{Equations, EquationsPosition, Krypto, KryptoPosition};
use lastmove_graph::label;
use lastmove_search::verdict;
use proptest::{collection::vec, prelude::*, sample::select};

/// A numerator and a denominator that is not zero, in no lowest terms.
type Number = [i64; 2];

fn apply(sign: char, [a, b]: Number, [c, d]: Number) -> Option<Number> {
    let result = match sign {
        '+' => [a * d + c * b, b * d],
        '-' => [a * d - c * b, b * d],
        'x' => [a * c, b * d],
        _ => [a * d, b * c],
    };
    (result[1] != 0).then_some(result)
}

/// Whether all the `numbers` make `goal`. With `signs`, each of those is used once.
fn can_make(
    goal: i64,
    numbers: &[Number],
    signs: Option<&str>,
    is_allowed: fn(Number) -> bool,
) -> bool {
    if let [[numerator, denominator]] = numbers {
        return *numerator == goal * denominator;
    }
    let indices = || 0..numbers.len();
    let mut pairs = indices().flat_map(|i| indices().map(move |j| [i, j])).filter(|[i, j]| i != j);
    pairs.any(|[i, j]| {
        signs.unwrap_or("+-x/").chars().any(|sign| {
            apply(sign, numbers[i], numbers[j]).filter(|&result| is_allowed(result)).is_some_and(
                |result| {
                    let others = indices().filter(|&k| k != i && k != j).map(|k| numbers[k]);
                    let signs_left = signs.map(|signs| signs.replacen(sign, "", 1));
                    can_make(
                        goal,
                        &Vec::from_iter(others.chain([result])),
                        signs_left.as_deref(),
                        is_allowed,
                    )
                },
            )
        })
    })
}

/// Soundness as the rules word it. Each cube is in section 0, 1 or 2: Resources, Required or Permitted.
fn is_sound(goal: i64, cubes: &[(char, usize)]) -> bool {
    let cubes_needed = (0..1u32 << cubes.len()).filter_map(|chosen| {
        let is_used = |index: usize| chosen >> index & 1 == 1;
        let used =
            || cubes.iter().enumerate().filter(|(index, _)| is_used(*index)).map(|(_, cube)| *cube);
        let numbers =
            Vec::from_iter(used().filter_map(|(face, _)| Some([face.to_digit(10)?.into(), 1])));
        let signs =
            String::from_iter(used().map(|(face, _)| face).filter(|face| !face.is_ascii_digit()));
        let is_solution = (0..cubes.len()).all(|index| is_used(index) || cubes[index].1 != 1)
            && !signs.is_empty()
            && numbers.len() == signs.len() + 1
            && can_make(goal, &numbers, Some(&signs), |_| true);
        is_solution.then(|| used().filter(|(_, section)| *section == 0).count())
    });
    cubes_needed.min().is_some_and(|needed| needed >= 2)
}

fn position(cubes: &[(char, usize)]) -> EquationsPosition {
    let section =
        |wanted| String::from_iter(cubes.iter().filter(|cube| cube.1 == wanted).map(|cube| cube.0));
    [0, 1, 2].map(section).join(";").parse().unwrap()
}

fn deals() -> impl Strategy<Value = Vec<(char, usize)>> {
    let section = || select(&[0, 0, 0, 1, 1, 2][..]);
    let digits = vec((select(&['0', '0', '1', '2', '3', '4', '6', '7'][..]), section()), 3..5);
    let signs = vec((select(&['+', '-', 'x', '/'][..]), section()), 2..4);
    (digits, signs).prop_map(|(digits, signs)| [digits, signs].concat())
}

proptest! {
    #[test]
    fn krypto_is_won_when_some_expression_makes_the_target(cards in vec(0..9u32, 1..5), target in 0..20u32) {
        let numbers = Vec::from_iter(cards.iter().map(|&card| [card.into(), 1]));
        let is_whole: fn(Number) -> bool = |[above, below]| above % below == 0 && above / below >= 0;
        for (game, is_allowed) in [(Krypto::new(target), is_whole), (Krypto::new(target).with_fractions(), |_| true)] {
            let found = verdict(&AnyGame, &AnyPosition::new(game, KryptoPosition::new(cards.clone())?))?;
            prop_assert_eq!(found == Verdict::Win, can_make(target.into(), &numbers, None, is_allowed));
        }
    }

    #[test]
    fn the_moves_of_equations_are_those_that_leave_it_sound(cubes in deals(), goal in 0..5u16) {
        let start = position(&cubes);
        let game = Equations::new(goal, &start, &Budget::default())?;
        prop_assert_eq!(game.is_sound(&start), is_sound(goal.into(), &cubes));
        let mut expected = BTreeSet::new();
        for (index, &(face, _)) in cubes.iter().enumerate().filter(|(_, cube)| cube.1 == 0) {
            for (initial, placed) in [('R', &[(face, 1)][..]), ('P', &[(face, 2)]), ('F', &[])] {
                let after = [&cubes[..index], placed, &cubes[index + 1..]].concat();
                expected.extend(is_sound(goal.into(), &after).then(|| format!("{initial}{face}")));
            }
        }
        let names = game.children(&start).filter_map(|child| game.move_name(&start, &child));
        prop_assert_eq!(BTreeSet::from_iter(names), expected);
    }
}

#[test]
fn krypto_takes_the_largest_cards_that_cannot_overflow() {
    let cards = KryptoPosition::new([2_097_150, 2_097_149, 2_097_147]).unwrap();
    let start = AnyPosition::new(Krypto::new(4).with_fractions(), cards);
    assert_eq!(verdict(&AnyGame, &start).unwrap(), Verdict::Loss);
    assert!(KryptoPosition::new([2_097_151; 3]).is_err());
    assert!("-9223372036854775808/3".parse::<KryptoPosition>().is_err());
}

#[test]
fn equations_has_the_positions_that_another_program_counted() {
    for (goal, cubes, count) in [(2, "291//", 48), (27, "5399xx", 108), (14, "6327/+xx", 3414)] {
        let cubes = cubes.parse().unwrap();
        let start =
            AnyPosition::new(Equations::new(goal, &cubes, &Budget::default()).unwrap(), cubes);
        assert_eq!(label(&AnyGame, &start).unwrap().graph().position_count(), count);
    }
}

#[test]
fn the_search_for_solutions_is_within_the_budget() {
    let whole_box = "0123456789789++--xxx///+".parse().unwrap();
    let spent = |budget| Equations::new(997, &whole_box, &budget).unwrap_err().spent();
    assert_eq!(spent(Budget::default().with_steps(50_000)), Spent::Steps(50_000));
    assert_eq!(spent(Budget::default().with_memory(1 << 18)), Spent::Memory(1 << 18));
}
