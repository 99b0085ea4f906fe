//! An analysis, as the page shows it.

use lastmove_catalogue::{Kind, internal::Theory};
use lastmove_core::{Budget, Outcome};
use serde_json::{Value as Json, json};

use super::{
    pictures::{self, thumbnail},
    playing,
    site::Seat,
};
use crate::{
    PlayError, Result,
    analysis::{Analysis, Choice, Part, Side},
    diagnosis,
    engine::{Engine, Worth},
    line::Line,
};

/// So many moves of a player are shown, the winning ones before any others are.
const MOST_SHOWN: usize = 120;
/// With more moves or parts than this, none has a picture.
const MOST_DRAWN: usize = 48;
/// A longer value is folded away behind a summary.
const LONGEST_VALUE: usize = 28;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    Winners,
    Everything,
}

/// If the budget runs out, it gives what is known so far and says why there is no more.
pub(super) fn analysis(
    line: &Line<'_>,
    depth: Depth,
    engine: &mut Engine,
    budget: &Budget,
) -> Result<Json> {
    let mut analysis = Analysis::new(line, budget)?;
    let mut steps = Vec::new();
    let mut figures = Vec::new();
    let mut work = || {
        // Where values take too long, the winners are still worth having.
        analysis.find_winners(engine, budget)?;
        if depth == Depth::Everything {
            analysis.complete(engine, budget)?;
            analysis.find_removals(engine, budget)?;
            steps = analysis.simplification(budget)?;
            figures = pictures::figures(&analysis, engine, budget)?;
        }
        Ok(())
    };
    let stopped = match work() {
        Err(PlayError::Budget(spent)) => {
            engine.make_room_after(&spent);
            Some(diagnosis::with_depth(line, spent).to_string())
        }
        ended => ended.map(|()| None)?,
    };
    let part = |Part { text, name, diagram, worth }: &Part| {
        let diagram = diagram.clone().filter(|_| analysis.parts.len() <= MOST_DRAWN);
        json!({ "text": text, "name": name, "svg": diagram.map(thumbnail), "worth": folded(worth, budget) })
    };
    let in_binary =
        |(number, binary): (u64, String)| json!({ "number": number.to_string(), "binary": binary });
    Ok(json!({
        "worth": analysis.worth.as_ref().map(|worth| folded(worth, budget)),
        "worthIs": match line.theory() {
            Theory::Labels => "Label",
            Theory::Margins => "Margin",
            _ => "Value",
        },
        "outcome": outcome(&analysis),
        "prospects": analysis.prospects(),
        "sides": Vec::from_iter(analysis.sides.iter().map(|it| side(it, budget))),
        "parts": Vec::from_iter(analysis.parts.iter().map(part)),
        "addition": analysis.addition(),
        "nimSum": analysis.nim_sum().map(|rows| Vec::from_iter(rows.into_iter().map(in_binary))),
        "steps": Vec::from_iter(analysis.mex().into_iter().chain(steps)),
        "figures": figures,
        "stopped": stopped,
    }))
}

/// Its text, and if that is long its outcome, mean and temperature.
fn folded(worth: &Worth, budget: &Budget) -> Json {
    let text = worth.to_string();
    let summary = (text.chars().count() > LONGEST_VALUE).then(|| match worth {
        Worth::Short(value) => match value.within(budget).thermograph() {
            Ok(cooled) => {
                let (mean, temperature) = (cooled.mean(), cooled.temperature());
                format!("outcome {}, mean {mean}, temperature {temperature}", value.outcome())
            }
            Err(_) => format!("outcome {}", value.outcome()),
        },
        _ => "a long loopy value".into(),
    });
    json!({ "text": text, "summary": summary })
}

fn outcome(analysis: &Analysis<'_>) -> Option<&'static str> {
    let outcome = match &analysis.sides[..] {
        [left, right] => Outcome::from_verdicts(left.verdict?, right.verdict?),
        [only] if analysis.line.setup.kind() == Kind::Impartial => {
            Outcome::from_verdicts(only.verdict?, only.verdict?)
        }
        _ => None,
    };
    Some(match outcome? {
        Outcome::Left => "L: Left wins, whoever starts",
        Outcome::Right => "R: Right wins, whoever starts",
        Outcome::Next => "N: the next player wins",
        Outcome::Previous => "P: the previous player wins",
    })
}

fn side(side: &Side<'_>, budget: &Budget) -> Json {
    let mut choices = Vec::from_iter(&side.choices);
    if choices.len() > MOST_SHOWN {
        choices.sort_by_key(|choice| std::cmp::Reverse(choice.verdict));
        choices.truncate(MOST_SHOWN);
    }
    let option = |Choice { chosen, verdict, worth, removal }: &Choice| {
        let diagram = (side.choices.len() <= MOST_DRAWN)
            .then(|| side.line.then(chosen).marked_diagram(chosen.index))
            .flatten();
        json!({
            "name": chosen.name,
            "text": (diagram.is_some() || !chosen.term().is_illustrated()).then(|| chosen.term().text()),
            "svg": diagram.map(thumbnail),
            "verdict": verdict.map(|verdict| verdict.to_string()),
            "worth": worth.as_ref().map(|worth| folded(worth, budget)),
            "note": removal.as_ref().map(|removal| side.why_removed(removal)),
            "arrival": playing::next_arrival(&side.line, &chosen.next),
        })
    };
    json!({
        "player": Seat::from(side.player()),
        "isWhole": side.is_whole && choices.len() == side.choices.len(),
        "options": Vec::from_iter(choices.into_iter().map(option)),
    })
}
