//! A [`NimaniaPosition`] through serde.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::NimaniaPosition;

#[derive(Serialize, Deserialize)]
#[serde(rename = "NimaniaPosition")]
struct Stored {
    piles: Vec<(u64, u128)>,
    turn: u64,
}

/// The fields are `piles` and `turn`, as the methods give them.
impl Serialize for NimaniaPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { piles: self.piles.to_vec(), turn: self.turn }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for NimaniaPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { piles, turn } = Stored::deserialize(deserializer)?;
        // The upper limits leave room for more moves than any run can make.
        let is_possible = (1..u64::MAX / 2).contains(&turn)
            && piles.is_sorted_by(|a, b| a.0 < b.0)
            && piles.iter().all(|(size, count)| *size > 0 && (1..u128::MAX / 2).contains(count));
        let position = is_possible.then(|| Self { piles: piles.into(), turn });
        position.ok_or_else(|| D::Error::custom("this is not a position of Nimania"))
    }
}
