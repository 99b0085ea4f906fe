//! The `repeat` command.

use std::{
    fmt::Debug,
    path::{Path, PathBuf},
};

use clap::Args;
use lastmove::{
    Budget, Game,
    repeat::{Certificate, Limit, RepeatSolver},
};
use lastmove_core::internal::write_file;
use serde_json::{Value as Json, json};

use super::verify::verify;
use crate::{
    io::{
        escape,
        failure::{Answer, Failure},
        output::Output,
        stopping::saving_to,
        target,
    },
    options::{
        source::{CertificateFile, Source, Started, with_game},
        values::{Rule, limit},
    },
};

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
    /// Replace that file even if it is not a certificate of this game
    #[arg(long, requires = "certificate", conflicts_with = "up_to")]
    overwrite: bool,
}

impl RepeatCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        with_game!(self.source.load(budget)?, |game| self.run_on(game, budget, output))
    }

    fn run_on<G: Game<Position: Debug + 'static>>(
        &self,
        game: &Started<G>,
        budget: &Budget,
        output: Output,
    ) -> Answer {
        if let Some(last) = self.up_to {
            if last < self.limit {
                return Err(Failure::bad_input("--up-to is below --limit"));
            }
            return (self.limit.get()..=last.get()).flat_map(Limit::new).try_for_each(|limit| {
                let (fields, _) = solve(game, self.rule, limit, budget)?;
                let fields = output.with_names_on_one_line(fields);
                let [result, method] =
                    ["result", "method"].map(|name| fields[name].as_str().unwrap_or_default());
                output.print_row(&fields, &format!("L = {limit}: {result}, by {method}"))
            });
        }
        if let Some(path) = &self.certificate {
            let verified = |path| verify(game, CertificateFile::read(path)?, budget);
            target::check(path, "a certificate of this game and start", || {
                self.overwrite || verified(path).is_ok()
            })?;
        }
        let (fields, certificate) = solve(game, self.rule, self.limit, budget)?;
        // The file comes first, since a reader that closes the pipe ends the command. The answer is
        // printed even if the file fails, and then it is the file's failure that sets the status.
        let written =
            self.certificate.as_ref().map_or(Ok(()), |path| write_certificate(path, certificate));
        let printed = output.print(&output.with_names_on_one_line(fields));
        written.and(printed)
    }
}

fn solve<G: Game<Position: Debug + 'static>>(
    started: &Started<G>,
    rule: Rule,
    limit: Limit,
    budget: &Budget,
) -> Answer<(Json, Option<Certificate<String>>)> {
    let start = started.start.as_ref();
    let start = start.ok_or_else(|| Failure::bad_input("name the first position with --start"))?;
    let solver = RepeatSolver::new(&started.game, rule.with_limit(limit));
    let solution = solver.with_budget(budget.clone()).solve(start)?;
    let certificate = solution.certificate();
    let fields = json!({
        "limit": limit.get(),
        "result": solution.verdict().to_string(),
        "best_move": solution.best_move().and_then(|child| started.move_name(child)),
        "method": solution.method().to_string(),
        "certified_for_every_limit": certificate.is_some(),
        "states": solution.states_stored(),
    });
    Ok((fields, certificate.map(|certificate| certificate.map(started.name))))
}

fn write_certificate(path: &Path, certificate: Option<Certificate<String>>) -> Answer {
    let certificate = certificate.ok_or_else(|| {
        Failure::NotWritten("no certificate was found, so none is written".into())
    })?;
    let write = || {
        // The path may be a terminal's, and JSON leaves some control characters bare.
        write_file(path, |file| {
            writeln!(file, "{}", escape::as_one_line(&serde_json::to_string(&certificate)?))
        })
    };
    saving_to(path, write).map_err(|error| Failure::not_written(path, error))
}
