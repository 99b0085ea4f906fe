//! `krypto` in an expression.

use lastmove_games::{Krypto, KryptoPosition};

use crate::{
    CatalogueError, Kind, Position, Ruleset,
    arguments::{at, choice, each, number},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Puzzle, "krypto(2,1,2,2,3;24)", |text| {
        let (cards, target, option) = match Vec::from_iter(text.splitn(4, ';'))[..] {
            [cards, target] => (cards, target, None),
            [cards, target, option] => (cards, target, Some(option)),
            _ => return Err(CatalogueError::other("give the cards, then `;` and the target")),
        };
        let start = KryptoPosition::new(each("card", 1, cards, number)?)?;
        let mut game = Krypto::new(at("the target", number(target))?);
        let mut rules = format!("krypto({})", game.target());
        if let Some(option) = option {
            at("after the target", choice(option, &[("fractions", ())]))?;
            game = game.with_fractions();
            rules = format!("krypto({};fractions)", game.target());
        }
        Ok(Position::boxed_in_turns(game, start)
            .for_one_player()
            .with_diagram(game)
            .saved_as::<KryptoPosition>(&rules))
    })
    .with_rules(
        "For one player. Replace two numbers by their sum, difference, product or quotient, until \
         only the target is left.",
    )
    .with_arguments(
        "The cards and the target; then `;fractions` allows those, and negative numbers",
    )
}
