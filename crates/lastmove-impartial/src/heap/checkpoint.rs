//! Saves the values found so far, and loads them again.
//!
//! Version 1 has two sections: the rule's code as text, or nothing if it has none, and then the
//! values from heap 0 as 32-bit integers.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use lastmove_core::{
    FileError,
    internal::{
        Meter,
        archive::{self, Format},
    },
};

use super::{HeapError, HeapRule, sequence::Sequence};

const FORMAT: Format = Format { kind: "heap checkpoint", version: 1 };
/// So many values at the start of a file, and at its end, are computed again on loading.
const RECHECKED: [usize; 2] = [512, 8];

#[derive(Debug)]
pub(super) struct Checkpoint {
    path: PathBuf,
    interval: Duration,
    saved_at: Instant,
    saved_count: usize,
}

pub(super) fn rule_name(rule: &impl HeapRule) -> String {
    rule.code().map(ToString::to_string).unwrap_or_default()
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
                FORMAT.save(&path, &[rule_name(rule).as_bytes(), &[]])?;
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
            let bytes: Vec<u8> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
            FORMAT.save(&self.path, &[rule_name(rule).as_bytes(), &bytes])?;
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
    let mut sequence = Sequence::default();
    for (heap, &value) in values.iter().enumerate() {
        let value = u32::from_le_bytes(value);
        if heap >= RECHECKED[0] && heap + RECHECKED[1] < values.len() {
            sequence.push(value, meter)?;
            continue;
        }
        sequence.extend(rule, meter)?;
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
