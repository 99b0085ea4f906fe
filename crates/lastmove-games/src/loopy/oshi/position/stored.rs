//! An [`OshiPosition`] through serde.

use lastmove_core::Player;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{MOST_SIDE, OshiPosition, Place, Tower};

#[derive(Serialize, Deserialize)]
#[serde(rename = "OshiPosition")]
struct Stored {
    size: Place,
    towers: Vec<Tower>,
    scores: [u32; 2],
    mover: Player,
}

/// The fields are `size`, `towers`, `scores` and `mover`. A tower has a `place`, an `owner`, a `height`,
/// and the places that it is `barred` from.
impl Serialize for OshiPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { scores, mover, size, .. } = self;
        Stored { size, towers: self.towers.to_vec(), scores, mover }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for OshiPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { size, towers, scores, mover } = Stored::deserialize(deserializer)?;
        let is_inside = |[row, column]: Place| row < size[0] && column < size[1];
        let is_tower = |&Tower { place, height, barred, .. }: &Tower| {
            is_inside(place)
                && (1..=3).contains(&height)
                && barred.into_iter().flatten().all(is_inside)
        };
        let is_possible = size.iter().all(|&side| (1..=MOST_SIDE).contains(&side.into()))
            && towers.iter().all(is_tower)
            && towers.is_sorted_by(|a, b| a.place < b.place)
            && scores.iter().all(|&score| score < u32::MAX / 2);
        let position = is_possible.then(|| Self { towers: towers.into(), scores, mover, size });
        position.ok_or_else(|| D::Error::custom("this is not a position of Oshi"))
    }
}
