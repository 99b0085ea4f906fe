//! Moves and thermographs of positions.

use lastmove_partisan::*;
use proptest::{collection::vec, prelude::*, sample::select};

use crate::tree::{Tree, Trees, trees};

fn mover_wins(tree: Tree, mover: Player) -> bool {
    tree.options(mover).into_iter().any(|option| !mover_wins(option, mover.opponent()))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

    #[test]
    fn a_value_played_as_a_game_has_that_value(tree in trees(), shift in -(1i64 << 40)..1 << 40) {
        let shifted = tree.value() + Value::from(shift);
        prop_assert_eq!(value(&Values, &shifted)?, shifted);
    }

    #[test]
    fn a_thermograph_needs_no_canonical_form(tree in trees()) {
        prop_assert_eq!(thermograph(&Trees, &tree)?, tree.value().thermograph()?);
    }

    #[test]
    fn winning_moves_win_and_each_canonical_option_has_a_real_move(tree in trees()) {
        let mut solver = ValueSolver::new(Trees);
        for player in Player::BOTH {
            let winning: Vec<_> = tree.options(player).into_iter().filter(|&option| !mover_wins(option, player.opponent())).collect();
            prop_assert_eq!(solver.verdict(&tree, player)? == Verdict::Win, mover_wins(tree, player));
            prop_assert_eq!(solver.best_move(&tree, player)?, winning.first().or(tree.options(player).first()).copied());
            prop_assert_eq!(solver.winning_moves(&tree, player)?, winning);
            for option in tree.value().options(player) {
                prop_assert!(!solver.moves_realising(&tree, player, &option)?.is_empty());
            }
        }
    }
}

/// Numbers around the places where the solver's rounded stops lose precision or saturate.
fn awkward_numbers() -> impl Strategy<Value = Value> {
    let bases = select(&[0, 1 << 17, -(1 << 17), 1 << 38, 1 << 100, -(1i128 << 100)][..]);
    (bases, -2..3i32, select(&[0, 12, 13, 25, 26u16][..])).prop_map(|(base, count, exponent)| {
        Value::from(base) + Value::from(Dyadic::over_power_of_two(count, exponent))
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    /// The solver discards options by their stops and remembers short lists, and `Value::new` does neither.
    #[test]
    fn discarding_options_keeps_every_value(
        base in awkward_numbers(),
        leaves in vec((trees(), -2..3i32, select(&[0, 12, 13, 26u16][..])), 1..6),
        stray in awkward_numbers(),
        choices in vec([vec(0..1000usize, 0..6), vec(0..1000usize, 0..6)], 400),
    ) {
        let mut values = Vec::from_iter(leaves.iter().map(|&(tree, count, exponent)| {
            &base + tree.value() + Value::from(Dyadic::over_power_of_two(count, exponent))
        }));
        values.extend([stray, base]);
        let known = values.len();
        // Half of the options are leaves, so that lists recur.
        let options = |&position: &usize, player: Player| {
            let earlier = |&choice: &usize| choice / 2 % if choice % 2 == 0 { known } else { position };
            Vec::from_iter(choices[position - known][player as usize].iter().map(earlier))
        };
        let mut solver = ValueSolver::new(partisan_from_fn(options));
        for (position, value) in values.iter().enumerate() {
            solver.learn(position, value.clone())?;
        }
        for position in known..known + choices.len() {
            let [lefts, rights] = Player::BOTH.map(|player| {
                Vec::from_iter(options(&position, player).into_iter().map(|option| values[option].clone()))
            });
            values.push(Value::new(lefts, rights));
            prop_assert_eq!(&solver.value(&position)?, &values[position]);
        }
    }
}

#[cfg(feature = "rayon")]
#[test]
fn threads_give_the_same_values_and_errors() {
    let heap = partisan_from_fn(|&n: &u32, player| {
        (if player == Player::Left { [1, 4] } else { [2, 3] })
            .into_iter()
            .filter_map(move |taken| n.checked_sub(taken))
    });
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    pool.install(|| {
        for heaps in [vec![], vec![300], vec![7, 12, 20]] {
            assert_eq!(
                ValueSolver::new(SumOf(heap)).value_in_parallel(&heaps),
                value(&SumOf(heap), &heaps)
            );
        }
        let ring = partisan_from_fn(|&n: &u32, _| [(n + 1) % 50, (n + 7) % 50]);
        assert!(matches!(ValueSolver::new(ring).value_in_parallel(&0), Err(SolveError::Cycle(_))));
        let mut solver = ValueSolver::new(heap).with_budget(Budget::default().with_positions(100));
        assert!(matches!(solver.value_in_parallel(&100_000), Err(SolveError::Budget(_))));
    });
}
