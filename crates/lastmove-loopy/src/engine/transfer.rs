//! Moves games between the store and the graphs that outlive it.

use std::sync::Arc;

use lastmove_core::{
    Player,
    solver::{BudgetResult, MemoTable},
};
use lastmove_graph::internal::outcome_of;

use super::{Draft, Engine, Id, Options, Sides};
use crate::{
    LoopyValue, Side,
    graph::{Graph, Vertex},
    value::SideGraph,
};

impl Engine<'_> {
    /// The followers of a stored game, as far as the short ones.
    pub(crate) fn graph(&mut self, root: Id) -> BudgetResult<Graph> {
        let mut ids = vec![root];
        let mut numbers = MemoTable::default();
        numbers.insert(root, 0, &mut self.meter)?;
        let mut graph = Graph::default();
        while let Some(&id) = ids.get(graph.len()) {
            if let Some(value) = self.as_short(id) {
                graph.push(Vertex::Short(value.clone()), &mut self.meter)?;
                continue;
            }
            let mut options = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                for option in self.options(id, player)? {
                    if !numbers.contains_key(&option) {
                        numbers.insert(option, ids.len(), &mut self.meter)?;
                        ids.push(option);
                    }
                    options[player as usize].extend(numbers.get(&option));
                }
            }
            graph.push(Vertex::Options(options), &mut self.meter)?;
        }
        Ok(graph)
    }

    /// A draft of the vertices that are not short, and the id of every vertex.
    pub(crate) fn draft_of(&mut self, graph: &Graph) -> BudgetResult<(Draft, Vec<Id>)> {
        let mut ids = Vec::new();
        let mut locals = Vec::new();
        for vertex in graph.vertices() {
            ids.push(match vertex {
                Vertex::Short(value) => self.short(value.clone())?,
                Vertex::Options(options) => {
                    locals.push(options);
                    Id::local(locals.len() - 1)
                }
            });
        }
        let renamed = locals.into_iter().map(|options| {
            let [left, right] =
                options.each_ref().map(|list| list.iter().map(|&to| ids[to]).collect::<Vec<_>>());
            Options::new(&left, &right)
        });
        Ok((Draft::of(renamed, &mut self.meter)?, ids))
    }

    pub(crate) fn side_of(&mut self, graph: &Graph, side: Side) -> BudgetResult<Id> {
        let (draft, ids) = self.draft_of(graph)?;
        Ok(ids[0].resolved(&self.solve(&draft, side)?.ids))
    }

    pub(super) fn import_canonical(&mut self, graph: &Graph) -> BudgetResult<Id> {
        let (draft, ids) = self.draft_of(graph)?;
        Ok(ids[0].resolved(&self.fuse(&draft)?))
    }

    pub(crate) fn import(&mut self, value: &LoopyValue) -> BudgetResult<Sides> {
        if let Some(graph) = value.stopper_graph() {
            return self.import_canonical(graph).map(Sides::both);
        }
        Sides::try_from_fn(|side| match value.side_graph(side) {
            SideGraph::Canonical(graph) => self.import_canonical(graph),
            SideGraph::Unsolved(graph) => self.side_of(graph, side),
        })
    }

    pub(crate) fn export(&mut self, value: Sides) -> BudgetResult<LoopyValue> {
        let outcome =
            outcome_of([self.verdict(value, Player::Left)?, self.verdict(value, Player::Right)?]);
        let onside = self.export_side(value.on)?;
        let offside =
            if value.on == value.off { onside.clone() } else { self.export_side(value.off)? };
        Ok(LoopyValue::from_parts([onside, offside], outcome))
    }

    fn export_side(&mut self, id: Id) -> BudgetResult<SideGraph> {
        let graph = Arc::new(self.graph(id)?.in_standard_order(&mut self.meter)?);
        Ok(if self.is_canonical(id) {
            SideGraph::Canonical(graph)
        } else {
            SideGraph::Unsolved(graph)
        })
    }
}
