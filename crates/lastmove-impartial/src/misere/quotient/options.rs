//! The moves of the heaps.

use lastmove_core::solver::{BudgetResult, Held, Meter};

use super::monoid::{Element, Monoid};

/// What the moves from one heap can leave. Each option is a sum of earlier heaps.
#[derive(Default)]
pub(super) struct Options {
    /// The heaps of each option, and then [`END`].
    heaps: Vec<u32>,
    held: Held,
}

const END: u32 = u32::MAX;

impl Options {
    pub(super) fn push(
        &mut self,
        option: impl Iterator<Item = u32>,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<()> {
        meter.step()?;
        let capacity = self.heaps.capacity();
        self.heaps.extend(option.chain([END]));
        self.held.absorb(meter.hold((self.heaps.capacity() - capacity) * size_of::<u32>())?);
        Ok(())
    }

    /// The classes of the options, each once.
    pub(super) fn classes(
        &self,
        monoid: &Monoid,
        meter: &mut Meter<'_>,
    ) -> BudgetResult<Vec<Element>> {
        let mut classes = Vec::new();
        for option in self.heaps.split_inclusive(|&heap| heap == END) {
            meter.step()?;
            let heaps = &option[..option.len() - 1];
            classes.push(monoid.class_of(heaps.iter().map(|&heap| heap as usize)));
        }
        classes.sort_unstable();
        classes.dedup();
        Ok(classes)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.heaps.is_empty()
    }
}
