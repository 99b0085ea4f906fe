//! The page, with every bundled ruleset.

use lastmove::{Budget, Error, catalogue::Catalogue, play::Playable};

fn main() -> Result<(), Error> {
    Ok(Playable::read(&Catalogue::bundled(), "nim(3,5,7)", &Budget::default())?.in_browser()?)
}
