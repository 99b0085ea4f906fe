//! The `compare` command.

use std::cmp::Ordering;

use clap::Args;
use lastmove::{Budget, catalogue::Problem};
use serde_json::json;

use crate::{
    io::{
        failure::{Answer, Failure},
        output::Output,
    },
    options::CATALOGUE,
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove compare '^^' '*'
  lastmove compare 'domineering(2x2)' '+-1'")]
pub(crate) struct CompareCommand {
    /// A value, a position, or a sum of them
    #[arg(allow_hyphen_values = true)]
    a: String,
    /// Another
    #[arg(allow_hyphen_values = true)]
    b: String,
}

impl CompareCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let read = |text: &str, name: &str| -> Answer<Problem> {
            CATALOGUE.read(text, budget).map_err(|error| Failure::from(error).at(name))
        };
        // Both are read first, so that a slip in B does not wait for the value of A.
        let a = read(&self.a, "A")?;
        let b = read(&self.b, "B")?;
        let order = match a.loopy_value(budget)?.compare_within(&b.loopy_value(budget)?, budget)? {
            Some(Ordering::Less) => "<",
            Some(Ordering::Equal) => "=",
            Some(Ordering::Greater) => ">",
            None => "||",
        };
        output.print(&json!({ "order": order }))
    }
}
