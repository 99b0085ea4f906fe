//! `dots_and_boxes` in an expression.

use lastmove_games::{DotsAndBoxes, DotsAndBoxesPosition};

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Scoring, "dots_and_boxes(2x2)", |text| {
        Ok(Position::scoring(DotsAndBoxes, text.parse()?)
            .with_diagram(DotsAndBoxes).saved_as::<DotsAndBoxesPosition>("dots_and_boxes"))
    })
    .with_rules("Join two neighbouring dots. If that finishes a box, score it and move again. The most boxes win.")
.with_arguments("The rows and columns of boxes, and any lines: `2x2;a1-b1,b1-b2`")
}
