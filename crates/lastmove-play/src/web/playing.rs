//! What the page needs to play: the boards, the moves, and the computer's reply.

use lastmove_boards::diagram::{Diagram, Place};
use lastmove_catalogue::Kind;
use lastmove_core::{Budget, Player, Verdict, solver::Meter};
use serde_json::{Value as Json, json};

use super::site::Seat;
use crate::{
    Level, Result,
    engine::{Engine, Reply},
    line::Line,
    state::{Move, State},
};

/// The diagram of one term, laid out as it was at the start.
pub(super) fn diagram(line: &Line<'_>, state: &State, index: usize) -> Option<Diagram> {
    let start = &line.setup.start;
    let at_start = start.terms[index].diagram(start.mover)?;
    Some(state.terms[index].diagram(state.mover)?.laid_over(&at_start))
}

/// Under a repeat rule, which arrival it would be to come to `state` after the last position of `line`.
pub(super) fn next_arrival(line: &Line<'_>, state: &State) -> Option<usize> {
    line.setup.rule().map(|_| 1 + line.arrivals_at(state))
}

pub(super) fn view(line: &Line<'_>, last_name: Option<String>, budget: &Budget) -> Result<Json> {
    let meter = &mut Meter::new(budget);
    let state = line.state();
    let setup = line.setup;
    let listing = line.listing(budget)?;
    let board = |index: usize| {
        let diagram = diagram(line, state, index);
        let places = diagram.iter().flat_map(Diagram::places);
        json!({
            "text": state.terms[index].text(),
            "svg": diagram.as_ref().map(lastmove_draw::diagram),
            "description": state.terms[index].plain_picture(state.mover),
            "places": Vec::from_iter(places.map(Place::name)),
        })
    };
    let diagrams = Vec::from_iter(state.terms.iter().map(|term| term.diagram(state.mover)));
    let mut describe = |found: &Move| -> Result<Json> {
        meter.poll()?;
        let after = || found.term().diagram(found.next.mover).unwrap_or_default();
        let clicks =
            diagrams[found.index].as_ref().map(|it| it.clicks(found.own_name.as_deref(), after));
        Ok(json!({
            "name": found.name,
            "term": found.index,
            "clicks": clicks.unwrap_or_default(),
            "leadsTo": found.own_name.is_none().then(|| found.term().text()),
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
        "boards": Vec::from_iter((0..state.terms.len()).map(board)),
        "moves": described(&listing.moves)?,
        "refused": described(&listing.refused)?,
        "isWhole": listing.is_whole,
        "mover": Seat::from(state.mover),
        "starter": (!setup.kind().is_summand()).then(|| Seat::from(setup.start.mover)),
        "names": { "left": line.name_of(Player::Left), "right": line.name_of(Player::Right) },
        "winner": line.result().map(winner),
        "score": line.score(),
        "arrival": next_arrival(line, state).map(|next| next - 1),
        "lastName": last_name,
        "isPartisan": setup.kind() == Kind::Partisan,
        "canLoop": setup.can_loop(),
        "hasMisereForm": setup.check_misere_form().is_ok(),
    }))
}

pub(super) fn reply(
    line: &Line<'_>,
    level: Level,
    engine: &mut Engine,
    budget: &Budget,
) -> Result<Json> {
    if level != Level::Best {
        let described =
            |choice: Move| json!({ "name": choice.name, "verdict": null, "doubt": null });
        return Ok(json!(Engine::weak_reply(line, level, budget)?.map(described)));
    }
    Ok(json!(engine.reply(line, budget)?.map(|Reply { choice, prospect }| json!({
        "name": choice.name,
        "verdict": prospect.as_ref().ok().map(ToString::to_string),
        "doubt": prospect.as_ref().err().map(ToString::to_string),
    }))))
}
