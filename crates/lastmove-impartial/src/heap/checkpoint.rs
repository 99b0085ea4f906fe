//! Saves the values found so far, and loads them again.
//!
//! Version 1 has two sections: the rule's code as text, or nothing if it has none, and then the
//! values from heap 0 as 32-bit integers.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use lastmove_core::{
    FileError,
    internal::{
        Replacement,
        archive::{self, Format},
        saved::Sampler,
    },
    solver::Meter,
};

use super::{HeapError, HeapRule, sequence::Sequence};

const FORMAT: Format = Format { kind: "heap checkpoint", version: 1 };
/// On loading, values are computed again for about so many steps: all of them if that is enough.
const CHECK_STEPS: u64 = 1 << 23;
/// So many at the end are, whatever they cost.
const LAST_CHECKED: usize = 8;

#[derive(Debug)]
pub(super) struct Checkpoint {
    path: PathBuf,
    interval: Duration,
    saved_at: Instant,
    saved_count: usize,
}

fn rule_name(rule: &impl HeapRule) -> String {
    rule.code().map(ToString::to_string).unwrap_or_default()
}

pub(super) fn sections(rule: &impl HeapRule, values: &[u32]) -> [Vec<u8>; 2] {
    [rule_name(rule).into_bytes(), values.iter().flat_map(|value| value.to_le_bytes()).collect()]
}

/// Leaves the file as it is if another run has taken the same sequence further. Anything in it but a
/// whole checkpoint of this sequence is an error.
fn write(path: &Path, rule: &impl HeapRule, values: &[u32]) -> Result<(), FileError> {
    let replacement = Replacement::begin(path)?;
    let [name, values] = sections(rule, values);
    if let Some([old_name, old]) = replacement.old_file().map(|old| FORMAT.load(old)).transpose()? {
        if old_name != name || old.iter().zip(&values).any(|(old, new)| old != new) {
            return Err(archive::other_game("another run has saved other values in it".into()));
        }
        if old.len() >= values.len() {
            return Ok(());
        }
    }
    Ok(replacement.finish(|file| FORMAT.write(file, &[&name, &values]))?)
}

impl Checkpoint {
    /// The sequence is empty if there is no file yet.
    pub(super) fn open(
        path: PathBuf,
        interval: Duration,
        rule: &impl HeapRule,
        meter: &mut Meter<'_>,
    ) -> Result<(Self, Sequence), HeapError> {
        let sequence = match FORMAT.load(&path) {
            Ok([name, values]) => restore(&name, &values, rule, meter)?,
            Err(FileError::Io(error)) if error.kind() == std::io::ErrorKind::NotFound => {
                // Saved at once, so that a path that cannot be written does not waste a long run.
                write(&path, rule, &[])?;
                Sequence::default()
            }
            Err(error) => return Err(error.into()),
        };
        let saved_count = sequence.values().len();
        Ok((Self { path, interval, saved_at: Instant::now(), saved_count }, sequence))
    }

    pub(super) fn is_due(&self) -> bool {
        self.saved_at.elapsed() >= self.interval
    }

    pub(super) fn save(&mut self, rule: &impl HeapRule, values: &[u32]) -> Result<(), FileError> {
        if values.len() > self.saved_count {
            write(&self.path, rule, values)?;
            (self.saved_at, self.saved_count) = (Instant::now(), values.len());
        }
        Ok(())
    }
}

pub(super) fn restore(
    name: &[u8],
    bytes: &[u8],
    rule: &impl HeapRule,
    meter: &mut Meter<'_>,
) -> Result<Sequence, HeapError> {
    if name != rule_name(rule).as_bytes() {
        let name = if name.is_empty() {
            "a rule with no code".into()
        } else {
            String::from_utf8_lossy(name)
        };
        return Err(archive::other_game(format!("it holds the values of {name}")).into());
    }
    let (values, []) = bytes.as_chunks::<4>() else {
        return Err(archive::damaged("it ends in part of a value").into());
    };
    meter.for_a_check(|meter| checked_sequence(values, rule, meter))
}

fn checked_sequence(
    values: &[[u8; 4]],
    rule: &impl HeapRule,
    meter: &mut Meter<'_>,
) -> Result<Sequence, HeapError> {
    let mut sampler = Sampler::new(values.len(), CHECK_STEPS);
    let mut sequence = Sequence::default();
    for (heap, &value) in values.iter().enumerate() {
        let value = u32::from_le_bytes(value);
        if !sampler.takes_next() && heap + LAST_CHECKED < values.len() {
            sequence.push(value, meter)?;
            continue;
        }
        let before = meter.progress().steps();
        sequence.extend(rule, meter)?;
        sampler.spend(meter.progress().steps() - before);
        let right = sequence.values()[heap];
        if value != right {
            return Err(archive::other_game(format!(
                "it gives a heap of {heap} the value {value}, not {right}"
            ))
            .into());
        }
    }
    Ok(sequence)
}
