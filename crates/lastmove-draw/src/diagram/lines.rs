//! Edges, arrows and loops.

use lastmove_boards::diagram::{Content, Place, Point, Shape};
use lastmove_core::Player;
use svg::{
    Node,
    node::element::{Group, Path},
};

use super::{marks, pixels, text};
use crate::canvas::{INK, NEUTRAL, PAPER, colour};

/// An arrow stops so far from the centre of the circle at each end.
const CLEARANCE: f64 = 0.43;

fn pair([x, y]: Point) -> String {
    format!("{},{}", pixels(x), pixels(y))
}

/// The point `along` the way from `from` to `to`, and `aside` to the right of it.
fn beyond(from: Point, to: Point, along: f64, aside: f64) -> Point {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(1e-9);
    let [across, down] = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
    [from[0] + along * across - aside * down, from[1] + along * down + aside * across]
}

fn bezier(points: [Point; 4], colour: &str, width: f64) -> Path {
    let [from, first, second, to] = points.map(pair);
    let path = Path::new().set("d", format!("M{from} C{first} {second} {to}")).set("fill", "none");
    path.set("stroke", colour).set("stroke-width", width)
}

pub(super) fn draw_path(group: &mut Group, points: [Point; 4], content: Content) {
    let ink = if let Content::Piece(player) = content { colour(player) } else { INK };
    group.append(bezier(points, ink, 1.6));
}

/// Each line is a cubic Bézier curve, which bows by `bend` steps.
pub(super) fn draw(group: &mut Group, place: &Place, bend: f64) {
    let [mut from, mut to] = place.shape().ends();
    let third = (to[0] - from[0]).hypot(to[1] - from[1]) / 3.0;
    let [first, second] = if from == to {
        [-1.0, 1.0].map(|side| [from[0] + side * (0.9 + 0.3 * bend), from[1] - 1.1 - 0.2 * bend])
    } else {
        [third, 2.0 * third].map(|along| beyond(from, to, along, 0.5 * bend))
    };
    let is_arrow = matches!(place.shape(), Shape::Arrow(..));
    if is_arrow {
        from = beyond(from, first, CLEARANCE, 0.0);
        to = beyond(to, second, CLEARANCE, 0.0);
    }
    let curve = |colour: &str, width: f64| bezier([from, first, second, to], colour, width);
    let (colour, width, dashes) = match place.content() {
        Content::Piece(Player::Left) => (colour(Player::Left), 5.0, "none"),
        Content::Piece(player) => (colour(player), 5.0, "9 4"),
        Content::Neutral => (NEUTRAL, 5.0, "2 3"),
        Content::Blocked => (INK, 4.0, "none"),
        Content::Gone => ("#e2e2e2", 3.0, "none"),
        _ => ("#666", 1.6, "none"),
    };
    if !place.name().is_empty() {
        // Unseen, and wide enough to click on.
        group.append(curve(PAPER, 16.0).set("stroke-opacity", 0));
    }
    if let Some((halo, reach)) = place.mark().map(marks::pen) {
        group.append(
            curve(halo, width + 3.0 * reach).set("stroke-opacity", 0.5).set("class", "last-move"),
        );
    }
    group.append(curve(colour, width).set("stroke-dasharray", dashes));
    if is_arrow {
        let [left, right] = [-0.09, 0.09].map(|aside| pair(beyond(to, second, 0.22, aside)));
        group.append(
            Path::new().set("d", format!("M{} L{left} {right} Z", pair(to))).set("fill", colour),
        );
    }
    if !place.text().is_empty() {
        let middle = [0, 1].map(|it| (from[it] + 3.0 * (first[it] + second[it]) + to[it]) / 8.0);
        let halo =
            text(middle, place.text(), 0.26, INK).set("stroke", PAPER).set("stroke-width", 4);
        group.append(halo.set("paint-order", "stroke"));
    }
}
