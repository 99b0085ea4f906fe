//! The `verify` command.

use std::{collections::HashMap, fmt::Debug, hash::Hash, path::PathBuf};

use clap::Args;
use lastmove::{
    Budget, Game, Outcome, Player,
    catalogue::{
        CatalogueError,
        internal::{Asked, Proof, Proved},
    },
    graph::PositionGraph,
    repeat::Certificate,
};
use serde_json::{Value as Json, json};

use crate::{
    io::{
        failure::{Answer, Failure},
        input::abridged,
        output::{Output, capped, points},
        watchdog::watched,
    },
    options::source::{CertificateFile, Source, Started, with_game},
};

#[derive(Args)]
#[command(
    mut_arg("position", |it| it.allow_hyphen_values(true).help("The position or the expression that the certificate is about")),
    after_help = "\
Examples:
  lastmove verify 'cram(5x5)' --certificate proof
  lastmove verify mu_torere --certificate proof.json"
)]
pub(crate) struct VerifyCommand {
    #[command(flatten)]
    source: Source,
    /// The file that `value`, `solve` or `repeat` wrote with --certificate
    #[arg(long, value_name = "FILE")]
    certificate: PathBuf,
    /// Whoever cannot move wins, as it was for `solve`
    #[arg(long)]
    misere: bool,
    /// Refuse a certificate that relies on symmetry or parts
    #[arg(long)]
    moves_only: bool,
}

impl VerifyCommand {
    pub(crate) fn run(self, budget: &Budget, output: Output) -> Answer {
        let path = &self.certificate;
        let read =
            || Proof::read(path, budget).map_err(|error| Failure::from(error).at(path.display()));
        let fields = if Proof::is_at(path) {
            let proof = watched(read)?;
            self.require_convention(proof.asked == Asked::MisereWinner)?;
            self.verify_finite(&proof, budget)?
        } else {
            let file = CertificateFile::read(path)?;
            self.require_convention(false)?;
            with_game!(self.source.load(budget)?, |game| verify(game, file, budget))?
        };
        output.print(&output.with_names_on_one_line(fields))
    }

    /// Otherwise the file could choose the question, and so make a false answer seem proved.
    fn require_convention(&self, is_misere: bool) -> Answer {
        let cause = match (is_misere, self.misere) {
            (true, false) => "this is a certificate of misère play; add --misere",
            (false, true) => "this is no certificate of misère play",
            _ => return Ok(()),
        };
        Err(Failure::bad_input(cause).at(self.certificate.display()))
    }

    fn verify_finite(&self, proof: &Proof, budget: &Budget) -> Answer<Json> {
        let place = self.certificate.display();
        let text = self.source.expression();
        let text = text.ok_or_else(|| {
            Failure::bad_input("this is a certificate of an expression, not of a graph").at(&place)
        })?;
        let problem = self.source.graph_file().catalogue(text, budget)?.read(text, budget)?;
        let Proved { value, outcome, verdict, margin, hooks, claims } = watched(|| {
            proof.verify(&problem, budget)
        })
        .map_err(|error| match &proof.expression[..] {
            made_for if made_for.is_empty() || made_for == text => Failure::from(error).at(&place),
            made_for => {
                Failure::from(error).at(format_args!("{place}, made for `{}`", abridged(made_for)))
            }
        })?;
        if let Some(hook) = hooks.first().filter(|_| self.moves_only) {
            return Err(Failure::bad_input(format!("it relies on `{hook}`")).at(&place));
        }
        if self.source.first().is_some() && outcome.is_none() {
            return Err(CatalogueError::TurnIsInPosition.into());
        }
        let first = self.source.first();
        let verdict = verdict.or(match (outcome, first) {
            (Some(outcome), Some(first)) => Some(outcome.verdict(first)),
            (Some(outcome @ (Outcome::Next | Outcome::Previous)), None) => {
                Some(outcome.verdict(Player::Left))
            }
            _ => None,
        });
        Ok(json!({
            "value": value.map(capped).transpose()?,
            "outcome": outcome.map(|outcome| outcome.to_string()),
            "result": verdict.map(|verdict| verdict.to_string()),
            "score": margin.map(points),
            "relies_on": Vec::from_iter(hooks.iter().map(ToString::to_string)),
            "claims": claims,
        }))
    }
}

/// Checks a certificate of a repeat rule.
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
    Ok(json!({ "start": certificate.start(), "result": verdict.to_string(), "relies_on": [] }))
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
