//! How soon a call stops, and how much stack a game is left. No test here reads the real time.

use std::{
    hint::black_box,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use lastmove::{
    CancelToken, Spent,
    impartial::GrundySolver,
    partisan::ValueSolver,
    prelude::*,
    search::{OutcomeSolver, VerdictSolver},
};

use crate::spent;

/// A clock that only the game moves.
#[derive(Clone, Default)]
struct Clock(Arc<AtomicU64>);

impl Clock {
    fn now(&self) -> Duration {
        Duration::from_millis(self.0.load(Relaxed))
    }

    /// The library's timer would tick in that time, so this does too.
    fn advance(&self, milliseconds: u64) {
        self.0.fetch_add(milliseconds, Relaxed);
        lastmove_core::internal::tick();
    }

    fn budget(&self, time: Duration) -> Budget {
        let clock = self.clone();
        Budget::default().with_clock(move || clock.now()).with_time(time)
    }
}

#[test]
fn a_call_stops_within_one_step_of_its_time_however_the_steps_vary() {
    let time = Duration::from_millis(100);
    for (quick_steps, slow_step) in [(0, 300), (5, 300), (30_000, 5), (30_000, 300)] {
        let clock = Clock::default();
        let game = from_fn(|&n: &u32| {
            if n >= quick_steps {
                clock.advance(slow_step);
            }
            [n + 1]
        });
        let mut solver = GrundySolver::new(game).with_budget(clock.budget(time));
        assert_eq!(spent(solver.grundy(&0)), Spent::Time(time));
        assert!(clock.now() <= time + Duration::from_millis(slow_step), "{:?}", clock.now());
    }
}

#[test]
fn a_cancelled_call_takes_no_step_after_the_next_tick() {
    let (token, last) = (CancelToken::new(), AtomicU64::new(0));
    let game = from_fn(|&n: &u64| {
        if n == 30_000 {
            token.cancel();
            lastmove_core::internal::tick();
        }
        last.store(n, Relaxed);
        [n + 1]
    });
    let mut solver =
        GrundySolver::new(game).with_budget(Budget::default().with_cancel_token(token.clone()));
    assert_eq!(spent(solver.grundy(&0)), Spent::Cancelled);
    assert_eq!(last.load(Relaxed), 30_000);
}

/// Uses nearly 1 MiB of stack at every hundredth level, which meets each segment's end.
#[inline(never)]
fn hungry_child(n: u32) -> Option<u32> {
    #[inline(never)]
    fn use_stack() {
        black_box(&mut [0u8; 1000 << 10]);
    }
    if n.is_multiple_of(100) {
        use_stack();
    }
    n.checked_sub(1)
}

#[test]
fn a_games_own_code_has_a_mebibyte_of_stack_at_any_depth() {
    const DEPTH: u32 = 60_001;
    let solve = || {
        let game = from_fn(|&n: &u32| hungry_child(n));
        assert_eq!(grundy(&game, &DEPTH), Ok(Nimber::STAR));
        assert_eq!(ValueSolver::new(AsPartisan(game)).value(&DEPTH), Ok(Value::star()));
        assert_eq!(VerdictSolver::new(game).verdict(&DEPTH), Ok(Verdict::Win));
        assert_eq!(OutcomeSolver::new(AsPartisan(game)).outcome(&DEPTH), Ok(Outcome::Next));
    };
    thread::spawn(solve).join().unwrap();
}

#[test]
fn a_proof_stops_while_it_sizes_the_children() {
    struct Wide(Clock);
    impl Game for Wide {
        type Position = u32;

        fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
            0..heap
        }

        fn size(&self, &heap: &u32) -> Option<u32> {
            self.0.advance(10);
            Some(heap)
        }

        fn has_tested_hooks(&self, _: &u32) -> bool {
            true
        }
    }
    let (clock, time) = (Clock::default(), Duration::from_millis(100));
    let mut solver = GrundySolver::new(Wide(clock.clone())).with_budget(clock.budget(time));
    assert_eq!(spent(solver.grundy(&1000)), Spent::Time(time));
    assert!(clock.now() <= time + Duration::from_millis(10), "{:?}", clock.now());
}
