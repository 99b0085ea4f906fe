//! The graphs of loopy games.

use std::collections::HashMap;

use lastmove_core::Player;
use lastmove_loopy::LoopyForm;

use crate::{
    canvas::{colour, shortened},
    dot::quoted,
};

const LONGEST_LABEL: usize = 24;

/// The graph of a loopy game in Graphviz's DOT language. Left's moves are blue, and Right's red.
///
/// The start is bold. A short value is a box, whose moves are left out. For a value, draw
/// [`LoopyValue::form`](lastmove_loopy::LoopyValue::form); for a position, [`LoopyForm::of_position`].
///
/// ```
/// use lastmove_loopy::{LoopyValue, Side};
///
/// let dot = lastmove_draw::loopy_graph(&"2over".parse::<LoopyValue>()?.form(Side::On));
/// assert!(dot.contains(r#"1 [shape=box, label="2"]"#) && dot.contains("0 -> 0"));
/// # Ok::<(), lastmove_loopy::ValueError>(())
/// ```
pub fn loopy_graph(start: &LoopyForm) -> String {
    let mut dot = String::from(
        "digraph {\n  node [shape=circle, label=\"\", width=0.25, fontname=monospace];\n  0 [penwidth=3];\n",
    );
    let mut forms = vec![start.clone()];
    #[allow(clippy::mutable_key_type, reason = "a form's hash never changes")]
    let mut numbers = HashMap::from([(start.clone(), 0)]);
    for from in 0.. {
        let Some(form) = forms.get(from).cloned() else { break };
        if let Some(value) = form.as_short() {
            dot += &format!(
                "  {from} [shape=box, label={}];\n",
                quoted(&shortened(value, LONGEST_LABEL))
            );
            continue;
        }
        for player in Player::BOTH {
            for option in form.options(player) {
                let to = *numbers.entry(option).or_insert_with_key(|option| {
                    forms.push(option.clone());
                    forms.len() - 1
                });
                dot += &format!("  {from} -> {to} [color=\"{}\"];\n", colour(player));
            }
        }
    }
    dot + "}\n"
}
