//! Labelled position graphs.

use std::{collections::HashMap, hash::Hash};

use lastmove_core::{Game, NamedMove, Numbering};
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
/// distance. A best move is bold, and the `start` has a double border. Each arc has the game's name for its move.
/// A game that renumbers its places as they are removed names each move as its own position does.
///
/// ```
/// use lastmove_graph::{from_fn, label};
///
/// let game = from_fn(|&heap: &u8| 0..heap);
/// let labelling = label(&game, &2)?;
/// let dot = lastmove_draw::position_graph(&game, &labelling, Some(&2), |heap| format!("{heap} left"));
/// assert!(dot.contains(r#"label="2 left\nwon in 1""#) && dot.contains("peripheries=2"));
/// # Ok::<(), lastmove_graph::BudgetError>(())
/// ```
pub fn position_graph<G: Game>(
    game: &G,
    labelling: &Labelling<G::Position>,
    start: Option<&G::Position>,
    name: impl Fn(&G::Position) -> String,
) -> String {
    let move_name = |position: &G::Position, child: &G::Position| {
        let moves = game.moves_to(position, &Numbering::default(), child);
        let names = Vec::from_iter(moves.iter().map(NamedMove::name));
        (!names.is_empty()).then(|| names.join(" or "))
    };
    dot(labelling, start, &name, &move_name)
}

/// Compiled once for each type of position, whatever the game.
fn dot<P: Eq + Hash>(
    labelling: &Labelling<P>,
    start: Option<&P>,
    name: &dyn Fn(&P) -> String,
    move_name: &dyn Fn(&P, &P) -> Option<String>,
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
        let border = if start == Some(position) { ", peripheries=2, xlabel=start" } else { "" };
        dot += &format!(
            "  {number} [label={}, fillcolor=\"{fill}\"{border}];\n",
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
            let label = move_name(position, child).map(|name| format!(", label={}", quoted(&name)));
            let label = label.unwrap_or_default();
            dot += &format!("  {} -> {} [{style}{label}];\n", numbers[position], numbers[child]);
        }
    }
    dot + "}\n"
}
