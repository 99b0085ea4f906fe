//! An Atropos board as a triangle of cells.

use lastmove_core::internal::letters;

use super::{Atropos, AtroposPosition, COLOURS, triangle::Triangle};
use crate::diagram::{Content, Diagram, Illustrated, Place, Shape, Viewpoint};

impl Illustrated<AtroposPosition> for Atropos {
    fn diagram(&self, position: &AtroposPosition, _: &Viewpoint) -> Diagram {
        let triangle = Triangle::of_size(position.size);
        let at = |row: f64, column: f64| [column + row / 2.0, -row * 0.75f64.sqrt()];
        let cell = |circle: u32| {
            let has = |circles: u64| circles >> circle & 1 == 1;
            let (row, column) = triangle.place(circle);
            let place = Place::new(Shape::Hexagon(at(row as f64, column as f64)));
            match position.marks.iter().position(|&marks| has(marks)) {
                _ if has(position.reach) => {
                    place.named(triangle.name(circle)).with_content(Content::Neutral)
                }
                _ if has(position.open) => place,
                Some(colour) => place.with_text(COLOURS[colour]),
                None => place.with_content(Content::Blocked),
            }
        };
        let size = usize::from(position.size);
        let below = (0..size).map(|it| Place::label(at(-1.0, it as f64 + 1.0), letters(it)));
        let beside = (1..=size).map(|row| Place::label(at(row as f64, -1.0), row));
        Diagram::from_iter(triangle.rows().flatten().map(cell))
            .with(below.chain(beside))
            .with_caption("Give a marked cell the colour R, B or Y")
    }
}
