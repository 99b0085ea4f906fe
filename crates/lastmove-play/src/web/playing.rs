//! What the page needs to play: the boards, the moves, and the computer's reply.

use std::sync::Arc;

use lastmove_boards::diagram::{Clicks, Diagram, Place};
use lastmove_catalogue::{
    Kind,
    internal::{Convention, Named, editor, misere_rules},
};
use lastmove_core::{Budget, Player, Verdict, solver::Meter};
use serde_json::{Value as Json, json};

use super::{pictures::thumbnail, site::Seat};
use crate::{
    Level, Repetition, Result,
    engine::{Engine, Reply},
    line::{Line, Listing, Record},
    setup::Setup,
    state::{Move, State},
};

/// Under a repeat rule, which arrival it would be to come to `state` after the last position of `line`.
pub(super) fn next_arrival(line: &Line<'_>, state: &State) -> Option<usize> {
    line.setup.rule().map(|_| 1 + line.arrivals_at(state))
}

pub(super) fn view(line: &Line<'_>, named: &[Named], budget: &Budget) -> Result<Json> {
    let meter = &mut Meter::new(budget);
    let state = line.state();
    let setup = line.setup;
    let listing = line.listing(budget)?;
    let diagrams = Vec::from_iter((0..state.terms.len()).map(|index| line.marked_diagram(index)));
    let board = |(index, diagram): (usize, &Option<Diagram>)| {
        let places = diagram.iter().flat_map(Diagram::places);
        json!({
            "text": state.terms[index].text(),
            "svg": diagram.as_ref().map(lastmove_draw::diagram),
            "description": diagram.as_ref().map(ToString::to_string),
            "places": Vec::from_iter(places.map(Place::name)),
        })
    };
    let mut describe = |found: &Move| -> Result<Json> {
        meter.poll()?;
        Ok(json!({
            "name": found.name,
            "label": found.label(),
            "term": found.index,
            "ways": Vec::from_iter(line.ways(found, diagrams[found.index].as_ref()).iter().map(way)),
            "arrival": next_arrival(line, &found.next),
        }))
    };
    let mut described =
        |moves: &[Move]| moves.iter().map(&mut describe).collect::<Result<Vec<_>>>();
    let winner = |result| match result {
        Verdict::Win => json!(Seat::from(state.mover)),
        Verdict::Loss => json!(Seat::from(state.mover.opponent())),
        Verdict::Draw => json!("draw"),
    };
    Ok(json!({
        "boards": Vec::from_iter(diagrams.iter().enumerate().map(board)),
        "moves": described(&listing.moves)?,
        "refused": described(&listing.refused)?,
        "isWhole": listing.is_whole,
        "history": Vec::from_iter(line.records().iter().map(turn)),
        "mover": Seat::from(state.mover),
        "starter": (!setup.kind().is_summand()).then(|| Seat::from(setup.start.mover)),
        "names": { "left": line.name_of(Player::Left), "right": line.name_of(Player::Right) },
        "winner": line.result().map(winner),
        "score": line.score(),
        "repeats": repeats(line, &listing),
        "rules": rules(setup, named),
        "isPartisan": setup.kind() == Kind::Partisan,
        "isPuzzle": setup.is_puzzle(),
        "canLoop": setup.can_loop() && !setup.is_puzzle(),
        "canEdit": named.iter().any(|it| editor(&it.ruleset).is_some()),
        "hasMisereForm": setup.check_misere_form().is_ok(),
    }))
}

fn way(clicks: &Clicks) -> Json {
    json!({ "stages": clicks.stages(), "answer": clicks.answer(), "svg": clicks.picture().cloned().map(thumbnail) })
}

fn turn(record: &Arc<Record>) -> Json {
    let Record { by, chosen, .. } = &**record;
    json!({ "by": Seat::from(*by), "name": chosen.name, "gain": chosen.gain(), "hasExtraTurn": chosen.has_extra_turn() })
}

/// Where play stands under a repeat rule.
fn repeats(line: &Line<'_>, listing: &Listing) -> Option<String> {
    let arrival = line.arrivals_at(line.state());
    Some(match line.setup.rule()? {
        Repetition::Refusal(limit) if listing.moves.is_empty() && !listing.refused.is_empty() => {
            format!("Every move is refused, as it would make arrival {} at a position", limit.get())
        }
        _ => format!("Arrival {arrival} at this position"),
    })
}

/// The rules of each ruleset that is played, and how the game is won.
fn rules(setup: &Setup, named: &[Named]) -> String {
    let is_misere = setup.convention == Convention::Misere;
    let mut rulesets = Vec::from_iter(named.iter().map(|it| &it.ruleset));
    rulesets.sort_by_key(|ruleset| ruleset.name());
    rulesets.dedup_by_key(|ruleset| ruleset.name());
    let mut sentences = Vec::from_iter(rulesets.iter().map(|ruleset| {
        let rules = misere_rules(ruleset).filter(|_| is_misere).unwrap_or(ruleset.rules());
        if rulesets.len() > 1 { format!("`{}`: {rules}", ruleset.name()) } else { rules.into() }
    }));
    let has_goal = rulesets.iter().any(|ruleset| misere_rules(ruleset).is_some());
    sentences.extend(match (setup.kind().is_summand(), is_misere) {
        (true, false) => Some("A player who cannot move loses.".into()),
        (true, true) => Some("Misère play: a player who cannot move wins.".into()),
        (false, true) if !has_goal => Some("Misère play: wins and losses change places.".into()),
        _ => None,
    });
    sentences.join(" ")
}

fn described(choice: &Move, verdict: Option<String>, doubt: Option<String>) -> Json {
    json!({ "name": choice.name, "label": choice.label(), "verdict": verdict, "doubt": doubt })
}

pub(super) fn reply(line: &Line<'_>, engine: &mut Engine, budget: &Budget) -> Result<Json> {
    Ok(json!(engine.reply(line, budget)?.map(|Reply { choice, prospect }| match prospect {
        Ok(verdict) => described(&choice, Some(verdict.to_string()), None),
        Err(spent) => described(&choice, None, Some(spent.to_string())),
    })))
}

pub(super) fn weak_reply(
    line: &Line<'_>,
    level: Level,
    seed: u64,
    budget: &Budget,
) -> Result<Json> {
    Ok(json!(Engine::weak_reply(line, level, seed, budget)?.map(|it| described(&it, None, None))))
}
