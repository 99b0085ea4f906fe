//! A Dots and Boxes board, with a faint line wherever one may be drawn.

use std::collections::HashMap;

use lastmove_core::{Player, internal::letters};

use super::{DotsAndBoxes, DotsAndBoxesPosition, position::Lines, text::line_name};
use crate::diagram::{Content, Diagram, Illustrated, Place, Shape, Viewpoint};

const SIDE: f64 = 1.5;

impl Illustrated<DotsAndBoxesPosition> for DotsAndBoxes {
    fn diagram(&self, position: &DotsAndBoxesPosition, viewpoint: &Viewpoint) -> Diagram {
        let width = position.width();
        let at = |dot: usize| [SIDE * (dot % width) as f64, SIDE * (dot / width) as f64];
        let edge = |line: Lines, content: Content| {
            let first = (line.across | line.down).trailing_zeros() as usize;
            let second = first + if line.across == 0 { width } else { 1 };
            let edge = Place::new(Shape::Edge(at(first), at(second)));
            edge.named(line_name(position, line)).with_content(content)
        };
        let dot = |dot| Place::new(Shape::Counter(at(dot))).with_content(Content::Blocked);
        let above = (0..width).map(|it| Place::label([SIDE * it as f64, -0.7], letters(it)));
        let beside = (0..=position.rows()).map(|it| Place::label([-0.7, SIDE * it as f64], it + 1));
        let owners = owners(position, viewpoint);
        let owned = (0..width * position.rows()).filter_map(|corner| {
            let centre = at(corner).map(|length| length + SIDE / 2.0);
            Some(Place::new(Shape::Circle(centre)).with_content(Some(*owners.get(&corner)?)))
        });
        Diagram::from_iter(position.free_lines().each().map(|line| edge(line, Content::Gone)))
            .with(position.drawn.each().map(|line| edge(line, Content::Blocked)))
            .with((0..width * (position.rows() + 1)).map(dot))
            .with(above.chain(beside).chain(owned))
            .with_plain_text(plain_text(position, &owners))
    }
}

/// Who has won each box, by its top left dot: whoever drew the last of its sides.
fn owners(position: &DotsAndBoxesPosition, viewpoint: &Viewpoint) -> HashMap<usize, Player> {
    let width = position.width();
    let owner = |corner: usize| {
        let sides = Lines { across: 1 << corner | 1 << (corner + width), down: 0b11 << corner };
        sides.without(position.drawn).each().next().is_none().then_some(())?;
        let names = Vec::from_iter(sides.each().map(|side| line_name(position, side)));
        let last =
            viewpoint.history().iter().rfind(|it| names.iter().any(|side| side == it.name()));
        Some((corner, last?.player()))
    };
    (0..width * position.rows())
        .filter(|corner| (corner + 1) % width != 0)
        .filter_map(owner)
        .collect()
}

fn plain_text(position: &DotsAndBoxesPosition, owners: &HashMap<usize, Player>) -> String {
    let width = position.width();
    let Lines { across, down } = position.drawn;
    let mut lines = vec![String::from_iter((0..width).map(|it| format!("{:>4}", letters(it))))];
    for row in 0..=position.rows() {
        let dots = row * width..(row + 1) * width;
        let top = |dot| if across >> dot & 1 == 1 { "+---" } else { "+   " };
        let inside = |dot| match owners.get(&dot) {
            Some(Player::Left) => "| L ",
            Some(Player::Right) => "| R ",
            None if down >> dot & 1 == 1 => "|   ",
            None => "    ",
        };
        lines.push(format!("{:2} {}", row + 1, String::from_iter(dots.clone().map(top))));
        lines.push(format!("   {}", String::from_iter(dots.map(inside))));
    }
    Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n").trim_end().into()
}
