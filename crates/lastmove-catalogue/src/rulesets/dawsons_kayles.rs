//! `dawsons_kayles` in an expression.

use lastmove_games::DawsonsKayles;

use super::coded;
use crate::{Kind, Ruleset};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Impartial, "dawsons_kayles(20)", |text| coded(DawsonsKayles, text))
        .with_arguments("The rows")
}
