//! `kalah` in an expression.

use lastmove_games::{Kalah, KalahPosition};

use crate::{
    Kind, Position, Ruleset,
    arguments::{choice, fields, number},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Scoring, "kalah(4,3)", |text| {
        let (board, rule) = text.split_once(';').unwrap_or((text, "standard"));
        let rules = choice(rule, &[("standard", Kalah::STANDARD), ("irving", Kalah::IRVING)])?;
        if board.contains('/') {
            return Ok(Position::scoring(rules, board.parse()?));
        }
        let wanted = "the pits and the seeds in each, as in `6,4`, or every pit, as in `4,0/1,5`";
        let [pits, seeds] = fields(board, ',', wanted)?;
        Ok(Position::scoring(rules, KalahPosition::start(number(pits)?, number(seeds)?)?))
    })
    .with_arguments(
        "The pits and the seeds in each, or both sides: `4,0/1,5`; then if wanted `;irving`",
    )
}
