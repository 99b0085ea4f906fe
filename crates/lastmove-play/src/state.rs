//! A moment of play, and the moves from it.

use std::collections::HashSet;

use lastmove_catalogue::internal::{Ply, Step, Term};
use lastmove_core::{NamedMove, Player};

/// So many moves of a term are listed, and checked for repeats.
pub(crate) const MOST_LISTED: usize = 1 << 12;
/// So many moves of a term are looked through for one that was typed.
const MOST_SEARCHED: usize = 1 << 20;

/// The terms of a sum, of which there is often just one, and whose turn it is.
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) terms: Vec<Term>,
    pub(crate) mover: Player,
    /// What Left and Right have gained, in a scoring game.
    pub(crate) points: [i64; 2],
}

#[derive(Clone)]
pub(crate) struct Move {
    /// What a player types. In a sum it begins with the number of its term, as in `2:a1-a2`.
    pub(crate) name: String,
    /// The game's own name for it, unless it had to be numbered.
    pub(crate) own_name: Option<String>,
    /// Which term it is in.
    pub(crate) index: usize,
    step: Step,
    pub(crate) next: State,
}

impl Move {
    /// The term that it was made in, as it is afterwards.
    pub(crate) fn term(&self) -> &Term {
        &self.next.terms[self.index]
    }
}

impl State {
    pub(crate) fn new(terms: Vec<Term>) -> Self {
        Self { terms, mover: Player::Left, points: [0; 2] }
    }

    /// How many more points the mover has than the opponent.
    pub(crate) fn lead(&self) -> f64 {
        (self.points[self.mover as usize] - self.points[self.mover.opponent() as usize]) as f64
    }

    /// The mover's moves in one term. A move that the game does not name, or names like an earlier one,
    /// gets its number.
    pub(crate) fn moves_in(&self, index: usize) -> impl Iterator<Item = Move> {
        let term = &self.terms[index];
        let mut steps_seen = HashSet::new();
        let mut names_seen = HashSet::new();
        let steps = term.steps(self.mover).take(MOST_SEARCHED);
        let distinct = steps.filter(move |step| is_new(&mut steps_seen, step));
        let named = distinct.flat_map(move |step| self.each_name(index, step));
        named.zip(1usize..).map(move |((step, named), number)| {
            let is_usable = |name: &&str| !name.trim().is_empty() && !names_seen.contains(*name);
            let own_name = named.as_ref().map(NamedMove::name).filter(is_usable).map(String::from);
            let mut name = own_name.clone().unwrap_or_else(|| number.to_string());
            while !is_new(&mut names_seen, &name) {
                name.insert(0, '#');
            }
            self.after(index, step, named, name, own_name)
        })
    }

    fn each_name(&self, index: usize, step: Step) -> Vec<(Step, Option<NamedMove>)> {
        let names = self.terms[index].names(self.mover, &step);
        if names.is_empty() {
            return vec![(step, None)];
        }
        names.into_iter().map(|name| (step.clone(), Some(name))).collect()
    }

    fn after(
        &self,
        index: usize,
        step: Step,
        named: Option<NamedMove>,
        name: String,
        own_name: Option<String>,
    ) -> Move {
        let mut next = self.clone();
        next.points[self.mover as usize] += i64::from(step.gain());
        if !step.has_extra_turn() {
            next.mover = self.mover.opponent();
        }
        next.terms[index] = self.terms[index].after(step.clone(), named.as_ref());
        let name = if self.terms.len() == 1 { name } else { format!("{}:{name}", index + 1) };
        Move { name, own_name, index, step, next }
    }

    /// The move that a solver has chosen.
    pub(crate) fn move_of(&self, Ply { term: index, step }: Ply) -> Move {
        let listed = self.moves_in(index).take(MOST_LISTED).find(|found| found.step == step);
        listed.unwrap_or_else(|| {
            // It is too far down the list to be given a number.
            let (step, named) = self.each_name(index, step).swap_remove(0);
            let own_name = named.as_ref().map(|named| named.name().to_owned());
            let name = own_name.clone().unwrap_or_else(|| format!("to {:?}", step.child()));
            self.after(index, step, named, name, own_name)
        })
    }
}

/// Only the first few are remembered, so that a long list takes no memory.
fn is_new<T: Clone + Eq + std::hash::Hash>(seen: &mut HashSet<T>, item: &T) -> bool {
    if seen.len() < MOST_LISTED { seen.insert(item.clone()) } else { !seen.contains(item) }
}
