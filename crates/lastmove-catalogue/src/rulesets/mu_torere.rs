//! `mu_torere` in an expression.

use lastmove_games::{MuTorere, MuTorerePosition, mu_torere::Variant};

use crate::{
    Kind, Position, Ruleset,
    arguments::{choice, or_usual},
};

pub(super) fn ruleset() -> Ruleset {
    Ruleset::new(Kind::Loopy, "mu_torere(xxxxoooo.,x)", |text| {
            use Variant::{A, B, C, D, E};
            let (position, variant) = text.split_once(';').unwrap_or((text, "e"));
            let variant = choice(variant, &[("A", A), ("B", B), ("C", C), ("D", D), ("E", E)])?;
            let game = MuTorere::new().with_variant(variant);
            Ok(Position::loopy(game, or_usual(position, || game.start())?)
                .with_diagram(game).saved_as::<MuTorerePosition>(&format!("mu_torere({variant:?})"))
                .with_all_positions(move || game.positions()))
        })
.with_rules("Slide a piece to the empty point, along the ring or a spoke. To enter the centre it must be beside an enemy piece.")
.with_arguments("Nothing, or the ring, the centre and the mover; then if wanted `;` and a variant from A to E")
.with_complexity("Solved (Ascher 1987; Straffin 1995)")
}
