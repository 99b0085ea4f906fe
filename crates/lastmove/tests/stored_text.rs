//! The small types that serde stores as a word, a number or a few fields. These forms are promised, as the
//! versioned formats are.

#![cfg(feature = "serde")]

use std::fmt::Debug;

use lastmove::{Shard, prelude::*, repeat::Seat};
use lastmove_games::{grid::*, *};
use serde_json::{Value as Json, json};

macro_rules! assert_stored {
    ($($type:ty: $value:expr => $json:tt,)*) => {$(
        let (value, stored): ($type, Json) = ($value, json!($json));
        assert_eq!(json!(value), stored);
        assert_eq!(serde_json::from_value::<$type>(stored).unwrap(), value);
    )*};
}

fn after_first_move<G: Game<Position: Debug>>(game: G, start: G::Position) -> G::Position {
    game.children(&start).next().unwrap()
}

#[test]
fn small_types_keep_their_stored_forms() -> Result<(), lastmove::Error> {
    let right = Some(Player::Right);
    assert_stored! {
        Player: Player::Left => "left",
        Verdict: Verdict::Draw => "draw",
        Outcome: Outcome::Previous => "previous",
        Seat: Seat::Second => "second",
        Nimber: Nimber::new(5) => 5,
        Dyadic: Dyadic::over_power_of_two(-5, 2) => "-5/4",
        Limit: Limit::THREE => 3,
        Shard: Shard::new(2, 3)? => "2/3",
        Region: Region::rectangle(2, 2)?.without(Square::new(1, 0)) => "..|#.",
        Board: Board::chequered(1, 3)? => "xox",
        Strip: Strip::from_iter([None, right]) => ".o",
        HexPosition: after_first_move(AdjacentHex, HexPosition::empty(2, 2)?) => "x.|..,o,a1",
        MorrisPosition: after_first_move(ThreeMensMorris, ThreeMensMorris.start()) => "o..|...|...",
        DobutsuPosition: "l..|.H.|...|..L,eC".parse()? => "l..|.H.|...|..L,Ce",
        MuTorerePosition: MuTorere::new().with_variant(mu_torere::Variant::D).start() => "xxxxoooo.,x,4",
        PongHauKiPosition: PongHauKi.start() => "xoox.,x",
        QuixoPosition: Quixo::new(2)?.start() => "..|..",
        Cakes: "2x6, 1x1".parse()? => "2x6,1x1",
        Coins: "htt".parse()? => "HTT",
        SkiJumpsPosition: "L.|rR".parse()? => "L.|rR",
        FibonacciNimPosition: FibonacciNimPosition::after(13, 4) => {"heap": 13, "most": 8},
        ElkiesPawnsPosition: "1000".parse::<ElkiesPawns>()?.start() => [15],
        KryptoPosition: after_first_move(Krypto::new(1), "1/2,3,3/2".parse()?) => "2,3; the opponent passes",
        EquationsPosition: "6x2;3;".parse()? => "26x;3;",
        constraint_logic::Configuration: ConstraintLogic::from_cnf([[1]])?.start()
            => {"reversed": [], "just_reversed": [], "is_first_players_turn": true},
        KalahPosition: KalahPosition::new(&[4, 0], &[1, 5])? => "4,0/1,5",
        DotsAndBoxesPosition: "2x2;a1-b1".parse()? => "2x2;a1-b1",
    }
    assert!(serde_json::from_str::<Limit>("1").is_err());
    assert!(serde_json::from_str::<Shard>("\"0/3\"").is_err());
    Ok(())
}

#[test]
fn positions_with_fields_keep_their_stored_forms() -> Result<(), lastmove::Error> {
    let stalk = Strip::from_iter([Some(Player::Right), None]);
    let tsuro = Tsuro::new(1, 2, tsuro::Supply::Pool)?;
    let chase = TwoSquareRule::new(Chase, 3);
    assert_stored! {
        Square: Square::new(1, 2) => {"row": 1, "column": 2},
        Network: Network::path(2)? => {"owners": [null, null], "edges": [[[0, 1], null]]},
        hackenbush::Picture: hackenbush::Picture::stalk(&stalk)?
            => {"owners": [null, null, "left"], "edges": [[[0, 1], null], [[0, 2], "right"]]},
        NimaniaPosition: after_first_move(Nimania, NimaniaPosition::new([3]))
            => {"piles": [[2, 2]], "turn": 2},
        AtroposPosition: AtroposPosition::empty(2)?
            => {"size": 2, "open": 304, "marks": [1592, 421, 2386], "reach": 304},
        ConnectFourPosition: ConnectFour::new(4, 4)?.after([1, 2])?
            => {"own": 1, "taken": 33, "size": [4, 4]},
        OshiPosition: ".A.|..b".parse()? => {
            "size": [2, 3],
            "towers": [
                {"place": [0, 1], "owner": "left", "height": 1, "barred": [null, null]},
                {"place": [1, 2], "owner": "right", "height": 2, "barred": [null, null]},
            ],
            "scores": [0, 0],
            "mover": "left",
        },
        TsuroPosition: after_first_move(&tsuro, tsuro.start([0, 4])?) => {
            "columns": 2,
            "tiles": [15, null],
            "markers": [[1, 7], [1, 2]],
            "hands": [34_359_738_365u64, 34_359_738_365u64],
            "drawn": 0,
            "mover": "right",
        },
        TwoSquarePosition<(Board, Player), Square>:
            after_first_move(&chase, chase.start(("x..o".parse()?, Player::Left))) => {
                "position": [".x.o", "right"],
                "runs": [
                    {"path": [], "crossings": []},
                    {"path": [{"row": 0, "column": 0}, {"row": 0, "column": 1}], "crossings": [1]},
                ],
            },
    }
    Ok(())
}
