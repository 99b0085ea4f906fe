//! The `quotient` command.

use clap::Args;
use lastmove::{Budget, impartial::misere::HeapQuotientSolver};
use serde_json::{Value as Json, json};

use crate::{
    io::{failure::Answer, output::Output},
    options::heaps::Rule,
};

#[derive(Args)]
#[command(after_help = "\
A quotient may be infinite. If the budget runs out, the last one that was verified is printed before the error.

Examples:
  lastmove quotient 0.77 --up-to 200
  lastmove quotient 0.07 --up-to 33 --json")]
pub(crate) struct QuotientCommand {
    /// A take-and-break code such as `0.77`, `0.3F` or `0.00[3]`, or `grundy` for Grundy's game
    code: String,
    /// The largest heap in the sums
    #[arg(long, value_name = "N")]
    up_to: u64,
    /// List every element
    #[arg(long)]
    elements: bool,
}

impl QuotientCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let mut solver =
            HeapQuotientSolver::new(Rule::read(&self.code)?).with_budget(budget.clone());
        let finished = solver.extend_to(self.up_to).map(|_| ());
        output.print(&self.fields(&solver, output))?;
        Ok(finished?)
    }

    fn fields(&self, solver: &HeapQuotientSolver<Rule>, output: Output) -> Json {
        let quotient = solver.quotient();
        let period = solver.period();
        // With a period, its first round says all.
        let last =
            period.map_or(solver.largest_heap(), |period| period.preperiod() + period.length() - 1);
        let relations = texts(quotient.relations());
        json!({
            "order": quotient.order(),
            "p_positions": quotient.p_positions().count(),
            "full": period.is_some(),
            "largest_heap": period.is_none().then_some(last),
            "period": period.map(|period| period.length()),
            "preperiod": period.map(|period| period.preperiod()),
            "generators": texts(quotient.generators()),
            // A relation has spaces of its own, so a person needs commas between them.
            "relations": if output.is_json() || relations.is_empty() { json!(relations) } else { json!(relations.join(", ")) },
            "p_elements": texts(quotient.p_positions()),
            "heap_classes": texts((0..=last).filter_map(|heap| solver.class_of(heap))),
            "elements": self.elements.then(|| texts(quotient.elements())),
        })
    }
}

fn texts(items: impl Iterator<Item: ToString>) -> Vec<String> {
    items.map(|item| item.to_string()).collect()
}
