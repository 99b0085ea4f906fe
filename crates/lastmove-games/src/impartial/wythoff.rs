//! Wythoff's game.

use lastmove_core::{Game, NamedMove, Numbering, Verdict};

/// Wythoff's game: take any number of counters from one of two heaps, or the same number from both.
///
/// The lost positions are (⌊kφ⌋, ⌊kφ⌋ + k) and their mirror images, where φ is the golden ratio, so
/// the winner and a winning move are found at once for any heaps. Nimbers need a search.
///
/// ```
/// use lastmove_games::Wythoff;
/// use lastmove_search::{Verdict, VerdictSolver};
///
/// let mut solver = VerdictSolver::new(Wythoff);
/// assert_eq!(solver.verdict(&[3, 5])?, Verdict::Loss);
/// assert_eq!(solver.winning_move(&[3, 1_000_000])?, Some([3, 5]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wythoff;

/// The greatest number up to `most` for which `holds`, which is true of 0 and changes only once.
fn greatest(most: u64, holds: impl Fn(u64) -> bool) -> u64 {
    let bits = (0..u64::BITS).rev().map(|bit| 1 << bit);
    bits.fold(
        0,
        |found, bit| if found | bit <= most && holds(found | bit) { found | bit } else { found },
    )
}

/// Whether `a ≤ kφ`. The golden ratio is the root of x(x − 1) = 1.
fn is_within(a: u128, k: u64) -> bool {
    a <= k.into() || a * (a - u128::from(k)) < u128::from(k).pow(2)
}

fn is_lost([a, b]: [u64; 2]) -> bool {
    let smaller = u128::from(a.min(b));
    let gap = a.abs_diff(b);
    if gap == 0 { smaller == 0 } else { is_within(smaller, gap) && !is_within(smaller + 1, gap) }
}

impl Game for Wythoff {
    type Position = [u64; 2];

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, &[a, b]: &[u64; 2]) -> impl Iterator<Item = [u64; 2]> {
        let from_both =
            (0..a.min(b)).map(move |left| [a - (a.min(b) - left), b - (a.min(b) - left)]);
        (0..a).map(move |a| [a, b]).chain((0..b).map(move |b| [a, b])).chain(from_both)
    }

    fn representative(&self, [a, b]: [u64; 2]) -> [u64; 2] {
        [a.min(b), a.max(b)]
    }

    fn known_verdict(&self, &heaps: &[u64; 2]) -> Option<Verdict> {
        Some(if is_lost(heaps) { Verdict::Loss } else { Verdict::Win })
    }

    fn candidates(&self, heaps: &[u64; 2]) -> impl Iterator<Item = [u64; 2]> {
        let [a, b] = *heaps;
        // A heap's partner in a lost position is next to the heap times φ, or over φ.
        let partners = |heap: u64| {
            let below = greatest(heap, |k| !is_within(heap.into(), k) || k == 0);
            [
                below,
                below + 1,
                heap.saturating_add(below),
                heap.saturating_add(below).saturating_add(1),
            ]
        };
        let with_same_gap = greatest(a.min(b), |smaller| is_within(smaller.into(), a.abs_diff(b)));
        let taken = a.min(b) - with_same_gap;
        let tries = partners(a).map(|b| [a, b]).into_iter().chain(partners(b).map(|a| [a, b]));
        let mut smaller = tries
            .chain([[a - taken, b - taken]])
            .filter(move |&[x, y]| x <= a && y <= b && [x, y] != [a, b]);
        smaller.find(|&child| is_lost(child)).or_else(|| self.children(heaps).next()).into_iter()
    }

    /// `a=3` leaves 3 in the first heap, and `a=3,b=5` takes from both.
    fn moves_to(
        &self,
        heaps: &[u64; 2],
        numbering: &Numbering,
        child: &[u64; 2],
    ) -> Vec<NamedMove> {
        super::nim::heap_move(heaps, numbering, child)
    }
}
