//! The two things that a saved table is made of: numbers and byte strings.
//!
//! A number is a varint, in unsigned LEB128. A byte string has its length in front.

use std::io;

use crate::{FileError, internal::archive::damaged};

const MOST_NUMBER_BYTES: usize = 10;

/// A section that is being written, or that has been read from a file.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    bytes: Vec<u8>,
}

impl Writer {
    pub fn number(&mut self, number: u64) -> Result<(), FileError> {
        self.reserve(MOST_NUMBER_BYTES)?;
        leb128::write::unsigned(&mut self.bytes, number)?;
        Ok(())
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.number(bytes.len() as u64)?;
        self.reserve(bytes.len())?;
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { rest: &self.bytes }
    }

    /// Work is often saved because memory has run short, so a refusal must not abort.
    fn reserve(&mut self, more: usize) -> io::Result<()> {
        self.bytes.try_reserve(more).map_err(|_| io::ErrorKind::OutOfMemory.into())
    }
}

impl From<Vec<u8>> for Writer {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes }
    }
}

impl AsRef<[u8]> for Writer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// What is left to read of a section.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn number(&mut self) -> Result<u64, FileError> {
        leb128::read::unsigned(&mut self.rest).map_err(|error| match error {
            leb128::read::Error::Overflow => damaged("a number is too large"),
            leb128::read::Error::IoError(_) => damaged("a number has no end"),
        })
    }

    pub fn bytes(&mut self) -> Result<&'a [u8], FileError> {
        let length = usize::try_from(self.number()?).ok();
        let bytes = length.and_then(|length| self.rest.split_off(..length));
        bytes.ok_or_else(|| damaged("an entry is cut short"))
    }

    /// Reads a number, and gives the item at that index.
    pub fn one_of<'t, T>(&mut self, items: &'t [T]) -> Result<&'t T, FileError> {
        let item = usize::try_from(self.number()?).ok().and_then(|index| items.get(index));
        item.ok_or_else(|| damaged("an entry refers to something that is not there"))
    }
}
