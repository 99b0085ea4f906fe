//! Certificates through serde.
//!
//! Version 1 writes an entry of the finish as a position and an optional reply. JSON and its like
//! write `Some(reply)` as just the reply, so a reply that is itself written as null would read back
//! as no reply. Version 2 may leave any reply out of the finish, and list it in `null_replies`.
//! The writer does that with them all, since it cannot tell which a format would write as null.

use lastmove_core::internal::{VersionUpTo, Versioned, next_field};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess},
};

use super::Certificate;
use crate::Seat;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Certificate")]
struct Stored<P> {
    version: VersionUpTo<2>,
    start: P,
    winner: Seat,
    pairs: Vec<(P, P)>,
    finish: Vec<(P, Option<P>)>,
    /// Each reply that `finish` leaves out, after the index of its entry there.
    null_replies: Option<Vec<(usize, P)>>,
}

impl<'de, P: Deserialize<'de>> Versioned<'de> for Stored<P> {
    const NAME: &'static str = "Certificate";
    const FIELDS: &'static [&'static str] =
        &["version", "start", "winner", "pairs", "finish", "null_replies"];

    fn from_row<A: SeqAccess<'de>>(row: &mut A) -> Result<Self, A::Error> {
        let version: VersionUpTo<2> = next_field(row)?;
        Ok(Self {
            version,
            start: next_field(row)?,
            winner: next_field(row)?,
            pairs: next_field(row)?,
            finish: next_field(row)?,
            null_replies: if version.0 >= 2 { next_field(row)? } else { None },
        })
    }
}

impl<P: Serialize> Serialize for Certificate<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let replies = self.finish.iter().enumerate();
        let replies = replies.filter_map(|(index, (_, reply))| Some((index, reply.as_ref()?)));
        let stored = Stored {
            version: VersionUpTo(2),
            start: &self.start,
            winner: self.winner,
            pairs: self.pairs.iter().map(|(position, reply)| (position, reply)).collect(),
            finish: self.finish.iter().map(|(position, _)| (position, None)).collect(),
            null_replies: Some(replies.collect()),
        };
        stored.serialize(serializer)
    }
}

impl<'de, P: Deserialize<'de>> Deserialize<'de> for Certificate<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { version, start, winner, pairs, mut finish, null_replies } =
            Stored::read(deserializer)?;
        if null_replies.is_some() != (version.0 >= 2) {
            return Err(D::Error::custom("format version 2, and no other, has `null_replies`"));
        }
        for (index, reply) in null_replies.into_iter().flatten() {
            let Some((_, gap @ None)) = finish.get_mut(index) else {
                return Err(D::Error::custom(format!(
                    "the finish has no entry {index} that lacks a reply"
                )));
            };
            *gap = Some(reply);
        }
        Ok(Self { start, winner, pairs, finish })
    }
}
