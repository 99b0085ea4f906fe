//! The catalogue, as a program that depends on it uses it.

mod misere;
mod moves;
mod reading;
mod textbook;

use lastmove_catalogue::{Budget, Catalogue, Problem};

fn read(text: &str) -> Problem {
    Catalogue::bundled().read(text, &Budget::default()).unwrap()
}
