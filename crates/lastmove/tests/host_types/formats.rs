//! Every stored type, through formats that differ in what they keep.
//!
//! JSON drops `Some` and newtypes, RON keeps both and may check the names of structs, and postcard
//! has no names at all and cannot skip or look ahead.

use std::{fmt::Debug, hash::Hash};

use lastmove::{
    Shard,
    prelude::*,
    repeat::{Census, CensusPart, Certificate, RepeatSolver, Seat},
};
use lastmove_games::{grid::*, *};
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::json;

#[track_caller]
fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value, "{text}");

    // With its fields in alphabetical order, a format's version comes late.
    let mut tree = json!(value);
    tree.sort_all_objects();
    assert_eq!(&serde_json::from_value::<T>(tree).unwrap(), value);

    let with_names = PrettyConfig::new().struct_names(true);
    for text in [ron::to_string(value), ron::ser::to_string_pretty(value, with_names)] {
        let text = text.unwrap();
        assert_eq!(&ron::from_str::<T>(&text).unwrap(), value, "{text}");
    }

    // Two in a row, so that reading too much or too little of the first spoils the second.
    let bytes = postcard::to_allocvec(&[value, value]).unwrap();
    let [first, second]: [T; 2] = postcard::from_bytes(&bytes).unwrap();
    assert_eq!([&first, &second], [value, value]);
}

#[test]
fn small_types() -> Result<(), lastmove::Error> {
    assert_round_trips(&Player::BOTH);
    assert_round_trips(&[Verdict::Win, Verdict::Loss, Verdict::Draw]);
    assert_round_trips(&[Outcome::Left, Outcome::Right, Outcome::Next, Outcome::Previous]);
    assert_round_trips(&[Seat::First, Seat::Second]);
    assert_round_trips(&[0, 5, u64::MAX].map(Nimber::new));
    assert_round_trips(&[Limit::TWO, Limit::new(u32::MAX)?]);
    assert_round_trips(&[Shard::WHOLE, Shard::new(2, 3)?]);
    assert_round_trips(&[Dyadic::ZERO, Dyadic::over_power_of_two(-5, 200)]);
    assert!(ron::from_str::<Limit>("1").is_err());
    Ok(())
}

#[test]
fn values() {
    for text in ["0", "-5/4", "*7", "1v3*2", "{2|-1/2}", "Tiny(2)", "{3||2|0,*}", "^<3>"] {
        assert_round_trips(&text.parse::<Value>().unwrap());
    }
}

/// Round-trips the positions of one play, which takes its moves from all over their lists.
fn check_a_play<G: Game<Position: Serialize + DeserializeOwned + Debug>>(
    game: G,
    start: G::Position,
) {
    let mut position = start;
    for ply in 0..30 {
        assert_round_trips(&position);
        let mut children = Vec::from_iter(game.children(&position));
        if children.is_empty() {
            return;
        }
        position = children.swap_remove(7 * ply % children.len());
    }
}

#[test]
fn positions() -> Result<(), lastmove::Error> {
    check_a_play(Turns(Domineering), (Region::rectangle(3, 4)?, Player::Left));
    check_a_play(Turns(Clobber), (Board::chequered(3, 3)?, Player::Left));
    check_a_play(Turns(TopplingDominoes), ("xoxo".parse::<Strip>()?, Player::Left));
    check_a_play(AdjacentHex, HexPosition::empty(3, 3)?);
    check_a_play(ThreeMensMorris, ThreeMensMorris.start());
    check_a_play(PongHauKi, PongHauKi.start());
    let mu_torere = MuTorere::new().with_variant(mu_torere::Variant::D);
    check_a_play(&mu_torere, mu_torere.start());
    let quixo = Quixo::new(3)?;
    check_a_play(&quixo, quixo.start());
    assert_round_trips(&Strip::from_iter([None::<Player>; 0]));
    Ok(())
}

/// The certificate of a game that is played along `line`, once it has come through every format.
fn certificate_of<P>(line: &[P]) -> Certificate<P>
where
    P: Clone + Eq + Hash + Debug + Serialize + DeserializeOwned + 'static,
{
    let game = from_fn(|position: &P| {
        line.iter().skip_while(|&earlier| earlier != position).nth(1).cloned()
    });
    let solution = RepeatSolver::new(&game, RepeatRule::refusal(Limit::TWO)).solve(&line[0]);
    let certificate = solution.unwrap().certificate().unwrap();
    assert!(certificate.verify(&game, &Budget::default()).is_ok());
    assert_round_trips(&certificate);
    certificate
}

#[test]
fn a_reply_that_is_written_as_null_is_not_lost() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Wrapped(Option<u8>);

    let line = [Some(3u8), Some(2), Some(1), None];
    assert_eq!(json!(certificate_of(&line))["version"], 2);
    assert_eq!(json!(certificate_of(&line.map(Wrapped)))["version"], 2);
}

fn first_half_of_census() -> CensusPart {
    Census::new(4).run_shard(Shard::new(1, 2).unwrap()).unwrap()
}

#[test]
fn census_parts_and_counts() {
    assert_round_trips(&first_half_of_census());
    assert_round_trips(&Census::new(3).run().unwrap());
}

/// postcard writes a struct as it does a tuple of its fields, so these are version 1's bytes.
#[test]
fn version_1_opens_from_a_format_without_names() {
    let counts = [1348u64, 1448, 4252, 888, 516, 0];
    let part = (1u32, (4u32, 2u32, 1u64), "1/2", counts);
    let certificate = (1u32, 7u8, Seat::First, Vec::<(u8, u8)>::new(), vec![(7u8, Some(8u8))]);
    let bytes = postcard::to_allocvec(&(part, certificate)).unwrap();
    let read: (CensusPart, Certificate<u8>) = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(read, (first_half_of_census(), certificate_of(&[7, 8])));
}
