//! The bundled rulesets, against published results and against their own plain moves.

mod constraint_logic;
mod domineering;
mod geography;
mod go;
mod graph_file;
mod grids;
mod hunt;
mod impartial_rulesets;
mod loopy_rulesets;
mod mu_torere;
mod nim;
mod partisan_rulesets;
mod searched_rulesets;

use lastmove_core::{Game, Partisan, Player, Verdict};

/// A game with its hooks off.
struct Bare<G>(G);

impl<G: Game> Game for Bare<G> {
    type Position = G::Position;

    fn children(&self, position: &G::Position) -> impl Iterator<Item = G::Position> {
        self.0.children(position)
    }

    fn ending(&self, position: &G::Position) -> Verdict {
        self.0.ending(position)
    }
}

impl<G: Partisan> Partisan for Bare<G> {
    type Position = G::Position;

    fn options(&self, position: &G::Position, player: Player) -> impl Iterator<Item = G::Position> {
        self.0.options(position, player)
    }
}
