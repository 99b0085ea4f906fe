//! The game that a graph command works on: a position, or a graph file.

mod certificate_file;
mod started;

use std::path::Path;

pub(crate) use certificate_file::CertificateFile;
use clap::Args;
use lastmove::{AnyGame, Budget, Numbering, Player, catalogue::Position, formats::GraphGame};
pub(crate) use started::{Extent, Started};

use super::{graph_file::GraphFile, values::First};
use crate::io::{
    failure::{Answer, Failure},
    input::abridged,
    watchdog::watched,
};

/// What a [`Source`] names.
pub(crate) enum Loaded {
    Position(Started<AnyGame>),
    File(Started<GraphGame>),
}

/// Evaluates `$body` with the [`Started`] game of either kind.
macro_rules! with_game {
    ($loaded:expr, |$game:ident| $body:expr) => {
        match &$loaded {
            $crate::options::source::Loaded::Position($game) => $body,
            $crate::options::source::Loaded::File($game) => $body,
        }
    };
}
pub(crate) use with_game;

#[derive(Args)]
pub(crate) struct Source {
    /// A position, such as `mu_torere` or `nim(2,3)`
    #[arg(required_unless_present = "graph", conflicts_with = "start")]
    position: Option<String>,
    #[command(flatten)]
    graph_file: GraphFile,
    /// The vertex of the file at which play starts
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    start: Option<String>,
    /// Who starts a partisan position [default: left]
    #[arg(long, value_enum, ignore_case = true, requires = "position", conflicts_with = "start")]
    first: Option<First>,
}

impl Source {
    fn is_file(&self) -> bool {
        self.position.is_none()
    }

    /// The position, unless the source is a file.
    fn position(&self, budget: &Budget) -> Answer<Option<Position>> {
        let read = |text| Ok(self.graph_file.catalogue(text, budget)?.position(text, budget)?);
        self.expression().map(read).transpose()
    }

    pub(crate) fn graph_file(&self) -> &GraphFile {
        &self.graph_file
    }

    /// What was typed, unless the source is a file.
    pub(crate) fn expression(&self) -> Option<&str> {
        self.position.as_deref()
    }

    pub(crate) fn first(&self) -> Option<Player> {
        self.first.map(Player::from)
    }

    /// The vertex of a file at which play starts.
    pub(crate) fn start(&self) -> Option<&str> {
        self.start.as_deref()
    }

    pub(crate) fn load(&self, budget: &Budget) -> Answer<Loaded> {
        self.load_from(self.position(budget)?)
    }

    /// `position` is what [`Graph::position`] gave.
    pub(crate) fn load_from(&self, position: Option<Position>) -> Answer<Loaded> {
        if let Some(position) = position {
            return Ok(Loaded::Position(self.started(position)?));
        }
        let path = self.graph_file.path().expect("clap requires a position or a file");
        watched(|| self.load_file(path)).map(Loaded::File)
    }

    pub(crate) fn started(&self, position: Position) -> Answer<Started<AnyGame>> {
        Ok(Started {
            game: AnyGame,
            start: Some(position.with_mover(self.first())?),
            name: |position| format!("{position:?}"),
            numbering: position.numbering().clone(),
            all: Box::new(move || position.all_positions()),
        })
    }

    fn load_file(&self, path: &Path) -> Answer<Started<GraphGame>> {
        let in_file = |cause: String| Failure::bad_input(abridged(cause)).at(path.display());
        let game = self.graph_file.read(path)?;
        let find = |name: &String| {
            game.position(name).ok_or_else(|| in_file(format!("no vertex is named `{name}`")))
        };
        let start = self.start.as_ref().map(find).transpose()?;
        let all: Vec<_> = game.positions().collect();
        let all = Box::new(move || Some(all.clone()));
        Ok(Started { game, start, name: ToString::to_string, all, numbering: Numbering::default() })
    }
}

/// A source, and how much of its graph to take.
#[derive(Args)]
pub(crate) struct Graph {
    #[command(flatten)]
    source: Source,
    /// Take every position of the game, not only those that the start can reach
    #[arg(long)]
    all: bool,
}

impl Graph {
    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// The position, unless the source is a file.
    pub(crate) fn position(&self, budget: &Budget) -> Answer<Option<Position>> {
        let position = self.source.position(budget)?;
        position.iter().try_for_each(Position::check_played_out)?;
        Ok(position)
    }

    pub(crate) fn load(&self, budget: &Budget) -> Answer<Loaded> {
        self.source.load_from(self.position(budget)?)
    }

    pub(crate) fn extent(&self) -> Extent {
        if self.all || self.source.is_file() { Extent::Everything } else { Extent::Reachable }
    }
}
