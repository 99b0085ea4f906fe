//! graph6, sparse6 and digraph6, as in `formats.txt` of McKay's nauty. Vertices are numbered from 0.
//!
//! petgraph's decoder panics on a damaged code, and knows only the first of the three.

use super::{
    Result, at,
    builder::{Builder, Direction, Vertex, check_vertex_count},
    fault, numbered, shown,
};

pub(super) const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

pub(super) fn read(text: &str) -> Result<Builder> {
    let mut codes = numbered::content(text, '#')
        .map(|(line, code)| (line, without_header(code.trim())))
        .filter(|(_, code)| !code.is_empty());
    let (line, code) = codes.next().unwrap_or((1, ""));
    let graph = decode(code).map_err(at(line))?;
    match codes.next() {
        Some((line, _)) => fault(line, "a second graph begins; keep one line in the file"),
        None => Ok(graph),
    }
}

fn without_header(line: &str) -> &str {
    HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

fn decode(code: &str) -> Result<Builder, String> {
    if let Some(code) = code.strip_prefix(':') {
        let (order, bits) = Bits::after_order(code)?;
        sparse(order, bits)
    } else if let Some(code) = code.strip_prefix('&') {
        let (order, bits) = Bits::after_order(code)?;
        let pairs = (0..order).flat_map(|from| (0..order).map(move |to| [from, to]));
        bits.check_length(u64::from(order).pow(2))?;
        dense(order, bits, pairs, Direction::AsWritten)
    } else {
        let (order, bits) = Bits::after_order(code)?;
        let pairs = (0..order).flat_map(|to| (0..to).map(move |from| [from, to]));
        bits.check_length((u64::from(order).pow(2) - u64::from(order)) / 2)?;
        dense(order, bits, pairs, Direction::BothWays)
    }
}

/// There is a bit for each of `pairs`, and then zeros.
fn dense(
    order: Vertex,
    mut bits: Bits,
    pairs: impl Iterator<Item = [Vertex; 2]>,
    direction: Direction,
) -> Result<Builder, String> {
    let mut graph = numbered::vertices(0, order as usize)?;
    for ends in pairs {
        if bits.take(1) == Some(1) {
            graph.add_edge(ends, direction)?;
        }
    }
    match bits.take(bits.left()) {
        Some(0) => Ok(graph),
        _ => Err(damaged("the last character has bits to spare that are not zero")),
    }
}

/// Each step is a bit, which advances the current vertex, and a vertex: a later one to jump to, or a
/// neighbour. Only the padding of the last character may lead past the last vertex.
fn sparse(order: Vertex, mut bits: Bits) -> Result<Builder, String> {
    let mut graph = numbered::vertices(0, order as usize)?;
    let width = u64::from(order.next_power_of_two().ilog2());
    let mut current = 0;
    while bits.left() > 0 {
        let may_be_padding = bits.left() < 6;
        let step = bits.take(1).zip(bits.take(width));
        match step.map(|(advance, other)| (current + advance, other)) {
            Some((vertex, other)) if vertex.max(other) < order.into() => {
                current = vertex.max(other);
                if other <= vertex {
                    graph.add_edge([other as Vertex, vertex as Vertex], Direction::BothWays)?;
                }
            }
            _ if may_be_padding => break,
            _ => return Err(damaged("an edge is cut short, or leads past the last vertex")),
        }
    }
    Ok(graph)
}

fn damaged(cause: &str) -> String {
    format!("{cause}; copy the whole graph6 code again, or give another `--format`")
}

/// Six bits to a character, the highest first.
struct Bits<'a> {
    code: &'a [u8],
    taken: u64,
}

impl<'a> Bits<'a> {
    /// The number of vertices, with which a code begins, and the bits after it.
    fn after_order(code: &'a str) -> Result<(Vertex, Self), String> {
        if let Some(stray) = code.matches(|symbol| !('?'..='~').contains(&symbol)).next() {
            return Err(damaged(&format!("{} cannot be part of the code", shown(stray))));
        }
        let (code, width) = match code.as_bytes() {
            [b'~', b'~', rest @ ..] => (rest, 36),
            [b'~', rest @ ..] => (rest, 18),
            code => (code, 6),
        };
        let mut bits = Self { code, taken: 0 };
        let order = bits.take(width).ok_or_else(|| damaged("the number of vertices is missing"))?;
        check_vertex_count(order.try_into().unwrap_or(usize::MAX))?;
        Ok((order as Vertex, bits))
    }

    fn left(&self) -> u64 {
        6 * self.code.len() as u64 - self.taken
    }

    fn check_length(&self, bits: u64) -> Result<(), String> {
        let (needed, found) = (bits.div_ceil(6), self.left() / 6);
        if needed == found {
            return Ok(());
        }
        Err(damaged(&format!(
            "the number of vertices calls for {needed} more characters, and there are {found}"
        )))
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
