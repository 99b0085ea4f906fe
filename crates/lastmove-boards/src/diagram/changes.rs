//! What a move has changed, from the diagrams before and after it.

use std::collections::{HashMap, HashSet};

use super::{Clicks, Content, Diagram, Mark, Place, Shape};

/// The places that differ, but in a heap only the first of them.
pub fn clicks_of_change(before: &Diagram, after: &Diagram) -> Clicks {
    let kept: HashSet<_> =
        after.places.iter().map(|it| (it.name(), it.content(), it.text())).collect();
    let mut names = Vec::new();
    let mut last_heap = None;
    for place in before.places.iter().filter(|place| !place.name().is_empty()) {
        if kept.contains(&(place.name(), place.content(), place.text())) {
            continue;
        }
        let heap = match (place.shape(), place.content()) {
            (Shape::Counter([_, row]), Content::Neutral) => Some(row),
            _ => None,
        };
        if (heap.is_none() || heap != last_heap) && !names.contains(&place.name()) {
            names.push(place.name());
        }
        last_heap = heap;
    }
    Clicks::in_any_order(names)
}

/// Marks where the move with these `clicked` places was made, unless the ruleset has. Its side effects are left
/// out, such as the squares that a new queen attacks.
pub fn with_last_move(before: &Diagram, clicked: &[String], after: Diagram) -> Diagram {
    if after.places.iter().any(|place| place.mark() == Some(Mark::LastMove)) {
        return after;
    }
    let spot = |place: &Place| place.shape().ends().map(|end| end.map(f64::to_bits));
    let named = before.places.iter().filter(|place| !place.name().is_empty());
    let earlier: HashMap<_, _> = named.map(|place| (spot(place), place)).collect();
    let was = |now: &Place| earlier.get(&spot(now)).filter(|old| old.shape() == now.shape());
    let is_clicked = |old: &Place| clicked.iter().any(|name| name == old.name());
    let has_moved = |now: &Place| {
        was(now).is_some_and(|old| match (old.content(), now.content()) {
            (from, to) if is_clicked(old) => from != to || old.text() != now.text(),
            _ if matches!(old.shape(), Shape::Edge(..)) => false,
            (Content::Reserved(_), _) | (_, Content::Reserved(_) | Content::Blocked) => false,
            (Content::Empty, Content::Gone) => false,
            (from, to) => from != to,
        })
    };
    let has_any_moved = after.places.iter().any(has_moved);
    after.map(|now| {
        let is_marked = match now.shape() {
            _ if has_any_moved => has_moved(&now),
            // It may have been reversed.
            Shape::Arrow(..) => is_clicked(&now),
            _ => was(&now).is_some_and(|old| is_clicked(old)),
        };
        if is_marked && now.mark().is_none() { now.with_mark(Mark::LastMove) } else { now }
    })
}
