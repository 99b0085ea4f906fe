//! `octal` in an expression.

use lastmove_impartial::heap::TakeAndBreak;

use super::coded;
use crate::{Editor, Kind, Ruleset, arguments::fields};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "octal(0.137;20)", |text| {
        let [code, heaps] = fields(text, ';', "the code and the heaps, as in `0.137;20`")?;
        coded(code.parse::<TakeAndBreak>()?, heaps)
    })
    .with_rules("The k-th digit of the code says what may be left of a heap after taking k counters. It adds 1 for nothing, 2 for one heap, and 4 for two.")
.with_editor(Editor::Heaps)
    .with_arguments("A take-and-break code, and the heaps")
}
