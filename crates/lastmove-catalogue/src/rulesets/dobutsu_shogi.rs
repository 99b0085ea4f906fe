//! `dobutsu_shogi` in an expression.

use lastmove_games::{DobutsuPosition, DobutsuShogi};

use crate::{
    CatalogueError, Kind, Position, Ruleset,
    arguments::{choice, or_usual},
};

const NO_DROPS: &str = "no_drops";

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Loopy, "dobutsu_shogi(.l.|...|.C.|.L.;no_drops)", |text| {
        let (board, variant) = match text.split_once(';') {
            Some(parts) => parts,
            None if text.contains('|') => (text, ""),
            None => ("", text),
        };
        let usual = DobutsuShogi::new();
        let (game, rules) = match variant.trim() {
            "" => (usual, "dobutsu_shogi"),
            variant => choice(variant, &[(NO_DROPS, (usual.without_drops(), "dobutsu_shogi(no_drops)"))])?,
        };
        let start = or_usual(board, || game.start())?;
        if game != usual && start.to_string().contains(',') {
            return Err(CatalogueError::other("with no drops, no piece is in hand"));
        }
        Ok(Position::loopy(game, start).with_packing(game).with_diagram(game).saved_as::<DobutsuPosition>(rules))
    })
    .with_rules(
        "Step a lion any way, a giraffe straight, an elephant diagonally, a chick forward, or a hen any way but \
         diagonally back. Or drop a captured piece, unless there are no drops. You win as soon as you could \
         capture the lion, or yours stands safely on the far row.",
    )
    .with_misere_rules("Step a lion any way, a giraffe straight, an elephant diagonally, a chick forward, or a hen any way but \
         diagonally back. Or drop a captured piece, unless there are no drops. You lose as soon as you could \
         capture the lion, or yours stands safely on the far row.")
    .with_arguments(
        "Nothing, or the rows as the mover sees them, with their pieces in capitals, and a comma and any in hand; then if wanted `;no_drops`",
    )
    .with_complexity("Solved (Tanaka 2009)")
}
