//! `elkies_pawns` in an expression.

use lastmove_games::{ElkiesPawns, ElkiesPawnsPosition};

use crate::{Kind, Position, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "elkies_pawns(1000)", |text| {
        let pawns: ElkiesPawns = text.parse()?;
        let rules = format!("elkies_pawns({pawns})");
        Ok(Position::boxed_impartial(pawns.clone(), pawns.start())
            .with_stand_in_moves()
            .with_diagram(pawns)
            .saved_as::<ElkiesPawnsPosition>(&rules))
    })
    .with_rules(
        "Push a chess pawn. The forced captures then clear its file and those beside it. Pushes \
         that would lose in every sum are left out.",
    )
    .with_arguments("A digit for each file: `1` if it is stopped, and otherwise `0`")
}
