//! The `heap` command.

use clap::Args;
use lastmove::{Budget, Nimber, Spent, impartial::heap::HeapError};
use serde_json::json;

use crate::{
    io::{failure::Answer, output::Output},
    options::heaps::Heaps,
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove heap 0.77 --up-to 200 --values
  lastmove heap 0.6 --up-to 10000000 --checkpoint officers.heap")]
pub(crate) struct HeapCommand {
    #[command(flatten)]
    heaps: Heaps,
    /// List the nim values of heaps 0 to N
    #[arg(long)]
    values: bool,
}

impl HeapCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let fields = self.heaps.ask(budget, |solver| {
            let values = self.values.then(|| self.heaps.values(solver)).transpose()?;
            let period = solver.period(self.heaps.up_to)?;
            let last_value = solver.grundy(self.heaps.up_to)?;
            let guess = match period.is_none().then(|| solver.conjectured_period(self.heaps.up_to))
            {
                None => None,
                // The answer stands without a conjecture.
                Some(Err(HeapError::Budget(error))) if error.spent() != Spent::Cancelled => None,
                Some(guess) => guess?,
            };
            let guess = guess.as_ref();
            Ok(json!({
                "proved": period.is_some(),
                "period": period.map(|period| period.length()),
                "preperiod": period.map(|period| period.preperiod()),
                "saltus": period.map(|period| period.saltus()),
                "conjectured_period": guess.map(|guess| guess.length()),
                "conjectured_preperiod": guess.map(|guess| guess.preperiod()),
                "conjectured_saltus": guess.map(|guess| guess.saltus().copied().unwrap_or(0)),
                "terms_confirmed": guess.map(|guess| guess.terms_confirmed()),
                "last_value": last_value.get(),
                "values": values.map(|values| Vec::from_iter(values.into_iter().map(Nimber::get))),
            }))
        })?;
        output.print(&fields)
    }
}
