//! The catalogue, as a program that depends on it uses it.

mod misere;
mod moves;
mod reading;
mod solvers;
mod textbook;

use std::collections::HashSet;

use lastmove_catalogue::{Budget, Catalogue, Player, Problem, internal::Term};

fn read(text: &str) -> Problem {
    Catalogue::bundled().read(text, &Budget::default()).unwrap()
}

fn start(text: &str) -> Term {
    read(text).as_position().unwrap().clone().into()
}

/// The name of each move, and the term after it.
fn all_moves(term: &Term, mover: Player) -> Vec<(String, Term)> {
    let mut seen = HashSet::new();
    let mut moves = Vec::new();
    for step in term.steps(mover).filter(|step| seen.insert(step.clone())) {
        let names = term.names(mover, &step);
        assert!(!names.is_empty(), "the move {step:?} from {term:?} has no name");
        moves.extend(names.iter().map(|it| (it.name().into(), term.after(step.clone(), Some(it)))));
    }
    moves
}
