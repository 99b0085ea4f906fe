//! Squares, hexagons, circles and counters, and the pieces in them.

use lastmove_boards::diagram::{Content, Place, Point, Shape};
use lastmove_core::Player;
use svg::{
    Node,
    node::element::{Circle, Group, Polygon, Rectangle},
};

use super::{LETTER_SIZE, pixels, text};
use crate::canvas::{FAINT, INK, NEUTRAL, PAPER, colour};

const BLOCKED: &str = "#5b6068";
const EMPTY: &str = "#f6efdd";
const OUTLINE: &str = "#8a8474";
/// It is far lighter than Left's tile, so the two differ without their colours too.
const RIGHTS_TILE: &str = "#f0948c";
const RIGHTS_PIECE: &str = "#ffe4e1";
const LABEL: &str = "#555";

pub(super) fn draw(group: &mut Group, place: &Place) {
    let [centre, _] = place.shape().ends();
    let content = place.content();
    let (fill, outline) = match content {
        Content::Blocked => (BLOCKED, OUTLINE),
        Content::Gone => (PAPER, FAINT),
        _ => (EMPTY, OUTLINE),
    };
    let radius = match place.shape() {
        Shape::Square(_) => {
            group.append(polygon(centre, 4).set("fill", fill).set("stroke", outline));
            0.36
        }
        Shape::Hexagon(_) => {
            group.append(polygon(centre, 6).set("fill", fill).set("stroke", outline));
            0.36
        }
        Shape::Circle(_) | Shape::Counter(_) => {
            let radius = if matches!(place.shape(), Shape::Circle(_)) { 0.4 } else { 0.22 };
            group.append(disc(centre, radius).set("fill", fill).set("stroke", outline));
            radius
        }
        _ => {
            let ink = if content == Content::Gone { FAINT } else { LABEL };
            return group.append(text(centre, place.text(), LETTER_SIZE, ink));
        }
    };
    let ink = piece(group, centre, radius, content);
    let length = place.text().chars().count().max(1);
    let size = (LETTER_SIZE * radius / 0.36).min(3.0 * radius / length as f64);
    match (content, place.text()) {
        (Content::Piece(player) | Content::Reserved(player), written) => {
            let initial = if player == Player::Left { "L" } else { "R" };
            if written.is_empty() {
                return group.append(text(centre, initial, size, ink).set("font-weight", "bold"));
            }
            let [x, y] = centre;
            group.append(text([x, y - 0.07], written, size, ink));
            group.append(text([x, y + 0.22], initial, 0.2, ink).set("font-weight", "bold"));
        }
        (_, "") => {}
        (_, written) => group.append(text(centre, written, size, ink)),
    }
}

pub(super) fn draw_tile(group: &mut Group, [from, to]: [Point; 2], content: Content) {
    const REACH: f64 = 0.42;
    let [x, y] = [0, 1].map(|axis| pixels(from[axis].min(to[axis]) - REACH));
    let [width, height] = [0, 1].map(|axis| pixels((from[axis] - to[axis]).abs() + 2.0 * REACH));
    let fill = match content {
        Content::Piece(Player::Left) => colour(Player::Left),
        Content::Piece(Player::Right) => RIGHTS_TILE,
        _ => NEUTRAL,
    };
    let slab = Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height);
    group.append(slab.set("rx", pixels(0.12)).set("fill", fill));
}

/// Draws what is in a cell, and returns the colour in which to write on it.
fn piece(group: &mut Group, centre: Point, radius: f64, content: Content) -> &'static str {
    let ring = |player| disc(centre, radius).set("stroke", colour(player)).set("stroke-width", 3);
    let (shape, ink) = match content {
        Content::Piece(Player::Left) => {
            (ring(Player::Left).set("fill", colour(Player::Left)), PAPER)
        }
        Content::Piece(player) => (ring(player).set("fill", RIGHTS_PIECE), colour(player)),
        Content::Reserved(player) => {
            (ring(player).set("fill", EMPTY).set("stroke-dasharray", "4 3"), INK)
        }
        Content::Neutral => (disc(centre, radius).set("fill", NEUTRAL), PAPER),
        Content::Coloured([red, green, blue]) => {
            let lightness = 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue);
            let fill = format!("#{red:02x}{green:02x}{blue:02x}");
            (disc(centre, radius).set("fill", fill), if lightness > 1500 { INK } else { PAPER })
        }
        Content::Blocked => return PAPER,
        Content::Gone => return FAINT,
        _ => return INK,
    };
    group.append(shape);
    ink
}

fn disc([x, y]: Point, radius: f64) -> Circle {
    Circle::new().set("cx", pixels(x)).set("cy", pixels(y)).set("r", pixels(radius))
}

/// A regular polygon that is one unit wide between two upright sides.
fn polygon([x, y]: Point, sides: u8) -> Polygon {
    let half_angle = std::f64::consts::PI / f64::from(sides);
    let radius = 0.5 / half_angle.cos();
    let corner = |index: u8| {
        let (down, across) = (half_angle * f64::from(2 * index + 1)).sin_cos();
        format!("{},{}", pixels(x + radius * across), pixels(y + radius * down))
    };
    Polygon::new().set("points", Vec::from_iter((0..sides).map(corner)).join(" "))
}
