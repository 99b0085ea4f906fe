//! Game trees.

use lastmove_boards::SetupError;
use lastmove_core::Player;
use lastmove_partisan::GameTree;

use crate::canvas::{Anchor, CHARACTER_WIDTH, Canvas, FAINT, PAPER, colour, shortened};

const MOST_NODES: usize = 1000;
const LONGEST_LABEL: usize = 24;
const LEVEL: f64 = 64.0;
const GAP: f64 = 10.0;
const HALF_HEIGHT: f64 = 11.0;

struct Node {
    tree: GameTree,
    label: String,
    /// The node above, and whose move leads here.
    parent: Option<(usize, Player)>,
    depth: usize,
    /// How far its subtree reaches to the left and to the right of it.
    reach: [f64; 2],
    /// From its parent, and in the end from the edge of the picture.
    x: f64,
}

impl Node {
    fn new(tree: GameTree, parent: Option<(usize, Player)>, depth: usize) -> Self {
        Self { label: String::new(), tree, parent, depth, reach: [0.0; 2], x: 0.0 }
    }

    fn half_width(&self) -> f64 {
        self.label.chars().count() as f64 * CHARACTER_WIDTH / 2.0 + 5.0
    }
}

/// A game tree as SVG, with each node's value. Left's moves are blue and go down to the left, and
/// Right's red and to the right.
///
/// For a position's tree use [`GameTree::of_position`], with an impartial game wrapped in
/// [`AsPartisan`](lastmove_core::AsPartisan). For a canonical form use `GameTree::from(value)`.
///
/// ```
/// use lastmove_partisan::{AsPartisan, Budget, GameTree, from_fn};
///
/// let tree = GameTree::of_position(&AsPartisan(from_fn(|&heap: &u8| 0..heap)), &2, &Budget::default())?;
/// assert!(lastmove_draw::game_tree(&tree)?.contains("*2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the tree has more than 1,000 nodes, counting a shared subtree each time that it appears.
pub fn game_tree(tree: &GameTree) -> Result<String, SetupError> {
    let mut nodes = vec![Node::new(tree.clone(), None, 0)];
    let mut next = 0;
    while let Some((tree, depth)) = nodes.get(next).map(|node| (node.tree.clone(), node.depth)) {
        for player in Player::BOTH {
            nodes.extend(
                tree.options(player)
                    .take(MOST_NODES)
                    .map(|option| Node::new(option, Some((next, player)), depth + 1)),
            );
        }
        if nodes.len() > MOST_NODES {
            return Err(SetupError::new(format!(
                "the tree has more than {MOST_NODES} nodes, which is too many to draw"
            )));
        }
        next += 1;
    }
    for node in &mut nodes {
        node.label = shortened(node.tree.value(), LONGEST_LABEL);
    }
    // Children come after their parents, so going backwards each subtree is whole when it is placed.
    for index in (0..nodes.len()).rev() {
        let reach =
            nodes[index].reach.map(|reach| reach.max(nodes[index].half_width()) + GAP / 2.0);
        nodes[index].reach = reach;
        if let Some((parent, player)) = nodes[index].parent {
            let side = player as usize;
            let sign = if player == Player::Left { -1.0 } else { 1.0 };
            nodes[index].x = sign * (nodes[parent].reach[side] + reach[1 - side]);
            nodes[parent].reach[side] += reach[0] + reach[1];
        }
    }
    nodes[0].x = nodes[0].reach[0] + GAP;
    let place = |node: &Node| (node.x, 2.0 * HALF_HEIGHT + LEVEL * node.depth as f64);
    let mut canvas = Canvas::new(
        nodes[0].x + nodes[0].reach[1] + GAP,
        place(&nodes[nodes.len() - 1]).1 + 2.0 * HALF_HEIGHT,
    );
    for index in 0..nodes.len() {
        if let Some((parent, player)) = nodes[index].parent {
            nodes[index].x += nodes[parent].x;
            let from = place(&nodes[parent]);
            let to = place(&nodes[index]);
            canvas.line(
                &[(from.0, from.1 + HALF_HEIGHT), (to.0, to.1 - HALF_HEIGHT)],
                colour(player),
                1.5,
            );
        }
        let ((x, y), half_width) = (place(&nodes[index]), nodes[index].half_width());
        canvas.rectangle(
            (x - half_width, y - HALF_HEIGHT),
            (x + half_width, y + HALF_HEIGHT),
            PAPER,
            FAINT,
        );
        canvas.text((x, y), Anchor::Middle, &nodes[index].label);
    }
    Ok(canvas.finish())
}
