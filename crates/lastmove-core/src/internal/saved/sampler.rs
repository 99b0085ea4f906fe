//! Chooses which entries of a file to check.

/// Takes every entry while that is cheap, and then spreads a bounded number of steps over the rest.
///
/// Half of the steps can be spent at once. The other half become free evenly as the entries go by.
#[derive(Debug)]
pub struct Sampler {
    entries: u64,
    passed: u64,
    steps: u64,
    spent: u64,
}

impl Sampler {
    pub fn new(entries: usize, steps: u64) -> Self {
        Self { entries: entries as u64, passed: 0, steps, spent: 0 }
    }

    /// Whether to check the next entry.
    #[inline]
    pub fn takes_next(&mut self) -> bool {
        self.passed += 1;
        let half = self.steps / 2;
        u128::from(self.spent.saturating_sub(half)) * u128::from(self.entries)
            <= u128::from(half) * u128::from(self.passed)
    }

    /// Counts a check that took so many steps.
    #[inline]
    pub fn spend(&mut self, steps: u64) {
        self.spent = self.spent.saturating_add(steps).saturating_add(1);
    }
}
