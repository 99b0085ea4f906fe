//! A Dots and Boxes board, with a faint line wherever one may be drawn.

use lastmove_core::internal::letters;

use super::{DotsAndBoxes, DotsAndBoxesPosition, position::Lines, text::line_name};
use crate::diagram::{Content, Diagram, Illustrated, Place, Shape, Viewpoint};

const SIDE: f64 = 1.5;

impl Illustrated<DotsAndBoxesPosition> for DotsAndBoxes {
    fn diagram(&self, position: &DotsAndBoxesPosition, _: &Viewpoint) -> Diagram {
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
        Diagram::from_iter(position.free_lines().each().map(|line| edge(line, Content::Gone)))
            .with(position.drawn.each().map(|line| edge(line, Content::Blocked)))
            .with((0..width * (position.rows() + 1)).map(dot))
            .with(above.chain(beside))
            .with_plain_text(plain_text(position))
    }
}

fn plain_text(position: &DotsAndBoxesPosition) -> String {
    let width = position.width();
    let Lines { across, down } = position.drawn;
    let mut lines = vec![String::from_iter((0..width).map(|it| format!("{:>4}", letters(it))))];
    for row in 0..=position.rows() {
        let marks = |drawn: u64, [with, without]: [&str; 2]| {
            let dots = row * width..(row + 1) * width;
            String::from_iter(dots.map(|dot| if drawn >> dot & 1 == 1 { with } else { without }))
        };
        lines.push(format!("{:2} {}", row + 1, marks(across, ["+---", "+   "])));
        lines.push(format!("   {}", marks(down, ["|   ", "    "])));
    }
    Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n").trim_end().into()
}
