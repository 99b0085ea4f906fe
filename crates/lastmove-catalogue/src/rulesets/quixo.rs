//! `quixo` in an expression.

use lastmove_games::{Quixo, QuixoPosition};

use crate::{Editor, Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Loopy, "quixo(3x3)", |text| {
        let start: QuixoPosition = text.parse()?;
        let side = start.side();
        let game = Quixo::new(side)?;
Ok(Position::indexed(game.clone(), start).with_packing(game.clone()).with_diagram(game)
            .saved_as::<QuixoPosition>(&format!("quixo({side})")))
    })
    .with_rules("Take a border tile that is blank or yours, mark it, and push it back in at another end of its row or column. A full line wins for its owner.")
.with_editor(Editor::Grid(&[('.', "Empty"), ('x', "Left"), ('o', "Right")]))
    .with_misere_rules("Take a border tile that is blank or yours, mark it, and push it back in at another end of its \
         row or column. A full line loses for its owner.")
    .with_arguments("A square grid in which `x` is the mover's")
}
