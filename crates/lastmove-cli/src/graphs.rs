//! The commands that ask about a position graph.

use std::path::{Path, PathBuf};

use clap::Args;
use lastmove::{
    Budget,
    repeat::{Certificate, Limit},
};
use lastmove_core::internal::write_file;
use serde_json::json;

use crate::{
    arguments::limit,
    failure::{Answer, Failure},
    output::Output,
    position::TableOptions,
    source::{CertificateFile, Extent, Playable, Rule, Source},
    stopping::saving_to,
};

#[derive(Args)]
pub(crate) struct Graph {
    #[command(flatten)]
    source: Source,
    /// Take every position of the game, not only those that the start can reach
    #[arg(long)]
    all: bool,
}

impl Graph {
    pub(crate) fn load(&self) -> Answer<Box<dyn Playable>> {
        self.source.load()
    }

    pub(crate) fn extent(&self) -> Extent {
        if self.all || self.source.is_file() { Extent::Everything } else { Extent::Reachable }
    }
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  lastmove label three_mens_morris
  lastmove label --graph arcs.csv --start home --nim-value
  lastmove label 'quixo(4x4)' --save quixo.labels")]
pub(crate) struct LabelCommand {
    #[command(flatten)]
    graph: Graph,
    /// Give the start's generalised nim value, as an impartial game
    #[arg(long)]
    nim_value: bool,
    #[command(flatten)]
    table: TableOptions,
}

impl LabelCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let Graph { source, all } = &self.graph;
        match source.table()?.filter(|_| *all && !self.nim_value || self.table.is_used()) {
            Some(table) => output.print(&table.label(&self.table, budget)?),
            None if self.table.is_used() => Err(Failure::bad_input(
                "these options are for a ruleset that numbers its positions, such as `quixo`",
            )),
            None => {
                output.print(&source.load()?.label(self.graph.extent(), self.nim_value, budget)?)
            }
        }
    }
}

#[derive(Args)]
#[command(
    after_help = "Example:\n  lastmove repeat mu_torere --rule refuse --certificate proof.json"
)]
pub(crate) struct RepeatCommand {
    #[command(flatten)]
    source: Source,
    /// What the L-th arrival at a position does
    #[arg(long, value_enum, ignore_case = true)]
    rule: Rule,
    /// The arrival that the rule acts on. The start counts as the first
    #[arg(long, value_name = "L", value_parser = limit, default_value = "2")]
    limit: Limit,
    /// Give the result for each limit from L up to this one
    #[arg(long, value_name = "L", value_parser = limit, conflicts_with = "certificate")]
    up_to: Option<Limit>,
    /// Write a proof of the winner under refusal for every limit, or fail if none is found
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

impl RepeatCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let game = self.source.load()?;
        if let Some(last) = self.up_to {
            if last < self.limit {
                return Err(Failure::bad_input("--up-to is below --limit"));
            }
            return (self.limit.get()..=last.get()).flat_map(Limit::new).try_for_each(|limit| {
                let (fields, _) = game.repeat(self.rule, limit, budget)?;
                let [result, method] =
                    ["result", "method"].map(|name| fields[name].as_str().unwrap_or_default());
                output.print_row(&fields, &format!("L = {limit}: {result}, by {method}"))
            });
        }
        let (fields, certificate) = game.repeat(self.rule, self.limit, budget)?;
        // The file comes first, since a reader that closes the pipe ends the command. The answer is
        // printed even if the file fails, and then it is the file's failure that sets the status.
        let written = self.certificate.map_or(Ok(()), |path| write_certificate(&path, certificate));
        let printed = output.print(&fields);
        written.and(printed)
    }
}

fn write_certificate(path: &Path, certificate: Option<Certificate<String>>) -> Answer {
    let certificate = certificate.ok_or_else(|| {
        Failure::NotWritten("no certificate was found, so none is written".into())
    })?;
    let write = || {
        write_file(path, |file| {
            serde_json::to_writer(&mut *file, &certificate)?;
            writeln!(file)
        })
    };
    saving_to(path, write).map_err(|error| Failure::not_written(path, error))
}

#[derive(Args)]
#[command(after_help = "Example:\n  lastmove verify mu_torere --certificate proof.json")]
pub(crate) struct VerifyCommand {
    #[command(flatten)]
    source: Source,
    /// The file that `repeat --certificate` wrote
    #[arg(long, value_name = "FILE")]
    certificate: PathBuf,
}

impl VerifyCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let file = CertificateFile::read(&self.certificate)?;
        output.print(&self.source.load()?.verify(file, budget)?)
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  lastmove kernel pong_hau_ki --every")]
pub(crate) struct KernelCommand {
    #[command(flatten)]
    graph: Graph,
    /// Print every kernel, one result for each
    #[arg(long)]
    every: bool,
}

impl KernelCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let mut exists = false;
        self.graph.source.load()?.kernels(self.graph.extent(), budget, &mut |kernel| {
            exists = true;
            let fields = json!({ "exists": true, "kernel": kernel });
            if self.every {
                output.print_row(&fields, &kernel.join("  "))
            } else {
                output.print(&fields)
            }
            .map(|()| self.every)
        })?;
        if exists { Ok(()) } else { output.print(&json!({ "exists": false, "kernel": null })) }
    }
}
