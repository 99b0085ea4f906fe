//! Digraphs up to isomorphism.

use fixedbitset::{Block, FixedBitSet};
use lastmove_core::{BudgetError, solver::Meter};

use super::small_graph::SmallGraph;

/// The lowest-numbered graph of each class, in order, with the number of labelled graphs in it.
///
/// It is a sieve: each graph that is not yet struck out strikes out all its relabellings.
pub(super) fn isomorphism_classes(
    size: usize,
    meter: &mut Meter<'_>,
) -> Result<Vec<(SmallGraph, u64)>, BudgetError> {
    let pairs: Vec<_> =
        (0..size).flat_map(|i| (0..size).filter(move |&j| j != i).map(move |j| (i, j))).collect();
    let bit = |i: usize, j: usize| 1usize << (i * (size - 1) + j - usize::from(j > i));
    let relabellings: Vec<Vec<usize>> = permutations(size)
        .iter()
        .map(|to| pairs.iter().map(|&(i, j)| bit(to[i], to[j])).collect())
        .collect();

    meter.allocate(1 << pairs.len() >> 3)?;
    let mut struck = FixedBitSet::with_capacity(1 << pairs.len());
    let mut classes = Vec::new();
    let mut number = 0;
    while let Some(next) = first_clear(&struck, number) {
        number = next;
        meter.steps(relabellings.len() as u64)?;
        let arcs: Vec<_> = (0..pairs.len()).filter(|arc| number >> arc & 1 == 1).collect();
        let images = relabellings.iter().map(|bits| arcs.iter().map(|&arc| bits[arc]).sum());
        let labellings = images.filter(|&image| !struck.put(image)).count();
        classes.push((SmallGraph::numbered(size, number as u64), labellings as u64));
    }
    Ok(classes)
}

/// The first clear bit of `set`, given that all below `from` are set.
fn first_clear(set: &FixedBitSet, from: usize) -> Option<usize> {
    const BITS: usize = Block::BITS as usize;
    let mut words = set.as_slice().iter().enumerate().skip(from / BITS);
    let (index, word) = words.find(|&(_, &word)| word != Block::MAX)?;
    Some(index * BITS + word.trailing_ones() as usize).filter(|&bit| bit < set.len())
}

fn permutations(size: usize) -> Vec<Vec<usize>> {
    (0..size).fold(vec![Vec::new()], |shorter, item| {
        let insertions = shorter.iter().flat_map(|order: &Vec<usize>| {
            (0..=item).map(move |place| [&order[..place], &[item], &order[place..]].concat())
        });
        insertions.collect()
    })
}
