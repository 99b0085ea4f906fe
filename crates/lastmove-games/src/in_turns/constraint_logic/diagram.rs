//! The picture of Constraint Logic.

use lastmove_core::Player;

use super::{Configuration, ConstraintLogic, Players};
use crate::diagram::{Content, Diagram, Illustrated, Place, Point, Shape, Viewpoint};

/// The same place in a larger drawing, so that an edge has room for its label and its arrowhead.
fn spread(place: &Place) -> Place {
    let [from, to] = place.shape().ends().map(|end: Point| end.map(|length| 1.8 * length));
    Place::new(if let Shape::Arrow(..) = place.shape() {
        Shape::Arrow(from, to)
    } else {
        Shape::Circle(from)
    })
}

/// A vertex shows its need. The edge `L3 (2)` is number 3, has weight 2, and belongs to White, who is shown as Left.
impl Illustrated<Configuration> for ConstraintLogic {
    fn diagram(&self, now: &Configuration, _: &Viewpoint) -> Diagram {
        let arcs =
            Vec::from_iter(self.graph.edges().map(|edge| self.graph.ends(edge, &now.reversed)));
        let content = |edge: usize| match &self.players {
            _ if self.is_bounded && now.reversed.contains(edge) => Content::Blocked,
            Players::Two { white, .. } if white.contains(edge) => Content::Reserved(Player::Left),
            Players::Two { .. } => Content::Reserved(Player::Right),
            _ if now.just_reversed.contains(edge) => Content::Neutral,
            _ => Content::Empty,
        };
        let needs = Vec::from_iter(self.graph.needs());
        let vertex = |vertex: usize, place: Place| spread(&place).with_text(needs[vertex]);
        let arc = |edge: usize, place: Place| {
            let owner = match content(edge) {
                Content::Reserved(Player::Left) => "L",
                Content::Reserved(Player::Right) => "R",
                _ => "",
            };
            let text = format!("{owner}{edge} ({})", self.graph.weight(edge) as usize);
            spread(&place).named(edge).with_text(text).with_content(content(edge))
        };
        let line = |edge: usize| {
            let [tail, head] = arcs[edge];
            let note = match content(edge) {
                Content::Blocked => "  reversed".to_owned(),
                Content::Neutral => "  just reversed".to_owned(),
                Content::Reserved(owner) => format!("  {owner}'s"),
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
