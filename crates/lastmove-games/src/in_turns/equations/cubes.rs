//! Multisets of cubes.

use std::{fmt, iter, ops::Range, str::FromStr};

use crate::SetupError;

/// A *face* is an index into these. The signs are in the order of `Sign::ALL`.
pub(crate) const FACES: [char; 14] =
    ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '+', '-', 'x', '/'];
pub(super) const DIGITS: Range<usize> = 0..10;
/// As many as the boxed game has.
const MOST_CUBES: usize = 24;

/// How many cubes show each face.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cubes([u8; FACES.len()]);

impl Cubes {
    pub(crate) fn len(self) -> usize {
        self.0.iter().map(|&count| usize::from(count)).sum()
    }

    /// Each face that is there, once.
    pub(crate) fn faces(self) -> impl Iterator<Item = usize> {
        (0..FACES.len()).filter(move |&face| self.0[face] > 0)
    }

    pub(super) fn with(mut self, face: usize) -> Self {
        self.0[face] += 1;
        self
    }

    pub(super) fn without(mut self, face: usize) -> Self {
        self.0[face] -= 1;
        self
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|face| self.0[face] + other.0[face]))
    }

    pub(super) fn minus(self, part: Self) -> Self {
        Self(std::array::from_fn(|face| self.0[face] - part.0[face]))
    }

    pub(super) fn includes(self, part: Self) -> bool {
        iter::zip(self.0, part.0).all(|(have, want)| have >= want)
    }

    /// Whether an expression could use exactly these: it has one more digit than signs.
    pub(super) fn is_balanced(self) -> bool {
        let digits: usize = self.0[DIGITS].iter().map(|&count| usize::from(count)).sum();
        2 * digits == self.len() + 1
    }

    /// Every multiset that this one includes.
    pub(super) fn subsets(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(Self::default()), move |&subset| {
            let raised = (0..FACES.len()).find(|&face| subset.0[face] < self.0[face])?;
            let mut next = subset.with(raised);
            next.0[..raised].fill(0);
            Some(next)
        })
    }

    /// A `part` of these cubes, with a bit for each cube. It takes the lowest bits of each face, so inclusion
    /// and difference of parts are those of their bits.
    pub(super) fn bits_of(self, part: Self) -> u32 {
        iter::zip(self.0, part.0).fold(0, |bits, (all, some)| bits << all | ((1 << some) - 1))
    }
}

impl FromStr for Cubes {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let mut symbols = text.chars().filter(|symbol| !symbol.is_whitespace()).zip(1..);
        symbols.try_fold(Self::default(), |cubes, (symbol, place)| {
            let usual = match symbol {
                'X' | '*' | '×' => 'x',
                '÷' => '/',
                '−' => '-',
                other => other,
            };
            match FACES.iter().position(|&face| face == usual) {
                _ if place > MOST_CUBES => {
                    Err(SetupError::new(format!("there are at most {MOST_CUBES} cubes")))
                }
                Some(face) => Ok(cubes.with(face)),
                None => Err(SetupError::new(format!(
                    "cube {place} is {symbol:?}, but a cube is a digit or one of `+-x/`"
                ))),
            }
        })
    }
}

impl fmt::Display for Cubes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols =
            iter::zip(FACES, self.0).flat_map(|(face, count)| iter::repeat_n(face, count.into()));
        f.write_str(&String::from_iter(symbols))
    }
}
