//! The rulesets that an expression can name, and how their arguments are read.

mod arguments;
mod position;

use lastmove::{
    SumOf,
    games::{
        Amazons, Clobber, Col, Domineering, Hackenbush, Konane, MuTorere, MuTorerePosition, Nim,
        PartisanSubtraction, Snort, ToadsAndFrogs, TopplingDominoes, grid::Board,
    },
    partisan::PositionTerm,
};
pub(crate) use position::Position;

use self::arguments::{board, network, numbers, picture};
use crate::failure::{Answer, Failure};

struct Ruleset {
    name: &'static str,
    read: fn(&str) -> Answer<Position>,
}

const RULESETS: &[Ruleset] = &[
    Ruleset {
        name: "amazons",
        read: |text| {
            const STANDARD: &str = "...o..o...|..........|..........|o........o|..........|..........|x........x|..........|..........|...x..x...";
            Ok(Position::partisan(
                Amazons,
                board(text, |rows, columns| {
                    STANDARD.parse().ok().filter(|_| (rows, columns) == (10, 10))
                })?,
            ))
        },
    },
    Ruleset {
        name: "clobber",
        read: |text| {
            Ok(Position::partisan(
                Clobber,
                board(text, |rows, columns| Board::chequered(rows, columns).ok())?,
            ))
        },
    },
    Ruleset {
        name: "col",
        read: |text| Ok(Position::partisan(Col, Col::with_stones(&network(text)?))),
    },
    Ruleset {
        name: "domineering",
        read: |text| Ok(Position::partisan(Domineering, text.parse()?)),
    },
    Ruleset { name: "hackenbush", read: |text| Ok(Position::partisan(Hackenbush, picture(text)?)) },
    Ruleset {
        name: "konane",
        read: |text| Ok(Position::partisan(Konane, board(text, |_, _| None)?)),
    },
    Ruleset {
        name: "mu_torere",
        read: |text| {
            let start = if text.is_empty() { MuTorerePosition::default() } else { text.parse()? };
            Ok(Position::loopy(MuTorere::new(), start, || MuTorerePosition::all().collect()))
        },
    },
    Ruleset { name: "nim", read: |text| Ok(Position::impartial(Nim, numbers(text)?)) },
    Ruleset {
        name: "partisan_subtraction",
        read: |text| {
            let [left, right, heaps] = text.split(';').collect::<Vec<_>>()[..] else {
                return Err(Failure::bad_input(
                    "give Left's amounts, Right's and the heaps, as in `1,3;2,3;10`",
                ));
            };
            Ok(Position::partisan(
                SumOf(PartisanSubtraction::new(numbers(left)?, numbers(right)?)?),
                numbers(heaps)?,
            ))
        },
    },
    Ruleset {
        name: "snort",
        read: |text| Ok(Position::partisan(Snort, Snort::with_stones(&network(text)?))),
    },
    Ruleset {
        name: "toads_and_frogs",
        read: |text| Ok(Position::partisan(ToadsAndFrogs, text.parse()?)),
    },
    Ruleset {
        name: "toppling_dominoes",
        read: |text| Ok(Position::partisan(TopplingDominoes, text.parse()?)),
    },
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
