//! Any position that has a diagram.

mod cells;
mod lines;
mod marks;

use std::collections::HashMap;

use lastmove_boards::{
    diagram::{Diagram, Place, Point, Shape},
    grid::Region,
};
use svg::{
    Document, Node,
    node::{
        Blob,
        element::{Group, Rectangle, Text},
    },
};

use crate::canvas::{INK, PAPER, rounded};

/// The pixels in a diagram's unit of length.
const UNIT: f64 = 44.0;
const LETTER_SIZE: f64 = 0.36;
const CAPTION_SIZE: f64 = 0.26;
/// No character of the font is wider than this, in parts of its size.
const LETTER_WIDTH: f64 = 0.62;

/// A diagram as SVG. Left's pieces are solid blue with an L, Right's pale with a red rim and an R, and Right's edges
/// dashed, so nothing depends on colour. Each place is a group whose `data-place` is its index.
///
/// A ruleset gives the diagram of a position through [`Illustrated`](lastmove_boards::diagram::Illustrated).
///
/// ```
/// use lastmove_boards::diagram::Diagram;
///
/// let picture = lastmove_draw::diagram(&Diagram::board(&"x.#|oo.".parse()?));
/// assert_eq!(picture.matches("<circle").count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diagram(diagram: &Diagram) -> String {
    let [[mut left, top], [mut right, mut bottom]] = bounds(diagram.places());
    let middle = (left + right) / 2.0;
    let caption = diagram.caption();
    if !caption.is_empty() {
        let reach = 0.2 + half_width(caption, CAPTION_SIZE);
        left = left.min(middle - reach);
        right = right.max(middle + reach);
        bottom += 0.5;
    }
    let [x, y, width, height] = [left, top, right - left, bottom - top].map(pixels);
    let paper = Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height);
    let mut document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("viewBox", (x, y, width, height))
        .set("font-family", "sans-serif")
        .set("text-anchor", "middle")
        .add(paper.set("fill", PAPER));
    let mut bends = Bends::of(diagram.places());
    // A group is far smaller as text than as a tree of nodes.
    for (index, place) in diagram.places().iter().enumerate() {
        let mut group = Group::new().set("data-place", index);
        match place.shape() {
            Shape::Edge(..) | Shape::Arrow(..) => lines::draw(&mut group, place, bends.next(place)),
            Shape::Curve(points) => lines::draw_path(&mut group, points, place.content()),
            Shape::Tile(from, to) => cells::draw_tile(&mut group, [from, to], place.content()),
            _ => cells::draw(&mut group, place),
        }
        document.append(Blob::new(group.to_string()));
    }
    for outline in diagram.places().iter().filter_map(marks::outline) {
        document.append(outline);
    }
    if !caption.is_empty() {
        document.append(text([middle, bottom - 0.35], caption, CAPTION_SIZE, INK));
    }
    format!("{document}\n")
}

/// A region as SVG, with its blocked squares dark. It is short for [`diagram()`] of [`Diagram::region`].
pub fn region(region: &Region) -> String {
    diagram(&Diagram::region(region))
}

fn pixels(length: f64) -> f64 {
    rounded(length * UNIT)
}

fn half_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * LETTER_WIDTH / 2.0
}

fn text([x, y]: Point, text: &str, size: f64, colour: &str) -> Text {
    // XML has no way to write most control characters.
    Text::new(text.replace(char::is_control, " "))
        .set("x", pixels(x))
        .set("y", pixels(y + 0.35 * size))
        .set("font-size", pixels(size))
        .set("fill", colour)
}

/// The top left and the bottom right of a box that holds every place.
fn bounds(places: &[Place]) -> [Point; 2] {
    let corners = places.iter().flat_map(|place| {
        let [from, to] = place.shape().ends();
        let reach = match place.shape() {
            Shape::Label(_) => [0.2 + half_width(place.text(), LETTER_SIZE), 0.35],
            Shape::Edge(..) | Shape::Arrow(..) if from == to => [0.7, 1.1],
            Shape::Curve(_) => [0.1; 2],
            Shape::Square(_) => [0.58; 2],
            _ => [0.65; 2],
        };
        let around =
            move |[x, y]: Point| [-1.0, 1.0].map(|side| [x + side * reach[0], y + side * reach[1]]);
        [from, to].into_iter().flat_map(around)
    });
    let finite = corners.filter(|corner| corner.iter().all(|length| length.is_finite()));
    let widened = |[low, high]: [Point; 2], [x, y]: Point| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    };
    let whole =
        finite.fold(None, |so_far, corner| Some(widened(so_far.unwrap_or([corner; 2]), corner)));
    whole.unwrap_or([[0.0; 2], [1.0; 2]])
}

/// Lines with the same two ends fan out, so that each can be seen.
struct Bends {
    /// For each pair of ends, the lines in all and those drawn so far.
    counts: HashMap<[[u64; 2]; 2], (u32, u32)>,
}

impl Bends {
    fn key(place: &Place) -> [[u64; 2]; 2] {
        let [a, b] = place.shape().ends().map(|end| end.map(f64::to_bits));
        [a.min(b), a.max(b)]
    }

    fn of(places: &[Place]) -> Self {
        let mut counts: HashMap<_, (u32, u32)> = HashMap::new();
        for place in places {
            if matches!(place.shape(), Shape::Edge(..) | Shape::Arrow(..)) {
                counts.entry(Self::key(place)).or_default().0 += 1;
            }
        }
        Self { counts }
    }

    /// How many steps to its own right the next line between these ends bows.
    fn next(&mut self, place: &Place) -> f64 {
        let key = Self::key(place);
        let (all, drawn) = self.counts.entry(key).or_default();
        let offset = f64::from(*drawn) - (f64::from(*all) - 1.0) / 2.0;
        *drawn += 1;
        if place.shape().ends()[0].map(f64::to_bits) == key[0] { offset } else { -offset }
    }
}
