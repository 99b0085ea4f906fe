//! `cookie_cutter` in an expression.

use lastmove_games::{CookieCutter, grid::Region};

use crate::{
    Editor, Kind, Position, Ruleset,
    arguments::{fields, size},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "cookie_cutter(3x4,2x2)", |text| {
        let [cookies, cutter] = fields(text, ',', "the grid and the cutter, as in `3x4,2x2`")?;
        let [rows, columns] = size(cutter)?;
        let game = CookieCutter::new(rows, columns)?;
Ok(Position::boxed_impartial(game, cookies.parse()?).with_diagram(game)
            .saved_as::<Region>(&format!("cookie_cutter({rows}x{columns})")))
    })
    .with_rules("Lay the cutter on the grid without turning it, and take every cookie under it. It may overhang, but must take a cookie.")
.with_editor(Editor::Grid(&[('.', "Cookie"), ('#', "Eaten")]))
    .with_arguments("A grid, and the size of the cutter")
}
