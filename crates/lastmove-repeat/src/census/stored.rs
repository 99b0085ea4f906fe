//! Census parts through serde.
//!
//! Version 2 adds `checksum` to version 1. Both deal the graphs out among shards in the same way,
//! so their parts merge. To deal them in another way would take a new version that does not.

use lastmove_core::{
    Shard,
    internal::{VersionUpTo, Versioned, checksum, next_field},
};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess},
};

use super::{CensusCounts, CensusPart, Scope};

const LATEST: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "CensusPart")]
struct Stored {
    version: VersionUpTo<LATEST>,
    census: Scope,
    shard: Shard,
    counts: CensusCounts,
    checksum: Option<u32>,
}

impl Stored {
    /// It covers every number in the order written, and so is the same in every format.
    fn right_checksum(&self) -> u32 {
        let Scope { positions, limit, step } = self.census;
        let CensusCounts { won, lost, refusal_wins, refusal_losses, flips, changed } = self.counts;
        checksum(&[
            self.version.0.into(),
            positions.into(),
            limit.get().into(),
            step,
            self.shard.index().into(),
            self.shard.count().into(),
            won,
            lost,
            refusal_wins,
            refusal_losses,
            flips,
            changed,
        ])
    }
}

impl<'de> Versioned<'de> for Stored {
    const NAME: &'static str = "CensusPart";
    const FIELDS: &'static [&'static str] = &["version", "census", "shard", "counts", "checksum"];

    fn from_row<A: SeqAccess<'de>>(row: &mut A) -> Result<Self, A::Error> {
        let version: VersionUpTo<LATEST> = next_field(row)?;
        Ok(Self {
            version,
            census: next_field(row)?,
            shard: next_field(row)?,
            counts: next_field(row)?,
            checksum: if version.0 >= 2 { next_field(row)? } else { None },
        })
    }
}

impl Serialize for CensusPart {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { census, shard, counts } = *self;
        let mut stored =
            Stored { version: VersionUpTo(LATEST), census, shard, counts, checksum: None };
        stored.checksum = Some(stored.right_checksum());
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CensusPart {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::read(deserializer)?;
        let expected = (stored.version.0 >= 2).then(|| stored.right_checksum());
        if stored.checksum != expected {
            return Err(D::Error::custom("the part is damaged: its checksum does not match"));
        }
        Ok(Self { census: stored.census, shard: stored.shard, counts: stored.counts })
    }
}
