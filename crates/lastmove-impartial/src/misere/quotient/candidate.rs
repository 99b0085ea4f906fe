//! Turns a monoid into a candidate for the quotient: marks its P-positions, and merges the elements that
//! no sum tells apart.

use fixedbitset::FixedBitSet;
use lastmove_core::{
    internal::Table,
    solver::{BudgetResult, Meter},
};

use super::{
    Quotient,
    monoid::{Element, IDENTITY, Monoid},
    options::Options,
};

/// The reduced candidate that `monoid` gives.
///
/// If it has no two sums below `X` that share a class and differ in outcome, the candidate is right about
/// every sum below `X`.
pub(super) fn candidate(
    monoid: &Monoid,
    heaps: &[Options],
    meter: &mut Meter<'_>,
) -> BudgetResult<Quotient> {
    // Under misère play, the mover wins the empty sum.
    let lost = lost_least_sums(monoid, heaps, |element| element == IDENTITY, meter)?;
    let _partition = meter.hold(monoid.order() * PARTITION_BYTES_PER_ELEMENT)?;
    let Partition { block_of, firsts } = indistinguishable(monoid, &lost, meter)?;
    let (monoid, members) = monoid.merged(&block_of, &firsts, meter)?;
    let mut p_positions = FixedBitSet::with_capacity(monoid.order());
    p_positions.extend((0..members.len()).filter(|&new| lost.contains(members[new] as usize)));
    Ok(Quotient { monoid, p_positions })
}

/// Marks an element as lost if it is not `won` anyway, and its least sum has no move to a lost element.
/// A move makes a sum less, so the elements that it can reach are marked already.
pub(super) fn lost_least_sums(
    monoid: &Monoid,
    heaps: &[Options],
    won: impl Fn(Element) -> bool,
    meter: &mut Meter<'_>,
) -> BudgetResult<FixedBitSet> {
    let options =
        monoid.generators.iter().map(|generator| heaps[generator.heap].classes(monoid, meter));
    let options = options.collect::<BudgetResult<Vec<_>>>()?;
    let mut lost = FixedBitSet::with_capacity(monoid.order());
    'elements: for element in monoid.elements().filter(|&element| !won(element)) {
        let mut larger = IDENTITY;
        let mut previous = None;
        for factors in monoid.factors(element) {
            meter.step()?;
            if previous.replace(factors.generator) != Some(factors.generator) {
                let others = monoid.product(larger, factors.rest);
                let options = &options[factors.generator as usize];
                meter.steps(options.len() as u64)?;
                if options
                    .iter()
                    .any(|&option| lost.contains(monoid.product(others, option) as usize))
                {
                    continue 'elements;
                }
            }
            larger = monoid.times_generator(larger, factors.generator);
        }
        lost.insert(element as usize);
    }
    Ok(lost)
}

/// Two partitions, and the table that makes one from the other.
const PARTITION_BYTES_PER_ELEMENT: usize = 48;

struct Partition {
    /// Blocks are numbered as they first appear.
    block_of: Vec<u32>,
    /// The first element of each block.
    firsts: Vec<Element>,
}

impl Partition {
    fn by_key(keys: impl Iterator<Item = u64>) -> Self {
        let mut blocks = Table::default();
        let mut firsts = Vec::new();
        let block_of = (0..).zip(keys).map(|(element, key)| {
            *blocks.entry(key).or_insert_with(|| {
                firsts.push(element);
                firsts.len() as u32 - 1
            })
        });
        Self { block_of: block_of.collect(), firsts }
    }

    /// Whether multiplying keeps the elements of each block together.
    fn is_stable(&self, times: &[Element]) -> bool {
        let after = |element: Element| self.block_of[times[element as usize] as usize];
        (0..)
            .zip(&self.block_of)
            .all(|(element, &block)| after(element) == after(self.firsts[block as usize]))
    }
}

/// Moore's partition refinement: `x` and `y` stay together if `xz` and `yz` have one outcome for every `z`.
///
/// The monoid is commutative, so splitting by one generator never unsettles another, and one pass will do.
fn indistinguishable(
    monoid: &Monoid,
    lost: &FixedBitSet,
    meter: &mut Meter<'_>,
) -> BudgetResult<Partition> {
    let outcomes = monoid.elements().map(|element| lost.contains(element as usize).into());
    let mut partition = Partition::by_key(outcomes);
    for generator in &monoid.generators {
        loop {
            meter.steps(monoid.order() as u64)?;
            if partition.is_stable(&generator.times) {
                break;
            }
            let blocks = &partition.block_of;
            let pairs = blocks.iter().zip(&generator.times);
            partition = Partition::by_key(pairs.map(|(&block, &product)| {
                u64::from(block) << u32::BITS | u64::from(blocks[product as usize])
            }));
        }
    }
    Ok(partition)
}
