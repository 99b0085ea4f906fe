//! The rulesets that an expression can name.

mod arguments;
mod impartial;
mod in_turns;
mod loopy;
mod partisan;

use lastmove::partisan::PositionTerm;

use crate::{
    failure::{Answer, Failure},
    position::Position,
};

pub(crate) struct Ruleset {
    /// A position, which begins with the ruleset's name.
    pub(crate) example: &'static str,
    pub(crate) arguments: &'static str,
    /// How hard it is to say who wins, on boards of any size. Only what a source confirms is given.
    pub(crate) complexity: Option<&'static str>,
    read: fn(&str) -> Answer<Position>,
}

/// Each kind of game, with its rulesets.
pub(crate) const KINDS: [(&str, &[Ruleset]); 4] = [
    ("impartial", impartial::RULESETS),
    ("partisan", partisan::RULESETS),
    ("in turns", in_turns::RULESETS),
    ("loopy", loopy::RULESETS),
];

impl Ruleset {
    pub(crate) fn name(&self) -> &'static str {
        self.example.split_once('(').map_or(self.example, |(name, _)| name)
    }
}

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

/// The position that is the whole of `text`.
pub(crate) fn position(text: &str) -> Answer<Position> {
    let expression: lastmove::partisan::Expression = text.parse()?;
    let fault = || Failure::bad_input("this command takes one position, not a value or a sum");
    with_term(text, expression.as_position().ok_or_else(fault)?, Ok)
}

fn find(name: &str) -> Answer<&'static Ruleset> {
    let letters = |name: &str| name.to_ascii_lowercase().replace('_', "");
    let all = || KINDS.iter().flat_map(|kind| kind.1);
    all().find(|ruleset| letters(ruleset.name()) == letters(name)).ok_or_else(|| {
        let distance = |known: &&str| strsim::damerau_levenshtein(&letters(known), &letters(name));
        let names = all().map(Ruleset::name).filter(|known| known.len().abs_diff(name.len()) <= 3);
        Failure::bad_input(match names.min_by_key(distance) {
            Some(nearest) if distance(&nearest) <= nearest.len() / 3 => {
                format!("no ruleset has this name; did you mean `{nearest}`?")
            }
            _ => "no ruleset has this name; `lastmove games` lists them".into(),
        })
    })
}
