//! Certificates through serde.
//!
//! Version 1 writes an entry of the finish as a position and an optional reply. JSON and its like
//! write `Some(reply)` as just the reply, so a reply that is itself written as null would read back
//! as no reply. Version 2 lists those replies apart, in `null_replies`. It is written only when there
//! is one, so every other certificate can be read by any release.

use lastmove_core::internal::{VersionUpTo, Versioned, next_field};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess},
};

use super::{Certificate, null::is_null};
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
    #[serde(skip_serializing_if = "Option::is_none")]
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
        let mut finish = Vec::with_capacity(self.finish.len());
        let mut null_replies = Vec::new();
        for (index, (position, reply)) in self.finish.iter().enumerate() {
            match reply {
                Some(reply) if is_null(reply) => {
                    finish.push((position, None));
                    null_replies.push((index, reply));
                }
                reply => finish.push((position, reply.as_ref())),
            }
        }
        let null_replies = Some(null_replies).filter(|replies| !replies.is_empty());
        let stored = Stored {
            version: VersionUpTo(if null_replies.is_some() { 2 } else { 1 }),
            start: &self.start,
            winner: self.winner,
            pairs: self.pairs.iter().map(|(position, reply)| (position, reply)).collect(),
            finish,
            null_replies,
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
