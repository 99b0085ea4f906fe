//! The figures under an analysis.

use std::collections::HashMap;

use lastmove_boards::diagram::{Content, Diagram, Place};
use lastmove_catalogue::internal::{Components, Theory, shown};
use lastmove_core::{Budget, SumOf, Verdict, solver::Meter};
use lastmove_partisan::{GameTree, Value};
use serde_json::{Value as Json, json};

use super::playing::next_arrival;
use crate::{
    Result,
    analysis::Analysis,
    engine::{Engine, Worth},
    line::Line,
};

/// A position whose tree takes more steps to list is drawn in canonical form.
const TREE_STEPS: u64 = 300;
const MOST_NEIGHBOURS: usize = 16;

pub(super) fn thumbnail(diagram: Diagram) -> String {
    lastmove_draw::diagram(&diagram.with_caption(""))
}

fn figure(title: &str, caption: &str, svg: String) -> Json {
    json!({ "title": title, "caption": caption, "svg": svg })
}

pub(super) fn figures(
    analysis: &Analysis<'_>,
    engine: &mut Engine,
    budget: &Budget,
) -> Result<Vec<Json>> {
    let line = &analysis.line;
    let mut figures = Vec::new();
    if let Some(value) = analysis.worth.as_ref().and_then(Worth::as_short) {
        if line.theory() == Theory::Values {
            let svg = lastmove_draw::thermograph(&value.within(budget).thermograph()?);
            let caption = "The stops of the game, as each move is taxed more and more.";
            figures.push(figure("Thermograph", caption, svg));
        }
        figures.extend(tree(line, value, budget));
    }
    if line.setup.can_loop() && !line.setup.is_puzzle() {
        figures.push(neighbourhood(line, engine, budget)?);
    }
    Ok(figures)
}

fn tree(line: &Line<'_>, value: &Value, budget: &Budget) -> Option<Json> {
    const SIDES: &str = "Left's moves go down to the left, and Right's to the right.";
    let quick = Meter::new(budget).lend_in_portions(TREE_STEPS);
    let whole = GameTree::of_position(&SumOf(Components), &line.situation().components(), &quick);
    if let Some(svg) = whole.ok().and_then(|tree| lastmove_draw::game_tree(&tree).ok()) {
        return Some(figure("Game tree", SIDES, svg));
    }
    let svg = lastmove_draw::game_tree(&value.clone().into()).ok()?;
    let caption = format!("The whole tree is too large, so this is the canonical form. {SIDES}");
    Some(figure("Game tree", &caption, svg))
}

/// The nearest positions by breadth-first search, and the moves among them.
fn neighbourhood(line: &Line<'_>, engine: &mut Engine, budget: &Budget) -> Result<Json> {
    let setup = line.setup;
    let mut states = vec![line.state().clone()];
    let mut numbers = HashMap::from([(line.identity(line.state()), 0)]);
    let mut arcs = Vec::new();
    let mut names = Vec::new();
    let mut from = 0;
    while let Some(state) = states.get(from).cloned() {
        let listing = Line::from_state(setup, state).listing(budget)?;
        for found in listing.moves.into_iter().chain(listing.refused) {
            let position = line.identity(&found.next);
            if states.len() < MOST_NEIGHBOURS && !numbers.contains_key(&position) {
                numbers.insert(position.clone(), states.len());
                states.push(found.next);
            }
            if let Some(&to) = numbers.get(&position) {
                arcs.push([from, to]);
                names.push(found.name);
            }
        }
        from += 1;
    }
    let mut labels = Vec::new();
    for state in &states {
        labels.push(match next_arrival(line, state) {
            Some(next) => format!("{}×", next - 1),
            None => label(&Line::from_state(setup, state.clone()), engine, budget)?,
        });
    }
    let vertex = |index: usize, place: Place| {
        let content = if index == 0 { Content::Blocked } else { Content::Empty };
        place.with_text(&labels[index]).with_content(content)
    };
    let arc = |index: usize, place: Place| match names[index].chars().count() {
        ..=8 => place.with_text(&names[index]),
        _ => place,
    };
    let key = match setup.rule() {
        Some(_) => "Each shows how often play has arrived there.",
        None => {
            "Each is won (W), lost (L) or drawn (D) for its mover, in so many plies if they are given."
        }
    };
    let svg = lastmove_draw::diagram(&Diagram::digraph(states.len(), &arcs, vertex, arc));
    Ok(figure(
        "Position graph",
        &format!("The dark position is this one, among those nearest to it. {key}"),
        svg,
    ))
}

fn label(line: &Line<'_>, engine: &mut Engine, budget: &Budget) -> Result<String> {
    let plies = match engine.worth(line, budget)? {
        Some(Worth::Label(label)) => label.plies().map(shown),
        _ => None,
    };
    let letter = match engine.verdict(line, budget)? {
        Verdict::Win => 'W',
        Verdict::Draw => 'D',
        Verdict::Loss => 'L',
    };
    Ok(format!("{letter}{}", plies.unwrap_or_default()))
}
