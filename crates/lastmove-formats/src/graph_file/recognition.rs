//! Chooses a file's format: by what the user says, by its signature, or by its extension.

use std::path::Path;

use super::{
    GraphFormat, Result, dimacs, dot, fault, foreign::Foreign, graph6, matrix_market, node_link,
    numbered::content,
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Supported(GraphFormat),
    Refused(Foreign),
}

use Kind::{Refused, Supported};

/// Gives `None` for a file that is left to the reader of lists.
pub(super) fn choose(
    text: &str,
    stated: Option<GraphFormat>,
    file_name: Option<&Path>,
) -> Result<Option<GraphFormat>> {
    let named = file_name.and_then(|name| by_extension(name, text));
    match (by_signature(text), stated) {
        (Some(Refused(foreign)), _) => refuse(foreign, ""),
        (Some(Supported(signed)), Some(stated)) if signed != stated => fault(
            1,
            format!(
                "the file begins as `--format {}` does, and not as `--format {}`; leave out `--format`",
                signed.flag(),
                stated.flag()
            ),
        ),
        (Some(Supported(signed)), _) => Ok(Some(signed)),
        (None, _) => choose_unsigned(text, stated, named),
    }
}

fn choose_unsigned(
    text: &str,
    stated: Option<GraphFormat>,
    named: Option<Kind>,
) -> Result<Option<GraphFormat>> {
    const OR_AS_LIST: &str = ", or if it is a list of edges give `--format edges`";
    if let Some(foreign) = Foreign::by_pattern(text) {
        let may_be_chance = named != Some(Refused(foreign))
            && foreign != Foreign::TrivialGraphFormat
            && content(text, '#').all(|(_, line)| line.split_whitespace().count() == 2);
        return match stated {
            Some(GraphFormat::Edges | GraphFormat::Counted) if may_be_chance => Ok(stated),
            _ => refuse(foreign, if may_be_chance { OR_AS_LIST } else { "" }),
        };
    }
    match (stated, named) {
        (Some(_), _) | (None, None) => Ok(stated),
        (None, Some(Supported(format))) => Ok(Some(format)),
        (None, Some(Refused(foreign))) => refuse(foreign, OR_AS_LIST),
    }
}

fn refuse<T>(foreign: Foreign, alternative: &str) -> Result<T> {
    let (name, conversion) = (foreign.name(), foreign.conversion());
    fault(1, format!("this is {name}, which is not read; {conversion}{alternative}"))
}

fn by_signature(text: &str) -> Option<Kind> {
    let begins = |marks: &[&str]| marks.iter().any(|mark| text.trim_start().starts_with(mark));
    Some(if begins(&["<?xml", "<!--", "<!DOCTYPE", "<graphml", "<gexf"]) {
        let is_gexf = text.contains("<gexf") && !text.contains("<graphml");
        if is_gexf { Refused(Foreign::Gexf) } else { Supported(GraphFormat::GraphMl) }
    } else if begins(&graph6::HEADERS) {
        Supported(GraphFormat::Graph6)
    } else if matrix_market::has_signature(text) {
        Supported(GraphFormat::MatrixMarket)
    } else if dimacs::has_signature(text) {
        Supported(GraphFormat::Dimacs)
    } else if node_link::has_signature(text) {
        Supported(GraphFormat::Json)
    } else if dot::is_dot(text) {
        Supported(GraphFormat::Dot)
    } else {
        Refused(Foreign::by_signature(text)?)
    })
}

/// Extensions that lists have too, such as `.net`, are left to the signature.
fn by_extension(file_name: &Path, text: &str) -> Option<Kind> {
    Some(match &*file_name.extension()?.to_str()?.to_ascii_lowercase() {
        "g6" | "s6" | "d6" | "graph6" | "sparse6" | "digraph6" => Supported(GraphFormat::Graph6),
        "dimacs" | "col" | "clq" => Supported(GraphFormat::Dimacs),
        "mtx" => Supported(GraphFormat::MatrixMarket),
        "graphml" => Supported(GraphFormat::GraphMl),
        "json" => Supported(GraphFormat::Json),
        "dot" | "gv" => Supported(GraphFormat::Dot),
        "gml" => Refused(Foreign::Gml),
        "gexf" => Refused(Foreign::Gexf),
        "paj" => Refused(Foreign::Pajek),
        "metis" => Refused(Foreign::Metis),
        "graph" if begins_with_count_of_lines(text) => Refused(Foreign::Metis),
        "lgl" => Refused(Foreign::Lgl),
        "tgf" => Refused(Foreign::TrivialGraphFormat),
        _ => return None,
    })
}

fn begins_with_count_of_lines(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !line.starts_with('%'));
    let count = lines.next().and_then(|line| line.split_whitespace().next()?.parse().ok());
    count.is_some_and(|count: usize| count > 0 && count == lines.count())
}
