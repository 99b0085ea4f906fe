//! `amazons` in an expression.

use lastmove_games::{Amazons, grid::Board};

use crate::{Editor, Kind, Position, Ruleset, arguments::board, hunting::Shape};

const STANDARD_AMAZONS: &str = "...o..o...|..........|..........|o........o|..........|..........|x........x|..........|..........|...x..x...";

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "amazons(x..|..o)", |text| {
        let usual =
            |rows, columns| STANDARD_AMAZONS.parse().ok().filter(|_| (rows, columns) == (10, 10));
        Ok(Position::partisan(Amazons, board(text, usual)?).with_diagram(Amazons).saved_as::<Board>("amazons"))
    })
    .with_rules("Move one of your amazons as a chess queen moves. From there it shoots an arrow in the same way, which blocks a square for good.")
.with_editor(Editor::BOARD)
    .with_arguments("A grid; `10x10` is the usual start")
    .with_complexity("PSPACE-complete (Furtak, Kiyomi, Uno and Buro 2005; Hearn)")
    .hunted(Shape::Boards)
}
