//! The file from which a hunt resumes.
//!
//! It is an [`archive`](lastmove_core::internal::archive) of the kind `hunt checkpoint`. Version 1 has three sections: the hunt's name;
//! the question, with the first size and the shard; and the progress, as the numbers of a [`Writer`]. A batch is its size and its number.
//!
//! | Field | As |
//! |---|---|
//! | The last batch that was begun | The batch, and the fingerprint of its size's count of batches with its first member |
//! | The members examined | A number |
//! | The batches up to that one that are not finished | How many, and each |
//! | Each find | Its batch, its index there, its count, and the fingerprint of the member with its answer |
//!
//! A fingerprint is the CRC-32 of `Debug` text.

use std::{
    collections::BTreeSet,
    fmt::Debug,
    io,
    path::{Path, PathBuf},
};

use lastmove_core::{
    FileError,
    internal::{
        FileLock, Replacement,
        archive::{Format, damaged, other_game},
        saved::{Reader, Writer},
    },
    solver::Meter,
};

use crate::report::Batch;

const FORMAT: Format = Format { kind: "hunt checkpoint", version: 1 };

pub(crate) fn fingerprint(of: &impl Debug) -> u32 {
    crc32fast::hash(format!("{of:?}").as_bytes())
}

pub(crate) struct Saved {
    pub(crate) latest: Batch,
    pub(crate) fingerprint: u32,
    pub(crate) examined: u64,
    pub(crate) unfinished: BTreeSet<Batch>,
    pub(crate) finds: Vec<SavedFind>,
}

pub(crate) struct SavedFind {
    pub(crate) place: (Batch, u64),
    pub(crate) count: u64,
    pub(crate) fingerprint: u32,
}

/// No other run can use the file while this lives.
pub(crate) struct CheckpointFile {
    path: PathBuf,
    name: String,
    question: String,
    is_occupied: bool,
    _lock: FileLock,
}

impl CheckpointFile {
    /// Fails now, and not after hours of work, if the file cannot be written.
    pub(crate) fn open(path: &Path, name: &str, question: &str) -> Result<Self, FileError> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it must be a regular file").into());
        }
        let _lock = FileLock::take(path)?;
        let is_occupied = Replacement::begin(path)?.old_file().is_some();
        Ok(Self {
            path: path.into(),
            name: name.into(),
            question: question.into(),
            is_occupied,
            _lock,
        })
    }

    pub(crate) fn read(&self, meter: &mut Meter<'_>) -> Result<Option<Saved>, FileError> {
        if !self.is_occupied {
            return Ok(None);
        }
        // A number of one byte takes eight in memory, or more in a set.
        let bytes = self.path.metadata()?.len().saturating_mul(24);
        let _held = meter.hold(bytes.try_into().unwrap_or(isize::MAX as usize))?;
        let [name, question, progress] = FORMAT.load(&self.path)?;
        if name != self.name.as_bytes() || question != self.question.as_bytes() {
            let shown = |text: &[u8]| {
                String::from_iter(String::from_utf8_lossy(text).escape_debug().take(100))
            };
            return Err(other_game(format!(
                "it is of the hunt `{}`: {}",
                shown(&name),
                shown(&question)
            )));
        }
        let progress = Writer::from(progress);
        let reader = &mut progress.reader();
        let (latest, fingerprint, examined) = (batch(reader)?, narrow(reader)?, reader.number()?);
        let unfinished = (0..reader.number()?).map(|_| batch(reader)).collect::<Result<_, _>>()?;
        let mut finds = Vec::new();
        while !reader.is_empty() {
            let place = (batch(reader)?, reader.number()?);
            finds.push(SavedFind { place, count: reader.number()?, fingerprint: narrow(reader)? });
        }
        Ok(Some(Saved { latest, fingerprint, examined, unfinished, finds }))
    }

    pub(crate) fn write(&self, saved: &Saved) -> Result<(), FileError> {
        let Saved { latest, fingerprint, examined, unfinished, finds } = saved;
        let batch = |batch: &Batch| [batch.size as u64, batch.number];
        let opening = batch(latest).into_iter().chain([
            (*fingerprint).into(),
            *examined,
            unfinished.len() as u64,
        ]);
        let finds = finds.iter().flat_map(|SavedFind { place, count, fingerprint }| {
            batch(&place.0).into_iter().chain([place.1, *count, (*fingerprint).into()])
        });
        let mut progress = Writer::default();
        opening
            .chain(unfinished.iter().flat_map(batch))
            .chain(finds)
            .try_for_each(|it| progress.number(it))?;
        FORMAT
            .save(&self.path, &[self.name.as_bytes(), self.question.as_bytes(), progress.as_ref()])
    }
}

fn narrow<T: TryFrom<u64>>(reader: &mut Reader<'_>) -> Result<T, FileError> {
    reader.number()?.try_into().map_err(|_| damaged("a number is too large"))
}

fn batch(reader: &mut Reader<'_>) -> Result<Batch, FileError> {
    Ok(Batch { size: narrow(reader)?, number: reader.number()? })
}
