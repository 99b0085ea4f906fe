//! The textbook's way to a canonical form, one option at a time.

use std::{fmt, sync::Arc};

use lastmove_core::{
    Budget, Player,
    internal::{Table, write_list},
    solver::{BudgetResult, deepen},
};

use super::{GameTree, Written};
use crate::{Notation, Value, form::engine::Engine, notation::ValuePrinter};

/// One step of [`GameTree::steps`]. It prints as a sentence, after the definitions of any
/// [names](crate::Expression#names).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    before: [Vec<Value>; 2],
    change: Change,
}

/// What a [`Step`] does to a game whose options are already canonical.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// An option is deleted, since another is at least as good.
    #[non_exhaustive]
    Dominated {
        /// Whose options they are.
        player: Player,
        /// The one deleted.
        option: Value,
        /// The one that is at least as good.
        by: Value,
    },
    /// An option is bypassed, since the opponent has a reply that is as good for them as the game was.
    #[non_exhaustive]
    Reversed {
        /// Whose option it is.
        player: Player,
        /// The one bypassed.
        option: Value,
        /// The reply, whose options for `player` take its place.
        through: Value,
    },
    /// Nothing more can be done, and this is the value.
    Canonical(Value),
}

impl Step {
    /// The options of `player` before the step.
    pub fn options(&self, player: Player) -> &[Value] {
        &self.before[player as usize]
    }

    /// What the step does.
    pub fn change(&self) -> &Change {
        &self.change
    }
}

struct Explainer<'a> {
    engine: Engine<'a>,
    steps: Vec<Step>,
    visited: Table<*const Written, ()>,
    explained: Table<[Vec<Value>; 2], ()>,
}

pub(super) fn explain(tree: &GameTree, budget: &Budget) -> BudgetResult<Vec<Step>> {
    let mut explainer = Explainer {
        engine: Engine::new(budget),
        steps: Vec::new(),
        visited: Table::default(),
        explained: Table::default(),
    };
    explainer.visit(tree)?;
    Ok(explainer.steps)
}

impl Explainer<'_> {
    fn visit(&mut self, tree: &GameTree) -> BudgetResult<()> {
        let Some(written) = &tree.written else { return Ok(()) };
        if self.visited.insert(Arc::as_ptr(written), ()).is_some() {
            return Ok(());
        }
        self.engine.meter.step()?;
        written.0.iter().flatten().try_for_each(|option| deepen(|| self.visit(option)))?;
        let mut options = written
            .0
            .each_ref()
            .map(|trees| trees.iter().map(|tree| tree.value.clone()).collect::<Vec<_>>());
        if self.explained.insert(options.clone(), ()).is_some() {
            return Ok(());
        }
        loop {
            self.engine.meter.steps(1 + (options[0].len() + options[1].len()) as u64)?;
            // Each step of the explanation keeps the options as they were.
            let listed = options[0].len() + options[1].len();
            self.engine.meter.allocate((size_of::<Step>() + listed * size_of::<Value>()) as u64)?;
            let before = options.clone();
            let change = match self.dominate(&mut options)? {
                Some(change) => Some(change),
                None => self.reverse(&mut options, &tree.value)?,
            };
            let is_last = change.is_none();
            self.steps.push(Step {
                before,
                change: change.unwrap_or_else(|| Change::Canonical(tree.value.clone())),
            });
            if is_last {
                return Ok(());
            }
        }
    }

    fn dominate(&mut self, options: &mut [Vec<Value>; 2]) -> BudgetResult<Option<Change>> {
        for (player, options) in Player::BOTH.into_iter().zip(options) {
            let count = options.len();
            for (worse, better) in (0..count)
                .flat_map(|worse| (0..count).map(move |better| (worse, better)))
                .filter(|(a, b)| a != b)
            {
                self.engine.meter.step()?;
                if self.engine.prefers(player, &options[better].view(), &options[worse].view())? {
                    let by = options[better].clone();
                    return Ok(Some(Change::Dominated {
                        player,
                        option: options.remove(worse),
                        by,
                    }));
                }
            }
        }
        Ok(None)
    }

    fn reverse(
        &mut self,
        options: &mut [Vec<Value>; 2],
        game: &Value,
    ) -> BudgetResult<Option<Change>> {
        for (player, options) in Player::BOTH.into_iter().zip(options) {
            for index in 0..options.len() {
                for through in self.engine.options_of(&options[index], player.opponent())? {
                    if self.engine.prefers(player.opponent(), &through.view(), &game.view())? {
                        let option = options[index].clone();
                        options.splice(index..=index, self.engine.options_of(&through, player)?);
                        return Ok(Some(Change::Reversed { player, option, through }));
                    }
                }
            }
        }
        Ok(None)
    }
}

impl Step {
    /// The sentence, as pieces of text that are each followed by a list of values.
    fn phrases(&self) -> Vec<(String, Vec<Value>)> {
        let opening = if matches!(self.change, Change::Canonical(_)) { "{" } else { "In {" };
        let [lefts, rights] = self.before.clone();
        let mut phrases = vec![(opening.into(), lefts), ("|".into(), rights)];
        let mut add = |text: String, values: &[&Value]| {
            phrases.push((text, values.iter().copied().cloned().collect()));
        };
        match &self.change {
            Change::Canonical(value) => add("} is ".into(), &[value]),
            Change::Dominated { player, option, by } if option == by => {
                add(format!("}}, {player} has the option "), &[option]);
                add(" twice, and once is enough".into(), &[]);
            }
            Change::Dominated { player, option, by } => {
                add(format!("}}, {player}'s option "), &[option]);
                add(" is dominated by ".into(), &[by]);
            }
            Change::Reversed { player, option, through } => {
                add(format!("}}, {player}'s option "), &[option]);
                add(" reverses through ".into(), &[through]);
                let rest = Vec::from_iter(through.options(*player));
                let nothing = if rest.is_empty() { "nothing" } else { "" };
                phrases.push((format!(", and leaves {nothing}"), rest));
            }
        }
        phrases
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases = self.phrases();
        let values = Vec::from_iter(phrases.iter().flat_map(|(_, values)| values).cloned());
        let mut printer = ValuePrinter::new(&values, Notation::Ascii);
        printer.write_definitions(f)?;
        phrases.iter().try_for_each(|(text, values)| {
            f.write_str(text)?;
            write_list(f, values, |out, value| printer.write(out, value))
        })
    }
}
