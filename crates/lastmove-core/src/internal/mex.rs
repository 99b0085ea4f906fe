//! Collects nimbers for the mex rule, without allocating while they are small.

use crate::{Nimber, solver::Held};

#[derive(Debug, Default)]
pub struct Mex {
    small: u64,
    large: Vec<u64>,
    /// Stands for `large`. The next checkpoint sees it.
    held: Held,
}

impl Mex {
    #[inline]
    pub fn insert(&mut self, nimber: Nimber) {
        match nimber.get() {
            small @ 0..64 => self.small |= 1 << small,
            large => self.insert_large(large),
        }
    }

    #[inline(never)]
    fn insert_large(&mut self, nimber: u64) {
        self.held.absorb(Held::new(size_of::<u64>()));
        self.large.push(nimber);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.small == 0 && self.large.is_empty()
    }

    #[inline]
    pub fn least_absent(mut self) -> Nimber {
        let mut least = u64::from(self.small.trailing_ones());
        if least == 64 {
            self.large.sort_unstable();
            for nimber in self.large {
                least += u64::from(nimber == least);
            }
        }
        Nimber::new(least)
    }
}
