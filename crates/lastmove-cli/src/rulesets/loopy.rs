//! The rulesets in which play can go on for ever.

use lastmove::games::{MuTorere, MuTorerePosition};

use super::Ruleset;
use crate::position::Position;

pub(super) const RULESETS: &[Ruleset] = &[Ruleset {
    example: "mu_torere(xxxxoooo.,x)",
    arguments: "Nothing, or the ring, the centre and the mover",
    complexity: Some("Solved (Ascher 1987; Straffin 1995)"),
    read: |text| {
        let start = if text.is_empty() { MuTorerePosition::default() } else { text.parse()? };
        Ok(Position::loopy(MuTorere::new(), start).with_all(MuTorerePosition::all))
    },
}];
