//! What the loopy dialect adds to the grammar. `lastmove-loopy` gives it meaning.

#![allow(missing_docs, reason = "only `internal` exports the undocumented items")]

use lastmove_core::internal::Table;

use super::{expression::Instruction, parse::Parser};
use crate::ValueError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Dialect {
    Short,
    Loopy,
}

/// An instruction of the loopy dialect. A label is known by the offset at which it is given.
#[derive(Clone, Copy, Debug)]
pub enum Loopy {
    On,
    Over,
    Upon,
    /// `^<on>`.
    UpPowerOn,
    Dud,
    Pass {
        offset: usize,
    },
    /// A use of a label.
    Reference {
        label: usize,
        offset: usize,
    },
    /// Gives a label to the game that has just ended.
    Label {
        label: usize,
    },
    /// `S & T`.
    Sides {
        offset: usize,
    },
    Apply(LoopyFunction),
}

#[derive(Clone, Copy, Debug)]
pub enum LoopyFunction {
    Onside,
    Offside,
    Upsum,
    Downsum,
    Degree,
    Variety,
}

impl Loopy {
    pub(super) fn operand_count(self) -> usize {
        match self {
            Self::Sides { .. } | Self::Apply(LoopyFunction::Upsum | LoopyFunction::Downsum) => 2,
            Self::Label { .. } | Self::Apply(_) => 1,
            _ => 0,
        }
    }
}

/// The labels of the games that enclose the cursor.
pub(super) type Labels<'t> = Table<&'t str, usize>;

impl<'t> Parser<'t, '_> {
    /// Reads `over`, `under` or `upon`, and says whether one was there.
    pub(super) fn loopy_infinitesimal(&mut self) -> Result<bool, ValueError> {
        if self.dialect == Dialect::Short {
            return Ok(false);
        }
        self.cursor.peek();
        let start = self.cursor.offset;
        let word = self.cursor.word();
        match word {
            "over" | "under" => self.emit(Instruction::Loopy(Loopy::Over))?,
            "upon" => self.emit(Instruction::Loopy(Loopy::Upon))?,
            _ => self.cursor.offset = start,
        }
        if word == "under" {
            self.emit(Instruction::Negate)?;
        }
        Ok(self.cursor.offset != start)
    }

    /// Reads `[on]` or `<on>`, and says whether it was there.
    pub(super) fn bracketed_on(&mut self, text: &str) -> bool {
        let is_there = self.dialect == Dialect::Loopy && self.cursor.rest().starts_with(text);
        if is_there {
            self.cursor.offset += text.len();
        }
        is_there
    }

    /// Reads the rest of a term that begins with `name`, if the loopy dialect gives that a meaning.
    pub(super) fn loopy_name(&mut self, name: &'t str, offset: usize) -> Result<bool, ValueError> {
        if self.dialect == Dialect::Short {
            return Ok(false);
        }
        let instruction = match name {
            "on" | "off" => Loopy::On,
            "dud" => Loopy::Dud,
            "pass" => Loopy::Pass { offset },
            _ if self.cursor.eat('{') => self.labelled_game(name, offset)?,
            _ if self.cursor.peek() == Some('(') => match function_named(name) {
                Some(function) => self.arguments_of(function)?,
                None => return Ok(false),
            },
            _ => match self.labels.get(name) {
                Some(&label) => Loopy::Reference { label, offset },
                None => return Ok(false),
            },
        };
        self.emit(Instruction::Loopy(instruction))?;
        if name == "off" {
            self.emit(Instruction::Negate)?;
        }
        Ok(true)
    }

    fn labelled_game(&mut self, name: &'t str, label: usize) -> Result<Loopy, ValueError> {
        let hidden = self.labels.insert(name, label);
        self.braces(None)?;
        match hidden {
            Some(outer) => self.labels.insert(name, outer),
            None => self.labels.remove(name),
        };
        Ok(Loopy::Label { label })
    }

    fn arguments_of(&mut self, function: LoopyFunction) -> Result<Loopy, ValueError> {
        for index in 0..Loopy::Apply(function).operand_count() {
            self.cursor.expect(if index == 0 { '(' } else { ',' })?;
            self.expression()?;
        }
        self.cursor.expect(')')?;
        Ok(Loopy::Apply(function))
    }
}

/// Whether the loopy dialect gives `name` a meaning.
pub(super) fn is_word(name: &str) -> bool {
    ["on", "off", "dud", "pass", "over", "under", "upon"].contains(&name)
        || function_named(name).is_some()
}

fn function_named(name: &str) -> Option<LoopyFunction> {
    Some(match name.to_ascii_lowercase().as_str() {
        "onside" => LoopyFunction::Onside,
        "offside" => LoopyFunction::Offside,
        "upsum" => LoopyFunction::Upsum,
        "downsum" => LoopyFunction::Downsum,
        "degree" => LoopyFunction::Degree,
        "variety" => LoopyFunction::Variety,
        _ => return None,
    })
}
