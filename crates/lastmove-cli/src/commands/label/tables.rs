//! The labellings that store no arcs: by index, and by packed positions.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use lastmove::{
    Budget, FileError,
    catalogue::{AllLabels, CatalogueError, Reachable, Tablebase},
};

use super::processes::Processes;
use crate::{
    io::{
        failure::{Answer, Failure},
        monitor::{self, StageLines},
        stopping::saving_to,
        target,
        watchdog::watched,
    },
    options::{source::Extent, values::seconds},
};

#[derive(Args)]
#[command(next_help_heading = "Large games")]
pub(super) struct TableOptions {
    /// Label and count one position of each symmetry class
    #[arg(long)]
    symmetry: bool,
    /// Keep two bits a position, and no distances or best moves; for a ruleset with an index
    #[arg(long, conflicts_with_all = ["checkpoint", "save_every", "Processes"])]
    no_distances: bool,
    /// Write the labels to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Replace that file even if it has something other than labels of these rules
    #[arg(long, requires = "save")]
    overwrite: bool,
    /// Answer from labels that --save wrote
    #[arg(long, value_name = "FILE", conflicts_with_all = ["symmetry", "no_distances", "checkpoint", "save_every", "Processes"])]
    load: Option<PathBuf>,
    /// Resume from this file if it exists, and save to it as the work goes on
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// How often to save a checkpoint
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "300", requires = "checkpoint")]
    save_every: Duration,
    /// Write the stage of the work to standard error every ten seconds, as for a log
    #[arg(long)]
    progress: bool,
    #[command(flatten)]
    processes: Processes,
}

impl TableOptions {
    pub(super) fn is_used(&self) -> bool {
        self.symmetry
            || self.no_distances
            || self.save.is_some()
            || self.load.is_some()
            || self.needs_packing()
    }

    /// Whether an option is given that a labelling by index lacks.
    pub(super) fn needs_packing(&self) -> bool {
        self.checkpoint.is_some() || self.processes.is_used()
    }

    /// Begins the log of `--progress`, for work that reports no stages of its own.
    pub(super) fn announce(&self, work: &str) {
        if self.progress {
            monitor::log(work);
        }
    }

    /// Labels every position. Only if `--load` names labels of the other kind is `reachable` used.
    pub(super) fn by_index(
        &self,
        mut tablebase: Tablebase,
        reachable: &Reachable,
        extent: Extent,
        budget: &Budget,
    ) -> Answer<AllLabels> {
        if let Some(path) = &self.load {
            self.announce("loading");
            let error = match watched(|| tablebase.load(path)) {
                Ok(labels) => {
                    self.check_target(|path| tablebase.is_saved_in(path))?;
                    return Ok(labels);
                }
                Err(error) => error,
            };
            return match &error {
                _ if extent == Extent::Everything => Err(Failure::bad_input(format!(
                    "{error}; --all needs labels of every position"
                ))
                .at(path.display())),
                FileError::OtherKind { .. } => self.by_packing(reachable.clone(), budget),
                FileError::Io(cause) if cause.kind() == ErrorKind::NotFound => {
                    self.by_packing(reachable.clone(), budget)
                }
                _ => Err(Failure::bad_input(error).at(path.display())),
            };
        }
        self.check_target(|path| tablebase.is_saved_in(path))?;
        if self.symmetry {
            tablebase = tablebase.with_symmetry();
        }
        if self.no_distances {
            tablebase = tablebase.without_distances();
        }
        self.announce("labelling by index");
        Ok(tablebase.label_all(budget)?)
    }

    /// Labels what the start can reach.
    pub(super) fn by_packing(
        &self,
        mut reachable: Reachable,
        budget: &Budget,
    ) -> Answer<AllLabels> {
        if self.no_distances {
            return Err(Failure::bad_input(
                "--no-distances is for a ruleset that numbers its positions, such as `quixo`",
            ));
        }
        if self.load.is_some() && self.save.is_some() {
            return Err(Failure::bad_input(
                "these labels are in a file already; copy it, and leave out --save",
            ));
        }
        if !reachable.is_packed() && (self.save.is_some() || self.load.is_some()) {
            return Err(CatalogueError::NotPacked.into());
        }
        if let Some(path) = &self.load {
            self.announce("loading");
            return load(&reachable, path);
        }
        if !reachable.is_packed() {
            self.announce("labelling with arcs");
        }
        self.check_target(|path| reachable.is_saved_in(path))?;
        if self.symmetry {
            reachable = reachable.with_symmetry();
        }
        let lines = if self.progress { StageLines::Written } else { StageLines::Omitted };
        reachable = reachable.with_progress(move |stage| monitor::show_stage(stage, lines));
        Ok(match &self.checkpoint {
            None => self.processes.label(&reachable, budget)?,
            Some(path) => {
                let reachable = reachable.with_checkpoint(path, self.save_every);
                saving_to(path, || self.processes.label(&reachable, budget))
                    .map_err(|failure| failure.resumable_from(path))?
            }
        })
    }

    fn check_target(&self, is_own: impl FnOnce(&Path) -> bool) -> Answer {
        let Some(path) = &self.save else { return Ok(()) };
        let path = self.processes.own_share(path);
        target::check(&path, "labels of this kind and these rules", || {
            self.overwrite || is_own(&path)
        })
    }

    pub(super) fn save(&self, labels: &AllLabels) -> Answer {
        let Some(path) = &self.save else { return Ok(()) };
        saving_to(path, || labels.save(path)).map_err(|error| Failure::not_written(path, error))
    }
}

fn load(reachable: &Reachable, path: &Path) -> Answer<AllLabels> {
    let labels = watched(|| reachable.load(path))
        .map_err(|error| Failure::from(error).at(path.display()))?;
    match labels.verdict() {
        Some(_) => Ok(labels),
        None => Err(Failure::bad_input(
            "these labels are from a start that does not reach this position",
        )
        .at(path.display())),
    }
}
