//! Squares, hexagons, circles and counters, and the pieces in them.

use lastmove_boards::diagram::{Content, Place, Point, Shape};
use lastmove_core::Player;
use svg::{
    Node,
    node::element::{Circle, Group, Polygon},
};

use super::{LETTER_SIZE, pixels, text};
use crate::canvas::{FAINT, INK, NEUTRAL, PAPER, colour};

const BLOCKED: &str = "#5b6068";
const EMPTY: &str = "#f6efdd";
const OUTLINE: &str = "#8a8474";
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
    let size = (LETTER_SIZE * radius / 0.36).min(3.0 * radius / place.text().len().max(1) as f64);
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

/// Draws what is in a cell, and returns the colour in which to write on it.
fn piece(group: &mut Group, centre: Point, radius: f64, content: Content) -> &'static str {
    let ring = |player| disc(centre, radius).set("stroke", colour(player)).set("stroke-width", 3);
    let (shape, ink) = match content {
        Content::Piece(Player::Left) => {
            (ring(Player::Left).set("fill", colour(Player::Left)), PAPER)
        }
        Content::Piece(player) => (ring(player).set("fill", PAPER), colour(player)),
        Content::Reserved(player) => {
            (ring(player).set("fill", EMPTY).set("stroke-dasharray", "4 3"), INK)
        }
        Content::Neutral => (disc(centre, radius).set("fill", NEUTRAL), PAPER),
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
