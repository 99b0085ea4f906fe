//! Canonical forms, sums and order, against game trees.

use std::{cmp::Ordering, collections::HashSet};

use lastmove_partisan::*;
use proptest::prelude::*;

use crate::{
    read,
    tree::{Tree, Trees, trees},
};

fn is_canonical(tree: Tree) -> bool {
    Player::BOTH.into_iter().all(|player| {
        let prefers = |better: Tree, worse: Tree| {
            if player == Player::Left { worse.at_most(better) } else { better.at_most(worse) }
        };
        let options = tree.options(player);
        options.iter().all(|&option| {
            let is_dominated =
                options.iter().any(|&rival| rival != option && prefers(rival, option));
            let is_reversible =
                option.options(player.opponent()).into_iter().any(|reply| prefers(tree, reply));
            !is_dominated && !is_reversible && is_canonical(option)
        })
    })
}

fn plain_stop(value: &Value, player: Player) -> Dyadic {
    value.as_number().unwrap_or_else(|| {
        let stops = value.options(player).map(|option| plain_stop(&option, player.opponent()));
        if player == Player::Left { stops.max() } else { stops.min() }.unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn a_value_is_the_canonical_form(tree in trees()) {
        let form = Tree::of(&tree.value());
        prop_assert!(form.equals(tree) && is_canonical(form));
        prop_assert_eq!(value(&Trees, &tree)?, tree.value());
        prop_assert_eq!(value(&Negated(Trees), &tree)?, -tree.value());
        prop_assert_eq!(tree.negative().value(), -tree.value());
    }

    #[test]
    fn order_follows_the_definition(g in trees(), h in trees()) {
        let expected = match (g.at_most(h), h.at_most(g)) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Less),
            (false, true) => Some(Ordering::Greater),
            (false, false) => None,
        };
        prop_assert_eq!(g.value().partial_cmp(&h.value()), expected);
        prop_assert_eq!(g.value() <= h.value(), g.at_most(h));
    }

    #[test]
    fn sums_follow_the_definition(g in trees(), h in trees()) {
        let sum = g.value() + h.value();
        prop_assert!(Tree::of(&sum).equals(g.plus(h)));
        prop_assert_eq!(&sum, &value(&Sum(Trees, Trees), &Pair::Both(g, h))?);
        prop_assert_eq!(&sum - h.value(), g.value());
        prop_assert_eq!(sum.mean(), g.value().mean() + h.value().mean());
        prop_assert!(sum.temperature() <= g.value().temperature().max(h.value().temperature()));
    }

    #[test]
    fn stops_follow_the_definition(tree in trees()) {
        let value = tree.value();
        prop_assert_eq!(value.left_stop(), plain_stop(&value, Player::Left));
        prop_assert_eq!(value.right_stop(), plain_stop(&value, Player::Right));
    }

    #[test]
    fn huge_ups_and_stars_compare_as_their_trees_do(tree in trees(), ups in -40..40i64, heap in 0..70u64, narrow in 0..3) {
        let (ups, heap) = [(ups, heap), (ups % 3, heap), (ups, heap % 3)][narrow as usize];
        let other = Value::ups(ups) + Value::from(Nimber::new(heap)) + Value::from(tree.value().left_stop());
        prop_assert_eq!(other <= tree.value(), Tree::of(&other).at_most(tree));
        prop_assert_eq!(other >= tree.value(), tree.at_most(Tree::of(&other)));
    }

    #[test]
    fn huge_numbers_change_nothing_but_the_number(tree in trees(), shift in prop::sample::select(&["274877906943", "-274877906944", "1/16777216", "-1/33554432", "99999999999999999999999"][..])) {
        let value = tree.value();
let shift = read(shift);
        prop_assume!(value.as_number().is_none());
        let [left, right] = Player::BOTH.map(|player| value.options(player).map(|option| option + &shift));
        prop_assert_eq!(Value::new(left, right) - &shift, value);
    }
}

/// Every set of pairwise confused values.
fn antichains(values: &[Value]) -> Vec<Vec<Value>> {
    values.iter().fold(vec![Vec::new()], |mut chains: Vec<Vec<Value>>, value| {
        let fitting = chains
            .iter()
            .filter(|chain| chain.iter().all(|other| other.partial_cmp(value).is_none()));
        let longer: Vec<_> =
            fitting.map(|chain| [chain, std::slice::from_ref(value)].concat()).collect();
        chains.extend(longer);
        chains
    })
}

pub(crate) fn born_by(day: u32) -> Vec<Value> {
    let sides = antichains(&day.checked_sub(1).map(born_by).unwrap_or_default());
    let values = sides
        .iter()
        .flat_map(|left| sides.iter().map(|right| Value::new(left.clone(), right.clone())));
    values.collect::<HashSet<_>>().into_iter().collect()
}

#[test]
fn the_counts_of_values_born_by_each_day_are_those_of_oeis_a065401() {
    assert_eq!([0, 1, 2, 3].map(|day| born_by(day).len()), [1, 4, 22, 1474]);
}

#[test]
fn means_and_temperatures() {
    let cases = [
        ("5", "5", "-1"),
        ("-3/8", "-3/8", "-1/8"),
        ("2^*", "2", "0"),
        ("{2|-1/2}", "3/4", "5/4"),
        ("{3||2*|1*}", "9/4", "3/4"),
        ("{{5/2|1/2}|{0|-3/2}}", "3/8", "9/8"),
        ("{10|0||-1}", "0", "1"),
        ("{17/8|-2*}", "1/16", "33/16"),
        ("{1/2147483648|0}", "1/4294967296", "1/4294967296"),
    ];
    for (text, mean, temperature) in cases {
        assert_eq!(
            [read(text).mean(), read(text).temperature()].map(|n| n.to_string()),
            [mean, temperature],
            "{text}"
        );
    }
}

#[test]
fn a_partisan_position_can_be_a_nimber() {
    assert_eq!(read("{0,*,-5|0,*,^^}").as_nimber(), Some(Nimber::new(2)));
    assert_eq!(read("^*").as_nimber(), None);
    assert_eq!(read("1*").as_nimber(), None);
}

#[test]
fn a_huge_nimber_compares_at_once_and_refuses_to_be_listed() {
    let huge = read("*1000000000");
    assert_eq!(huge.partial_cmp(&read("Tiny(1)")), None);
    assert!(huge < read("^[2]") && read("^1000000000000000000000") > read("^[5]*"));
    let error = huge.within(&Budget::default()).plus(&read("{1|-1}")).unwrap_err();
    assert!(matches!(error.spent(), Spent::Memory(_)));
}

#[test]
fn deep_values_are_built_used_and_dropped_on_a_small_stack() {
    let work = || {
        let countdown = partisan_from_fn(|&n: &u32, player| {
            n.checked_sub(1).filter(|_| player == Player::Left)
        });
        assert_eq!(value(&countdown, &1_000_000), Ok(Value::from(1_000_000)));

        let deep =
            (1..=100_000).fold(Value::ZERO, |inner, n| Value::new([Value::from(n)], [inner]));
        assert_eq!(read(&deep.to_string()), deep);
        assert_eq!((-&deep).mean(), -deep.mean());
        assert!(deep < &deep + Value::from(2));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn threads_that_make_and_drop_the_same_values_agree() {
    let sums = || (0..300).map(|n| read(&format!("{{{}|*}} + {{2|0||-{}}}", n % 7 + 1, n % 5 + 1)));
    let results = std::thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| sums().collect::<Vec<_>>()))
            .map(|thread| thread.join().unwrap())
    });
    assert!(results.iter().all(|result| result.iter().cloned().eq(sums())));
}

#[test]
fn moves_that_cycle_without_alternating_have_no_value() {
    let left_passes = partisan_from_fn(|&(): &(), player| (player == Player::Left).then_some(()));
    assert!(matches!(value(&left_passes, &()), Err(SolveError::Cycle(_))));
    assert!(matches!(
        value(&Misere(Trees), &Tree::of(&read("1"))),
        Err(SolveError::NotNormalPlay { .. })
    ));
}

#[test]
fn many_nimbers_as_options_take_few_steps() {
    let budget = Budget::default().with_steps(100_000);
    let heaps = |missing| {
        (0..5000)
            .filter(move |&heap| heap != missing)
            .map(|heap| Value::from(Nimber::new(heap)) + Value::from(3))
    };
    assert_eq!(Value::new_within(heaps(4000), heaps(4000), &budget), Ok(read("3*4000")));
    assert_eq!(read("*100").within(&budget).plus(&read("+-1")), Ok(read("+-(1*100)")));
}

#[test]
fn the_temperature_of_a_long_chain_of_threats_keeps_to_its_budget() {
    let chain = || {
        (1..3000)
            .fold(Value::ZERO, |threat, step: i64| Value::new([Value::from(step * step)], [threat]))
    };
    let value = chain();
    let budget = Budget::default().with_steps(1000);
    assert!(value.within(&budget).temperature().is_err());
    let thermograph = value.thermograph().unwrap();
    assert!(thermograph.corners(Player::Right).count() > 1);
    assert_eq!(
        (value.mean(), value.temperature()),
        (thermograph.mean(), thermograph.temperature())
    );
}

#[test]
#[should_panic(expected = "`Value::within` takes another budget")]
fn an_operator_keeps_to_the_default_budget() {
    let _ = read("*50000000") + read("+-1");
}

/// `game + *n` for each `n` up to `most`, from every option of the sum.
fn plus_each_nimber(game: &Value, most: usize) -> Vec<Value> {
    let after_moves = Player::BOTH.map(|player| match game.as_number() {
        Some(_) => Vec::new(),
        None => Vec::from_iter(game.options(player).map(|option| plus_each_nimber(&option, most))),
    });
    let mut sums = vec![game.clone()];
    for heap in 1..=most {
        let [left, right] = after_moves
            .each_ref()
            .map(|side| Vec::from_iter(side.iter().map(|it| it[heap].clone()).chain(sums.clone())));
        sums.push(Value::new(left, right));
    }
    sums
}

#[test]
fn a_large_nimber_adds_without_its_options() {
    let games = [
        "+-1",
        "{1*|-1*3}",
        "{2|1||0}",
        "{0||0|-1}",
        "{1|*5}",
        "{0|^*}",
        "+-{*,^}",
        "+-{^,*3}",
        "{1,{2|*2}|*,*2}",
        "{0|0,*2}",
    ];
    for game in games.map(read) {
        for (heap, sum) in (0..).zip(plus_each_nimber(&game, 150)) {
            assert_eq!(&game + &Value::from(Nimber::new(heap)), sum, "{game} + *{heap}");
        }
    }
    assert_eq!(read("*100000 + {1|-1}"), read("{1*100000|-1*100000}"));
}
