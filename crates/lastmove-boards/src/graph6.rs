//! graph6, sparse6 and digraph6, as in `formats.txt` of McKay's nauty. Vertices are numbered from 0.
//!
//! petgraph's decoder panics on a damaged code, and knows only the first of the three.

#![allow(missing_docs, clippy::missing_errors_doc, reason = "it is not public API")]

pub const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dialect {
    Dense,
    Sparse,
    Directed,
}

/// A code whose number of vertices has been read.
#[derive(Clone, Debug)]
pub struct Graph6<'a> {
    dialect: Dialect,
    order: u64,
    bits: Bits<'a>,
}

/// Why a code cannot be read.
#[derive(Clone, Debug)]
pub struct Damage(pub String);

pub fn without_header(line: &str) -> &str {
    HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

impl<'a> Graph6<'a> {
    pub fn new(code: &'a str) -> Result<Self, Damage> {
        let (dialect, code) = match code.split_at_checked(1) {
            Some((":", rest)) => (Dialect::Sparse, rest),
            Some(("&", rest)) => (Dialect::Directed, rest),
            _ => (Dialect::Dense, code),
        };
        if let Some(stray) = code.chars().find(|symbol| !('?'..='~').contains(symbol)) {
            return Err(Damage(format!("`{}` cannot be part of the code", stray.escape_debug())));
        }
        let (code, width) = match code.as_bytes() {
            [b'~', b'~', rest @ ..] => (rest, 36),
            [b'~', rest @ ..] => (rest, 18),
            code => (code, 6),
        };
        let mut bits = Bits { code, taken: 0 };
        let order =
            bits.take(width).ok_or_else(|| Damage("the number of vertices is missing".into()))?;
        Ok(Self { dialect, order, bits })
    }

    pub fn order(&self) -> usize {
        self.order.try_into().unwrap_or(usize::MAX)
    }

    pub fn is_directed(&self) -> bool {
        self.dialect == Dialect::Directed
    }

    /// Checks that a dense code has a bit for each pair of vertices, and no character more.
    pub fn check_length(&self) -> Result<(), Damage> {
        let order = u128::from(self.order);
        let needed = match self.dialect {
            Dialect::Sparse => return Ok(()),
            Dialect::Dense => (order * order - order) / 2,
            Dialect::Directed => order * order,
        };
        match (needed.div_ceil(6), u128::from(self.bits.left() / 6)) {
            (needed, found) if needed == found => Ok(()),
            (needed, found) => Err(Damage(format!(
                "the number of vertices calls for {needed} more characters, and there are {found}"
            ))),
        }
    }

    /// Gives `add` each edge once, or each arc. `damaged` converts a fault of the code.
    pub fn try_for_each_edge<E>(
        self,
        damaged: impl Fn(Damage) -> E,
        add: impl FnMut([usize; 2]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check_length().map_err(&damaged)?;
        let order = self.order();
        match self.dialect {
            Dialect::Sparse => self.sparse(damaged, add),
            Dialect::Dense => self.dense(
                (0..order).flat_map(|to| (0..to).map(move |from| [from, to])),
                damaged,
                add,
            ),
            Dialect::Directed => self.dense(
                (0..order).flat_map(|from| (0..order).map(move |to| [from, to])),
                damaged,
                add,
            ),
        }
    }

    /// There is a bit for each of `pairs`, and then zeros.
    fn dense<E>(
        mut self,
        pairs: impl Iterator<Item = [usize; 2]>,
        damaged: impl Fn(Damage) -> E,
        add: impl FnMut([usize; 2]) -> Result<(), E>,
    ) -> Result<(), E> {
        pairs.filter(|_| self.bits.take(1) == Some(1)).try_for_each(add)?;
        match self.bits.take(self.bits.left()) {
            Some(0) => Ok(()),
            _ => Err(damaged(Damage(
                "the last character has bits to spare that are not zero".into(),
            ))),
        }
    }

    /// Each step is a bit, which advances the current vertex, and a vertex: a later one to jump to, or a
    /// neighbour. Only the padding of the last character may lead past the last vertex.
    fn sparse<E>(
        self,
        damaged: impl Fn(Damage) -> E,
        mut add: impl FnMut([usize; 2]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { order, mut bits, .. } = self;
        let width = u64::from(order.next_power_of_two().ilog2());
        let mut current = 0;
        while bits.left() > 0 {
            let may_be_padding = bits.left() < 6;
            let step = bits.take(1).zip(bits.take(width));
            match step.map(|(advance, other)| (current + advance, other)) {
                Some((vertex, other)) if vertex.max(other) < order => {
                    current = vertex.max(other);
                    if other <= vertex {
                        add([other as usize, vertex as usize])?;
                    }
                }
                _ if may_be_padding => break,
                _ => {
                    return Err(damaged(Damage(
                        "an edge is cut short, or leads past the last vertex".into(),
                    )));
                }
            }
        }
        Ok(())
    }
}

/// The graph6 of a simple graph of under 2^18 vertices. Each edge has its lower end first.
pub(crate) fn encode(order: usize, edges: impl Iterator<Item = [usize; 2]>) -> String {
    let mut sixes = vec![0; (order * order.saturating_sub(1) / 2).div_ceil(6)];
    for [from, to] in edges {
        let place = to * (to - 1) / 2 + from;
        sixes[place / 6] |= 32 >> (place % 6);
    }
    let size =
        if order < 63 { vec![order] } else { vec![63, order >> 12, order >> 6 & 63, order & 63] };
    size.into_iter().chain(sixes).map(|six| char::from(b'?' + six as u8)).collect()
}

/// Six bits to a character, the highest first.
#[derive(Clone, Debug)]
struct Bits<'a> {
    code: &'a [u8],
    taken: u64,
}

impl Bits<'_> {
    fn left(&self) -> u64 {
        6 * self.code.len() as u64 - self.taken
    }

    fn take(&mut self, width: u64) -> Option<u64> {
        (width <= self.left()).then(|| {
            self.taken += width;
            (self.taken - width..self.taken).fold(0, |number, place| {
                let six = self.code[(place / 6) as usize] - b'?';
                number << 1 | u64::from(six >> (5 - place % 6) & 1)
            })
        })
    }
}
