//! A [`TsuroPosition`] through serde.

use lastmove_core::Player;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{DISTINCT_TILES, MOST_SIDE, Marker, Tile, TsuroPosition, WHOLE_SET};

#[derive(Serialize, Deserialize)]
#[serde(rename = "TsuroPosition")]
struct Stored {
    columns: u8,
    tiles: Vec<Option<u8>>,
    markers: [Option<[u8; 2]>; 2],
    hands: [u64; 2],
    drawn: u8,
    mover: Player,
}

/// The fields are `columns`; `tiles`, in reading order, each by its place among the 105 ways to pair the
/// ports; `markers`, each a square and a port; `hands`, as bits; `drawn`; and `mover`.
impl Serialize for TsuroPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { columns, markers, hands, drawn, mover, .. } = self;
        let tiles = self.tiles.iter().map(|tile| tile.map(Tile::number)).collect();
        let markers = markers.map(|marker| marker.map(|Marker { square, port }| [square, port]));
        Stored { columns, tiles, markers, hands, drawn, mover }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for TsuroPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let position = Stored::deserialize(deserializer)?.into_position();
        position.ok_or_else(|| D::Error::custom("this is not a position of Tsuro"))
    }
}

impl Stored {
    fn into_position(self) -> Option<TsuroPosition> {
        let Self { columns, tiles, markers, hands, drawn, mover } = self;
        let tile = |number: Option<u8>| number.map_or(Some(None), |n| Tile::numbered(n).map(Some));
        let tiles = tiles.into_iter().map(tile).collect::<Option<_>>()?;
        let markers = markers.map(|marker| marker.map(|[square, port]| Marker { square, port }));
        let position = TsuroPosition { tiles, columns, markers, hands, drawn, mover };
        let squares = position.tiles.len();
        // A marker that has not come from the rim could be led round a loop for ever.
        let has_come_from_rim = |&Marker { square, port }: &Marker| {
            port < 8
                && position.tiles.get(usize::from(square)) == Some(&None)
                && position.beyond(square, port).and_then(|back| position.follow(back)).is_none()
        };
        let is_possible = (1..=MOST_SIDE).contains(&columns.into())
            && squares.is_multiple_of(columns.into())
            && (1..=MOST_SIDE).contains(&(squares / usize::from(columns)))
            && markers.iter().flatten().all(has_come_from_rim)
            && (markers[0].is_none() || markers[0] != markers[1])
            && (hands[0] | hands[1]) <= WHOLE_SET
            && usize::from(drawn) <= DISTINCT_TILES;
        is_possible.then_some(position)
    }
}
