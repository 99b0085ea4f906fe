//! A file that is one graph in graph6, sparse6 or digraph6.

pub(super) use lastmove_boards::internal::graph6::HEADERS;
use lastmove_boards::internal::graph6::{Damage, Graph6, without_header};

use super::{
    Result, at,
    builder::{Builder, Direction, Vertex, check_vertex_count},
    fault, numbered,
};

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

fn decode(code: &str) -> Result<Builder, String> {
    let code = Graph6::new(code).map_err(damaged)?;
    check_vertex_count(code.order())?;
    code.check_length().map_err(damaged)?;
    let direction = if code.is_directed() { Direction::AsWritten } else { Direction::BothWays };
    let mut graph = numbered::vertices(0, code.order())?;
    code.try_for_each_edge(damaged, |ends| {
        graph.add_edge(ends.map(|end| end as Vertex), direction)
    })?;
    Ok(graph)
}

fn damaged(Damage(cause): Damage) -> String {
    format!("{cause}; copy the whole graph6 code again, or give another `--format`")
}
