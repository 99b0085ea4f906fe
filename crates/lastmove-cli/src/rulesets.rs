//! The rulesets that an expression can name, and how their arguments are read.

mod position;

use std::str::FromStr;

use lastmove::{
    games::{Domineering, MuTorere, MuTorerePosition, Nim},
    partisan::PositionTerm,
};
pub(crate) use position::Position;

use crate::failure::{Answer, Failure};

struct Ruleset {
    name: &'static str,
    read: fn(&str) -> Answer<Position>,
}

const RULESETS: &[Ruleset] = &[
    Ruleset {
        name: "domineering",
        read: |text| Ok(Position::partisan(Domineering, text.parse()?)),
    },
    Ruleset {
        name: "mu_torere",
        read: |text| {
            let start = if text.is_empty() { MuTorerePosition::default() } else { text.parse()? };
            Ok(Position::loopy(MuTorere::new(), start, || MuTorerePosition::all().collect()))
        },
    },
    Ruleset { name: "nim", read: |text| Ok(Position::impartial(Nim, numbers(text)?)) },
];

/// Reads a term of the expression `text` and hands it to `work`. A failure names the term.
pub(crate) fn with_term<T>(
    text: &str,
    term: &PositionTerm,
    work: impl FnOnce(Position) -> Answer<T>,
) -> Answer<T> {
    let arguments = term.arguments().replace(['"', '\'', '“', '”', '‘', '’'], "");
    find(term.name()).and_then(|ruleset| (ruleset.read)(arguments.trim())).and_then(work).map_err(
        |failure| {
            let column = text[..term.offset()].chars().count() + 1;
            failure.at(format_args!("`{}` at character {column}", term.name()))
        },
    )
}

fn find(name: &str) -> Answer<&'static Ruleset> {
    let letters = |name: &str| name.to_ascii_lowercase().replace('_', "");
    RULESETS.iter().find(|ruleset| letters(ruleset.name) == letters(name)).ok_or_else(|| {
        let names = || RULESETS.iter().map(|ruleset| ruleset.name);
        let distance = |known: &&str| strsim::damerau_levenshtein(&letters(known), &letters(name));
        Failure::bad_input(
            match names().filter(|known| known.len().abs_diff(name.len()) <= 3).min_by_key(distance)
            {
                Some(nearest) if distance(&nearest) <= nearest.len() / 3 => {
                    format!("no ruleset has this name; did you mean `{nearest}`?")
                }
                _ => format!(
                    "no ruleset has this name; the rulesets are {}",
                    names().collect::<Vec<_>>().join(", ")
                ),
            },
        )
    })
}

fn number<T: FromStr>(text: &str) -> Answer<T> {
    let text = text.trim();
    let is_whole = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let fault = if is_whole { "too large" } else { "not a whole number of zero or more" };
    text.parse().map_err(|_| Failure::bad_input(format!("`{text}` is {fault}")))
}

fn numbers<T: FromStr>(text: &str) -> Answer<Vec<T>> {
    if text.trim().is_empty() { Ok(Vec::new()) } else { text.split(',').map(number).collect() }
}
