//! Values through serde.

use lastmove_partisan::Value;
use proptest::prelude::*;

use crate::{read, tree::trees};

const STORED: &str = include_str!("../fixtures/value-v1.json");

proptest! {
    #[test]
    fn what_is_stored_reads_back(tree in trees()) {
        prop_assert_eq!(serde_json::from_str::<Value>(&serde_json::to_string(&tree.value())?)?, tree.value());
    }
}

#[test]
fn version_one_opens() {
    let value = read("{3/2^^*3||-1|-3}");
    assert_eq!(serde_json::from_str::<Value>(STORED).unwrap(), value);
    assert_eq!(serde_json::to_string(&value).unwrap(), STORED.trim());
}

#[test]
fn the_size_follows_the_graph_and_not_the_tree() {
    let value =
        (1..=5000).fold(Value::ZERO, |inner, n| Value::new([&inner + Value::from(2 * n)], [inner]));
    let text = serde_json::to_string(&value).unwrap();
    assert!(text.len() < 5000 * 60);
    assert!(serde_json::from_str::<Value>(&text).unwrap() == value);
}

#[test]
fn a_file_cannot_make_a_bad_value() {
    let open = |from, to| {
        serde_json::from_str::<Value>(&STORED.replace(from, to)).map_err(|error| error.to_string())
    };
    assert_eq!(open("\"-9/4\"", "\"9\""), Ok(read("2") + read("1/4")));
    assert!(open("\"5/4\",0", "\"5/4\",2").unwrap_err().contains("game 2 is used before"));
    assert!(open("[\"2\",3]", "[\"1/2\",3]").unwrap_err().contains("whole number of ups"));
    assert!(open("5/4", "5/3").unwrap_err().contains("power of two"));
    assert!(open("\"version\":1", "\"version\":2").unwrap_err().contains("format version 2"));
}
