//! The few shapes that the pictures are made of, in pixels from the top left.

use lastmove_core::Player;
use svg::{
    Document, Node,
    node::element::{Circle, Polygon, Polyline, Rectangle, Text},
};

pub(crate) type Point = (f64, f64);

pub(crate) const INK: &str = "#222";
pub(crate) const FAINT: &str = "#ccc";
pub(crate) const PAPER: &str = "#fff";
pub(crate) const NEUTRAL: &str = "#2e8548";
pub(crate) const FONT_SIZE: f64 = 13.0;
/// No character of the font is wider than this.
pub(crate) const CHARACTER_WIDTH: f64 = 0.62 * FONT_SIZE;

/// Blue for Left and red for Right, as in the books.
pub(crate) fn colour(player: Player) -> &'static str {
    if player == Player::Left { "#1f5fbf" } else { "#c8322b" }
}

/// Which part of a text is at the point given.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

pub(crate) struct Canvas(Document);

pub(crate) fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}

fn listed(points: &[Point]) -> String {
    points
        .iter()
        .map(|&(x, y)| format!("{},{}", rounded(x), rounded(y)))
        .collect::<Vec<_>>()
        .join(" ")
}

impl Canvas {
    pub(crate) fn new(width: f64, height: f64) -> Self {
        let width = width.ceil();
        let height = height.ceil();
        let document = Document::new()
            .set("width", width)
            .set("height", height)
            .set("viewBox", (0, 0, width, height));
        let paper = Rectangle::new().set("width", width).set("height", height).set("fill", PAPER);
        Self(document.set("font-family", "monospace").set("font-size", FONT_SIZE).add(paper))
    }

    pub(crate) fn line(&mut self, points: &[Point], colour: &str, width: f64) {
        self.0.append(
            Polyline::new()
                .set("points", listed(points))
                .set("fill", "none")
                .set("stroke", colour)
                .set("stroke-width", width),
        );
    }

    pub(crate) fn polygon(&mut self, points: &[Point], fill: &str, outline: &str) {
        self.0.append(
            Polygon::new().set("points", listed(points)).set("fill", fill).set("stroke", outline),
        );
    }

    pub(crate) fn rectangle(
        &mut self,
        (left, top): Point,
        (right, bottom): Point,
        fill: &str,
        outline: &str,
    ) {
        self.polygon(&[(left, top), (right, top), (right, bottom), (left, bottom)], fill, outline);
    }

    pub(crate) fn dot(&mut self, (x, y): Point, radius: f64, fill: &str) {
        self.0.append(
            Circle::new()
                .set("cx", rounded(x))
                .set("cy", rounded(y))
                .set("r", radius)
                .set("fill", fill),
        );
    }

    /// The text is centred on `y`.
    pub(crate) fn text(&mut self, (x, y): Point, anchor: Anchor, text: &str) {
        let anchor = ["start", "middle", "end"][anchor as usize];
        self.0.append(
            Text::new(text)
                .set("x", rounded(x))
                .set("y", rounded(y + 0.35 * FONT_SIZE))
                .set("text-anchor", anchor)
                .set("fill", INK),
        );
    }

    pub(crate) fn finish(self) -> String {
        format!("{}\n", self.0)
    }
}

/// The first characters of a text that may be far too long to make in full.
pub(crate) fn shortened(text: impl std::fmt::Display, most: usize) -> String {
    use std::fmt::{self, Write};

    struct Capped(String, usize);

    impl Write for Capped {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.extend(text.chars().take(self.1 + 1));
            if self.0.chars().count() <= self.1 { Ok(()) } else { Err(fmt::Error) }
        }
    }

    let mut capped = Capped(String::new(), most);
    match write!(capped, "{text}") {
        Ok(()) => capped.0,
        Err(_) => capped.0.chars().take(most - 1).chain(['…']).collect(),
    }
}
