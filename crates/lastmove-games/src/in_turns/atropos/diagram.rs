//! An Atropos board as a triangle of circles.

use std::collections::HashMap;

use lastmove_core::internal::letters;

use super::{Atropos, AtroposPosition, COLOURS, triangle::Triangle};
use crate::diagram::{Clicks, Content, Diagram, Illustrated, Place, Shape, Viewpoint};

/// In the order of [`COLOURS`].
const PAINTS: [(&str, [u8; 3]); 3] =
    [("Red", [0xd1, 0x34, 0x2b]), ("Blue", [0x25, 0x63, 0xc9]), ("Yellow", [0xf7, 0xd0, 0x2c])];

/// The circle and the colour of a move such as `a2=R`.
fn read(name: &str) -> Option<(&str, usize)> {
    let (circle, letter) = name.split_once('=')?;
    Some((circle, COLOURS.iter().position(|&colour| letter.starts_with(colour))?))
}

fn painted(place: Place, colour: usize) -> Place {
    place.with_content(Content::Coloured(PAINTS[colour].1)).with_text(COLOURS[colour])
}

impl Illustrated<AtroposPosition> for Atropos {
    fn diagram(&self, position: &AtroposPosition, viewpoint: &Viewpoint) -> Diagram {
        let triangle = Triangle::of_size(position.size);
        // A position forgets the colours that no longer matter.
        let boundary: HashMap<_, _> = triangle.boundary().collect();
        let played: HashMap<_, _> =
            viewpoint.history().iter().filter_map(|it| read(it.name())).collect();
        let at = |row: f64, column: f64| [column + row / 2.0, -row * 0.75f64.sqrt()];
        let cell = |circle: u32| {
            let has = |circles: u64| circles >> circle & 1 == 1;
            let (row, column) = triangle.place(circle);
            let place = Place::new(Shape::Circle(at(row as f64, column as f64)));
            if let Some(&colour) = boundary.get(&circle) {
                return painted(place, colour);
            }
            let place = place.named(triangle.name(circle));
            let remembered = position.marks.iter().position(|&marks| has(marks));
            match played.get(place.name()).copied().or(remembered) {
                _ if has(position.reach) => place.with_text('*'),
                _ if has(position.open) => place,
                Some(colour) => painted(place, colour),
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

    fn clicks(&self, _: &AtroposPosition, name: &str, _: &Diagram) -> Vec<Clicks> {
        Vec::from_iter(read(name).map(|(circle, colour)| {
            let paint = Diagram::from_iter([painted(Place::new(Shape::Circle([0.0; 2])), colour)]);
            Clicks::in_order([circle]).with_answer(PAINTS[colour].0).with_picture(paint)
        }))
    }
}
