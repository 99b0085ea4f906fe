//! Games of arithmetic. Two numbers do not make a move, so each move is written out as a place of its own.

use lastmove_core::Player;

use crate::{
    Equations, EquationsPosition, Krypto, KryptoPosition,
    diagram::{Diagram, Illustrated, Place, Shape, Viewpoint},
    in_turns::equations::cubes::Cubes,
};

/// Enough for one character of a label.
const LETTER_WIDTH: f64 = 0.24;

fn button(at: [f64; 2], name: String) -> Place {
    Place::label(at, &name).named(name)
}

/// The cards, and below them a line of steps for each two of them.
impl Illustrated<KryptoPosition> for Krypto {
    fn diagram(&self, position: &KryptoPosition, _: &Viewpoint) -> Diagram {
        let numbers = Vec::from_iter(position.numbers().iter().map(ToString::to_string));
        let card = |(number, column): (&String, u8)| {
            Place::new(Shape::Square([1.2 * f64::from(column), 0.0])).with_text(number)
        };
        let mut places = Vec::from_iter(numbers.iter().zip(0..).map(card));
        let steps = Vec::from_iter(self.steps(position));
        let widest = steps.iter().map(|step| step.to_string().len()).max().unwrap_or(0);
        let pitch = LETTER_WIDTH * (widest + 1) as f64;
        let lines = steps.chunk_by(|a, b| a.cards.iter().all(|card| b.cards.contains(card)));
        for (line, row) in lines.zip(0u8..) {
            let at =
                |column: u8| [pitch * (f64::from(column) + 0.5) - 0.6, 1.1 + 0.6 * f64::from(row)];
            places.extend(
                line.iter().zip(0..).map(|(step, column)| button(at(column), step.to_string())),
            );
        }
        places.extend(position.is_pass_due().then(|| button([0.0, 1.1], "pass".into())));
        Diagram::from_iter(places)
            .with_plain_text(numbers.join("  "))
            .with_caption(format!("Make {}", self.target()))
            .with_mover(if position.is_pass_due() { Player::Right } else { Player::Left })
    }
}

/// The three sections, with the moves of each cube below it in Resources.
impl Illustrated<EquationsPosition> for Equations {
    fn diagram(&self, position: &EquationsPosition, _: &Viewpoint) -> Diagram {
        let sections = [
            ("Required", position.required),
            ("Permitted", position.permitted),
            ("Resources", position.resources),
        ];
        let mut places = Vec::new();
        for ((title, cubes), row) in sections.into_iter().zip([0.0, 1.2, 2.4]) {
            places.push(Place::label([-1.8, row], title));
            let cube = |(face, column): (char, u8)| {
                Place::new(Shape::Square([column.into(), row])).with_text(face)
            };
            places.extend(cubes.to_string().chars().zip(0..).map(cube));
        }
        places.extend(self.moves(*position).map(|(section, face)| {
            let at = [column_of(face, position.resources), 3.3 + 0.6 * f64::from(section as u8)];
            button(at, section.move_name(face))
        }));
        let lines =
            sections.map(|(title, cubes)| format!("{title:11}{cubes}").trim_end().to_owned());
        Diagram::from_iter(places)
            .with_plain_text(lines.join("\n"))
            .with_caption(format!("The goal is {}", self.goal()))
    }
}

/// Where the first cube with this face is drawn.
fn column_of(face: usize, cubes: Cubes) -> f64 {
    (0..face).map(|earlier| f64::from(cubes.count(earlier))).sum()
}
