//! Games of arithmetic.

use lastmove_core::Player;

use crate::{
    Equations, EquationsPosition, Krypto, KryptoPosition,
    diagram::{Clicks, Diagram, Illustrated, Mark, Place, Shape, Viewpoint},
    in_turns::equations::cubes::Cubes,
};

fn card(index: usize) -> String {
    format!("card {}", index + 1)
}

/// A step is made by clicking two cards, and then choosing what to do with them.
impl Illustrated<KryptoPosition> for Krypto {
    fn diagram(&self, position: &KryptoPosition, _: &Viewpoint) -> Diagram {
        let numbers = Vec::from_iter(position.numbers().iter().map(ToString::to_string));
        let cards = numbers.iter().enumerate().map(|(index, number)| {
            Place::new(Shape::Square([1.2 * index as f64, 0.0]))
                .named(card(index))
                .with_text(number)
        });
        Diagram::from_iter(cards)
            .with_plain_text(numbers.join("  "))
            .with_caption(format!("Make {}", self.target()))
            .with_mover(if position.is_pass_due() { Player::Right } else { Player::Left })
    }

    fn clicks(&self, position: &KryptoPosition, name: &str, _: &Diagram) -> Vec<Clicks> {
        let Some(step) = self.steps(position).find(|step| step.to_string() == name) else {
            return Vec::new();
        };
        let numbers = position.numbers();
        let [a, b] = step.cards.map(|card| numbers[card]);
        let pairs = (0..numbers.len()).flat_map(|high| (0..high).map(move |low| [low, high]));
        let alike = pairs.filter(|pair| pair.map(|card| numbers[card]) == [a.min(b), a.max(b)]);
        alike.map(|pair| Clicks::in_any_order(pair.map(card)).with_answer(name)).collect()
    }
}

const SECTIONS: [&str; 3] = ["Required", "Permitted", "Forbidden"];

/// A cube is moved by clicking it in Resources, and then choosing its section.
impl Illustrated<EquationsPosition> for Equations {
    fn diagram(&self, position: &EquationsPosition, viewpoint: &Viewpoint) -> Diagram {
        let history = viewpoint.history().iter();
        let forbidden = history.filter_map(|played| played.name().strip_prefix('F')).collect();
        let [required, permitted, resources] =
            [position.required, position.permitted, position.resources]
                .map(|it: Cubes| it.to_string());
        let titles = SECTIONS.into_iter().chain(["Resources"]);
        let rows = Vec::from_iter(titles.zip([required, permitted, forbidden, resources]));
        let mut places = Vec::new();
        for ((title, cubes), row) in rows.iter().zip([0.0, 1.2, 2.4, 3.6]) {
            places.push(Place::label([-1.8, row], title));
            let last =
                viewpoint.history().last().and_then(|it| it.name().strip_prefix(&title[..1]));
            let moved = last.and_then(|face| cubes.rfind(face));
            places.extend(cubes.char_indices().map(|(column, face)| {
                let cube = Place::new(Shape::Square([column as f64, row])).with_text(face);
                match *title {
                    "Resources" => cube.named(face),
                    _ if moved == Some(column) => cube.with_mark(Mark::LastMove),
                    _ => cube,
                }
            }));
        }
        let line = |(title, cubes): &(_, _)| format!("{title:11}{cubes}").trim_end().to_owned();
        Diagram::from_iter(places)
            .with_plain_text(Vec::from_iter(rows.iter().map(line)).join("\n"))
            .with_caption(format!("The goal is {}", self.goal()))
    }

    fn clicks(&self, _: &EquationsPosition, name: &str, _: &Diagram) -> Vec<Clicks> {
        let way = |section: &str| {
            Some(Clicks::in_order([name.strip_prefix(&section[..1])?]).with_answer(section))
        };
        SECTIONS.into_iter().filter_map(way).collect()
    }
}
