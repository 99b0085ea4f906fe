//! Wrong hooks, which the solvers have been told not to check, against certificates.

use lastmove_core::{ExtraTurns, MarginBounds, Score, ScoringGame, forward_hooks};
use lastmove_testing::*;

/// Take one or two counters. Each hook is right, but for the one that is broken, from a heap of 40 up.
struct TakeAway(Option<Law>);

impl TakeAway {
    fn pick<T>(&self, law: Law, heap: u64, right: T, wrong: T) -> T {
        if self.0 == Some(law) && heap >= 40 { wrong } else { right }
    }
}

impl Game for TakeAway {
    type Position = u64;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, &heap: &u64) -> impl Iterator<Item = u64> {
        heap.saturating_sub(2)..heap
    }

    fn parts(&self, heap: u64) -> impl Iterator<Item = u64> {
        [self.pick(Law::Parts, heap, heap % 3, heap % 4)].into_iter()
    }

    fn representative(&self, heap: u64) -> u64 {
        self.pick(Law::Representative, heap, heap, heap % 4)
    }

    fn known_nimber(&self, &heap: &u64) -> Option<Nimber> {
        self.pick(Law::KnownNimber, heap, None, Some(Nimber::STAR))
    }

    fn known_verdict(&self, &heap: &u64) -> Option<Verdict> {
        self.pick(Law::KnownVerdict, heap, None, Some(Verdict::Loss))
    }

    fn candidates(&self, heap: &u64) -> impl Iterator<Item = u64> {
        self.children(heap).take(self.pick(Law::Candidates, *heap, 2, 1))
    }
}

/// The same game, in which the hook says that a heap of 40 or more is won.
struct Scoring<G>(G);

impl<G: ScoringGame<Position = u64>> ScoringGame for Scoring<G> {
    type Position = u64;

    const HAS_TESTED_SCORING_HOOKS: bool = true;

    forward_hooks!(ScoringGame, self => self.0, only: scoring_moves, final_margin);

    fn margin_bounds(&self, &heap: &u64) -> MarginBounds {
        if heap >= 40 { MarginBounds::exactly(Score::WIN) } else { MarginBounds::UNKNOWN }
    }
}

fn is_caught(checked: Result<usize, CheckError<u64>>) -> bool {
    matches!(checked, Err(CheckError::Unproved(_)))
}

#[test]
fn each_wrong_hook_is_caught() {
    assert_eq!(check_certificates(&TakeAway(None), [60]), Ok(61));
    for law in
        [Law::Parts, Law::Representative, Law::KnownNimber, Law::KnownVerdict, Law::Candidates]
    {
        assert!(is_caught(check_certificates(&TakeAway(Some(law)), [60])), "{law}");
    }
    assert_eq!(check_partisan_certificates(&AsPartisan(TakeAway(None)), [60]), Ok(61));
    for law in [Law::Parts, Law::KnownNimber] {
        assert!(
            is_caught(check_partisan_certificates(&AsPartisan(TakeAway(Some(law))), [60])),
            "{law}"
        );
    }
    let scoring = Scoring(ExtraTurns::new(TakeAway(None), |_, _| false));
    assert_eq!(check_scoring_certificates(&scoring, [39]), Ok(40));
    assert!(is_caught(check_scoring_certificates(&scoring, [60])));
}

#[test]
fn a_start_may_be_huge_and_play_may_be_misere_but_must_end() {
    let nim = SumOf(from_fn(|&heap: &u32| heap / 2..heap));
    assert!(check_certificates(&Misere(nim), [vec![1000; 5]]).unwrap() > 100);
    assert_eq!(check_partisan_certificates(&Misere(AsPartisan(TakeAway(None))), [9]), Ok(10));
    let ring = from_fn(|&n: &u8| [(n + 1) % 3]);
    assert!(matches!(check_certificates(&ring, [0]), Err(CheckError::NoAnswer { .. })));
    let checker = Checker::new().with_budget(Budget::default().with_steps(500));
    assert!(matches!(
        checker.check_certificates(&TakeAway(None), [60]),
        Err(CheckError::Budget(_))
    ));
}
