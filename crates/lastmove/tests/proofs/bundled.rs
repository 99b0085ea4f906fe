//! Certificates of bundled games, whose hooks settle most positions without a search.

use lastmove::{
    prelude::*,
    proof::{Hook, ProofError},
};
use lastmove_games::{Breakthrough, Cram, Hex, HexPosition};

use crate::HOOKS;

#[test]
fn a_certificate_relies_only_on_hooks_that_were_allowed_and_made_a_difference() {
    let (board, budget) = ("3x5".parse().unwrap(), &Budget::default());
    let mut solver = GrundySolver::new(Cram);
    let [bare, hooked] =
        [&[][..], HOOKS].map(|hooks| solver.certify_relying_on(&board, hooks).unwrap());
    assert_eq!((bare.relies_on(), hooked.relies_on()), (&[][..], HOOKS));
    assert!(10 * hooked.claim_count() < bare.claim_count());
    assert_eq!(
        [bare.verify(&Cram, budget), hooked.verify(&Cram, budget)],
        [Ok(Nimber::STAR), Ok(Nimber::STAR)]
    );

    let heap = from_fn(|&heap: &u32| 0..heap);
    assert_eq!(GrundySolver::new(heap).certify_relying_on(&5, HOOKS).unwrap().relies_on(), []);
    assert_eq!(VerdictSolver::new(heap).certify_relying_on(&5, HOOKS).unwrap().relies_on(), []);
    let hex = VerdictSolver::new(Hex).certify_relying_on(&HexPosition::empty(3, 3).unwrap(), HOOKS);
    assert_eq!(hex.unwrap().relies_on(), [Hook::Representative]);
}

#[test]
fn a_failure_names_the_position_and_the_move() {
    let start = Breakthrough::start(4, 2).unwrap();
    let certificate = VerdictSolver::new(Breakthrough).certify(&start).unwrap();
    assert!(certificate.verify(&Breakthrough, &Budget::default()).is_ok());
    let error = certificate.verify(&Misere(Breakthrough), &Budget::default()).unwrap_err();
    let ProofError::Unanswered { position, child, .. } = &error else { panic!("{error}") };
    assert!(
        error.to_string().contains(&Breakthrough.move_name(position, child).unwrap()),
        "{error}"
    );
}
