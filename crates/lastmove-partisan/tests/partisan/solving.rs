//! Moves and thermographs of positions.

use lastmove_partisan::*;
use proptest::prelude::*;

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
            prop_assert_eq!(solver.winning_moves(&tree, player)?, winning);
            for option in tree.value().options(player) {
                prop_assert!(!solver.moves_realising(&tree, player, &option)?.is_empty());
            }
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
