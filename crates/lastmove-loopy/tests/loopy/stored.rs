//! The serde form.

use lastmove_loopy::LoopyValue;

use crate::{CAROUSEL, read};

const VERSION_1: &str = include_str!("../fixtures/loopy-value-v1.json");

#[test]
fn the_fixture_reads_and_is_written_again() {
    assert_eq!(serde_json::from_str::<LoopyValue>(VERSION_1).unwrap(), read("2over & off"));
    assert_eq!(serde_json::to_string(&read("2over & off")).unwrap(), VERSION_1.trim());
}

#[test]
fn values_come_back() {
    for value in ["*2", "upon", "dud", CAROUSEL].map(read) {
        assert_eq!(
            serde_json::from_str::<LoopyValue>(&serde_json::to_string(&value).unwrap()).unwrap(),
            value
        );
    }
}

#[test]
fn a_file_that_holds_no_value_is_refused() {
    for (old, new, cause) in [
        ("[[1],[0]]", "[[7],[0]]", "no vertex 7"),
        (r#"[{"options":[[],[0]]}]"#, "[]", "no vertex 0"),
        ("[[],[0]]", "[[0],[]]", "not at least"),
        (r#"{"version":1,"onside"#, r#"{"version":2,"onside"#, "version 2"),
    ] {
        let error = serde_json::from_str::<LoopyValue>(&VERSION_1.replace(old, new)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
