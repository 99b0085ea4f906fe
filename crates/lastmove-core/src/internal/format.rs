//! What the formats that go through serde share: versions and checksums.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

/// Writes the number `N`, and refuses to read any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FormatVersion<const N: u32>;

impl<const N: u32> Serialize for FormatVersion<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(N)
    }
}

impl<'de, const N: u32> Deserialize<'de> for FormatVersion<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if version == N => Ok(Self),
            version => Err(D::Error::custom(format!(
                "this is format version {version}, and this release of lastmove reads version {N}"
            ))),
        }
    }
}

/// The version of a format that has had several. It reads any from 1 to `LATEST`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct VersionUpTo<const LATEST: u32>(pub u32);

impl<'de, const LATEST: u32> Deserialize<'de> for VersionUpTo<LATEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if (1..=LATEST).contains(&version) => Ok(Self(version)),
            version => Err(D::Error::custom(format!(
                "this is format version {version}, and this release of lastmove reads 1 to {LATEST}"
            ))),
        }
    }
}

/// A stored struct whose later versions have more fields.
///
/// Where a format names fields, as JSON does, a derived `Deserialize` sees which are there. Where
/// it only puts them in a row, as postcard does, nothing but the version says where the row ends.
pub trait Versioned<'de>: Deserialize<'de> {
    /// The name under which the struct is written.
    const NAME: &'static str;
    /// The fields of the latest version, in order.
    const FIELDS: &'static [&'static str];

    /// Reads the version with [`next_field`], and then the fields that this version has.
    fn from_row<A: SeqAccess<'de>>(row: &mut A) -> Result<Self, A::Error>;

    /// Reads any version from any format.
    fn read<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct(Self::NAME, Self::FIELDS, FieldsOf(PhantomData))
    }
}

/// The next field of a row, which must have one.
pub fn next_field<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(row: &mut A) -> Result<T, A::Error> {
    row.next_element()?.ok_or_else(|| A::Error::custom("a field is missing"))
}

struct FieldsOf<T>(PhantomData<T>);

impl<'de, T: Versioned<'de>> Visitor<'de> for FieldsOf<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "struct {}", T::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut row: A) -> Result<T, A::Error> {
        T::from_row(&mut row)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields))
    }
}

/// The CRC-32 of these numbers, each as eight bytes with the lowest first.
pub fn checksum(numbers: &[u64]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    numbers.iter().for_each(|number| hasher.update(&number.to_le_bytes()));
    hasher.finalize()
}
