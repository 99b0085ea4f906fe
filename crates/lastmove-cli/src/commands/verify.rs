//! The `verify` command.

use std::{collections::HashMap, fmt::Debug, hash::Hash, path::PathBuf};

use clap::Args;
use lastmove::{Budget, Game, graph::PositionGraph, repeat::Certificate};
use serde_json::{Value as Json, json};

use crate::{
    io::{
        failure::{Answer, Failure},
        input::abridged,
        output::Output,
        watchdog::watched,
    },
    options::source::{CertificateFile, Source, Started, with_game},
};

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
        let fields = with_game!(self.source.load(budget)?, |game| verify(game, file, budget))?;
        output.print(&output.with_names_on_one_line(fields))
    }
}

pub(super) fn verify<G: Game<Position: Debug>>(
    started: &Started<G>,
    file: CertificateFile<'_>,
    budget: &Budget,
) -> Answer<Json> {
    let graph = started.graph(started.widest_extent(), budget)?;
    let certificate = file.open(graph.position_count())?;
    let known = watched(|| with_positions(&certificate, &graph, started.name))?;
    if started.start.as_ref().is_some_and(|start| start != known.start()) {
        return Err(Failure::bad_input(format!(
            "the certificate is about another start, `{}`",
            certificate.start()
        )));
    }
    let verdict = known.verify(&started.game, budget).map_err(|error| error.map(started.name))?;
    Ok(json!({ "start": certificate.start(), "result": verdict.to_string() }))
}

/// The same certificate, with each name replaced by the position of `graph` that bears it.
fn with_positions<P: Clone + Eq + Hash>(
    certificate: &Certificate<String>,
    graph: &PositionGraph<P>,
    name: fn(&P) -> String,
) -> Answer<Certificate<P>> {
    let by_name: HashMap<_, _> =
        graph.positions().iter().map(|position| (name(position), position)).collect();
    let mut unknown = None;
    let known = certificate.map(|name| {
        let position = by_name.get(name).copied();
        unknown = unknown.take().or_else(|| position.is_none().then(|| abridged(name)));
        position.unwrap_or(&graph.positions()[0]).clone()
    });
    match unknown {
        None => Ok(known),
        Some(name) => Err(Failure::bad_input(format!(
            "the certificate names `{name}`, which is not a position of this game"
        ))),
    }
}
