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
        let start = if board.contains('/') {
            board.parse()?
        } else {
            let wanted =
                "the pits and the seeds in each, as in `6,4`, or every pit, as in `4,0/1,5`";
            let [pits, seeds] = fields(board, ',', wanted)?;
            KalahPosition::start(number(pits)?, number(seeds)?)?
        };
        let name = if rules == Kalah::IRVING { "kalah(irving)" } else { "kalah" };
        Ok(Position::scoring(rules, start).with_diagram(rules).saved_as::<KalahPosition>(name))
    })
    .with_rules("A mancala game. Sow the seeds of one of your pits anticlockwise, one in each pit and in your store. End in your store, and you move again. End in an empty pit of yours, and you capture that seed with any opposite. The most seeds win.")
.with_arguments(
        "The pits and the seeds in each, or both sides: `4,0/1,5`; then if wanted `;irving`",
    )
}
