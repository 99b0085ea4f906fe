//! Mean and temperature.

use lastmove_core::{Player, internal::deepen};

use crate::{
    Dyadic, Value,
    node::Node,
    wall::{Wall, Walls},
};

impl Value {
    /// What one copy is worth on average in a sum of many: the mast of the thermograph.
    ///
    /// The first call takes time linear in the size of the value's graph, and is remembered.
    pub fn mean(&self) -> Dyadic {
        match &self.node {
            Some(node) => &self.number + &walls(node).mean,
            None => self.number.clone(),
        }
    }

    /// How urgent it is to move: the tax at which neither player wants to.
    ///
    /// A number with denominator `2^n` has temperature `-1/2^n`, so an integer has -1. A number
    /// plus a nonzero infinitesimal has 0. The cost is that of [`mean`](Self::mean).
    pub fn temperature(&self) -> Dyadic {
        match &self.node {
            Some(node) => walls(node).temperature.clone(),
            None => -self.number.last_place(),
        }
    }
}

/// The walls from temperature zero upwards, where they move with the game along the number line.
fn walls(node: &Node) -> &Walls {
    if let Some(walls) = node.walls.get() {
        return walls;
    }
    let walls = if node.span.spread.is_zero() {
        Walls::mast(&Dyadic::ZERO, Dyadic::ZERO)
    } else {
        deepen(|| Walls::from_scaffolds(Player::BOTH.map(|player| scaffold(node, player))))
    };
    node.walls.get_or_init(|| Box::new(walls))
}

fn scaffold(node: &Node, player: Player) -> Wall {
    let after_move = |option: &Value| {
        let gain = if player == Player::Left { option.number.clone() } else { -&option.number };
        match &option.node {
            Some(node) => walls(node).sides[player.opponent() as usize].after_move(&gain),
            None => Wall::upright(&Dyadic::ZERO, Dyadic::ZERO).after_move(&gain),
        }
    };
    let options = node.listed_options(player).into_iter().flatten();
    options.map(after_move).reduce(|a, b| a.max(&b)).expect("a hot game has options for both")
}
