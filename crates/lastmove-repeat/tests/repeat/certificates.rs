//! The checker accepts what the solver writes, and nothing that is false.

use lastmove_repeat::{Budget, Limit, RepeatRule, RepeatSolver};
use proptest::prelude::*;

use crate::{
    plain::{Listed, PlainRule},
    rules::graphs,
};

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn one_solver_is_right_from_every_start(children in graphs(8)) {
        let game = Listed::normal(children);
        let mut solver = RepeatSolver::new(&game, RepeatRule::refusal(Limit::TWO));
        for start in (0..8).chain(0..8) {
            let solution = solver.solve(&start)?;
            prop_assert_eq!(solution.verdict(), PlainRule::refusal(2).score(&game, &[start]).verdict());
            let can_win = solution.verdict() == lastmove_repeat::Verdict::Win;
            prop_assert_eq!(solver.best_move(&start)?.is_some(), solution.best_move().is_some());
            prop_assert_eq!(solver.winning_move(&start)?.is_some(), can_win);
            let proved = solution.certificate().map(|certificate| certificate.verify(&game, &Budget::default()));
            prop_assert!(proved.is_none_or(|proved| proved == Ok(solution.verdict())));
        }
    }

    /// Checking a certificate against a slightly different game is as good as forging one.
    #[test]
    fn a_certificate_that_verifies_is_true_for_every_limit(children in graphs(5), from in 0..5usize, to in 0..5usize, merged in 0..10usize) {
        let game = Listed::normal(children);
        let solution = RepeatSolver::new(&game, RepeatRule::refusal(Limit::TWO)).solve(&0)?;
        let Some(certificate) = solution.certificate() else { return Ok(()) };
        prop_assert_eq!(certificate.verify(&game, &Budget::default()), Ok(solution.verdict()));

        let mut other = game.clone();
        other.children[from].push(to);
        let forged = certificate.map(|&position| if position == merged && position != 0 { to } else { position });
        for (certificate, game) in [(&certificate, &game), (&certificate, &other), (&forged, &other)] {
            if let Ok(verdict) = certificate.verify(game, &Budget::default()) {
                for limit in 2..5 {
                    prop_assert_eq!(PlainRule::refusal(limit).score(game, &[0]).verdict(), verdict);
                }
            }
        }
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_certificate_opens_and_a_wrong_one_fails() {
    use lastmove_repeat::{Certificate, StrategyError, Verdict, from_fn};

    let stored = include_str!("../fixtures/certificate-v1.json");
    let game = Listed::normal(vec![vec![1], vec![2, 4], vec![3], vec![0], vec![5], vec![]]);
    let open = |text: &str| serde_json::from_str::<Certificate<usize>>(text);
    assert_eq!(open(stored).unwrap().verify(&game, &Budget::default()), Ok(Verdict::Win));
    let written = serde_json::to_string(&open(stored).unwrap()).unwrap();
    assert!(written.starts_with(r#"{"version":2,"#));
    assert_eq!(open(&written).unwrap(), open(stored).unwrap());

    let unsound =
        open(&stored.replace("[2,3]", "[2,1]")).unwrap().verify(&game, &Budget::default());
    assert!(matches!(unsound, Err(StrategyError::Unsound { position: 1, .. })));
    let endless = from_fn(|_: &usize| std::iter::repeat(9));
    let spent = open(stored).unwrap().verify(&endless, &Budget::default().with_steps(100));
    assert!(matches!(spent, Err(StrategyError::Budget(_))));
    assert!(
        open(&stored.replace("first", "second"))
            .unwrap()
            .verify(&game, &Budget::default())
            .is_err()
    );
    assert!(
        open(&stored.replace(":1,", ":2,")).unwrap_err().to_string().contains("format version 2")
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_certificate_keeps_a_reply_that_is_null() {
    use lastmove_repeat::{Certificate, Verdict, from_fn};

    let stored = include_str!("../fixtures/certificate-v2.json");
    // Counts down 3, 2, 1, and then to `None`.
    let game =
        from_fn(|heap: &Option<u8>| heap.map(|heap| Some(heap - 1).filter(|&left| left > 0)));
    let open = |text: &str| serde_json::from_str::<Certificate<Option<u8>>>(text);
    assert_eq!(open(stored).unwrap().verify(&game, &Budget::default()), Ok(Verdict::Win));
    let written = serde_json::to_string(&open(stored).unwrap()).unwrap();
    assert!(written.ends_with(r#""finish":[[1,null],[3,null]],"null_replies":[[0,null],[1,2]]}"#));
    assert_eq!(open(&written).unwrap(), open(stored).unwrap());

    for entry_with_no_gap in ["[[1,", "[[9,"] {
        assert!(open(&stored.replace("[[0,", entry_with_no_gap)).is_err());
    }
    assert!(open(&stored.replace(":2,", ":1,")).is_err());
    assert!(open(&stored.replace(":2,", ":3,")).unwrap_err().to_string().contains("version 3"));
}
