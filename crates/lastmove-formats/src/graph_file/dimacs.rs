//! The graphs of the DIMACS challenges: a line `p KIND VERTICES EDGES`, and then `e` for each edge or
//! `a` for each arc. Vertices are numbered from 1.

use super::{
    Result, at,
    builder::{Builder, Direction},
    numbered::{self, Promise},
};

const GRAPHS: [&str; 9] = ["edge", "edges", "col", "clq", "arc", "sp", "max", "min", "asn"];
/// Formulas, and the graphs of the PACE challenges, whose lines have no letter.
const OTHERS: [&str; 6] = ["cnf", "wcnf", "tw", "td", "ds", "cep"];

pub(super) fn has_signature(text: &str) -> bool {
    numbered::content(text, 'c').next().is_some_and(|(_, line)| {
        matches!(words(line)[..], ["p", kind, order, _]
            if (GRAPHS.contains(&kind) || OTHERS.contains(&kind)) && numbered::is_number(order))
    })
}

pub(super) fn read(text: &str) -> Result<Builder> {
    let mut lines = numbered::content(text, 'c');
    let (line, problem) = lines.next().unwrap_or((1, ""));
    let (mut graph, promise) = read_problem(line, problem).map_err(at(line))?;
    let mut edges = 0;
    for (line, text) in lines {
        edges += read_line(&mut graph, text).map_err(at(line))?;
    }
    promise.check(edges, "edges")?;
    Ok(graph)
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn read_problem(line: usize, text: &str) -> Result<(Builder, Promise), String> {
    match words(text)[..] {
        ["p", kind, order, size] if GRAPHS.contains(&kind) => {
            let promise = Promise::new(line, size)?;
            Ok((numbered::vertices(1, numbered::count(order)?)?, promise))
        }
        _ => Err("this is not the problem line of a DIMACS graph; begin with `p edge VERTICES EDGES`, and write each edge as `e 1 2`".into()),
    }
}

/// Gives the number of edges on the line.
fn read_line(graph: &mut Builder, text: &str) -> Result<usize, String> {
    match words(text)[..] {
        [kind @ ("e" | "a"), from, to, ref weights @ ..]
            if weights.iter().all(|word| numbered::is_number(word)) =>
        {
            let vertex = |word| numbered::vertex(word, graph.names.list.len());
            let ends = [vertex(from)?, vertex(to)?];
            let direction = if kind == "e" { Direction::BothWays } else { Direction::AsWritten };
            graph.add_edge(ends, direction).map(|()| 1)
        }
        // A vertex's weight or place, and the parameters of a generator.
        ["n" | "d" | "v" | "x", ..] => Ok(0),
        ["p", ..] => Err("a second graph begins; keep one in the file".into()),
        _ => Err("this is not a line of a DIMACS graph; write an edge as `e 1 2` or an arc as `a 1 2`, and begin a comment with `c`".into()),
    }
}
