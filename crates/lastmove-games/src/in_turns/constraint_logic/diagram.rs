//! The picture of Constraint Logic.

use lastmove_core::Player;

use super::{Configuration, ConstraintLogic, Players};
use crate::diagram::{Content, Diagram, Illustrated, Place, Viewpoint};

/// White, who starts, is shown as Left. The colours are the edges' owners, and not their weights.
impl Illustrated<Configuration> for ConstraintLogic {
    fn diagram(&self, now: &Configuration, _: &Viewpoint) -> Diagram {
        let arcs =
            Vec::from_iter(self.graph.edges().map(|edge| self.graph.ends(edge, &now.reversed)));
        let content = |edge: usize| match &self.players {
            _ if self.is_bounded && now.reversed.contains(edge) => Content::Blocked,
            Players::Two { white, .. } if white.contains(edge) => Content::Piece(Player::Left),
            Players::Two { .. } => Content::Piece(Player::Right),
            _ if now.just_reversed.contains(edge) => Content::Neutral,
            _ => Content::Empty,
        };
        let needs = Vec::from_iter(self.graph.needs());
        let vertex = |vertex: usize, place: Place| place.with_text(needs[vertex]);
        let arc = |edge: usize, place: Place| {
            let text = format!("{edge}{}", ">".repeat(self.graph.weight(edge) as usize));
            place.named(edge).with_text(text).with_content(content(edge))
        };
        let line = |edge: usize| {
            let [tail, head] = arcs[edge];
            let note = match content(edge) {
                Content::Blocked => "  reversed".to_owned(),
                Content::Neutral => "  just reversed".to_owned(),
                Content::Piece(owner) => format!("  {owner}'s"),
                _ => String::new(),
            };
            format!(
                "edge {edge}  {tail}{}{head}{note}",
                ">".repeat(self.graph.weight(edge) as usize)
            )
        };
        let needs_line =
            format!("needs   {}", Vec::from_iter(needs.iter().map(u32::to_string)).join(" "));
        let lines = Vec::from_iter([needs_line].into_iter().chain(self.graph.edges().map(line)));
        let goal = match self.players {
            Players::Zero { target, .. } | Players::One { target } => {
                format!("The target is edge {target}")
            }
            Players::Two { targets: [white, black], .. } => {
                format!("Left's target is edge {white}, and Right's {black}")
            }
        };
        let graph = Diagram::digraph(needs.len(), &arcs, vertex, arc);
        let lowest =
            graph.places().iter().map(|place| place.shape().ends()[0][1]).fold(0.0, f64::max);
        let pass = Place::label([0.0, lowest + 1.0], "pass").named("pass");
        graph
            .with(self.may_pass(now).then_some(pass))
            .with_plain_text(lines.join("\n"))
            .with_caption(goal)
            .with_mover(if now.is_first_players_turn { Player::Left } else { Player::Right })
    }
}
