//! Saved work is checked against the rules when it is loaded, and none is lost.

#![cfg(feature = "serde")]

mod changed_rules;
mod nothing_lost;

use std::path::PathBuf;

use lastmove::{ScoringGame, ScoringMove, prelude::*};
use tempfile::TempDir;

type Checked = Result<(), lastmove::Error>;

/// A path in a new folder, which lasts as long as the first of the two.
fn new_file() -> (TempDir, PathBuf) {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let path = folder.path().join("file");
    (folder, path)
}

/// A subtraction game, with the ways in which a user might edit one.
#[derive(Clone, Copy, Debug)]
struct Take {
    sizes: &'static [u32],
    /// A heap, and one more size that can be taken from it alone.
    extra: Option<(u32, u32)>,
    ending: Verdict,
    is_packed: bool,
}

const fn take(sizes: &'static [u32]) -> Take {
    Take { sizes, extra: None, ending: Verdict::Loss, is_packed: false }
}

impl Take {
    fn left(self, heap: u32) -> impl Iterator<Item = u32> {
        let extra = self.extra.filter(|extra| extra.0 == heap).map(|extra| extra.1);
        self.sizes.iter().copied().chain(extra).filter_map(move |size| heap.checked_sub(size))
    }
}

impl Game for Take {
    type Position = u32;

    fn children(&self, &heap: &u32) -> impl Iterator<Item = u32> {
        self.left(heap)
    }

    fn ending(&self, _: &u32) -> Verdict {
        self.ending
    }

    fn packed(&self, &heap: &u32) -> Option<u128> {
        self.is_packed.then_some(heap.into())
    }

    fn unpacked(&self, number: u128) -> Option<u32> {
        number.try_into().ok()
    }
}

/// Each counter taken is a point.
impl ScoringGame for Take {
    type Position = u32;

    fn scoring_moves(&self, &heap: &u32) -> impl Iterator<Item = ScoringMove<u32>> {
        self.left(heap).map(move |left| ScoringMove::new(left, (heap - left) as i32))
    }
}
