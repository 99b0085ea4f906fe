//! What makes the last move and a winning line stand out.

use lastmove_boards::diagram::{Mark, Place, Shape};
use svg::node::element::Rectangle;

use super::pixels;

/// Its colour and its width in pixels. The two differ in both.
pub(super) fn pen(mark: Mark) -> (&'static str, f64) {
    if mark == Mark::Line { ("#12a150", 4.5) } else { ("#f59e0b", 2.5) }
}

/// A frame or a ring, to go over everything else. A line has a halo instead, which is drawn with it.
pub(super) fn outline(place: &Place) -> Option<Rectangle> {
    let mark = place.mark()?;
    let ([x, y], reach, corner) = match place.shape() {
        Shape::Square(centre) => (centre, 0.46, 0.06),
        Shape::Hexagon(centre) => (centre, 0.45, 0.45),
        Shape::Circle(centre) => (centre, 0.49, 0.49),
        Shape::Counter(centre) => (centre, 0.26, 0.26),
        _ => return None,
    };
    let (colour, width) = pen(mark);
    let [x, y, side, corner] = [x - reach, y - reach, 2.0 * reach, corner].map(pixels);
    let frame = Rectangle::new().set("x", x).set("y", y).set("width", side).set("height", side);
    let frame = frame.set("rx", corner).set("fill", "none").set("pointer-events", "none");
    let class = if mark == Mark::Line { "line" } else { "last-move" };
    Some(frame.set("stroke", colour).set("stroke-width", width).set("class", class))
}
