//! Saving and loading one solver whose positions go through serde.

use std::{cell::Cell, path::Path};

use serde::{Serialize, de::DeserializeOwned};

use super::{Codec, Contents, Filed, Reader, Saved, TableFile, Writer, unstorable};
use crate::{
    Budget,
    internal::{Meter, archive::damaged},
};

/// Reading a position is taken to need up to so many bytes of memory for each byte of the file.
const EXPANSION: u64 = 16;

/// Writes a position in postcard's format, as a run of bytes.
#[derive(Clone, Copy, Debug)]
pub struct Postcard;

impl<P: Serialize + DeserializeOwned> Codec<P> for Postcard {
    fn encode(&self, position: &P, writer: &mut Writer) -> Filed {
        let bytes = postcard::to_extend(position, Vec::with_capacity(64));
        writer.bytes(&bytes.map_err(|error| unstorable(format!("a position: {error}")))?)
    }

    fn decode(&self, reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Filed<P> {
        let bytes = reader.bytes()?;
        meter.require(EXPANSION * bytes.len() as u64)?;
        match postcard::take_from_bytes(bytes) {
            Ok((position, [])) => Ok(position),
            _ => Err(damaged("it holds something that is not a position of this game")),
        }
    }
}

/// As [`Postcard`], and makes sure that the first position can be read back. Some types, such as
/// untagged enums, can be written in that format but never read.
struct Checked {
    is_first: Cell<bool>,
}

impl<P: Eq + Serialize + DeserializeOwned> Codec<P> for Checked {
    fn encode(&self, position: &P, writer: &mut Writer) -> Filed {
        if self.is_first.take() {
            let mut trial = Writer::default();
            Postcard.encode(position, &mut trial)?;
            let copy = Postcard.decode(&mut trial.reader(), &mut Meter::new(&Budget::unlimited()));
            if !copy.is_ok_and(|copy: P| copy == *position) {
                return Err(unstorable("a position does not read back from postcard".into()));
            }
        }
        Postcard.encode(position, writer)
    }

    fn decode(&self, reader: &mut Reader<'_>, meter: &mut Meter<'_>) -> Filed<P> {
        Postcard.decode(reader, meter)
    }
}

/// Writes a file with the one table of `solver`.
pub fn save<S>(solver: &S, path: &Path, rules: &str) -> Filed
where
    S: Saved<Position: Eq + Serialize + DeserializeOwned>,
{
    save_contents(S::KIND, |codec| solver.contents(codec), path, rules)
}

/// Writes a file with the one table that `contents` makes.
pub fn save_contents<P: Eq + Serialize + DeserializeOwned>(
    kind: &str,
    contents: impl FnOnce(&dyn Codec<P>) -> Filed<Contents>,
    path: &Path,
    rules: &str,
) -> Filed {
    let mut file = TableFile::default();
    file.set(kind, rules, contents(&Checked { is_first: Cell::new(true) })?)?;
    file.write(path)
}

/// Adds the file's table for these rules to `solver`.
pub fn load<S>(solver: &mut S, path: &Path, rules: &str, meter: &mut Meter<'_>) -> Filed
where
    S: Saved<Position: Serialize + DeserializeOwned>,
{
    let file = TableFile::read(path, meter)?;
    let contents = file.get(S::KIND, rules).ok_or_else(|| file.refusal(S::KIND, rules))?;
    solver.absorb(contents, &Postcard, meter)
}
