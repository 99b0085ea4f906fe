//! The two things that a table is made of: numbers, and runs of bytes.
//!
//! A number takes seven bits to a byte, the lowest first, with the top bit set in all but the last.
//! A run of bytes has its length in front.

use std::io;

use super::Filed;
use crate::internal::archive::damaged;

const MORE: u8 = 0x80;
const MOST_NUMBER_BYTES: usize = 10;

/// A section that is being written, or that has been read from a file.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    bytes: Vec<u8>,
}

impl Writer {
    pub fn number(&mut self, mut number: u64) -> Filed {
        self.reserve(MOST_NUMBER_BYTES)?;
        while number >= MORE.into() {
            self.bytes.push(number as u8 | MORE);
            number >>= 7;
        }
        self.bytes.push(number as u8);
        Ok(())
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Filed {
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

    pub fn number(&mut self) -> Filed<u64> {
        let mut number = 0u128;
        for (index, &byte) in self.rest.iter().take(MOST_NUMBER_BYTES).enumerate() {
            number |= u128::from(byte & !MORE) << (7 * index);
            if byte < MORE {
                self.rest = &self.rest[index + 1..];
                return number.try_into().map_err(|_| damaged("a number is too large"));
            }
        }
        Err(damaged("a number has no end"))
    }

    pub fn bytes(&mut self) -> Filed<&'a [u8]> {
        let length = usize::try_from(self.number()?).ok();
        let bytes = length.and_then(|length| self.rest.split_off(..length));
        bytes.ok_or_else(|| damaged("an entry is cut short"))
    }

    /// Reads a number, and gives the item at that index.
    pub fn one_of<'t, T>(&mut self, items: &'t [T]) -> Filed<&'t T> {
        let item = usize::try_from(self.number()?).ok().and_then(|index| items.get(index));
        item.ok_or_else(|| damaged("an entry refers to something that is not there"))
    }
}
