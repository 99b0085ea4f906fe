//! Labelled position graphs.

use std::{collections::HashMap, hash::Hash};

use lastmove_graph::{Label, Labelling};

/// Text that Graphviz shows as it is. Its own escapes, such as `\N`, and its entities are disarmed.
pub(crate) fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|symbol| match symbol {
        '"' | '\\' => format!("\\{symbol}"),
        '&' => "&amp;".into(),
        '\n' => "\\n".into(),
        _ if symbol.is_control() => char::REPLACEMENT_CHARACTER.into(),
        _ => symbol.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// A labelled position graph in Graphviz's DOT language, with each position called `name(position)`.
///
/// Won positions are green, lost ones red and drawn ones grey, each for its mover and with its
/// distance. A best move is bold.
///
/// ```
/// use lastmove_graph::{from_fn, label};
///
/// let labelling = label(&from_fn(|&heap: &u8| 0..heap), &2)?;
/// let dot = lastmove_draw::position_graph(&labelling, |heap| format!("{heap} left"));
/// assert!(dot.contains(r#"label="2 left\nwon in 1""#));
/// # Ok::<(), lastmove_graph::BudgetError>(())
/// ```
pub fn position_graph<P: Eq + Hash>(
    labelling: &Labelling<P>,
    name: impl Fn(&P) -> String,
) -> String {
    let mut dot = String::from(
        "digraph {\n  node [shape=box, style=\"filled,rounded\", fontname=monospace];\n",
    );
    for (number, (position, label)) in labelling.iter().enumerate() {
        let fill = match label {
            Label::Won { .. } => "#c5e8c0",
            Label::Lost { .. } => "#f5c4c0",
            Label::Drawn => "#e4e4e4",
        };
        dot += &format!(
            "  {number} [label={}, fillcolor=\"{fill}\"];\n",
            quoted(&format!("{}\n{label}", name(position)))
        );
    }
    let numbers: HashMap<&P, usize> = labelling.graph().positions().iter().zip(0..).collect();
    for moves in
        labelling.graph().arcs().collect::<Vec<_>>().chunk_by(|a, b| std::ptr::eq(a.0, b.0))
    {
        let best = labelling.best_move(moves[0].0);
        for &(position, child) in moves {
            let style = if best == Some(child) { "penwidth=2" } else { "color=gray55" };
            dot += &format!("  {} -> {} [{style}];\n", numbers[position], numbers[child]);
        }
    }
    dot + "}\n"
}
