//! Coin-turning games against their definitions, and against searches that know nothing of coins.

use std::collections::BTreeSet;

use lastmove_impartial::{coins::*, *};
use proptest::prelude::*;

/// The nimber from the moves alone.
fn searched<G: Game>(game: &G, position: &G::Position) -> Nimber {
    let bare = from_fn(|position: &G::Position| Vec::from_iter(game.children(position)));
    grundy(&bare, position).unwrap_or_else(|_| panic!("the game is small and finite"))
}

fn lone_heads(rule: Turning) -> Vec<u64> {
    let table = Tabulated::new(rule, 0..14, &Budget::default()).unwrap();
    (0..14).map(|coin| table.coin_nimber(&coin).unwrap().get()).collect()
}

/// Turning Turtles, Mock Turtles, Moebius, Ruler, Turnips, Grunt and Sym: *Winning Ways*, chapter 14.
#[test]
fn the_textbook_games_have_their_values() {
    assert_eq!(lone_heads(Turning::any(1..=2)), Vec::from_iter(1..=14));
    let known = [
        (Turning::any(1..=3), [1, 2, 4, 7, 8, 11, 13, 14, 16, 19, 21, 22, 25, 26]),
        (Turning::any(1..=5), [1, 2, 4, 8, 16, 31, 32, 64, 103, 128, 171, 213, 256, 301]),
        (Turning::consecutive(1..), [1, 2, 1, 4, 1, 2, 1, 8, 1, 2, 1, 4, 1, 2]),
        (Turning::equally_spaced(3..=3), [0, 0, 1, 0, 0, 1, 2, 2, 1, 0, 0, 1, 0, 0]),
        (Turning::symmetric(4..=4).including_first(), [0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3]),
        (Turning::symmetric(1..), [1, 2, 4, 3, 6, 7, 8, 16, 18, 25, 32, 11, 64, 31]),
    ];
    for (rule, values) in known {
        assert_eq!(lone_heads(rule), values, "{rule:?}");
    }
}

#[test]
fn a_rule_under_which_play_need_not_end_is_reported() {
    struct Swap;

    impl CoinRule for Swap {
        type Coin = u8;

        fn turns(&self, &last: &u8) -> impl Iterator<Item = Vec<u8>> {
            [vec![last ^ 1]].into_iter()
        }
    }

    let Err(SolveError::Cycle(cycle)) = Tabulated::new(Swap, [0], &Budget::default()) else {
        panic!("coins 0 and 1 turn each other");
    };
    assert_eq!(BTreeSet::from_iter(cycle.positions()), [&0, &1].into());
}

#[test]
fn the_last_coin_of_all_can_be_turned() {
    let all = [Turning::any(..), Turning::consecutive(..), Turning::symmetric(3..)];
    for rule in all.into_iter().chain([Turning::equally_spaced(3..)]) {
        assert_eq!(rule.turns(&u32::MAX).take(5).count(), 5);
    }
}

/// A rule, and a test of whether it allows an ascending list of coins.
fn rule() -> impl Strategy<Value = (Turning, Allowed)> {
    (0..4usize, 0..4u32, 0..7u32, any::<bool>()).prop_map(|(pattern, fewest, most, needs_first)| {
        let makers =
            [Turning::any, Turning::consecutive, Turning::equally_spaced, Turning::symmetric];
        let rule = makers[pattern](fewest..=most);
        let rule = if needs_first { rule.including_first() } else { rule };
        (rule, Allowed { pattern, fewest, most, needs_first })
    })
}

#[derive(Debug)]
struct Allowed {
    pattern: usize,
    fewest: u32,
    most: u32,
    needs_first: bool,
}

impl Allowed {
    fn has(&self, coins: &[u32]) -> bool {
        let gaps = Vec::from_iter(coins.windows(2).map(|pair| pair[1] - pair[0]));
        let fits = [
            true,
            gaps.iter().all(|&gap| gap == 1),
            gaps.iter().all(|&gap| gap == gaps[0]),
            gaps.iter().eq(gaps.iter().rev()),
        ];
        fits[self.pattern]
            && (self.fewest..=self.most).contains(&(coins.len() as u32))
            && (coins[0] == 0 || !self.needs_first)
    }
}

proptest! {
    #[test]
    fn a_rule_lists_each_of_its_moves_once((rule, allowed) in rule(), last in 0..9u32) {
        let subsets = (0..1 << last).map(|bits| Vec::from_iter((0..last).filter(|coin| bits >> coin & 1 == 1)));
        let mut wanted = Vec::from_iter(subsets.filter(|others| allowed.has(&[others, &[last][..]].concat())));
        let mut listed = Vec::from_iter(rule.turns(&last));
        wanted.sort();
        listed.sort();
        prop_assert_eq!(listed, wanted);
    }

    #[test]
    fn heads_add((rule, _) in rule(), heads in prop::collection::btree_set(0..6u32, 0..5)) {
        let game = CoinGame(rule);
        prop_assert_eq!(grundy(&game, &heads)?, searched(&game, &heads));
    }

    #[test]
    fn products_multiply(
        (rows, _) in rule(),
        (columns, _) in rule(),
        heads in prop::collection::btree_set((0..4u32, 0..5u32), 0..3),
    ) {
        let tabulated = |rule| Tabulated::new(rule, 0..5, &Budget::default()).unwrap();
        let multiplied = CoinGame(Product(tabulated(rows), tabulated(columns))).known_nimber(&heads);
        prop_assert_eq!(multiplied, Some(grundy(&CoinGame(Product(rows, columns)), &heads)?));
    }
}
