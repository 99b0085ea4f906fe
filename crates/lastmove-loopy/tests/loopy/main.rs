//! Loopy values, against known results and against the labelling of the games themselves.

mod names;
mod notation;
mod random;
#[cfg(feature = "serde")]
mod stored;
mod theory;

use lastmove_loopy::LoopyValue;

/// Bach's Carousel, whose sides equal no stopper.
const CAROUSEL: &str = "a{0,{1|1,{*,{1*|1*,a}|*}}|0}";

fn read(text: &str) -> LoopyValue {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}
