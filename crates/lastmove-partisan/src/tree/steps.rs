//! The textbook's way to a canonical form, one option at a time.

use std::{fmt, sync::Arc};

use lastmove_core::{
    Budget, Player,
    internal::{Table, deepen},
};

use super::{GameTree, Written};
use crate::{
    Value,
    form::engine::{Engine, Metered},
};

/// One step of [`GameTree::steps`]. It prints as a sentence.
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

pub(super) fn explain(tree: &GameTree, budget: &Budget) -> Metered<Vec<Step>> {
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
    fn visit(&mut self, tree: &GameTree) -> Metered<()> {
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

    fn dominate(&mut self, options: &mut [Vec<Value>; 2]) -> Metered<Option<Change>> {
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

    fn reverse(&mut self, options: &mut [Vec<Value>; 2], game: &Value) -> Metered<Option<Change>> {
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

fn write_list<T: fmt::Display>(
    items: impl IntoIterator<Item = T>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    items
        .into_iter()
        .enumerate()
        .try_for_each(|(index, item)| write!(f, "{}{item}", if index == 0 { "" } else { "," }))
}

pub(super) fn write_options<T: fmt::Display>(
    options: &[Vec<T>; 2],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    options.iter().zip(["{", "|"]).try_for_each(|(options, before)| {
        f.write_str(before).and_then(|()| write_list(options, f))
    })?;
    f.write_str("}")
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if matches!(self.change, Change::Canonical(_)) { "" } else { "In " })?;
        write_options(&self.before, f)?;
        match &self.change {
            Change::Canonical(value) => write!(f, " is {value}"),
            Change::Dominated { player, option, by } if option == by => {
                write!(f, ", {player} has the option {option} twice, and once is enough")
            }
            Change::Dominated { player, option, by } => {
                write!(f, ", {player}'s option {option} is dominated by {by}")
            }
            Change::Reversed { player, option, through } => {
                write!(f, ", {player}'s option {option} reverses through {through}, and leaves ")?;
                if through.options(*player).next().is_none() {
                    f.write_str("nothing")
                } else {
                    write_list(through.options(*player), f)
                }
            }
        }
    }
}
