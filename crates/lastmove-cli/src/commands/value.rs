//! The `value` command.

use clap::{Args, ValueEnum};
use lastmove::{
    Budget, Value,
    catalogue::internal::{Asked, Proof},
    loopy::LoopyValue,
    partisan::Notation,
};
use serde_json::{Value as Json, json};

use crate::{
    io::{
        failure::Answer,
        input, loopy,
        output::{Output, capped},
    },
    options::{certificate::CertificateTarget, graph_file::GraphFile, table::TableFile},
};

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove value 'domineering(4x4)'
  lastmove value 'cram(5x5)' --certificate proof
  lastmove value 'node_kayles(graph)' --graph rooms.csv
  lastmove value '{0|pass} - upon'
  lastmove value 'cool({3||2|0}, 1/2)' --notation latex")]
pub(crate) struct ValueCommand {
    /// Such as `{1|*} + domineering(3x3)`. A lone `-` reads one from each line of standard input
    #[arg(allow_hyphen_values = true)]
    expression: String,
    /// How to write the value
    #[arg(long, value_enum, ignore_case = true, default_value_t = Style::Ascii)]
    notation: Style,
    #[command(flatten)]
    graph_file: GraphFile,
    #[command(flatten)]
    table: TableFile,
    #[command(flatten)]
    certificate: CertificateTarget,
}

#[derive(Clone, Copy, ValueEnum)]
enum Style {
    /// In CGSuite's notation
    Ascii,
    /// With arrows and other book symbols
    Book,
    /// For LaTeX's math mode
    Latex,
}

impl ValueCommand {
    pub(crate) fn reads_lines(&self) -> bool {
        self.expression == "-"
    }

    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let notation = match self.notation {
            Style::Ascii => Notation::Ascii,
            Style::Book => Notation::Book,
            Style::Latex => Notation::Latex,
        };
        let catalogue = self.graph_file.catalogue(&self.expression, budget)?;
        if let Some(hooks) =
            self.certificate.hooks(&self.expression, Asked::Value, &self.table, budget)?
        {
            return self.table.reporting(|| {
                let problem = catalogue.read(&self.expression, budget)?;
                let (value, proof) =
                    self.table.ask(&problem, budget, |it| Proof::of_value(it, hooks, budget))?;
                let print = || output.print(&describe(&value.into(), notation, budget)?);
                self.certificate.write_and_print(Some(proof), print)
            });
        }
        let answer = |text: &str| {
            let problem = catalogue.read(text, budget)?;
            describe(
                &self.table.ask(&problem, budget, |it| it.loopy_value(budget))?,
                notation,
                budget,
            )
        };
        if !self.reads_lines() {
            return self.table.reporting(|| output.print(&answer(&self.expression)?));
        }
        input::for_each_line(|text| {
            self.table.reporting(|| {
                let fields = answer(text)?;
                output.print_row(&fields, fields["value"].as_str().unwrap_or_default())
            })
        })
    }
}

fn describe(general: &LoopyValue, notation: Notation, budget: &Budget) -> Answer<Json> {
    let Some(value) = general.as_short() else { return loopy::describe(general, notation) };
    let mean = value.within(budget).mean()?;
    let temperature = value.within(budget).temperature()?;
    let mut fields = json!({
        "value": printed(&value, notation)?,
        "outcome": value.outcome().to_string(),
        "left_stop": value.left_stop().to_string(),
        "right_stop": value.right_stop().to_string(),
        "mean": mean.to_string(), "temperature": temperature.to_string(),
    });
    loopy::add_value_fields(&mut fields, general);
    Ok(fields)
}

fn printed(value: &Value, notation: Notation) -> Answer<String> {
    capped(value.display(notation)).map_err(|failure| {
        failure.at(format_args!(
            "the value has outcome {}, mean {} and temperature {}",
            value.outcome(),
            value.mean(),
            value.temperature()
        ))
    })
}
