//! Nim.

use lastmove_core::{Game, MisereNimber, NamedMove, Nimber, Numbering, internal::letters};

/// Nim: take any number of counters from one heap. A position lists the heaps.
///
/// ```
/// use lastmove_games::Nim;
/// use lastmove_impartial::winning_moves;
///
/// assert_eq!(winning_moves(&Nim, &vec![1_000_000_000_000_000_000, 5])?, [[5, 5]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Nim;

fn with_heap(heaps: &[u64], index: usize, size: u64) -> Vec<u64> {
    let mut child = heaps.to_vec();
    child[index] = size;
    child
}

/// The move that gives some heaps new sizes, and leaves every heap in its place.
pub(super) fn heap_move(heaps: &[u64], numbering: &Numbering, child: &[u64]) -> Vec<NamedMove> {
    let changed = heaps.iter().zip(child).enumerate().filter(|(_, (old, new))| old != new);
    let changes: Vec<_> = changed
        .map(|(index, (_, new))| format!("{}={new}", letters(numbering.number(index))))
        .collect();
    vec![NamedMove::new(changes.join(","), numbering.clone())]
}

impl Game for Nim {
    type Position = Vec<u64>;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, heaps: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        (0..heaps.len())
            .flat_map(move |index| (0..heaps[index]).map(move |size| with_heap(heaps, index, size)))
    }

    fn parts(&self, heaps: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        heaps.into_iter().filter(|&heap| heap > 0).map(|heap| vec![heap])
    }

    fn representative(&self, mut heaps: Vec<u64>) -> Vec<u64> {
        heaps.retain(|&heap| heap > 0);
        heaps.sort_unstable();
        heaps
    }

    fn known_nimber(&self, heaps: &Vec<u64>) -> Option<Nimber> {
        Some(heaps.iter().copied().map(Nimber::new).sum())
    }

    /// Bouton's rule: as in normal play, unless no heap has more than one counter.
    fn known_misere_nimber(&self, heaps: &Vec<u64>) -> Option<MisereNimber> {
        let are_all_small = heaps.iter().all(|&heap| heap <= 1);
        Some(MisereNimber::new(self.known_nimber(heaps)?.get() ^ u64::from(are_all_small)))
    }

    /// By that rule, a winning move leaves a nim-sum of 0 or 1.
    fn misere_candidates(&self, heaps: &Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
        let sum: Nimber = heaps.iter().copied().map(Nimber::new).sum();
        [sum, sum + Nimber::STAR].into_iter().flat_map(|by| self.children_differing_by(heaps, by))
    }

    fn children_differing_by(
        &self,
        heaps: &Vec<u64>,
        difference: Nimber,
    ) -> impl Iterator<Item = Vec<u64>> {
        heaps.iter().enumerate().filter_map(move |(index, &heap)| {
            let size = heap ^ difference.get();
            (size < heap).then(|| with_heap(heaps, index, size))
        })
    }

    /// `b=3` leaves 3 in the second heap.
    fn moves_to(
        &self,
        heaps: &Vec<u64>,
        numbering: &Numbering,
        child: &Vec<u64>,
    ) -> Vec<NamedMove> {
        heap_move(heaps, numbering, child)
    }
}
