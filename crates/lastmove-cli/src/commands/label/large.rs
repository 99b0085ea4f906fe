//! The flags for large games, as the settings of a `Labeller`.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Args;
use lastmove::{
    AnyPosition, Budget,
    catalogue::{CatalogueError, Position},
    graph::{AnyLabels, Labeller, Labels},
};
use lastmove_core::{FileError, internal::write_file};

use super::processes::{Processes, failure};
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
pub(super) struct LargeGames {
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

impl LargeGames {
    pub(super) fn is_used(&self) -> bool {
        self.symmetry
            || self.no_distances
            || self.save.is_some()
            || self.load.is_some()
            || self.needs_packing()
    }

    /// Whether an option is given that a labelling by index lacks.
    fn needs_packing(&self) -> bool {
        self.checkpoint.is_some() || self.processes.is_used()
    }

    /// Begins the log of `--progress`, for work that reports no stages of its own.
    pub(super) fn announce(&self, work: &str) {
        if self.progress {
            monitor::log(work);
        }
    }

    /// A ruleset with an index uses it for `--all`, and with any of these options that allows it.
    pub(super) fn labels(
        &self,
        position: &Position,
        start: &AnyPosition,
        extent: Extent,
        budget: &Budget,
    ) -> Answer<AnyLabels<'static, AnyPosition>> {
        self.check(position, extent)?;
        let labeller = self.labeller(position.rules_name(), budget)?;
        if let Some(path) = &self.load {
            self.announce("loading");
            let labels = load(position, start, extent, path).map_err(|it| it.at(path.display()))?;
            if self.save.is_some() && !labels.has_every_position() {
                return Err(Failure::bad_input(
                    "these labels are in a file already; copy it, and leave out --save",
                ));
            }
            return self.check_target(position, &labeller).map(|()| labels);
        }
        self.check_target(position, &labeller)?;
        let is_by_index = position.is_indexed()
            && !self.needs_packing()
            && (self.is_used() || extent == Extent::Everything);
        if is_by_index || !position.is_packed() {
            self.announce("labelling");
        }
        let label = || match is_by_index {
            true => position.label_by_index(&labeller, start).map_err(failure),
            false => position.label(&labeller, start).map_err(failure),
        };
        match &self.checkpoint {
            None => label(),
            Some(path) => saving_to(path, label).map_err(|failure| failure.resumable_from(path)),
        }
    }

    fn check(&self, position: &Position, extent: Extent) -> Answer {
        let has_files = self.save.is_some() || self.load.is_some();
        if self.no_distances && !position.is_indexed() {
            Err(Failure::bad_input(
                "--no-distances is for a ruleset that numbers its positions, such as `quixo`",
            ))
        } else if self.needs_packing() && extent == Extent::Everything {
            Err(Failure::bad_input(
                "--checkpoint and --processes label only what the start reaches, so leave out --all",
            ))
        } else if !position.is_packed()
            && (self.needs_packing() || has_files && !position.is_indexed())
        {
            Err(CatalogueError::NotPacked.into())
        } else {
            Ok(())
        }
    }

    fn labeller(&self, rules: &str, budget: &Budget) -> Answer<Labeller> {
        let lines = if self.progress { StageLines::Written } else { StageLines::Omitted };
        let mut labeller = Labeller::new()
            .with_budget(budget.clone())
            .with_progress(move |stage| monitor::show_stage(stage, lines));
        if self.symmetry {
            labeller = labeller.with_symmetry();
        }
        if self.no_distances {
            labeller = labeller.without_distances();
        }
        if self.save.is_some() {
            labeller = labeller.for_saving();
        }
        if let Some(path) = &self.checkpoint {
            labeller = labeller.with_checkpoint(path, rules, self.save_every);
        }
        self.processes.share(labeller, rules)
    }

    fn check_target(&self, position: &Position, labeller: &Labeller) -> Answer {
        let Some(path) = &self.save else { return Ok(()) };
        let path = self.processes.own_share(path);
        target::check(&path, "labels of this kind and these rules", || {
            self.overwrite || position.has_labels_in(labeller, &path)
        })
    }

    pub(super) fn save(&self, position: &Position, labels: &dyn Labels<AnyPosition>) -> Answer {
        let Some(path) = &self.save else { return Ok(()) };
        let save = || labels.save(path, position.rules_name());
        saving_to(path, || match save() {
            // The library replaces no other file, but it writes to an empty one.
            Err(FileError::OtherKind { .. }) if self.overwrite => {
                write_file(&self.processes.own_share(path), |_| Ok(()))?;
                save()
            }
            saved => saved,
        })
        .map_err(|error| Failure::not_written(path, error))
    }
}

fn load(
    position: &Position,
    start: &AnyPosition,
    extent: Extent,
    path: &Path,
) -> Answer<AnyLabels<'static, AnyPosition>> {
    let labels = watched(|| position.open_labels(path, start))?;
    if extent == Extent::Everything && !labels.has_every_position() {
        return Err(Failure::bad_input("--all needs labels of every position"));
    }
    match watched(|| labels.verdict(start))? {
        Some(_) => Ok(labels),
        None => Err(Failure::bad_input(
            "these labels are from a start that does not reach this position",
        )),
    }
}
