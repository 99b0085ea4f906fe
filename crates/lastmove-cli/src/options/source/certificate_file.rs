//! A certificate that is read only once the size of its game is known.
//!
//! In memory a certificate can take twelve times the room of its text. One with more entries than
//! the game has positions cannot be right, so the entries are counted before any is kept.

use std::path::Path;

use lastmove::repeat::Certificate;
use serde::{Deserialize, de::IgnoredAny};

use crate::io::{
    failure::{Answer, Failure},
    input::JsonFile,
    watchdog::watched,
};

pub(crate) struct CertificateFile<'p> {
    file: JsonFile<'p>,
    entries: usize,
}

/// `IgnoredAny` has no size, so these lists take no memory however long they are.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a certificate")]
struct Entries {
    pairs: Vec<IgnoredAny>,
    finish: Vec<IgnoredAny>,
}

impl<'p> CertificateFile<'p> {
    pub(crate) fn read(path: &'p Path) -> Answer<Self> {
        watched(|| {
            let file = JsonFile::read(path)?;
            let Entries { pairs, finish } = file.parse()?;
            Ok(Self { file, entries: pairs.len() + finish.len() })
        })
    }

    /// The certificate, for a game with so many positions.
    pub(crate) fn open(self, positions: usize) -> Answer<Certificate<String>> {
        if self.entries > positions {
            return Err(Failure::bad_input(
                "the certificate has more replies than this game has positions",
            ));
        }
        watched(|| self.file.parse())
    }
}
