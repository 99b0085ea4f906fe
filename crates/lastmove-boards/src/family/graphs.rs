//! Families of graphs. They are listed by `canonaut`'s port of nauty's `geng`.

use std::{collections::BTreeMap, iter, ops::ControlFlow, str::FromStr};

use canonaut::enumerate::{EnumerateOptions, GraphEnumerator};
use lastmove_core::Numbering;

use super::{Family, Random, check_size};
use crate::{Network, SetupError, diagram::Diagram, graph6::without_header};

/// There are 1.7 × 10^11 graphs on so many.
const MOST_VERTICES: usize = 12;
const MOST_TREE_VERTICES: usize = 24;
const CODES_IN_A_BATCH: usize = 1 << 10;

/// Simple graphs with no owners, by their number of vertices, once for each isomorphism class. Trees can be listed up to 24 vertices,
/// and the others up to 12. Annealing starts from a tree, and moves, adds or removes one edge at a time. A new
/// end is drawn in proportion to its degree, since a uniform choice seldom builds the hubs that extreme graphs tend to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Graphs {
    /// Every graph.
    All,
    /// The connected ones.
    Connected,
    /// The connected ones with no cycle.
    Trees,
}

fn graph(vertices: usize, edges: impl IntoIterator<Item = [usize; 2]>) -> Option<Network> {
    Network::new(iter::repeat_n(None, vertices), edges.into_iter().map(|ends| (ends, None))).ok()
}

impl Family for Graphs {
    type Member = Network;

    fn batch_count(&self, size: usize) -> Result<u64, SetupError> {
        if *self == Self::Trees {
            check_size(size, MOST_TREE_VERTICES, "trees", "vertices")?;
            return Ok(if size == 0 { 0 } else { 1 << size.saturating_sub(12) });
        }
        check_size(size, MOST_VERTICES, "graphs", "vertices")?;
        Ok(match size {
            0 => (*self == Self::All).into(),
            1..8 => 1,
            _ => [8, 64, 512, 1 << 13, 1 << 17][size - 8],
        })
    }

    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(Network) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(count) = self.batch_count(size).ok().filter(|&count| batch < count) else {
            return ControlFlow::Continue(());
        };
        if size == 0 {
            return visit(Network::default());
        }
        let mut options = EnumerateOptions::new(size);
        (options.res, options.modulus) = (batch, count);
        options.connected = *self != Self::All;
        if *self == Self::Trees {
            (options.min_edges, options.max_edges) = (size - 1, Some(size - 1));
        }
        // The sizes that are allowed need far less, so nothing can fail.
        options.table_memory_limit = usize::MAX;
        let listed = GraphEnumerator::new(options).and_then(|mut graphs| {
            graphs.generate(|found| {
                let pairs = (0..size).flat_map(|from| (from + 1..size).map(move |to| [from, to]));
                let edges = pairs.filter(|&[from, to]| found.has_edge(from, to));
                visit(graph(size, edges).expect("it is small"))
            })
        });
        match listed.expect("the options are within the enumerator's limits").completed {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }

    fn random_member(&self, size: usize, random: &mut Random<'_>) -> Option<Network> {
        // This refuses too many vertices before any edge is drawn.
        graph(size, [])?;
        graph(size, (1..size).map(|vertex| [random(vertex), vertex]))
    }

    fn neighbour(&self, member: &Network, random: &mut Random<'_>) -> Option<Network> {
        let count = Some(member.owners().len()).filter(|&count| count > 1)?;
        let mut edges = Vec::from_iter(member.edges().iter().map(|edge| edge.ends()));
        // Of six changes, four move one end of an edge, one removes an edge and one adds one.
        let change = if *self == Self::Trees { 0 } else { random(6) };
        let old = (change < 5 && !edges.is_empty()).then(|| edges.swap_remove(random(edges.len())));
        if change != 4 {
            let from = match old {
                Some(ends) => ends[random(2)],
                None => random(count),
            };
            let to = if edges.is_empty() {
                random(count)
            } else {
                edges[random(edges.len())][random(2)]
            };
            if from == to || member.neighbours(from).any(|near| near == to) {
                return None;
            }
            edges.push([from, to]);
        }
        graph(count, edges)
            .filter(|it| *self == Self::All || it.roots().iter().all(|&root| root == 0))
    }

    fn diagram(&self, member: &Network) -> Option<Diagram> {
        Some(Diagram::network(member, &Numbering::default()))
    }
}

/// The graphs of a text with one graph6 or sparse6 code on each line, such as nauty's `geng` writes. Those of one size keep their
/// order, and none is left out for being isomorphic to another.
///
/// ```
/// use lastmove_boards::family::{Family, GraphList};
///
/// let list: GraphList = "Dhc\nBg\nBw\n".parse()?;
/// assert!(list.members(0..=list.largest_size())?.map(|graph| graph.edges().len()).eq([2, 3, 5]));
/// # Ok::<(), lastmove_boards::SetupError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GraphList {
    /// For each size, its batches. Each has a code on each line.
    batches: BTreeMap<usize, Vec<String>>,
}

impl GraphList {
    /// The most vertices that any of the graphs has.
    pub fn largest_size(&self) -> usize {
        self.batches.keys().next_back().copied().unwrap_or(0)
    }
}

/// Blank lines, and those that begin with `#`, are skipped. An error names its line.
impl FromStr for GraphList {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let (mut list, mut counts) = (Self::default(), BTreeMap::<usize, usize>::new());
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (line, number) in lines.zip(1u64..) {
            let code = without_header(line.trim());
            if code.is_empty() || code.starts_with('#') {
                continue;
            }
            let at_line = |cause| SetupError::new(format!("line {number}: {cause}"));
            let size = Network::from_graph6(code).map_err(at_line)?.owners().len();
            let (batches, count) =
                (list.batches.entry(size).or_default(), counts.entry(size).or_default());
            batches.resize_with(*count / CODES_IN_A_BATCH + 1, String::new);
            batches[*count / CODES_IN_A_BATCH].extend([code, "\n"]);
            *count += 1;
        }
        if list.batches.is_empty() {
            Err(SetupError::new("the list has no graph"))
        } else {
            Ok(list)
        }
    }
}

impl Family for GraphList {
    type Member = Network;

    fn batch_count(&self, size: usize) -> Result<u64, SetupError> {
        Ok(self.batches.get(&size).map_or(0, Vec::len) as u64)
    }

    fn visit_batch(
        &self,
        size: usize,
        batch: u64,
        visit: &mut dyn FnMut(Network) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let codes = self.batches.get(&size).and_then(|batches| batches.get(batch as usize));
        let mut codes = codes.into_iter().flat_map(|codes| codes.lines());
        codes.try_for_each(|code| {
            visit(Network::from_graph6(code).expect("it has been read before"))
        })
    }

    fn diagram(&self, member: &Network) -> Option<Diagram> {
        Graphs::All.diagram(member)
    }
}
