//! Loopy values through serde.

use lastmove_core::{Budget, internal::FormatVersion};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{
    LoopyValue, Side,
    engine::{Engine, Id, Sides},
    graph::{Graph, Vertex},
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "LoopyValue")]
struct Stored {
    version: FormatVersion<1>,
    onside: Vec<Vertex>,
    offside: Option<Vec<Vertex>>,
}

/// The fields are `version` (1), `onside` and `offside`, which is none for a stopper. A side is a list
/// of vertices, and starts at the first. A vertex is `short` with a [`Value`](crate::Value), or `options`
/// with the indices of Left's and of Right's. Equal values with canonical forms are written alike.
impl Serialize for LoopyValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let vertices = |side| self.side_graph(side).graph().vertices().to_vec();
        let offside = (!self.is_stopper()).then(|| vertices(Side::Off));
        Stored { version: FormatVersion, onside: vertices(Side::On), offside }.serialize(serializer)
    }
}

/// Solves what it reads, within the default budget, so no file can make a value that is not one.
impl<'de> Deserialize<'de> for LoopyValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { onside, offside, .. } = Stored::deserialize(deserializer)?;
        Engine::run(&Budget::default(), |engine| {
            let sides = Sides {
                on: read_side::<D::Error>(engine, &onside, Side::On)?,
                off: read_side::<D::Error>(engine, offside.as_ref().unwrap_or(&onside), Side::Off)?,
            };
            if !engine.is_value(sides).map_err(D::Error::custom)? {
                return Err(D::Error::custom("the onside is not at least the offside"));
            }
            engine.export(sides).map_err(D::Error::custom)
        })
    }
}

fn read_side<E: Error>(engine: &mut Engine<'_>, vertices: &[Vertex], side: Side) -> Result<Id, E> {
    let mut graph = Graph::default();
    for vertex in vertices {
        graph.push(vertex.clone(), &mut engine.meter).map_err(E::custom)?;
    }
    let mut targets = (0..graph.len()).flat_map(|vertex| graph.all_arcs(vertex)).chain([0]);
    if let Some(missing) = targets.find(|&to| to >= graph.len()) {
        return Err(E::custom(format!("there is no vertex {missing}")));
    }
    engine.side_of(&graph, side).map_err(E::custom)
}
