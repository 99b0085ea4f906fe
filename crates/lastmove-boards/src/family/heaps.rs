//! Lists of heaps: the partitions of a number.

use std::ops::ControlFlow;

use lastmove_core::Numbering;

use super::{Family, Random, check_size};
use crate::{SetupError, diagram::Diagram};

/// There are 1.8 × 10^9 lists of so many.
const MOST_COUNTERS: usize = 120;
/// Annealing takes no more.
const MOST_RANDOM_COUNTERS: usize = 1 << 16;

/// Lists of heaps that are not empty, the largest first, by their total of counters. They can be listed up to 120 counters.
///
/// ```
/// use lastmove_boards::family::{Family, Heaps};
///
/// assert!(Heaps.members(3..=3)?.eq([vec![1, 1, 1], vec![2, 1], vec![3]]));
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "partitions")]
pub struct Heaps;

/// Visits each list that adds `left` counters to `heaps`, which is not empty.
fn extend(
    heaps: &mut Vec<u64>,
    left: u64,
    visit: &mut dyn FnMut(Vec<u64>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if left == 0 {
        return visit(heaps.clone());
    }
    for next in 1..=left.min(heaps[heaps.len() - 1]) {
        heaps.push(next);
        extend(heaps, left - next, visit)?;
        heaps.pop();
    }
    ControlFlow::Continue(())
}

fn tidied(mut heaps: Vec<u64>) -> Vec<u64> {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable_by(|a, b| b.cmp(a));
    heaps
}

impl Family for Heaps {
    type Member = Vec<u64>;

    /// There is a batch for each largest heap.
    fn batch_count(&self, size: usize) -> Result<u64, SetupError> {
        check_size(size, MOST_COUNTERS, "heaps", "counters")?;
        Ok(size.max(1) as u64)
    }

    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(Vec<u64>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match size as u64 {
            0 if batch == 0 => visit(Vec::new()),
            counters if batch < counters && size <= MOST_COUNTERS => {
                extend(&mut vec![batch + 1], counters - batch - 1, visit)
            }
            _ => ControlFlow::Continue(()),
        }
    }

    fn random_member(&self, size: usize, random: &mut Random<'_>) -> Option<Vec<u64>> {
        let (mut heaps, mut left) =
            (Vec::new(), Some(size).filter(|&size| size <= MOST_RANDOM_COUNTERS)?);
        while left > 0 {
            let heap = 1 + random(left);
            heaps.push(heap as u64);
            left -= heap;
        }
        Some(tidied(heaps))
    }

    /// One counter goes to another heap, or begins a new one.
    fn neighbour(&self, member: &Vec<u64>, random: &mut Random<'_>) -> Option<Vec<u64>> {
        let mut heaps = [&member[..], &[0]].concat();
        let (from, to) = (random(heaps.len()), random(heaps.len()));
        heaps[from] = heaps[from].checked_sub(1)?;
        heaps[to] += 1;
        Some(tidied(heaps)).filter(|heaps| heaps != member)
    }

    fn diagram(&self, member: &Vec<u64>) -> Option<Diagram> {
        Some(Diagram::heaps(member.iter().copied(), &Numbering::default()))
    }
}
