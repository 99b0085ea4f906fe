//! `oshi` in an expression.

use lastmove_games::{Oshi, OshiPosition, oshi::StalemateRule};

use crate::{
    Kind, Position, Ruleset,
    arguments::{choice, number, or_usual},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Loopy, "oshi(.Aa.;1;amended)", |text| {
            use StalemateRule::{Amended, None, Printed};
            let mut fields = text.splitn(3, ';');
            let start = or_usual(fields.next().unwrap_or_default(), || Oshi::default().start())?;
            let target = fields.next().map_or(Ok(7), number)?;
            let rule = choice(
                fields.next().unwrap_or("printed"),
                &[("none", None), ("printed", Printed), ("amended", Amended)],
            )?;
            let rules = format!("oshi({target};{rule:?})").to_lowercase();
            let game = Oshi::new(target, rule);
Ok(Position::loopy(game, start).with_diagram(game).saved_as::<OshiPosition>(&rules))
        })
.with_rules("Move a tower of height h by up to h squares in a line, pushing up to h towers. A tower pushed off scores its height, and the first to the target wins.")
.with_misere_rules("Move a tower of height h by up to h squares in a line, pushing up to h towers. A tower pushed \
         off scores its height, and the first to the target loses.")
    .with_arguments("Nothing, or towers `ABC` and `abc`; then the winning score, and `none`, `printed` or `amended`")
}
