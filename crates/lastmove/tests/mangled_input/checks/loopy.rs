//! Loopy values, as text and through serde.

use lastmove::{
    loopy::{LoopyExpression, LoopyForms, LoopySolver, LoopyValue},
    partisan::Notation,
};

use super::{Kind, small_budget};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        seeds: &[
            "a{0,{1|a}|pass} + 2over",
            "1 & 0 - dud",
            "upsum(upon*,v[on]) + ^<on>",
            "degree(3/2under) + Tiny(on)",
            "offside({on||0|-1/2} + +-on)",
            "variety(b{1|{b|off}})",
            "G := {0,H|a{a|G}}; H := {G|1}; K := H; {K|G}",
        ],
        check: |bytes| expression(&String::from_utf8_lossy(bytes)),
    },
    #[cfg(feature = "serde")]
    Kind {
        seeds: &[
            r#"{"version":1,"onside":[{"options":[[1],[0]]},{"short":{"version":1,"games":[],"value":["2",null]}}],"offside":[{"options":[[],[0]]}]}"#,
            r#"{"version":1,"onside":[{"options":[[1],[]]},{"options":[[],[0,2]]},{"options":[[2],[]]}],"offside":null}"#,
        ],
        check: stored,
    },
];

/// Text that a small budget can evaluate must give the value that it was printed from.
fn assert_reads_back(value: &LoopyValue) {
    for notation in [Notation::Ascii, Notation::Book] {
        let printed: LoopyExpression = value.display(notation).to_string().parse().unwrap();
        match printed.evaluate(&small_budget()) {
            Ok(read) => assert_eq!(&read, value),
            Err(error) => assert!(lastmove::Error::from(error).as_budget().is_some(), "{value}"),
        }
    }
}

fn expression(text: &str) {
    let (Ok(expression), budget) = (text.parse::<LoopyExpression>(), small_budget()) else {
        return;
    };
    let Ok(value) = expression.evaluate(&budget) else { return };
    assert_reads_back(&value);
    let Ok(form) = expression.form(&budget) else { return };
    let played = LoopySolver::new(LoopyForms).with_budget(budget).loopy_value(&form);
    assert!(played.ok().is_none_or(|played| played == value));
}

#[cfg(feature = "serde")]
fn stored(bytes: &[u8]) {
    if super::stored::may_load_slowly(bytes) {
        return;
    }
    let Ok(value) = serde_json::from_slice::<LoopyValue>(bytes) else { return };
    let again = serde_json::to_string(&value).unwrap();
    assert_eq!(serde_json::from_str::<LoopyValue>(&again).unwrap(), value);
    assert_reads_back(&value);
}
