//! `ski_jumps` in an expression.

use lastmove_games::{SkiJumps, SkiJumpsPosition};

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Partisan, "ski_jumps(L..|..R|...)", |text| {
        Ok(Position::boxed_partisan(SkiJumps, text.parse()?).with_diagram(SkiJumps).saved_as::<SkiJumpsPosition>("ski_jumps"))
    })
    .with_rules(
        "Left slides a skier any distance right, even off the board, and Right slides left. A capital \
         may jump down over an enemy directly below it, who then becomes lower case.",
    )
    .with_editor(Editor::Grid(&[
        ('.', "Empty"),
        ('L', "Left's jumper"),
        ('R', "Right's jumper"),
        ('l', "Left's slipper"),
        ('r', "Right's slipper"),
    ]))
    .with_arguments("Rows of jumpers `L` and `R`, slippers `l` and `r`, and `.`")
}
