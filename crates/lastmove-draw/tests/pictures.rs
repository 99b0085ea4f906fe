//! The pictures are well formed, show what they should, and cope with extremes.

use lastmove_boards::diagram::{Content, Diagram};
use lastmove_core::{Nimber, from_fn};
use lastmove_draw::*;
use lastmove_partisan::{GameTree, Value};
use svg::{node::element::tag::Type, parser::Event};

/// How many elements have this name, after checking that the file parses and has only real numbers.
fn count(picture: &str, name: &str) -> usize {
    assert!(!picture.contains("NaN") && !picture.contains("inf"), "{picture}");
    let events =
        svg::read(picture).unwrap().inspect(|event| assert!(!matches!(event, Event::Error(_))));
    events
        .filter(
            |event| matches!(event, Event::Tag(tag, Type::Start | Type::Empty, _) if *tag == name),
        )
        .count()
}

#[test]
fn thermographs() {
    let picture = |text: &str| thermograph(&text.parse::<Value>().unwrap().thermograph().unwrap());
    assert!(picture("{2|-1/2}").contains("mean 3/4, temperature 5/4"));
    for text in ["0", "-3", "1/8", "*", "{3||2|-1}", &format!("+-1{}", "0".repeat(400))] {
        assert!(count(&picture(text), "polyline") >= 4, "{text}");
    }
}

#[test]
fn boards() {
    assert_eq!(count(&diagram(&Diagram::board(&"x.#|oo.".parse().unwrap())), "circle"), 3);
    assert_eq!(count(&region(&"64x64".parse().unwrap()), "polygon"), 4096);
    let hexagons =
        diagram(&Diagram::hexagons(2, 3, |_, place| place.with_content(Content::Neutral)));
    assert_eq!([count(&hexagons, "polygon"), count(&hexagons, "circle")], [6, 6]);
}

#[test]
fn trees() {
    let picture = |text: &str| game_tree(&text.parse::<GameTree>().unwrap());
    assert_eq!(count(&picture("{0,*|1}").unwrap(), "text"), 7);
    assert!(picture("^<2>").unwrap().contains("^&lt;2&gt;"));
    assert!(picture("*1000000000").is_err() && picture("1000000000").is_err());
}

#[test]
fn sequences() {
    assert_eq!(count(&nim_sequence(&[]), "circle"), 0);
    assert_eq!(count(&nim_sequence(&[0, 1, u64::MAX].map(Nimber::new)), "circle"), 3);
    assert!(count(&nim_sequence(&vec![Nimber::STAR; 200_000]), "circle") < 400);
}

#[test]
fn names_stay_text_in_dot() {
    let game = from_fn(|_: &()| [()]);
    let labelling = lastmove_graph::label(&game, &()).unwrap();
    let dot = position_graph(&game, &labelling, None, |()| "\"]; x \\N &lt;\0".into());
    assert!(dot.contains("label=\"\\\"]; x \\\\N &amp;lt;\u{FFFD}\\ndrawn\""), "{dot}");
}
