//! The game that a graph command works on: a position, or a graph file.

mod certificate_file;
mod playable;

use std::path::{Path, PathBuf};

pub(crate) use certificate_file::CertificateFile;
use clap::Args;
use lastmove::{Player, games::GraphGame};
pub(crate) use playable::{Extent, Listing, Playable, Rule, Started};

use crate::{
    arguments::First,
    failure::{Answer, Failure},
    input::{abridged, read_file},
    position::{Position, Table},
    rulesets,
    watchdog::watched,
};

#[derive(Args)]
pub(crate) struct Source {
    /// A position, such as `mu_torere` or `nim(2,3)`
    #[arg(required_unless_present = "graph", conflicts_with_all = ["graph", "start"])]
    position: Option<String>,
    /// A file with an arc or a lone vertex on each line, or DOT. `-` is standard input
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// The vertex of the file at which play starts
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    start: Option<String>,
    /// Who starts a partisan position [default: left]
    #[arg(long, value_enum, ignore_case = true, conflicts_with = "graph")]
    first: Option<First>,
}

impl Source {
    pub(crate) fn is_file(&self) -> bool {
        self.graph.is_some()
    }

    /// The table of all positions, if this is a ruleset that numbers them.
    pub(crate) fn table(&self) -> Answer<Option<Box<dyn Table>>> {
        Ok(self.position()?.and_then(|(position, _)| position.into_table()))
    }

    /// The position and who starts it, unless the source is a file.
    fn position(&self) -> Answer<Option<(Position, Player)>> {
        let Some(text) = &self.position else { return Ok(None) };
        let position = rulesets::position(text)?;
        let first = position.first_player(self.first)?;
        Ok(Some((position, first)))
    }

    pub(crate) fn load(&self) -> Answer<Box<dyn Playable>> {
        if let Some((position, first)) = self.position()? {
            return Ok(position.playable(first));
        }
        let path = self.graph.as_ref().expect("clap requires a position or a file");
        watched(|| self.load_file(path))
    }

    fn load_file(&self, path: &Path) -> Answer<Box<dyn Playable>> {
        let in_file = |cause: String| Failure::bad_input(abridged(cause)).at(path.display());
        let game =
            GraphGame::from_bytes(&read_file(path)?).map_err(|error| in_file(error.to_string()))?;
        let find = |name: &String| {
            game.position(name).ok_or_else(|| in_file(format!("no vertex is named `{name}`")))
        };
        let start = self.start.as_ref().map(find).transpose()?;
        let all: Vec<_> = game.positions().collect();
        let all = Box::new(move || all.clone());
        Ok(Box::new(Started::new(game, start, ToString::to_string).with_all(all)))
    }
}
