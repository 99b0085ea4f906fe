//! Strategies for games that need not end.

use lastmove_core::{Budget, Player, partisan_from_fn};
use lastmove_loopy::{LoopyForm, LoopyForms, LoopyValue, loopy_value};
use proptest::{collection::vec, prelude::*};

/// The values of larger random graphs can be slow to find.
const MOST_VERTICES: usize = 8;

/// Graphs of Left's and Right's moves with at most `vertices` vertices, which is taken as from 1 to 8.
/// They shrink by losing vertices and moves.
///
/// ```
/// use lastmove_loopy::{LoopyForms, loopy_value};
/// use lastmove_testing::{proptest::prelude::*, strategies::loopy_forms};
///
/// proptest!(|(form in loopy_forms(3))| {
///     prop_assert_eq!(loopy_value(&LoopyForms, &form)?, form.to_string().parse()?);
/// });
/// ```
pub fn loopy_forms(vertices: usize) -> impl Strategy<Value = LoopyForm> + Clone {
    let most = vertices.clamp(1, MOST_VERTICES);
    let moves = vec(0..most, 0..3);
    vec([moves.clone(), moves], 1..=most).prop_map(|graph| {
        let game = partisan_from_fn(|&vertex: &usize, player: Player| {
            graph[vertex][player as usize].iter().map(|to| to % graph.len()).collect::<Vec<_>>()
        });
        LoopyForm::of_position(&game, &0, &Budget::default()).expect("the graph is small")
    })
}

/// The values of [`loopy_forms`].
pub fn loopy_values(vertices: usize) -> impl Strategy<Value = LoopyValue> + Clone {
    loopy_forms(vertices)
        .prop_map(|form| loopy_value(&LoopyForms, &form).expect("the graph is small"))
}
