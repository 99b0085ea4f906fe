//! An [`AtroposPosition`] through serde.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{AtroposPosition, MOST_SIZE, Triangle};

#[derive(Serialize, Deserialize)]
#[serde(rename = "AtroposPosition")]
struct Stored {
    size: u8,
    open: u64,
    marks: [u64; 3],
    reach: u64,
}

/// The fields are `size`, and then sets of circles as bits, by rows from the bottom: those `open`; for
/// each colour the `marks`, which have it or are barred from it; and those within `reach`.
impl Serialize for AtroposPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { open, marks, reach, size } = self;
        Stored { size, open, marks, reach }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AtroposPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { size, open, marks, reach } = Stored::deserialize(deserializer)?;
        let is_possible = (1..=MOST_SIZE).contains(&size.into())
            && (open | marks[0] | marks[1] | marks[2]) & !Triangle::of_size(size).circles() == 0
            && reach & !open == 0;
        let position = is_possible.then_some(Self { open, marks, reach, size });
        position.ok_or_else(|| D::Error::custom("this is not a position of Atropos"))
    }
}
