//! The questions about a position graph, behind one trait for every ruleset.

use std::{collections::HashMap, fmt::Debug};

use lastmove::{
    Budget, Game, Numbering, Verdict,
    catalogue::move_name,
    graph::{Explorer, Labelling, PlayLength, PositionGraph},
    repeat::{Certificate, Limit, RepeatSolver},
};
use serde_json::{Value as Json, json};

use super::CertificateFile;
use crate::{
    io::{
        escape,
        failure::{Answer, Failure},
        input::abridged,
        output::Output,
        watchdog::watched,
    },
    options::values::Rule,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Reachable,
    Everything,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NimValue {
    Wanted,
    Skipped,
}

/// Takes each kernel, and says whether another is wanted.
type KernelSink<'a> = &'a mut dyn FnMut(Vec<String>) -> Answer<bool>;

pub(crate) trait Playable {
    fn label(&self, extent: Extent, nim_value: NimValue, budget: &Budget) -> Answer<Json>;
    fn repeat(
        &self,
        rule: Rule,
        limit: Limit,
        budget: &Budget,
    ) -> Answer<(Json, Option<Certificate<String>>)>;
    fn verify(&self, file: CertificateFile<'_>, budget: &Budget) -> Answer<Json>;
    fn kernels(&self, extent: Extent, budget: &Budget, sink: KernelSink<'_>) -> Answer;
    fn dot(&self, extent: Extent, budget: &Budget) -> Answer<String>;
    /// Fits an answer to its reader. A person sees the best move by its name alone, and each name on one line.
    fn noted(&self, fields: Json, output: Output) -> Json;
}

type Listing<P> = Box<dyn Fn() -> Option<Vec<P>>>;

pub(crate) struct Started<G: Game> {
    game: G,
    start: Option<G::Position>,
    /// Every position, where the game can list them.
    all: Listing<G::Position>,
    name: fn(&G::Position) -> String,
    numbering: Numbering,
}

impl<G: Game> Started<G> {
    pub(crate) fn new(
        game: G,
        start: impl Into<Option<G::Position>>,
        name: fn(&G::Position) -> String,
        all: impl Fn() -> Option<Vec<G::Position>> + 'static,
    ) -> Self {
        Self {
            game,
            start: start.into(),
            all: Box::new(all),
            name,
            numbering: Numbering::default(),
        }
    }

    pub(crate) fn with_numbering(self, numbering: Numbering) -> Self {
        Self { numbering, ..self }
    }

    fn starts(&self, extent: Extent) -> Answer<Vec<G::Position>> {
        let others = match extent {
            Extent::Reachable => Vec::new(),
            Extent::Everything => (self.all)().ok_or_else(|| {
                Failure::bad_input("this ruleset has no list of all its positions")
            })?,
        };
        Ok(self.start.clone().into_iter().chain(others).collect())
    }

    fn graph(&self, extent: Extent, budget: &Budget) -> Answer<PositionGraph<G::Position>> {
        Ok(Explorer::new(&self.game).with_budget(budget.clone()).explore(self.starts(extent)?)?)
    }

    fn labelling(&self, extent: Extent, budget: &Budget) -> Answer<Labelling<G::Position>> {
        Ok(Explorer::new(&self.game).with_budget(budget.clone()).label(self.starts(extent)?)?)
    }

    /// The same certificate, with each name replaced by the position of `graph` that bears it.
    fn with_positions(
        &self,
        certificate: &Certificate<String>,
        graph: &PositionGraph<G::Position>,
    ) -> Answer<Certificate<G::Position>> {
        let by_name: HashMap<_, _> =
            graph.positions().iter().map(|position| ((self.name)(position), position)).collect();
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
}

/// A vertex's name can hold a line break, and would then pass for two results.
fn keep_names_on_one_line(fields: &mut Json) {
    match fields {
        Json::String(name) => *name = escape::as_one_line(name).into_owned(),
        Json::Array(items) => items.iter_mut().for_each(keep_names_on_one_line),
        Json::Object(fields) => fields.values_mut().for_each(keep_names_on_one_line),
        _ => {}
    }
}

impl<G: Game<Position: Debug + 'static>> Started<G> {
    /// The name of a move from the start, in the numbering that was typed.
    fn short_name(&self, child: Option<&G::Position>) -> Option<String> {
        let (start, child) = self.start.as_ref().zip(child)?;
        let named = self.game.moves_to(start, &self.numbering, child).into_iter().next();
        Some(named.map_or_else(|| move_name(&self.game, start, child), |it| it.name().into()))
    }
}

impl<G: Game<Position: Debug + 'static>> Playable for Started<G> {
    fn label(&self, extent: Extent, nim_value: NimValue, budget: &Budget) -> Answer<Json> {
        if nim_value == NimValue::Wanted && self.start.is_none() {
            return Err(Failure::bad_input("--nim-value is the start's, so name one with --start"));
        }
        let labelling = self.labelling(extent, budget)?;
        let label = self.start.as_ref().and_then(|start| labelling.label(start));
        let longest_play = match labelling.graph().play_length() {
            PlayLength::Bounded(play) => Some(play.len() - 1),
            PlayLength::Unbounded(_) => None,
        };
        let nim_values = (nim_value == NimValue::Wanted)
            .then(|| labelling.graph().loopy_nimbers(budget))
            .transpose()?;
        Ok(json!({
            "positions": labelling.graph().position_count(),
            "arcs": labelling.graph().arc_count(),
            "won": labelling.count(Verdict::Win),
            "lost": labelling.count(Verdict::Loss),
            "drawn": labelling.count(Verdict::Draw),
            "bounded": longest_play.is_some(),
            "longest_play": longest_play,
            "result": label.map(|label| label.verdict().to_string()),
            "distance": label.and_then(|label| label.plies()),
            "best_move": self.start.as_ref().and_then(|start| Some(move_name(&self.game, start, labelling.best_move(start)?))),
            "best_move_name": self.short_name(self.start.as_ref().and_then(|start| labelling.best_move(start))),
            "nim_value": nim_values.map(|values| values[0].to_string()),
        }))
    }

    fn repeat(
        &self,
        rule: Rule,
        limit: Limit,
        budget: &Budget,
    ) -> Answer<(Json, Option<Certificate<String>>)> {
        let start = self
            .start
            .as_ref()
            .ok_or_else(|| Failure::bad_input("name the first position with --start"))?;
        let rule = rule.with_limit(limit);
        let solution =
            RepeatSolver::new(&self.game, rule).with_budget(budget.clone()).solve(start)?;
        let certificate = solution.certificate();
        let fields = json!({
            "limit": limit.get(),
            "result": solution.verdict().to_string(),
            "best_move": solution.best_move().map(|child| move_name(&self.game, start, child)),
            "best_move_name": self.short_name(solution.best_move()),
            "method": solution.method().to_string(),
            "certified_for_every_limit": certificate.is_some(),
            "states": solution.states_stored(),
        });
        Ok((fields, certificate.map(|certificate| certificate.map(self.name))))
    }

    fn verify(&self, file: CertificateFile<'_>, budget: &Budget) -> Answer<Json> {
        let graph = self.graph(
            if (self.all)().is_some() { Extent::Everything } else { Extent::Reachable },
            budget,
        )?;
        let certificate = file.open(graph.position_count())?;
        let known = watched(|| self.with_positions(&certificate, &graph))?;
        if self.start.as_ref().is_some_and(|start| start != known.start()) {
            return Err(Failure::bad_input(format!(
                "the certificate is about another start, `{}`",
                certificate.start()
            )));
        }
        let verdict = known.verify(&self.game, budget).map_err(|error| error.map(self.name))?;
        Ok(json!({ "start": certificate.start(), "result": verdict.to_string() }))
    }

    fn dot(&self, extent: Extent, budget: &Budget) -> Answer<String> {
        let labelling = self.labelling(extent, budget)?;
        Ok(lastmove::draw::position_graph_of(
            &self.game,
            &labelling,
            self.start.as_ref(),
            self.name,
        ))
    }

    fn noted(&self, mut fields: Json, output: Output) -> Json {
        if let Some(name) = fields.get_mut("best_move_name").filter(|_| !output.is_json()) {
            fields["best_move"] = name.take();
        }
        if !output.is_json() {
            keep_names_on_one_line(&mut fields);
        }
        fields
    }

    fn kernels(&self, extent: Extent, budget: &Budget, sink: KernelSink<'_>) -> Answer {
        for kernel in self.graph(extent, budget)?.kernels().with_budget(budget.clone()) {
            if !sink(kernel?.into_iter().map(self.name).collect())? {
                break;
            }
        }
        Ok(())
    }
}
