//! Strategies for values, and for trees.

use lastmove_core::{Nimber, Player};
use lastmove_partisan::{Dyadic, GameTree, Value};
use proptest::{collection::vec, prelude::*};

/// Deeper trees would be too large to be of use.
const MOST_DAYS: u32 = 8;

/// Nimbers of every size, most of them small.
pub fn nimbers() -> impl Strategy<Value = Nimber> + Clone {
    prop_oneof![4 => 0..8u64, 2 => 0..256u64, 1 => any::<u64>()].prop_map(Nimber::new)
}

/// Numbers, most of them small with small denominators. Some do not fit in a machine word.
pub fn numbers() -> impl Strategy<Value = Dyadic> + Clone {
    prop_oneof![6 => (-16..=16i64, 0..4u16), 1 => (any::<i64>(), 0..100u16)]
        .prop_map(|(numerator, exponent)| Dyadic::over_power_of_two(numerator, exponent))
}

/// Unsimplified games whose longest play has at most `depth` moves, which is taken as at most 8.
pub fn game_trees(depth: u32) -> impl Strategy<Value = GameTree> + Clone {
    trees(depth, |left, right| [left, right])
}

fn trees(
    depth: u32,
    adjust: fn(Vec<GameTree>, Vec<GameTree>) -> [Vec<GameTree>; 2],
) -> BoxedStrategy<GameTree> {
    (0..depth.min(MOST_DAYS)).fold(Just(GameTree::new([], [])).boxed(), move |shallower, _| {
        let deeper = (vec(shallower.clone(), 0..3), vec(shallower.clone(), 0..3)).prop_map(
            move |(left, right)| {
                let [left, right] = adjust(left, right);
                GameTree::new(left, right)
            },
        );
        prop_oneof![1 => shallower, 4 => deeper].boxed()
    })
}

/// Values whose birthday is at most `day`, which is taken as at most 8.
pub fn values_born_by(day: u32) -> impl Strategy<Value = Value> + Clone {
    game_trees(day).prop_map(|tree| tree.value().clone())
}

/// Values born by `day` in which, at every stage, both players can move or neither can.
pub fn all_small_values(day: u32) -> impl Strategy<Value = Value> + Clone {
    let both_or_neither = |left: Vec<_>, right: Vec<_>| {
        let has_any = !(left.is_empty() && right.is_empty());
        [left, right].map(|options| {
            if options.is_empty() && has_any { vec![GameTree::new([], [])] } else { options }
        })
    };
    trees(day, both_or_neither).prop_map(|tree| tree.value().clone())
}

/// Games `{a|b}` of two numbers with `a > b`.
pub fn switches() -> impl Strategy<Value = Value> + Clone {
    (numbers(), 1..32i64, 0..3u16).prop_map(|(mean, numerator, exponent)| {
        let temperature = Dyadic::over_power_of_two(numerator, exponent);
        let [left, right] = Player::BOTH.map(|player| {
            if player == Player::Left { &mean + &temperature } else { &mean - &temperature }
        });
        Value::new([left.into()], [right.into()])
    })
}

/// A number, plus some ups or downs, plus a small nimber.
pub fn uptimals() -> impl Strategy<Value = Value> + Clone {
    (numbers(), -4..=4i64, 0..4u64).prop_map(|(number, ups, heap)| {
        Value::from(number) + Value::ups(ups) + Value::from(Nimber::new(heap))
    })
}
