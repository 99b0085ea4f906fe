//! A [`Network`] through serde.

use lastmove_core::Player;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::Network;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Network")]
struct Stored {
    owners: Vec<Option<Player>>,
    edges: Vec<([u16; 2], Option<Player>)>,
}

/// The fields are `owners`, and `edges`, each with its ends and its owner.
impl Serialize for Network {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let edges = self.edges.iter().map(|edge| (edge.ends().map(|end| end as u16), edge.owner()));
        Stored { owners: self.owners.to_vec(), edges: edges.collect() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Network {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { owners, edges } = Stored::deserialize(deserializer)?;
        let edges = edges.into_iter().map(|(ends, owner)| (ends.map(usize::from), owner));
        Self::new(owners, edges).map_err(D::Error::custom)
    }
}
