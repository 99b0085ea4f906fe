//! The rulesets in which Left and Right have different moves.

use lastmove::{
    SumOf,
    games::{
        Amazons, Clobber, Col, Domineering, GraphNoGo, Hackenbush, Konane, NoGo,
        PartisanSubtraction, Snort, ToadsAndFrogs, TopplingDominoes, grid::Board,
    },
};

use super::{
    Ruleset,
    arguments::{board, fields, network, numbers, picture},
};
use crate::position::Position;

const STANDARD_AMAZONS: &str = "...o..o...|..........|..........|o........o|..........|..........|x........x|..........|..........|...x..x...";

pub(super) const RULESETS: &[Ruleset] = &[
    Ruleset {
        example: "amazons(x..|..o)",
        arguments: "A grid; `10x10` is the usual start",
        complexity: Some("PSPACE-complete (Furtak, Kiyomi, Uno and Buro 2005; Hearn)"),
        read: |text| {
            let usual = |rows, columns| {
                STANDARD_AMAZONS.parse().ok().filter(|_| (rows, columns) == (10, 10))
            };
            Ok(Position::partisan(Amazons, board(text, usual)?))
        },
    },
    Ruleset {
        example: "clobber(3x4)",
        arguments: "A grid; `RxC` is chequered",
        complexity: Some("NP-hard"),
        read: |text| {
            Ok(Position::partisan(
                Clobber,
                board(text, |rows, columns| Board::chequered(rows, columns).ok())?,
            ))
        },
    },
    Ruleset {
        example: "col(..L;0-1,1-2)",
        arguments: "A graph",
        complexity: Some("PSPACE-complete (Fenner and others 2015)"),
        read: |text| Ok(Position::partisan(Col, Col.start(&network(text)?))),
    },
    Ruleset {
        example: "domineering(4x5)",
        arguments: "A grid. Left plays vertically",
        complexity: None,
        read: |text| Ok(Position::partisan(Domineering, text.parse()?)),
    },
    Ruleset {
        example: "graph_nogo(cycle 6)",
        arguments: "A graph",
        complexity: Some("PSPACE-complete, even if planar (Burke and Hearn)"),
        read: |text| Ok(Position::partisan(GraphNoGo, network(text)?)),
    },
    Ruleset {
        example: "hackenbush(0L1,1R2,0G2)",
        arguments: "Edges, with vertex 0 as the ground; or a stalk such as `LRG`",
        complexity: None,
        read: |text| Ok(Position::partisan(Hackenbush, picture(text)?)),
    },
    Ruleset {
        example: "konane(xo.o.)",
        arguments: "A grid",
        complexity: Some("PSPACE-complete (Hearn 2009)"),
        read: |text| Ok(Position::partisan(Konane, board(text, |_, _| None)?)),
    },
    Ruleset {
        example: "nogo(1x9)",
        arguments: "A grid",
        complexity: None,
        read: |text| Ok(Position::partisan(NoGo, text.parse()?)),
    },
    Ruleset {
        example: "partisan_subtraction(1,3;2,3;10)",
        arguments: "Left's amounts, Right's, and the heaps",
        complexity: None,
        read: |text| {
            let [left, right, heaps] =
                fields(text, ';', "Left's amounts, Right's and the heaps, as in `1,3;2,3;10`")?;
            Ok(Position::partisan(
                SumOf(PartisanSubtraction::new(numbers(left)?, numbers(right)?)?),
                numbers(heaps)?,
            ))
        },
    },
    Ruleset {
        example: "snort(.R..;0-1,1-2)",
        arguments: "A graph",
        complexity: Some("PSPACE-complete (Schaefer 1978)"),
        read: |text| Ok(Position::partisan(Snort, Snort.start(&network(text)?))),
    },
    Ruleset {
        example: "toads_and_frogs(TT..FF)",
        arguments: "A strip",
        complexity: None,
        read: |text| Ok(Position::partisan(ToadsAndFrogs, text.parse()?)),
    },
    Ruleset {
        example: "toppling_dominoes(LRGL)",
        arguments: "A strip",
        complexity: None,
        read: |text| Ok(Position::partisan(TopplingDominoes, text.parse()?)),
    },
];
