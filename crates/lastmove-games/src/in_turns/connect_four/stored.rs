//! A [`ConnectFourPosition`] through serde.

use serde::{Deserialize, Deserializer, de::Error};

use super::{ConnectFour, ConnectFourPosition};

#[derive(Deserialize)]
#[serde(rename = "ConnectFourPosition")]
struct Stored {
    own: u64,
    taken: u64,
    size: [u8; 2],
}

/// Refuses a disc that floats or is off the board, a player with too many, and a mover who already has four.
impl<'de> Deserialize<'de> for ConnectFourPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { own, taken, size } = Stored::deserialize(deserializer)?;
        let game = ConnectFour::new(size[0].into(), size[1].into()).map_err(D::Error::custom)?;
        let supported = game.bottom | taken << 1;
        let is_possible = taken & !(game.squares & supported) == 0
            && own & !taken == 0
            && own.count_ones() == taken.count_ones() / 2
            && !game.has_four(own);
        let position = is_possible.then_some(Self { own, taken, size });
        position.ok_or_else(|| D::Error::custom("this is not a position of Connect Four"))
    }
}
