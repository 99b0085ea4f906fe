//! Retrograde analysis: labelling backwards from the endings.
//!
//! A vertex with no children has its ending. Any other is won if some child is lost, and lost if
//! every child is won. A vertex that these rules never label is drawn.
//!
//! Each label is passed to the vertex's parents once. A parent counts its *escapes*, the children
//! not yet known to be won, and is lost when none is left. So the time is linear in the arcs.

use lastmove_core::{BudgetError, Verdict, solver::Meter};

use super::{Digraph, Vertex};
use crate::Label;

/// `ending` is asked only about vertices with no children.
pub fn retrograde(
    graph: &Digraph,
    ending: impl Fn(Vertex) -> Verdict,
    meter: &mut Meter<'_>,
) -> Result<Vec<Label>, BudgetError> {
    let parents = graph.reversed(meter)?;
    let mut labels = vec![Label::Drawn; graph.vertex_count()];
    // Zero also marks a vertex that has its label, so the inner loop reads one array.
    let mut escapes: Vec<u32> =
        graph.vertices().map(|vertex| graph.children(vertex).len() as u32).collect();
    let mut queue = Vec::new();
    for vertex in graph.vertices().filter(|&vertex| escapes[vertex as usize] == 0) {
        labels[vertex as usize] = match ending(vertex) {
            Verdict::Win => Label::Won { plies: 0 },
            Verdict::Loss => Label::Lost { plies: 0 },
            Verdict::Draw => continue,
        };
        queue.push(vertex);
    }
    // First in, first out: a win is found by its nearest child, and a loss by its furthest.
    let mut next = 0;
    while let Some(&child) = queue.get(next) {
        meter.poll()?;
        next += 1;
        let label = labels[child as usize].for_parent();
        for &parent in parents.children(child) {
            let escapes = &mut escapes[parent as usize];
            // An unlabelled parent takes the label if the move wins, or if it is the last one left.
            if *escapes == 1 || *escapes > 1 && label.verdict() == Verdict::Win {
                *escapes = 0;
                labels[parent as usize] = label;
                queue.push(parent);
            } else {
                *escapes = escapes.saturating_sub(1);
            }
        }
    }
    Ok(labels)
}

/// The first child that gives a vertex its label.
pub fn best_child(graph: &Digraph, labels: &[Label], vertex: Vertex) -> Option<Vertex> {
    let gives_label =
        |&child: &Vertex| labels[child as usize].for_parent() == labels[vertex as usize];
    graph.children(vertex).iter().copied().find(gives_label)
}
