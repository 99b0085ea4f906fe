//! Making and checking certificates, beside solving alone. Each reports its claims as the positions visited.

mod measure;

use criterion::Criterion;
use lastmove::{
    games::{Atropos, AtroposPosition, Breakthrough, Cram},
    prelude::*,
    proof::Hook,
    testing::Bare,
};
use measure::measure;

const HOOKS: &[Hook] = &[Hook::Representative, Hook::Parts];

fn proved<G: Game<Position: std::fmt::Debug>>(
    game: G,
    start: &G::Position,
    hooks: &[Hook],
    expected: Verdict,
) -> u64 {
    let certificate = VerdictSolver::new(&game).certify_relying_on(start, hooks).unwrap();
    assert_eq!(certificate.verify(&game, &Budget::default()), Ok(expected));
    certificate.claim_count() as u64
}

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let [narrow, square] = [4, 5].map(|columns| Breakthrough::start(5, columns).unwrap());
    measure(criterion, "certificates", "breakthrough-5x4", || {
        proved(Breakthrough, &narrow, &[], Verdict::Loss)
    });
    measure(criterion, "certificates", "breakthrough-5x4-moves-alone", || {
        proved(Bare(Breakthrough), &narrow, &[], Verdict::Loss)
    });
    measure(criterion, "certificates", "breakthrough-5x5", || {
        proved(Breakthrough, &square, HOOKS, Verdict::Loss)
    });
    measure(criterion, "certificates", "atropos-6", || {
        proved(Atropos, &AtroposPosition::empty(6).unwrap(), &[], Verdict::Loss)
    });
    let board = "5x7".parse().unwrap();
    measure(criterion, "certificates", "cram-5x7", || {
        let certificate = GrundySolver::new(Cram).certify_relying_on(&board, HOOKS).unwrap();
        assert_eq!(certificate.verify(&Cram, &Budget::default()), Ok(Nimber::STAR));
        certificate.claim_count() as u64
    });
    measure(criterion, "certificates", "cram-5x7-solved", || {
        let mut solver = GrundySolver::new(Cram);
        assert_eq!(solver.grundy(&board), Ok(Nimber::STAR));
        solver.positions_stored() as u64
    });
    criterion.final_summary();
}
