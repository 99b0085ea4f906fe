//! Saving and loading one solver whose positions go through serde.

use std::path::Path;

use serde::{Serialize, de::DeserializeOwned};

use super::{Codec, Reader, Saved, TableFile, Writer, unstorable};
use crate::{FileError, internal::archive::damaged, solver::Meter};

/// Reading a position is taken to need up to so many bytes of memory for each byte of the file.
const EXPANSION: u64 = 16;

/// Writes a position in postcard's format, as a run of bytes.
#[derive(Clone, Copy, Debug)]
pub struct Postcard;

impl<P: Eq + Serialize + DeserializeOwned> Codec<P> for Postcard {
    /// Each position is read back. One that has lost a field would give its result to another.
    fn encode(&self, position: &P, writer: &mut Writer) -> Result<(), FileError> {
        let bytes = postcard::to_extend(position, Vec::with_capacity(64));
        let bytes = bytes.map_err(|error| unstorable(format!("a position: {error}")))?;
        match postcard::take_from_bytes::<P>(&bytes) {
            Ok((copy, [])) if copy == *position => writer.bytes(&bytes),
            _ => Err(unstorable("a position does not read back from postcard".into())),
        }
    }

    fn decode(&self, reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Result<P, FileError> {
        let bytes = reader.bytes()?;
        meter.require(EXPANSION * bytes.len() as u64)?;
        match postcard::take_from_bytes(bytes) {
            Ok((position, [])) => Ok(position),
            _ => Err(damaged("it holds something that is not a position of this game")),
        }
    }
}

/// Adds what `solver` knows to the file's table for these rules.
pub fn save<S>(solver: &S, path: &Path, rules: &str) -> Result<(), FileError>
where
    S: Saved<Position: Eq + Serialize + DeserializeOwned>,
{
    TableFile::update(path, S::KIND, rules, &|earlier| solver.contents(earlier, &Postcard))
}

/// Adds the file's table for these rules to `solver`.
pub fn load<S>(
    solver: &mut S,
    path: &Path,
    rules: &str,
    meter: &mut Meter<'_>,
) -> Result<(), FileError>
where
    S: Saved<Position: Eq + Serialize + DeserializeOwned>,
{
    let file = TableFile::read(path, meter)?;
    let contents = file.get(S::KIND, rules).ok_or_else(|| file.refusal(S::KIND, rules))?;
    solver.absorb(contents, &Postcard, meter)
}
