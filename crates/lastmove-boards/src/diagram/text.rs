//! A diagram as plain text.

use std::{collections::BTreeMap, fmt};

use lastmove_core::Player;

use super::{Content, Diagram, Place, Shape};

/// Places that are farther apart than so many characters are printed closer.
const WIDEST_LINE: f64 = 20_000.0;

pub(super) fn symbol(content: Content) -> &'static str {
    match content {
        Content::Empty => ".",
        Content::Piece(Player::Left) => "x",
        Content::Piece(Player::Right) => "o",
        Content::Neutral | Content::Coloured(_) => "*",
        Content::Reserved(Player::Left) => "(x)",
        Content::Reserved(Player::Right) => "(o)",
        Content::Blocked => "#",
        Content::Gone => " ",
    }
}

/// Lines do not fit on a grid of characters.
fn characters(place: &Place) -> Option<&str> {
    match place.shape() {
        Shape::Edge(..) | Shape::Arrow(..) | Shape::Curve(_) | Shape::Tile(..) => None,
        _ if place.text().is_empty() => Some(symbol(place.content())),
        _ => Some(place.text()),
    }
}

/// Each place's text, or else `x` for Left's piece and `o` for Right's, in rows. The caption follows.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let picture = self.plain_text.clone().unwrap_or_else(|| self.in_rows());
        let parts = [picture.as_str(), &self.caption].into_iter().filter(|part| !part.is_empty());
        f.write_str(&parts.collect::<Vec<_>>().join("\n"))
    }
}

impl Diagram {
    fn in_rows(&self) -> String {
        let shown = || {
            let places = self.places.iter();
            places.filter_map(|place| Some((place.shape().ends()[0], characters(place)?)))
        };
        let widest = shown().map(|(_, text)| text.chars().count()).max().unwrap_or(0);
        // An even pitch lets a row begin half a cell in.
        let pitch = (widest + 1).next_multiple_of(2) as f64;
        let left = shown().map(|([x, _], _)| x).fold(f64::INFINITY, f64::min);
        let mut rows: BTreeMap<i64, BTreeMap<usize, &str>> = BTreeMap::new();
        for ([x, y], text) in shown() {
            let column = ((x - left) * pitch).round().min(WIDEST_LINE) as usize;
            rows.entry((y * 4.0).round() as i64).or_default().insert(column, text);
        }
        let line = |row: BTreeMap<usize, &str>| {
            let mut line = String::new();
            let mut printed = 0;
            for (column, text) in row {
                let width = (column + widest).saturating_sub(printed).max(widest);
                line += &" ".repeat(width - text.chars().count());
                line += text;
                printed += width;
            }
            line.trim_end().to_owned()
        };
        rows.into_values().map(line).collect::<Vec<_>>().join("\n")
    }
}
