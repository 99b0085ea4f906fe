//! A moment of play, and the moves from it.

use std::collections::HashSet;

use lastmove_catalogue::{
    Kind,
    internal::{Ply, Step, Term},
};
use lastmove_core::{NamedMove, Player};

/// So many moves of a term are listed, and checked for repeats.
pub(crate) const MOST_LISTED: usize = 1 << 12;
/// So many moves of a term are looked through for one that was typed.
const MOST_SEARCHED: usize = 1 << 20;
/// A move to a position with a longer text is numbered instead.
const LONGEST_NAME: usize = 200;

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
    /// The game's own name for it, unless it has none.
    pub(crate) own_name: Option<String>,
    /// Its place among the moves of its term, from 1. It is 0 if that is too far down to count.
    pub(crate) number: usize,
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

    pub(crate) fn gain(&self) -> i32 {
        self.step.gain()
    }

    #[cfg(feature = "web")]
    pub(crate) fn has_extra_turn(&self) -> bool {
        self.step.has_extra_turn()
    }

    /// What comes before a name in a sum, as `2:` does.
    pub(crate) fn prefix(&self) -> String {
        if self.next.terms.len() == 1 { String::new() } else { format!("{}:", self.index + 1) }
    }

    fn named(self, name: &str) -> Self {
        Self { name: self.prefix() + name, ..self }
    }

    /// The game's own name, or else where it leads, unless that is too long.
    fn plain_name(&self) -> Option<String> {
        self.own_name.clone().or_else(|| {
            let name =
                format!("to {}", Vec::from_iter(self.term().text().split_whitespace()).join(" "));
            (name.len() <= LONGEST_NAME).then_some(name)
        })
    }

    /// Its name, and where it leads if the name is only a number.
    pub(crate) fn label(&self) -> String {
        match self.own_name.is_none() && self.name.ends_with(&format!("#{}", self.number)) {
            true => format!("{} (to {})", self.name, self.term().text()),
            false => self.name.clone(),
        }
    }
}

impl State {
    pub(crate) fn new(terms: Vec<Term>) -> Self {
        Self { terms, mover: Player::Left, points: [0; 2] }
    }

    #[cfg(feature = "web")]
    pub(crate) fn text(&self) -> String {
        Vec::from_iter(self.terms.iter().map(Term::text)).join(" + ")
    }

    /// How many more points the mover has than the opponent.
    pub(crate) fn lead(&self) -> f64 {
        (self.points[self.mover as usize] - self.points[self.mover.opponent() as usize]) as f64
    }

    /// The mover's moves in one term. A move that the game does not name, or names like an earlier one,
    /// is named by where it leads, or failing that by its number.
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
            let found = self.after(index, step, named, own_name, number);
            let numbered = (1..).map(|marks| format!("{}{number}", "#".repeat(marks)));
            let mut names = found.plain_name().into_iter().chain(numbered);
            found.named(&names.find(|name| is_new(&mut names_seen, name)).unwrap_or_default())
        })
    }

    fn each_name(&self, index: usize, step: Step) -> Vec<(Step, Option<NamedMove>)> {
        let names = self.terms[index].names(self.mover, &step);
        if names.is_empty() {
            return vec![(step, None)];
        }
        names.into_iter().map(|name| (step.clone(), Some(name))).collect()
    }

    /// The move, with no name yet.
    fn after(
        &self,
        index: usize,
        step: Step,
        named: Option<NamedMove>,
        own_name: Option<String>,
        number: usize,
    ) -> Move {
        let mut next = self.clone();
        next.points[self.mover as usize] += i64::from(step.gain());
        let mut term = self.terms[index].after(step.clone(), named.as_ref());
        // A puzzle's second player only passes, which nobody need see.
        let is_puzzle = term.position().kind() == Kind::Puzzle;
        match is_puzzle.then(|| term.steps(self.mover.opponent()).next()).flatten() {
            Some(pass) => term = term.after(pass, None),
            None if step.has_extra_turn() => {}
            None => next.mover = self.mover.opponent(),
        }
        next.terms[index] = term;
        Move { name: String::new(), own_name, number, index, step, next }
    }

    /// The move that a solver has chosen.
    pub(crate) fn move_of(&self, Ply { term: index, step }: Ply) -> Move {
        let listed = self.moves_in(index).take(MOST_LISTED).find(|found| found.step == step);
        listed.unwrap_or_else(|| {
            let (step, named) = self.each_name(index, step).swap_remove(0);
            let own_name = named.as_ref().map(|named| named.name().to_owned());
            let found = self.after(index, step, named, own_name, 0);
            let name = found.plain_name().unwrap_or_else(|| format!("to {}", found.term().text()));
            found.named(&name)
        })
    }
}

/// Only the first few are remembered, so that a long list takes no memory.
fn is_new<T: Clone + Eq + std::hash::Hash>(seen: &mut HashSet<T>, item: &T) -> bool {
    if seen.len() < MOST_LISTED { seen.insert(item.clone()) } else { !seen.contains(item) }
}
