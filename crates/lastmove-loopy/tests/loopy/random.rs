//! Random small graphs, against the retrograde labelling of their sums.

use std::collections::HashSet;

use lastmove_graph::{Label, label, loopy_outcome};
use lastmove_loopy::{
    Budget, LoopyForm, LoopyForms, LoopySolver, LoopyValue, Partisan, Player, Side, SumOf, Turns,
    Verdict, loopy_value, partisan_from_fn,
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::read;

/// Most moves lead forwards, or else nearly every game would be `dud`.
fn forms() -> impl Strategy<Value = LoopyForm> {
    let moves = vec((0..6usize, prop::bool::weighted(0.25)), 0..3);
    vec([moves.clone(), moves], 1..6).prop_map(|graph| {
        let game = partisan_from_fn(|&from: &usize, player: Player| {
            let moves = graph.get(from).map_or(&[][..], |moves| &moves[player as usize]);
            let target = |&(step, is_back)| {
                if is_back { step % (from + 1) } else { from + 1 + step % (graph.len() - from) }
            };
            moves.iter().map(target).collect::<Vec<_>>()
        });
        LoopyForm::of_position(&game, &0, &Budget::default()).unwrap()
    })
}

fn value(form: &LoopyForm) -> LoopyValue {
    loopy_value(&LoopyForms, form).unwrap()
}

fn followers(form: &LoopyForm) -> Vec<LoopyForm> {
    let mut found = vec![form.clone()];
    for index in 0.. {
        let Some(form) = found.get(index).cloned() else { break };
        for option in Player::BOTH.into_iter().flat_map(|player| form.options(player)) {
            if !found.contains(&option) {
                found.push(option);
            }
        }
    }
    found
}

/// Whether Left, going second in `g - h`, can win or keep play going in `g` (onside) or `h` (offside).
#[allow(clippy::mutable_key_type, reason = "a form's hash never changes")]
fn survives(g: &LoopyForm, h: &LoopyForm, side: Side) -> bool {
    let mut states = Vec::new();
    for high in followers(g) {
        for low in followers(h) {
            states.extend(Player::BOTH.map(|mover| (high.clone(), low.clone(), mover)));
        }
    }
    let mut safe: HashSet<_> = states.iter().cloned().collect();
    loop {
        let mut kept = HashSet::new();
        while let Some(state) = states.iter().find(|state| {
            let (high, low, mover) = state;
            let next = mover.opponent();
            let is_good = |moved_in, to| if moved_in == side { &safe } else { &kept }.contains(&to);
            let mut moves = (high
                .options(*mover)
                .map(|high| is_good(Side::On, (high, low.clone(), next))))
            .chain(low.options(next).map(|low| is_good(Side::Off, (high.clone(), low, next))));
            !kept.contains(*state)
                && if *mover == Player::Left {
                    moves.any(|good| good)
                } else {
                    moves.all(|good| good)
                }
        }) {
            kept.insert(state.clone());
        }
        if kept == safe {
            return safe.contains(&(g.clone(), h.clone(), Player::Right));
        }
        safe = kept;
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(19), ..ProptestConfig::default() })]

    #[test]
    fn a_value_plays_as_its_graph_does(g in forms(), h in forms()) {
        let sum = value(&g) + value(&h);
        prop_assert_eq!(sum.outcome(), loopy_outcome(&SumOf(LoopyForms), &vec![g, h]).unwrap());
    }

    #[test]
    fn order_agrees_with_the_plain_test(g in forms(), h in forms()) {
        prop_assert_eq!(value(&g) >= value(&h), survives(&g, &h, Side::On) && survives(&g, &h, Side::Off));
        for side in [Side::On, Side::Off] {
            let form = value(&g).form(side);
            prop_assert!(survives(&g, &form, side) && survives(&form, &g, side));
        }
    }

    #[test]
    fn equal_values_print_alike_and_read_back(g in forms(), h in forms()) {
        let sum = value(&g) + value(&h);
        // With no hooks, the solver sees the product graph.
        let product = LoopyForm::of_position(&SumOf(LoopyForms), &vec![h.clone(), g.clone()], &Budget::default()).unwrap();
        for equal in [value(&product), read(&format!("{h} + {g}")), read(&sum.to_string()), -(-&sum)] {
            prop_assert_eq!(&equal, &sum);
            if sum.has_canonical_form() {
                prop_assert_eq!(equal.to_string(), sum.to_string());
            }
        }
    }

    #[test]
    fn best_moves_keep_the_result_and_make_progress(g in forms(), h in forms()) {
        let mut solver = LoopySolver::new(SumOf(LoopyForms));
        for mover in Player::BOTH {
            let start = (vec![g.clone(), h.clone()], mover);
            let labels = label(&Turns(SumOf(LoopyForms)), &start).unwrap();
            let after = solver.best_move(&start.0, mover).unwrap().and_then(|option| labels.label(&(option, mover.opponent())));
            let verdict = labels.label(&start).unwrap().verdict();
            prop_assert_eq!(solver.verdict(&start.0, mover).unwrap(), verdict);
            prop_assert_eq!(solver.outcome(&start.0).unwrap().verdict(mover), verdict);
            let best = solver.best_move(&start.0, mover).unwrap();
            prop_assert_eq!(solver.winning_move(&start.0, mover).unwrap(), best.filter(|_| verdict == Verdict::Win));
            let winning = solver.winning_moves(&start.0, mover).unwrap();
            for option in SumOf(LoopyForms).options(&start.0, mover) {
                let copies = winning.iter().filter(|listed| **listed == option).count();
                let wins = matches!(labels.label(&(option, mover.opponent())), Some(Label::Lost { .. }));
                prop_assert_eq!(copies, usize::from(wins));
            }
            match labels.label(&start).unwrap() {
                Label::Won { plies } => prop_assert_eq!(after, Some(Label::Lost { plies: plies - 1 })),
                Label::Drawn => prop_assert_eq!(after, Some(Label::Drawn)),
                Label::Lost { .. } => prop_assert_eq!(solver.loopy_value(&start.0).unwrap().outcome().verdict(mover), Verdict::Loss),
            }
        }
    }
}
