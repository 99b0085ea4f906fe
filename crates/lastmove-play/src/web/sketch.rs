//! A position's start as the page's editor takes it: the part that can be clicked, and the text around that.

use lastmove_boards::diagram::{Content, Diagram, Place, Point, Shape};
use lastmove_catalogue::{
    Editor,
    internal::{Named, editor},
};
use serde_json::{Value as Json, json};

use super::site::Seat;

/// `expression` is the text that `named` was read from.
pub(super) fn of(named: &Named, expression: &str) -> Option<Json> {
    let Named { ruleset, span, arguments, position } = named;
    let board = position.diagram()?;
    let editor = editor(ruleset)?;
    let (mut sketch, before, after) = match editor {
        Editor::Grid(symbols) | Editor::Strip(symbols) => {
            let rest = arguments.find([',', ';']).map_or("", |end| &arguments[end..]);
            let is_strip = matches!(editor, Editor::Strip(_));
            (grid(&format!("{position:?}"), symbols, is_strip, &board)?, "", rest)
        }
        Editor::Heaps => {
            let (rest, heaps) = arguments.split_at(arguments.rfind(';').map_or(0, |end| end + 1));
            let sizes = heaps.split(',').map(str::trim).filter(|size| !size.is_empty());
            (json!({ "kind": "heaps", "sizes": Vec::from_iter(sizes) }), rest, "")
        }
        Editor::Graph => (graph("plain", &board), "", ""),
        Editor::GraphWithPieces => (graph("pieces", &board), "", ""),
        Editor::GraphWithToken => {
            let is_option =
                |&end: &usize| arguments[end + 1..].trim().starts_with(char::is_alphabetic);
            let option = arguments.rfind(';').filter(is_option).map_or("", |end| &arguments[end..]);
            (graph("token", &board), "", option)
        }
        Editor::Hackenbush => (graph("hackenbush", &board), "", ""),
        _ => return None,
    };
    sketch["title"] = json!(expression[span.clone()]);
    sketch["before"] = json!(format!("{}{}({before}", &expression[..span.start], ruleset.name()));
    sketch["after"] = json!(format!("{after}){}", &expression[span.end..]));
    Some(sketch)
}

/// The grid is the first word of the position's `text` that has only these symbols.
fn grid(text: &str, symbols: &[(char, &str)], is_strip: bool, board: &Diagram) -> Option<Json> {
    let is_in_grid = |symbol: char| symbol == '|' || symbols.iter().any(|known| known.0 == symbol);
    let mut words = text.split(|symbol: char| !symbol.is_alphanumeric() && !is_in_grid(symbol));
    let rows =
        words.find(|word| text.is_empty() || !word.is_empty() && word.chars().all(is_in_grid))?;
    let is_hexagon = |place: &Place| matches!(place.shape(), Shape::Hexagon(_));
    Some(json!({
        "kind": "grid",
        "rows": Vec::from_iter(rows.split('|')),
        "symbols": symbols,
        "isStrip": is_strip,
        "isHex": board.places().iter().any(is_hexagon),
    }))
}

/// An end of an edge that is no vertex is on the ground.
fn graph(flavour: &str, board: &Diagram) -> Json {
    let owner = |place: &Place| match place.content() {
        Content::Piece(owner) => json!(Seat::from(owner)),
        Content::Neutral => json!("neutral"),
        _ => Json::Null,
    };
    let named = board.places().iter().filter(|place| !place.name().is_empty());
    let (vertices, edges): (Vec<&Place>, Vec<_>) =
        named.partition(|place| matches!(place.shape(), Shape::Circle(_) | Shape::Counter(_)));
    let at = |end: Point| vertices.iter().position(|vertex| vertex.shape().ends()[0] == end);
    let vertex = |place: &&Place| json!({ "at": place.shape().ends()[0], "owner": owner(place) });
    let edge =
        |place: &&Place| json!({ "ends": place.shape().ends().map(at), "owner": owner(place) });
    json!({
        "kind": "graph",
        "flavour": flavour,
        "isDirected": edges.iter().any(|place| matches!(place.shape(), Shape::Arrow(..))),
        "vertices": Vec::from_iter(vertices.iter().map(vertex)),
        "edges": Vec::from_iter(edges.iter().map(edge)),
    })
}
