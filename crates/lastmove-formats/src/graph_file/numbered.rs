//! What the formats that declare their counts and number their vertices have in common.

use super::{
    Result,
    builder::{Builder, Vertex, check_arc_count, check_vertex_count},
    fault, shown,
};

/// The lines that are neither blank nor begin with `comment`, each with its number.
pub(super) fn content(text: &str, comment: char) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(move |(_, line)| {
        line.trim_start().chars().next().is_some_and(|first| first != comment)
    })
}

/// A graph of `count` vertices, named by the numbers from `first`.
pub(super) fn vertices(first: usize, count: usize) -> Result<Builder, String> {
    check_vertex_count(count)?;
    let mut graph = Builder::default();
    (first..first + count).try_for_each(|name| graph.add_vertex(&name.to_string()).map(drop))?;
    Ok(graph)
}

/// A count too large to hold becomes the largest, which every limit refuses.
pub(super) fn count(word: &str) -> Result<usize, String> {
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        Ok(word.parse().unwrap_or(usize::MAX))
    } else {
        Err(format!("{} is not a count; write a whole number", shown(word)))
    }
}

/// One of `count` vertices that are numbered from 1.
pub(super) fn vertex(word: &str, count: usize) -> Result<Vertex, String> {
    let number = word.parse::<Vertex>().ok().filter(|&it| (1..=count).contains(&(it as usize)));
    number.map(|number| number - 1).ok_or_else(|| {
        format!(
            "{} is not one of the {count} vertices that the file declares; number them from 1 to {count}, or correct the count",
            shown(word)
        )
    })
}

/// Whether an entry of a matrix is an arc. Infinity and NaN are refused, since they often mean none.
pub(super) fn is_nonzero(entry: &str) -> Result<bool, String> {
    if !is_number(entry) {
        let entry = if entry.is_empty() { "an empty entry".into() } else { shown(entry) };
        return Err(format!("{entry} is not a number; write 0 for no arc, and 1 for an arc"));
    }
    // Judged by its digits, since `1e-999` rounds to zero.
    let mut mantissa = entry.chars().take_while(|symbol| !"eE".contains(*symbol));
    Ok(mantissa.any(|digit| ('1'..='9').contains(&digit)))
}

pub(super) fn is_number(word: &str) -> bool {
    word.contains(|symbol: char| symbol.is_ascii_digit()) && word.parse::<f64>().is_ok()
}

/// The number of lines of arcs that a file promises, and the line on which it does.
pub(super) struct Promise {
    line: usize,
    count: usize,
}

impl Promise {
    pub(super) fn new(line: usize, word: &str) -> Result<Self, String> {
        let count = count(word)?;
        check_arc_count(count)?;
        Ok(Self { line, count })
    }

    pub(super) fn check(&self, found: usize, things: &str) -> Result<()> {
        let Self { line, count } = *self;
        if found == count {
            return Ok(());
        }
        fault(
            line,
            format!(
                "the file declares {count} {things} and has {found}; if it is whole, change the count to {found}"
            ),
        )
    }
}
