//! The file of one process's table, whether finished or a checkpoint.
//!
//! Version 1 has 257 sections, each with its own checksum, so that a query reads only the one that it needs. Numbers
//! are LEB128 varints. One of 128 bits is written as its two halves, the higher first.
//!
//! - The header: the name of the rules; the start's number; whether symmetry was used; the fingerprint; the process
//!   and the number of processes; whether keys are wide; the two numbers of the stamp; and the phase. That is 0 while
//!   exploring; 1 and the next round's distance; or 2, the counts of won, lost and drawn positions, and the greatest
//!   distance.
//! - Each shard: how many keys it has; for each in order, how many keys are skipped before it, and its label; and then
//!   some of the waiting keys. A label is 0 if open, 2d + 1 if won at distance d, and 2d + 2 if lost.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

use lastmove_core::{
    FileError, Verdict,
    internal::{
        archive::{Format, SectionFile, damaged, other_game, unsuitable},
        saved::{Reader, Writer},
    },
    solver::Meter,
};

use super::{
    explore::Waiting,
    key::{Key, SHARDS, Width},
    rules::Symmetry,
    shard::Shard,
    team::Member,
};
use crate::Label;

const FORMAT: Format = Format { kind: "packed labelling", version: 1 };

/// What is being labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Identity {
    pub(super) start: u128,
    pub(super) symmetry: Symmetry,
    pub(super) fingerprint: u64,
}

/// Identifies a checkpoint, by its run and its step. The files of different processes fit together if their stamps
/// are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp {
    /// Chosen at random.
    pub(super) run: u64,
    pub(super) step: u64,
}

/// The results of a finished labelling, over all the processes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Totals {
    pub(super) won: u64,
    pub(super) lost: u64,
    pub(super) drawn: u64,
    /// Zero if nothing is won or lost.
    pub(super) furthest: u32,
}

impl Totals {
    pub(super) fn count(self, verdict: Verdict) -> u64 {
        match verdict {
            Verdict::Win => self.won,
            Verdict::Loss => self.lost,
            Verdict::Draw => self.drawn,
        }
    }

    pub(super) fn position_count(self) -> u64 {
        self.won.saturating_add(self.lost).saturating_add(self.drawn)
    }

    pub(super) fn most_plies(self) -> Option<u32> {
        (self.won != 0 || self.lost != 0).then_some(self.furthest)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Exploring,
    /// The round for this distance is next, or under way.
    Labelling {
        distance: u32,
    },
    Finished(Totals),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) rules: String,
    pub(super) identity: Identity,
    pub(super) member: Member,
    pub(super) width: Width,
    pub(super) stamp: Stamp,
    pub(super) phase: Phase,
}

/// `path` with a dot and `suffix` after it.
pub(super) fn with_suffix(path: &Path, suffix: impl std::fmt::Display) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{suffix}"));
    name.into()
}

/// The file of one process, where the user has named one for all.
pub(super) fn share_path(path: &Path, member: Member) -> PathBuf {
    if member.processes == 1 { path.into() } else { with_suffix(path, member.process) }
}

fn write_bits(writer: &mut Writer, bits: u128, width: Width) -> Result<(), FileError> {
    if width == Width::Wide {
        writer.number((bits >> 64) as u64)?;
    }
    writer.number(bits as u64)
}

fn read_bits(reader: &mut Reader<'_>, width: Width) -> Result<u128, FileError> {
    let high = if width == Width::Wide { reader.number()? } else { 0 };
    Ok(u128::from(high) << 64 | u128::from(reader.number()?))
}

fn out_of_range() -> FileError {
    damaged("a number is out of range")
}

fn read_small<T: TryFrom<u64>>(reader: &mut Reader<'_>) -> Result<T, FileError> {
    reader.number()?.try_into().map_err(|_| out_of_range())
}

pub(super) fn label_code(label: Label) -> u64 {
    match label {
        Label::Drawn => 0,
        Label::Won { plies } => 2 * u64::from(plies) + 1,
        Label::Lost { plies } => 2 * u64::from(plies) + 2,
    }
}

pub(super) fn label_from_code(code: u64) -> Option<Label> {
    let Some(code) = code.checked_sub(1) else { return Some(Label::Drawn) };
    let plies = u32::try_from(code / 2).ok().filter(|&plies| plies != u32::MAX)?;
    Some(if code % 2 == 0 { Label::Won { plies } } else { Label::Lost { plies } })
}

impl Header {
    fn written(&self) -> Result<Writer, FileError> {
        let mut writer = Writer::default();
        writer.bytes(self.rules.as_bytes())?;
        write_bits(&mut writer, self.identity.start, Width::Wide)?;
        let mut numbers = vec![
            (self.identity.symmetry == Symmetry::Used).into(),
            self.identity.fingerprint,
            self.member.process as u64,
            self.member.processes as u64,
            (self.width == Width::Wide).into(),
            self.stamp.run,
            self.stamp.step,
        ];
        match self.phase {
            Phase::Exploring => numbers.push(0),
            Phase::Labelling { distance } => numbers.extend([1, distance.into()]),
            Phase::Finished(Totals { won, lost, drawn, furthest }) => {
                numbers.extend([2, won, lost, drawn, furthest.into()]);
            }
        }
        numbers.into_iter().try_for_each(|number| writer.number(number))?;
        Ok(writer)
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, FileError> {
        let rules = String::from_utf8_lossy(reader.bytes()?).into();
        let identity = Identity {
            start: read_bits(reader, Width::Wide)?,
            symmetry: *reader.one_of(&[Symmetry::Ignored, Symmetry::Used])?,
            fingerprint: reader.number()?,
        };
        let member = Member { process: read_small(reader)?, processes: read_small(reader)? };
        let width = *reader.one_of(&[Width::Narrow, Width::Wide])?;
        let stamp = Stamp { run: reader.number()?, step: reader.number()? };
        let phase = match reader.number()? {
            0 => Phase::Exploring,
            1 => Phase::Labelling { distance: read_small(reader)? },
            2 => Phase::Finished(Totals {
                won: reader.number()?,
                lost: reader.number()?,
                drawn: reader.number()?,
                furthest: read_small(reader)?,
            }),
            _ => return Err(out_of_range()),
        };
        if member.process >= member.processes {
            return Err(out_of_range());
        }
        Ok(Self { rules, identity, member, width, stamp, phase })
    }

    /// Fails unless this is the header of a file for `member`, in the work of these `rules` and this `identity`.
    pub(super) fn check(
        &self,
        rules: &str,
        identity: Identity,
        member: Member,
    ) -> Result<(), FileError> {
        let Member { process, processes } = self.member;
        if self.rules != rules {
            Err(other_game(format!("it labels {:?}", self.rules)))
        } else if self.identity.symmetry != identity.symmetry {
            let with = if self.identity.symmetry == Symmetry::Used { "with" } else { "without" };
            Err(unsuitable(format!("it was made {with} symmetry")))
        } else if self.identity.start != identity.start {
            Err(unsuitable("it has another start"))
        } else if self.identity.fingerprint != identity.fingerprint {
            Err(other_game("its moves, endings or packed numbers differ".into()))
        } else if self.member != member {
            Err(unsuitable(format!("it is the share of process {process} among {processes}")))
        } else {
            Ok(())
        }
    }
}

/// Writes a table, with the keys that are waiting. Labels from a round that is still under way are left out.
pub(super) fn save<K: Key>(
    path: &Path,
    header: &Header,
    shards: &[Shard<K>],
    waiting: &Waiting<K>,
) -> Result<(), FileError> {
    let is_settled = |label: &Label| match (header.phase, label.plies()) {
        (Phase::Labelling { distance }, Some(plies)) => plies < distance,
        _ => true,
    };
    let batches_in_a_section = waiting.batches.len().div_ceil(SHARDS);
    let section = |(index, shard): (usize, &Shard<K>)| {
        let mut writer = Writer::default();
        writer.number(shard.key_count() as u64)?;
        let mut least = (index as u128) << (K::BITS - 8);
        for place in shard.places() {
            let key = shard.key(place).into();
            write_bits(&mut writer, key - least, K::WIDTH)?;
            writer.number(Some(shard.label(place)).filter(is_settled).map_or(0, label_code))?;
            least = key.wrapping_add(1);
        }
        let batches =
            waiting.batches.iter().skip(index * batches_in_a_section).take(batches_in_a_section);
        batches.flatten().try_for_each(|&key| write_bits(&mut writer, key.into(), K::WIDTH))?;
        Ok(writer)
    };
    FORMAT.save_by_section(
        path,
        [header.written()].into_iter().chain(shards.iter().enumerate().map(section)),
    )
}

/// A file whose header has been read.
#[derive(Debug)]
pub(super) struct TableFile {
    pub(super) header: Header,
    sections: SectionFile,
}

impl TableFile {
    pub(super) fn open(path: &Path) -> Result<Self, FileError> {
        let sections = FORMAT.open(path, 1 + SHARDS)?;
        let header = Header::read(&mut Writer::from(sections.read(0)?).reader())?;
        Ok(Self { header, sections })
    }

    pub(super) fn open_if_there(path: &Path) -> Result<Option<Self>, FileError> {
        match Self::open(path) {
            Err(FileError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(None),
            opened => opened.map(Some),
        }
    }

    pub(super) fn check_sections(&self) -> Result<(), FileError> {
        (1..=SHARDS).try_for_each(|section| self.sections.read(section).map(drop))
    }

    /// Reads a shard, and the waiting keys that are saved with it. `K` has the header's width.
    pub(super) fn shard<K: Key>(
        &self,
        index: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(Shard<K>, Vec<K>), FileError> {
        let section = Writer::from(self.sections.read(1 + index)?);
        let reader = &mut section.reader();
        let count = read_small(reader)?;
        if count > section.as_ref().len() {
            return Err(damaged("an entry is cut short"));
        }
        let mut least = Some((index as u128) << (K::BITS - 8));
        let shard = Shard::from_sorted(index, count, meter, || {
            let skipped = read_bits(reader, K::WIDTH)?;
            let key = least.and_then(|least| least.checked_add(skipped));
            let key =
                key.filter(|key| key >> (K::BITS - 8) == index as u128).ok_or_else(out_of_range)?;
            least = key.checked_add(1);
            let label = label_from_code(reader.number()?).ok_or_else(out_of_range)?;
            Ok::<_, FileError>((K::from_low_bits(key), label))
        })?;
        let mut waiting = Vec::new();
        while !reader.is_empty() {
            waiting.push(K::from_low_bits(read_bits(reader, K::WIDTH)?));
        }
        Ok((shard, waiting))
    }
}

/// Whether the file is of this format, and for these rules.
pub(super) fn is_for_rules(path: &Path, rules: &str) -> bool {
    TableFile::open(path).is_ok_and(|file| file.header.rules == rules)
}
