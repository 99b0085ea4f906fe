//! A loopy game as a graph that owns its vertices. Play starts at vertex 0.

use lastmove_core::{
    Budget, Player,
    internal::{Components, Table},
    solver::{BudgetResult, Held, Meter},
};
use lastmove_partisan::{Value, internal::sort};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub(crate) enum Vertex {
    /// A short game, whose options are not listed.
    Short(Value),
    /// The vertices that Left can move to, and those that Right can.
    Options([Vec<usize>; 2]),
}

impl Vertex {
    /// The same vertex with each arc redirected.
    pub(crate) fn redirected(&self, mut target: impl FnMut(usize) -> usize) -> Self {
        match self {
            Self::Short(_) => self.clone(),
            Self::Options(options) => Self::Options(
                options.each_ref().map(|list| list.iter().map(|&to| target(to)).collect()),
            ),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Graph {
    vertices: Vec<Vertex>,
    held: Held,
}

impl Default for Graph {
    fn default() -> Self {
        Self { vertices: Vec::new(), held: Held::NOTHING }
    }
}

impl From<Value> for Graph {
    fn from(value: Value) -> Self {
        Self { vertices: vec![Vertex::Short(value)], held: Held::NOTHING }
    }
}

impl Graph {
    pub(crate) fn push(&mut self, vertex: Vertex, meter: &mut Meter<'_>) -> BudgetResult<usize> {
        let arcs = match &vertex {
            Vertex::Short(_) => 0,
            Vertex::Options([left, right]) => left.capacity() + right.capacity(),
        };
        meter.steps(1 + arcs as u64)?;
        self.held.absorb(meter.hold(2 * size_of::<Vertex>() + arcs * size_of::<usize>())?);
        self.vertices.push(vertex);
        Ok(self.len() - 1)
    }

    pub(crate) fn len(&self) -> usize {
        self.vertices.len()
    }

    pub(crate) fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    pub(crate) fn short(&self, vertex: usize) -> Option<&Value> {
        if let Vertex::Short(value) = &self.vertices[vertex] { Some(value) } else { None }
    }

    /// The arcs of `player`. A short vertex has none.
    pub(crate) fn arcs(&self, vertex: usize, player: Player) -> &[usize] {
        if let Vertex::Options(options) = &self.vertices[vertex] {
            &options[player as usize]
        } else {
            &[]
        }
    }

    pub(crate) fn all_arcs(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.arcs(vertex, Player::Left).iter().chain(self.arcs(vertex, Player::Right)).copied()
    }

    pub(crate) fn components(&self, meter: &mut Meter<'_>) -> BudgetResult<Components> {
        Components::of(self.len(), |vertex| self.all_arcs(vertex), meter)
    }

    pub(crate) fn negated(&self, budget: &Budget) -> BudgetResult<Self> {
        let meter = &mut Meter::new(budget);
        let mut negative = Self::default();
        for vertex in &self.vertices {
            let vertex = match vertex {
                Vertex::Short(value) => Vertex::Short(Value::ZERO.within(budget).minus(value)?),
                Vertex::Options([left, right]) => Vertex::Options([right.clone(), left.clone()]),
            };
            negative.push(vertex, meter)?;
        }
        Ok(negative)
    }

    /// What play can reach from `root`, numbered breadth first.
    pub(crate) fn starting_at(&self, root: usize, meter: &mut Meter<'_>) -> BudgetResult<Self> {
        let mut order = vec![root];
        let mut numbers = Table::from([(root, 0)]);
        let mut graph = Self::default();
        while let Some(&old) = order.get(graph.len()) {
            let renumbered = self.vertices[old].redirected(|to| {
                *numbers.entry(to).or_insert_with(|| {
                    order.push(to);
                    order.len() - 1
                })
            });
            graph.push(renumbered, meter)?;
        }
        Ok(graph)
    }

    /// Orders options and vertices by the shape of the graph alone, so that equal canonical forms print
    /// and store alike. Short options come first, and a pass last.
    pub(crate) fn in_standard_order(mut self, meter: &mut Meter<'_>) -> BudgetResult<Self> {
        let fingerprints = self.fingerprints(meter)?;
        let is_loopy: Vec<_> = (0..self.len()).map(|vertex| self.short(vertex).is_none()).collect();
        for (from, vertex) in self.vertices.iter_mut().enumerate() {
            if let Vertex::Options(options) = vertex {
                for list in options {
                    list.sort_by_key(|&to| (to == from, is_loopy[to], fingerprints[to]));
                }
            }
        }
        self.starting_at(0, meter)
    }

    /// For a short vertex its rank in printing, and for any other a hash of what lies below it.
    fn fingerprints(&self, meter: &mut Meter<'_>) -> BudgetResult<Vec<u64>> {
        let mut shorts: Vec<_> =
            (0..self.len()).filter_map(|vertex| self.short(vertex).cloned()).collect();
        sort(&mut shorts);
        let ranks: Table<Value, u64> = shorts.into_iter().zip(1..).collect();
        let mut prints: Vec<_> = (0..self.len())
            .map(|vertex| self.short(vertex).map_or(0, |value| ranks[value]))
            .collect();
        for members in self
            .components(meter)?
            .iter()
            .filter(|members| self.short(members[0] as usize).is_none())
        {
            // Each round looks one move further, until that tells no more vertices apart.
            let mut classes = 0;
            loop {
                meter.steps(members.len() as u64)?;
                let mut refined: Vec<_> =
                    members.iter().map(|&member| self.refined(member as usize, &prints)).collect();
                for (&member, &print) in members.iter().zip(&refined) {
                    prints[member as usize] = print;
                }
                refined.sort_unstable();
                refined.dedup();
                if refined.len() == members.len() || refined.len() <= classes {
                    break;
                }
                classes = refined.len();
            }
        }
        Ok(prints)
    }

    fn refined(&self, vertex: usize, prints: &[u64]) -> u64 {
        Player::BOTH.into_iter().fold(prints[vertex], |hash, player| {
            let options = self.arcs(vertex, player).iter().map(|&to| mix(prints[to]));
            mix(options.fold(mix(!hash), u64::wrapping_add))
        })
    }
}

/// A step of SplitMix64. Printed text depends on it, so it must never change.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
