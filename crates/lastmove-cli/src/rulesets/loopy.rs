//! The rulesets in which play can go on for ever.

use lastmove::{
    Player,
    games::{
        Chase, LGame, MuTorere, Oshi, PongHauKi, Quixo, QuixoPosition, ThreeMensMorris,
        TwoSquareRule, mu_torere::Variant, oshi::StalemateRule,
    },
};

use super::{
    Ruleset,
    arguments::{choice, number, or_usual},
};
use crate::position::Position;

pub(super) const RULESETS: &[Ruleset] = &[
    Ruleset {
        example: "chase(x..|..o;3)",
        arguments: "A grid in which `x` hunts and starts, and if wanted the limit of the two-square rule",
        complexity: None,
        read: |text| {
            let Some((board, limit)) = text.split_once(';') else {
                return Ok(Position::loopy(Chase, (text.parse()?, Player::Left)));
            };
            let game = TwoSquareRule::new(Chase, number(limit)?);
            Ok(Position::loopy(game, game.start((board.parse()?, Player::Left))))
        },
    },
    Ruleset {
        example: "l_game",
        arguments: "Nothing, or a grid in which `x` is the mover's and `#` neutral",
        complexity: None,
        read: |text| {
            Ok(Position::loopy(LGame, or_usual(text, || LGame.start())?)
                .with_all(|| LGame.positions()))
        },
    },
    Ruleset {
        example: "mu_torere(xxxxoooo.,x)",
        arguments: "Nothing, or the ring, the centre and the mover; then if wanted `;` and a variant from A to E",
        complexity: Some("Solved (Ascher 1987; Straffin 1995)"),
        read: |text| {
            use Variant::{A, B, C, D, E};
            let (position, variant) = text.split_once(';').unwrap_or((text, "e"));
            let game = MuTorere::new().with_variant(choice(
                variant,
                &[("A", A), ("B", B), ("C", C), ("D", D), ("E", E)],
            )?);
            Ok(Position::loopy(game, or_usual(position, || game.start())?)
                .with_all(move || game.positions()))
        },
    },
    Ruleset {
        example: "oshi(.Aa.;1;amended)",
        arguments: "Nothing, or towers `ABC` and `abc`; then the winning score, and `none`, `printed` or `amended`",
        complexity: None,
        read: |text| {
            use StalemateRule::{Amended, None, Printed};
            let mut fields = text.splitn(3, ';');
            let start = or_usual(fields.next().unwrap_or_default(), || Oshi::default().start())?;
            let target = fields.next().map_or(Ok(7), number)?;
            let rule = choice(
                fields.next().unwrap_or("printed"),
                &[("none", None), ("printed", Printed), ("amended", Amended)],
            )?;
            Ok(Position::loopy(Oshi::new(target, rule), start))
        },
    },
    Ruleset {
        example: "pong_hau_ki(xoox.,x)",
        arguments: "Nothing, or the corners, the centre and the mover",
        complexity: None,
        read: |text| {
            Ok(Position::loopy(PongHauKi, or_usual(text, || PongHauKi.start())?)
                .with_all(|| PongHauKi.positions()))
        },
    },
    Ruleset {
        example: "quixo(3x3)",
        arguments: "A square grid in which `x` is the mover's",
        complexity: None,
        read: |text| {
            let start: QuixoPosition = text.parse()?;
            Ok(Position::indexed(Quixo::new(start.side())?, start))
        },
    },
    Ruleset {
        example: "three_mens_morris",
        arguments: "Nothing, or a grid in which `x` is the mover's",
        complexity: None,
        read: |text| {
            Ok(Position::loopy(ThreeMensMorris, or_usual(text, || ThreeMensMorris.start())?))
        },
    },
];
