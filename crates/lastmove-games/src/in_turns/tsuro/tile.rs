//! Tsuro's tiles.

use std::{array, fmt, sync::LazyLock};

pub(super) const DISTINCT_TILES: usize = 35;

/// A tile of [`Tsuro`](super::Tsuro), turned one way: four paths that join its eight ports in pairs.
///
/// Ports 0 to 7 run clockwise from the left one of the top side. It prints its paths, as in
/// `01.27.36.45`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(u8);

type Paths = [u8; 8];

struct Tiles {
    /// All 105 ways to pair the ports, in order.
    paths: Vec<Paths>,
    /// Each of the set's tiles, in each of its distinct rotations.
    kinds: Vec<Vec<Tile>>,
}

fn pairings(paths: [Option<u8>; 8]) -> Vec<Paths> {
    let mut free = (0..8u8).filter(|&port| paths[usize::from(port)].is_none());
    let Some(first) = free.next() else { return vec![paths.map(Option::unwrap_or_default)] };
    let joined = |other: u8| {
        let mut paths = paths;
        (paths[usize::from(first)], paths[usize::from(other)]) = (Some(other), Some(first));
        pairings(paths)
    };
    free.flat_map(joined).collect()
}

static TILES: LazyLock<Tiles> = LazyLock::new(|| {
    let paths = pairings([None; 8]);
    let rotations = |unturned: &Paths| {
        let turned = |by: usize| -> Paths {
            array::from_fn(|port| (unturned[(port + 8 - by) % 8] + by as u8) % 8)
        };
        let found = [0, 2, 4, 6].into_iter().filter_map(|by| paths.binary_search(&turned(by)).ok());
        let mut tiles: Vec<_> = found.map(|index| Tile(index as u8)).collect();
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    };
    let mut kinds: Vec<_> = paths.iter().map(rotations).collect();
    kinds.sort_unstable();
    kinds.dedup();
    Tiles { paths, kinds }
});

impl Tile {
    /// The 35 tiles of the set, each turned one way.
    pub fn set() -> impl ExactSizeIterator<Item = Self> {
        TILES.kinds.iter().map(|rotations| rotations[0])
    }

    /// The distinct ways that this tile can be turned: one, two or four.
    pub fn rotations(self) -> impl ExactSizeIterator<Item = Self> {
        Self::rotations_of(self.kind())
    }

    /// The port at the other end of the path from `port`, which is taken modulo 8.
    #[inline]
    pub fn exit(self, port: u8) -> u8 {
        TILES.paths[usize::from(self.0)][usize::from(port % 8)]
    }

    /// Its place among all the ways to pair the ports.
    #[cfg(feature = "serde")]
    pub(super) fn number(self) -> u8 {
        self.0
    }

    #[cfg(feature = "serde")]
    pub(super) fn numbered(number: u8) -> Option<Self> {
        (usize::from(number) < TILES.paths.len()).then_some(Self(number))
    }

    /// Its place in the set.
    pub(super) fn kind(self) -> usize {
        TILES.kinds.iter().take_while(|rotations| !rotations.contains(&self)).count()
    }

    pub(super) fn rotations_of(kind: usize) -> impl ExactSizeIterator<Item = Self> {
        TILES.kinds[kind].iter().copied()
    }
}

lastmove_core::debug_as_display!(Tile);

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paths = (0..8)
            .filter(|&port| port < self.exit(port))
            .map(|port| format!("{port}{}", self.exit(port)));
        f.write_str(&paths.collect::<Vec<_>>().join("."))
    }
}
