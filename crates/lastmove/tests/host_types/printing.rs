//! Numbers and values in a host's format strings.

use std::fmt::Display;

use lastmove::{Score, impartial::misere::MisereValue, partisan::GameTree, prelude::*};

#[test]
fn a_precision_cuts_nothing_short_and_a_width_still_pads() {
    let value = |text: &str| text.parse::<Value>().unwrap();
    let misere = MisereValue::from(Nimber::new(12));
    let cases: [&dyn Display; 10] = [
        &"-5/4".parse::<Dyadic>().unwrap(),
        &value("{2|-1/2}"),
        &value("^ - ^<3>").uptimal().unwrap().unwrap(),
        &GameTree::from(value("-5/4")),
        &Nimber::new(123),
        &misere,
        &misere.genus(),
        &Score::half_points(-5),
        &Score::LOSS,
        &Player::Right,
    ];
    for case in cases {
        let text = case.to_string();
        assert_eq!(format!("{case:.0}"), text);
        assert_eq!(format!("{case:>14.0}"), format!("{text:>14}"));
        assert_eq!(format!("{case:_^15.0}"), format!("{text:_^15}"));
        assert_eq!(format!("{case:<1.0}"), text);
    }
    assert_eq!(format!("{:12.3}|", value("{2|-1/2}")), "{2|-1/2}    |");
    assert_eq!(format!("{:+.2}", Score::half_points(5)), "+2.50");
}

#[cfg(feature = "serde")]
#[test]
fn values_as_text_go_through_any_format() {
    use std::collections::HashMap;

    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    struct Counts(#[serde(with = "lastmove::partisan::as_text::keys")] HashMap<Value, u32>);

    const STORED: &str = r#"{"+-1":1,"-1/2":2,"{3||2|1}":3}"#;
    let counts: Counts = serde_json::from_str(STORED).unwrap();
    assert_eq!(counts.0[&"{1|-1}".parse::<Value>().unwrap()], 1);
    assert_eq!(serde_json::to_string(&counts).unwrap(), STORED);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&counts).unwrap()), Ok(counts));
    let twice = serde_json::from_str::<Counts>(r#"{"*":1,"{0|0}":2}"#).unwrap_err();
    assert!(twice.to_string().contains("are one value"));
}
