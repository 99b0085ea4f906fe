//! What it costs a solver to check a game's hooks. Each job runs with the check and without.

mod measure;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use lastmove::{AsPartisan, Game, impartial::grundy, partisan::value, search::verdict};

/// Take up to three counters from one of three heaps. Its one hook, if it has any, sorts them.
struct Heaps<const HAS_HOOK: bool> {
    is_tested: bool,
}

impl<const HAS_HOOK: bool> Game for Heaps<HAS_HOOK> {
    type Position = [u8; 3];

    fn children(&self, &heaps: &[u8; 3]) -> impl Iterator<Item = [u8; 3]> {
        let moves =
            (0..3).flat_map(move |at| (1..heaps[at].min(3) + 1).map(move |taken| (at, taken)));
        moves.map(move |(at, taken)| {
            let mut child = heaps;
            child[at] -= taken;
            child
        })
    }

    fn representative(&self, mut heaps: [u8; 3]) -> [u8; 3] {
        if HAS_HOOK {
            heaps.sort_unstable();
        }
        heaps
    }

    fn has_tested_hooks(&self, _: &[u8; 3]) -> bool {
        self.is_tested
    }
}

/// Whether the mover wins, as the named solver finds it.
fn is_won(solver: &str, game: &impl Game<Position = [u8; 3]>, heaps: &[u8; 3]) -> bool {
    let found = match solver {
        "grundy" => grundy(game, heaps).map(|nimber| nimber.verdict()),
        "verdict" => verdict(game, heaps),
        _ => value(&AsPartisan(game), heaps)
            .map(|value| value.outcome().verdict(lastmove::Player::Left)),
    };
    found.expect("the hook is right") == lastmove::Verdict::Win
}

/// Each start has a new solver.
fn solve(solver: &str, has_hook: bool, is_tested: bool, starts: &[[u8; 3]]) -> u64 {
    let is_tested = black_box(is_tested);
    for heaps in starts {
        let is_won = match has_hook {
            true => is_won(solver, &Heaps::<true> { is_tested }, heaps),
            false => is_won(solver, &Heaps::<false> { is_tested }, heaps),
        };
        assert_eq!(is_won, (heaps[0] ^ heaps[1] ^ heaps[2]) % 4 != 0);
    }
    starts.len() as u64
}

fn starts(size: &str) -> Vec<[u8; 3]> {
    match size {
        "tiny" => (0..8).flat_map(|a| (0..8).map(move |b| [a, b, 0])).collect(),
        _ => vec![[100, 101, 103]],
    }
}

fn hook_checks(criterion: &mut Criterion) {
    for size in ["tiny", "long"] {
        let starts = starts(size);
        for solver in ["grundy", "verdict", "value"] {
            for (has_hook, hook) in [(false, "no hook"), (true, "a symmetry")] {
                for (is_tested, check) in [(true, "unchecked"), (false, "checked")] {
                    let name = format!("{size} {solver}, {hook}, {check}");
                    measure::measure(criterion, "hook checks", &name, || {
                        solve(solver, has_hook, is_tested, &starts)
                    });
                }
            }
        }
    }
}

criterion_group!(benches, hook_checks);
criterion_main!(benches);
