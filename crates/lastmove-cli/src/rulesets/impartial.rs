//! The rulesets in which both players have the same moves.

use lastmove::{
    games::{
        ArcKayles, Chomp, CookieCutter, Cram, DawsonsChess, DawsonsKayles, Kayles, Nim, Nimania,
        NimaniaPosition, NodeKayles, Wythoff,
    },
    impartial::heap::{GrundysGame, HeapRule, TakeAndBreak},
};

use super::{
    Ruleset,
    arguments::{fields, network, numbers, size},
};
use crate::{
    failure::{Answer, Failure},
    position::Position,
};

fn coded(rule: impl HeapRule, heaps: &str) -> Answer<Position> {
    Ok(Position::heaps(rule.code().expect("these rules have codes").clone(), numbers(heaps)?))
}

pub(super) const RULESETS: &[Ruleset] = &[
    Ruleset {
        example: "arc_kayles(petersen 5,2)",
        arguments: "A graph",
        complexity: None,
        read: |text| Ok(Position::impartial(ArcKayles, network(text)?)),
    },
    Ruleset {
        example: "chomp(3x4)",
        arguments: "A grid. The top left square is poisoned",
        complexity: None,
        read: |text| Ok(Position::impartial(Chomp, text.parse()?)),
    },
    Ruleset {
        example: "cookie_cutter(3x4,2x2)",
        arguments: "A grid, and the size of the cutter",
        complexity: None,
        read: |text| {
            let [cookies, cutter] = fields(text, ',', "the grid and the cutter, as in `3x4,2x2`")?;
            let [rows, columns] = size(cutter)?;
            Ok(Position::impartial(CookieCutter::new(rows, columns)?, cookies.parse()?))
        },
    },
    Ruleset {
        example: "cram(4x5)",
        arguments: "A grid",
        complexity: None,
        read: |text| Ok(Position::impartial(Cram, text.parse()?)),
    },
    Ruleset {
        example: "dawsons_chess(20)",
        arguments: "The rows",
        complexity: None,
        read: |text| coded(DawsonsChess, text),
    },
    Ruleset {
        example: "dawsons_kayles(20)",
        arguments: "The rows",
        complexity: None,
        read: |text| coded(DawsonsKayles, text),
    },
    Ruleset {
        example: "grundys_game(13)",
        arguments: "The heaps",
        complexity: None,
        read: |text| Ok(Position::heaps(GrundysGame, numbers(text)?)),
    },
    Ruleset {
        example: "kayles(5,4)",
        arguments: "The rows",
        complexity: None,
        read: |text| coded(Kayles, text),
    },
    Ruleset {
        example: "nim(3,5,7)",
        arguments: "The heaps",
        complexity: None,
        read: |text| Ok(Position::impartial(Nim, numbers(text)?)),
    },
    Ruleset {
        example: "nimania(3)",
        arguments: "The piles, before the first turn",
        complexity: None,
        read: |text| Ok(Position::impartial(Nimania, NimaniaPosition::new(numbers(text)?))),
    },
    Ruleset {
        example: "node_kayles(4;0-1,1-2)",
        arguments: "A graph",
        complexity: Some("PSPACE-complete (Schaefer 1978)"),
        read: |text| Ok(Position::impartial(NodeKayles, network(text)?)),
    },
    Ruleset {
        example: "octal(0.137;20)",
        arguments: "A take-and-break code, and the heaps",
        complexity: None,
        read: |text| {
            let [code, heaps] = fields(text, ';', "the code and the heaps, as in `0.137;20`")?;
            coded(code.parse::<TakeAndBreak>()?, heaps)
        },
    },
    Ruleset {
        example: "subtraction(2,4,7;100)",
        arguments: "The amounts that may be taken, and the heaps",
        complexity: None,
        read: |text| {
            let [amounts, heaps] =
                fields(text, ';', "the amounts and the heaps, as in `2,4,7;100`")?;
            coded(TakeAndBreak::subtraction(numbers(amounts)?)?, heaps)
        },
    },
    Ruleset {
        example: "wythoff(10,14)",
        arguments: "The two heaps",
        complexity: Some("In P (Wythoff 1907)"),
        read: |text| {
            let heaps = numbers(text)?
                .try_into()
                .map_err(|_| Failure::bad_input("give two heaps, as in `10,14`"))?;
            Ok(Position::impartial(Wythoff, heaps))
        },
    },
];
