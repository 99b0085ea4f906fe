//! Bare names that could be no names: the mark of a missing value, or a piece of a diagram's syntax.

use crate::graph_file::{
    builder::Builder,
    fields::{Separator, is_number},
    guess::ambiguity::{Mention, Place, Roles},
    warning::{Doubt, shown},
};

/// What programs write for a missing value.
const MISSING: [&str; 10] =
    ["NA", "N/A", "n/a", "NaN", "nan", "NULL", "Null", "null", "None", "\\N"];
const MISSING_IN_SPREADSHEETS: [&str; 8] =
    ["<NA>", "(blank)", "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];
/// What people write for one. These are often names too.
const PERHAPS_MISSING: [&str; 13] =
    ["-", "--", "–", "—", "?", "∅", "-1", "none", "(none)", "nil", "missing", "undefined", "na"];
/// The links and comments of Mermaid and PlantUML, or what is left of them once an arrow is cut out.
const LINKS: [&str; 8] = ["--", "-.", "==", "=>", "~~", "<-", " & ", "%%"];

fn is_written_for_missing(name: &str) -> bool {
    MISSING.contains(&name) || MISSING_IN_SPREADSHEETS.contains(&name)
}

pub(in crate::graph_file::guess) fn is_missing_value(name: &str) -> bool {
    is_written_for_missing(name)
        || PERHAPS_MISSING.iter().any(|mark| name.eq_ignore_ascii_case(mark))
}

pub(in crate::graph_file::guess) fn warn_of_names(
    graph: &mut Builder,
    mentions: &[Mention],
    roles: &Roles,
    separator: Separator,
) {
    let names = || graph.names.list.iter();
    let name = |mention: &Mention| graph.name(mention.vertex);
    let is_passed_through = |mention: &Mention| {
        roles.is_source[mention.vertex as usize] && roles.is_target[mention.vertex as usize]
    };

    // Among other names with a dash, as strips and negative numbers are, a dash is one more.
    let are_dashes_usual = names().any(|name| {
        name.contains('-')
            && !is_missing_value(name)
            && (is_number(name) || name.starts_with('-') || name.ends_with('-'))
    });
    let missing = mentions.iter().find(|mention| {
        let name = name(mention);
        is_written_for_missing(name)
            || is_missing_value(name)
                && !is_passed_through(mention)
                && !(name.starts_with('-') && are_dashes_usual)
    });
    let missing = missing.map(|mention| {
        let message = format!(
            "{} is read as a vertex, though it could mean that there is none; leave the field empty, or quote the name",
            shown(name(mention))
        );
        (mention.line, Doubt::MissingValue, message)
    });

    // Likewise, what is in the name of a position in the midst of play, or of a strip, is no syntax.
    let is_ordinary = |mention: &&Mention| {
        is_passed_through(mention)
            || mention.place == Place::Target && name(mention).starts_with('-')
    };
    let ordinary = Vec::from_iter(mentions.iter().filter(is_ordinary).map(name));
    let links = Vec::from_iter(
        LINKS.into_iter().filter(|link| !ordinary.iter().any(|name| name.contains(link))),
    );
    let ends_like_link = |name: &str| name.ends_with('-') || name.ends_with("-.");
    let are_endings_usual = ordinary.iter().any(|name| ends_like_link(name));
    let syntax = mentions.iter().find(|mention| {
        let name = name(mention);
        let has_link =
            name.starts_with(char::is_alphanumeric) && links.iter().any(|link| name.contains(link));
        let vertex = mention.vertex as usize;
        let is_isolated = !roles.is_source[vertex] && !roles.is_target[vertex];
        match mention.place {
            Place::Alone if is_isolated => has_link || joins_vertices(name, graph),
            _ if !separator.is_arrow() => false,
            _ if is_decorated_vertex(name, graph) => true,
            _ if is_passed_through(mention) => false,
            Place::Target => has_link || has_label(name),
            _ => has_link || is_styled_arrow(name) || ends_like_link(name) && !are_endings_usual,
        }
    });
    let syntax = syntax.map(|mention| {
        let message = format!(
            "{} is read as one name, though it could hold a label, a shape or a link, as in Mermaid; write each arc as `a -> b`, or quote the name",
            shown(name(mention))
        );
        (mention.line, Doubt::DiagramSyntax, message)
    });

    for (line, doubt, message) in missing.into_iter().chain(syntax) {
        graph.warnings.add(line, doubt, message);
    }
}

/// Such as `a|b` or `a[Start]`, where `a` or `b` is a vertex.
fn joins_vertices(name: &str, graph: &Builder) -> bool {
    let words = || {
        name.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
            .filter(|word| !word.is_empty())
    };
    !is_number(name) && words().nth(1).is_some() && words().any(|word| graph.has(word))
}

/// Such as `A[Start]`, `A(Start)` or `A:::red`, where `A` is a vertex.
fn is_decorated_vertex(name: &str, graph: &Builder) -> bool {
    let shape = name.find(['[', '(', '{', '>', '@']).filter(|_| name.ends_with([']', ')', '}']));
    shape.or(name.find(":::")).is_some_and(|start| graph.has(&name[..start]))
}

/// Such as `|yes|B`, `B : yes`, `B [label=yes]`, or the `>B` that `A->>B` leaves.
fn has_label(target: &str) -> bool {
    target.strip_prefix('|').is_some_and(|rest| rest.contains('|'))
        || target.starts_with('>') && target.contains(char::is_alphanumeric)
        || target.contains(": ")
        || target.contains(":::")
        || target.split_once('[').is_some_and(|(_, list)| list.contains('=') && list.ends_with(']'))
}

/// What `A -up-> B` or `A -[bold]-> B` leaves of its source.
fn is_styled_arrow(source: &str) -> bool {
    source.split_once(" -").is_some_and(|(_, style)| {
        style.starts_with(|symbol: char| symbol.is_alphabetic() || symbol == '[')
    })
}
