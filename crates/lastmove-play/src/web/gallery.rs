//! The rulesets of a catalogue, in the order of teaching, each with a picture of a game in play.

use lastmove_catalogue::{Catalogue, Ruleset, internal::topic};
use lastmove_core::{Budget, solver::Meter};
use serde_json::{Value as Json, json};

use super::pictures::thumbnail;
use crate::{Result, line::Line, setup::Setup};

/// An empty board would not tell Cram from NoGo.
const MOVES_SHOWN: usize = 4;

/// Rulesets that are not bundled come first.
pub(super) fn cards(catalogue: &Catalogue, budget: &Budget) -> Result<Json> {
    let meter = &mut Meter::new(budget);
    let mut rulesets = Vec::from_iter(catalogue.rulesets());
    rulesets.sort_by_key(|ruleset| topic(ruleset));
    let card = |ruleset: &Ruleset| {
        meter.check()?;
        Ok(json!({
            "name": ruleset.name(),
            "topic": topic(ruleset).map_or("More games", |(_, heading)| heading),
            "example": ruleset.example(),
            "rules": ruleset.rules(),
            "arguments": ruleset.arguments(),
            "svg": picture(catalogue, ruleset, budget).ok().flatten(),
        }))
    };
    rulesets.into_iter().map(card).collect()
}

fn picture(catalogue: &Catalogue, ruleset: &Ruleset, budget: &Budget) -> Result<Option<String>> {
    let setup = Setup::read(catalogue, ruleset.example(), budget)?.ready(budget)?;
    let mut line = Line::new(&setup);
    for ply in 0..MOVES_SHOWN {
        let moves = line.listing(budget)?.moves;
        let lively = moves.iter().cycle().skip(moves.len() * (ply + 2) / 3).take(moves.len());
        let has_choice =
            |after: &Line<'_>| after.listing(budget).is_ok_and(|it| it.moves.len() > 1);
        let Some(after) = lively.map(|chosen| line.then(chosen)).find(has_choice) else { break };
        line = after;
    }
    Ok(line.diagram(0).map(thumbnail))
}
