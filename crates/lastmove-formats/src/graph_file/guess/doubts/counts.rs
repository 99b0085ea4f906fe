//! Whether the first lines of a file could count the rest.

use crate::graph_file::{
    builder::{Builder, Vertex},
    rows::Row,
};

/// Whether the file could begin as a contest's input does: with `N M` for N vertices and M arcs, with
/// one or both of those alone on a line, or with a number of graphs that each begin with `N M`.
pub(super) fn are_counts<'t>(graph: &Builder, mut rows: impl Iterator<Item = Row<'t>>) -> bool {
    let numbers = |row: Row<'_>| -> Option<Vec<usize>> {
        row.fields.iter().map(|field| field.text.parse().ok()).collect()
    };
    let is_lone = |row: &Row<'_>| row.fields.len() == 1;
    let counts_vertices = |count| !graph.arcs.is_empty() && count_ends(graph, &graph.arcs) <= count;
    match rows.next().and_then(numbers).as_deref() {
        Some(&[vertices, arcs]) => {
            could_count_the_rest(graph, [vertices, arcs], || rows.position(|row| is_lone(&row)))
        }
        Some(&[count]) => match rows.next().filter(is_lone) {
            Some(second) => {
                counts_vertices(count)
                    && numbers(second) == Some(vec![graph.arcs.len()])
                    && !rows.next().as_ref().is_some_and(is_lone)
            }
            None => {
                let after_graphs = (0..count).try_fold(0, |start: usize, _| {
                    let [_, arcs] = *graph.arcs.get(start)?;
                    number(graph, arcs)?.checked_add(start + 1)
                });
                counts_vertices(count)
                    || [Some(count), after_graphs].contains(&Some(graph.arcs.len()))
            }
        },
        _ => false,
    }
}

/// Whether the first arc could be `N M`. `arcs_before_lone_row` counts the later arcs that come before a
/// line of one field, such as a number of queries.
fn could_count_the_rest(
    graph: &Builder,
    [vertices, arcs]: [usize; 2],
    arcs_before_lone_row: impl FnOnce() -> Option<usize>,
) -> bool {
    let later = &graph.arcs[1..];
    let distinct = count_ends(graph, later);
    let has_end_mark = later
        .last()
        .is_some_and(|&[from, to]| from == to && ["0", "-1"].contains(&graph.name(from)));
    let arc_count = later.len() - usize::from(has_end_mark);
    let highest = later.iter().flatten().map(|&end| number(graph, end).unwrap_or(usize::MAX)).max();
    let Some(highest) = highest else { return false };
    let is_no_vertex = |count: usize| count > highest.saturating_add(1);
    let is_tight =
        vertices.checked_sub(highest).is_some_and(|gap| gap <= 1) && distinct <= vertices;
    // The count may be wrong, or be followed by a line such as the start and the goal.
    let is_nearly_right = is_no_vertex(arcs) || arcs > 1 && arcs.abs_diff(arc_count) == 1;
    let is_swapped = is_no_vertex(vertices) && vertices == arc_count && distinct <= arcs;
    let is_first_of_many = has_end_mark
        && arcs > 0
        && later.get(..arcs).is_some_and(|own| count_ends(graph, own) <= vertices);
    let is_right = || arcs == later.len() || arcs > 0 && arcs_before_lone_row() == Some(arcs);
    is_tight && is_nearly_right
        || is_swapped
        || is_first_of_many
        || distinct <= vertices && is_right()
}

fn number(graph: &Builder, vertex: Vertex) -> Option<usize> {
    graph.name(vertex).parse().ok()
}

/// How many vertices these arcs touch.
fn count_ends(graph: &Builder, arcs: &[[Vertex; 2]]) -> usize {
    let mut is_end = vec![false; graph.names.list.len()];
    arcs.iter()
        .flatten()
        .filter(|&&end| !std::mem::replace(&mut is_end[end as usize], true))
        .count()
}
