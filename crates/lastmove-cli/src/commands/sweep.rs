//! The `sweep` command.

use std::fmt::Display;

use clap::Args;
use lastmove::{
    Budget, Spent, Value,
    catalogue::{CatalogueError, Session},
    sweep::{Family, Format, Sweep, SweepError},
};

use crate::{
    io::{
        failure::{Answer, Failure},
        output::{MOST_TEXT_BYTES, Output, capped, print_line},
        stopping::with_last_words,
    },
    options::CATALOGUE,
};

#[derive(Args)]
#[command(after_help = "\
Each cell has the whole budget. One that spends it is marked `?`, and the rest go on.

Examples:
  lastmove sweep 'domineering(2x{1..12})' --csv
  lastmove sweep 'clobber({1..3}x{1..5})' --outcomes --markdown
  lastmove sweep 'subtraction(2,4,7;{0..40})'")]
pub(crate) struct SweepCommand {
    /// An expression with one or two ranges such as `{1..12}`. Quote it, or the shell expands them
    #[arg(allow_hyphen_values = true)]
    family: String,
    /// Find who wins, in place of the value
    #[arg(long)]
    outcomes: bool,
    /// Write CSV for a spreadsheet
    #[arg(long, group = "format")]
    csv: bool,
    /// Write a Markdown table
    #[arg(long, group = "format")]
    markdown: bool,
    /// Write a LaTeX table
    #[arg(long, group = "format")]
    latex: bool,
}

impl SweepCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let format = self.format(output)?;
        let family: Family = self.family.parse()?;
        let mut session = Session::new(&CATALOGUE);
        if self.outcomes {
            let sweep =
                with_last_words(|| family.sweep(|text| Ok(session.who_wins(text, budget)?)))?;
            let sweep = sweep.with_quantity("outcome").with_conjectures(budget);
            return print(&sweep, sweep.display(format));
        }
        let sweep = with_last_words(|| values(&family, &mut session, budget))?;
        // Nimbers rise as ordinary integers do, and not by nim-addition.
        let sweep = if sweep.cells().iter().flatten().all(|value| value.as_nimber().is_some()) {
            sweep.with_conjectures_by(|value| value.as_nimber().unwrap_or_default(), budget)
        } else {
            sweep.with_conjectures(budget)
        };
        match format {
            Format::Latex => print(&sweep, sweep.display_as_latex_math()),
            _ => print(&sweep, sweep.display(format)),
        }
    }

    fn format(&self, output: Output) -> Answer<Format> {
        let flags = [
            (self.csv, Format::Csv),
            (self.markdown, Format::Markdown),
            (self.latex, Format::Latex),
        ];
        match flags.into_iter().find_map(|(is_set, format)| is_set.then_some(format)) {
            Some(_) if output.is_json() => Err(Failure::bad_input("choose one format")),
            Some(format) => Ok(format),
            None if output.is_json() => Ok(Format::Json),
            None => Ok(Format::Text),
        }
    }
}

fn values(family: &Family, session: &mut Session<'_>, budget: &Budget) -> Answer<Sweep<Value>> {
    let mut text_bytes = 0;
    let sweep = family.sweep(|text| {
        let value = session.value(text, budget)?;
        text_bytes += capped(&value).map_or(MOST_TEXT_BYTES + 1, |text| text.len());
        if text_bytes > MOST_TEXT_BYTES {
            let cause = format!("the values take more than {} MiB to print", MOST_TEXT_BYTES >> 20);
            return Err(CatalogueError::other(cause).into());
        }
        Ok(value)
    });
    sweep.map_err(|error| match error {
        SweepError::InCell { ref cause, .. } if has_no_value(cause) => {
            Failure::bad_input(format!("{error}; try --outcomes"))
        }
        _ => error.into(),
    })
}

fn has_no_value(error: &lastmove::Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref());
    matches!(cause.map(CatalogueError::without_place), Some(CatalogueError::NoValue))
}

/// The cells that were finished before a signal are printed too.
fn print<T>(sweep: &Sweep<T>, table: impl Display) -> Answer {
    print_line(table.to_string().trim_end_matches('\n'))?;
    match sweep.cells().last() {
        Some(Err(error)) if error.spent() == Spent::Cancelled => Err(error.clone().into()),
        _ => Ok(()),
    }
}
