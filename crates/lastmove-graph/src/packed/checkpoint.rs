//! Keeps a checkpoint that every process of a team has finished.
//!
//! This is a two-phase commit. First each process writes its new checkpoint beside its old one, under a name that ends
//! in `.next`. Once all have reported that, each renames its new file over the old. So wherever a run is killed, either
//! the old checkpoint or the new is complete across all the processes.

use std::{fs, path::PathBuf, time::Duration};

use lastmove_core::{
    FileError,
    internal::{FileLock, archive::unsuitable},
    solver::Meter,
};

use super::{
    Halt, LabelError,
    file::{Identity, TableFile, share_path, with_suffix},
    team::{Member, Team},
};

/// The settings of `with_checkpoint`.
#[derive(Clone, Debug)]
pub(crate) struct Checkpoint {
    pub(crate) path: PathBuf,
    pub(crate) rules: String,
    pub(crate) interval: Duration,
}

/// The stamp of a process's file in a form that can be gathered: 1 and the stamp's two numbers.
type Announced = [u64; 3];

const NO_FILE: Announced = [0; 3];

fn announced(file: Option<&TableFile>) -> Announced {
    file.map_or(NO_FILE, |file| [1, file.header.stamp.run, file.header.stamp.step])
}

pub(super) fn fault_in(path: PathBuf, cause: FileError) -> Halt {
    match cause {
        FileError::Budget(spent) => spent.into(),
        cause => LabelError::Checkpoint { path, cause }.into(),
    }
}

impl Checkpoint {
    pub(super) fn fault(&self, cause: FileError, member: Member) -> Halt {
        fault_in(share_path(&self.path, member), cause)
    }

    /// Locks the checkpoint, since two runs would overwrite each other's work.
    pub(super) fn lock(&self, member: Member) -> Result<FileLock, Halt> {
        FileLock::take(&share_path(&self.path, member))
            .map_err(|cause| self.fault(cause.into(), member))
    }

    /// Where a process writes. One that is alone has no others to wait for.
    pub(super) fn next_path(&self, member: Member) -> PathBuf {
        let path = share_path(&self.path, member);
        if member.processes == 1 { path } else { with_suffix(&path, "next") }
    }

    /// Waits until every process has written its new file, and then lets it replace the old.
    pub(super) fn confirm(&self, team: &mut Team<'_>, meter: &mut Meter<'_>) -> Result<(), Halt> {
        team.gather([], meter)?;
        self.replace_old(team.member)
    }

    fn replace_old(&self, member: Member) -> Result<(), Halt> {
        if member.processes == 1 {
            return Ok(());
        }
        fs::rename(self.next_path(member), share_path(&self.path, member))
            .map_err(|cause| self.fault(cause.into(), member))
    }

    /// This process's old file and its new one.
    fn own_files(
        &self,
        identity: Identity,
        member: Member,
    ) -> Result<[Option<TableFile>; 2], Halt> {
        let is_alone = member.processes == 1;
        let in_other_form = if is_alone { with_suffix(&self.path, 0) } else { self.path.clone() };
        if let Ok(file) = TableFile::open(&in_other_form) {
            let (found, processes) = (in_other_form.display(), file.header.member.processes);
            let cause = format!(
                "{found} is there too, for another number of processes, which is {processes}"
            );
            return Err(self.fault(unsuitable(cause), member));
        }
        let open = |path: PathBuf| {
            let file = TableFile::open_if_there(&path).and_then(|file| {
                file.iter()
                    .try_for_each(|file| file.header.check(&self.rules, identity, member))?;
                Ok(file)
            });
            file.map_err(|cause| fault_in(path, cause))
        };
        Ok([
            open(share_path(&self.path, member))?,
            if is_alone { None } else { open(self.next_path(member))? },
        ])
    }

    /// This process's part of the last checkpoint that all finished, or `None` if there has been none.
    pub(super) fn last(
        &self,
        identity: Identity,
        team: &mut Team<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<TableFile>, Halt> {
        let member = team.member;
        let [old, new] = self.own_files(identity, member)?;
        // Damage must show before any process gives up its old file, and under the new one's own name.
        let whole = new.as_ref().map_or(Ok(()), TableFile::check_sections);
        whole.map_err(|cause| fault_in(self.next_path(member), cause))?;
        let olds = team.gather(announced(old.as_ref()), meter)?;
        let news = team.gather(announced(new.as_ref()), meter)?;
        let is_common = |stamp: &Announced| {
            *stamp != NO_FILE
                && olds.iter().zip(&news).all(|(old, new)| old == stamp || new == stamp)
        };
        // The new files are tried first, and every process tries them in the same order.
        match news.iter().chain(&olds).find(|stamp| is_common(stamp)) {
            Some(&stamp) if announced(new.as_ref()) == stamp => {
                self.replace_old(member)?;
                Ok(new)
            }
            Some(_) => Ok(old),
            None if olds.iter().all(|&old| old == NO_FILE) => Ok(None),
            None => {
                let cause = match olds.iter().position(|&old| old == NO_FILE) {
                    Some(process) => {
                        format!("process {process} has no checkpoint, and others have")
                    }
                    None => "the checkpoints of the processes are from different runs".into(),
                };
                Err(self.fault(unsuitable(cause), member))
            }
        }
    }
}
