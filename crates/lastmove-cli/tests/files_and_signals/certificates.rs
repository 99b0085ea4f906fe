//! `--certificate` in `value` and `solve`, and `verify`.

use std::{fs, process::Output};

use serde_json::{Value as Json, json};

use crate::{Folder, assert_ends};

#[track_caller]
fn answer(output: &Output) -> Json {
    assert_ends(output, 0, "");
    serde_json::from_slice(&output.stdout).unwrap()
}

/// `question` is such as `solve 'nim(3)' --misere`.
#[track_caller]
fn assert_verifies(folder: &Folder, question: &str, file: &str, expected: &Json) -> Json {
    let expression = question.split('\'').nth(1).unwrap();
    let misere = if question.contains("--misere") { "--misere" } else { "" };
    // A question about moves is for Left unless it says otherwise.
    let first = match expected["outcome"].is_string() && expected["result"].is_string() {
        true if question.contains("--first right") => "--first right",
        true => "--first left",
        false => "",
    };
    let proved = answer(
        &folder.run(&format!("verify '{expression}' --certificate {file} --json {misere} {first}")),
    );
    let fields = if question.starts_with("value") {
        &["value", "outcome"][..]
    } else {
        &["outcome", "result", "score"]
    };
    fields
        .iter()
        .for_each(|&field| assert_eq!(proved[field], expected[field], "{question}: {field}"));
    proved
}

/// So a new ruleset is tested once it has its line in `tables.txt`.
#[test]
fn every_finite_ruleset_has_certificates() {
    let folder = Folder::new();
    for (index, question) in
        include_str!("../tables.txt").lines().filter(|it| it.contains('\'')).enumerate()
    {
        let output = folder.run(&format!("{question} --json --certificate {index}"));
        if output.status.code() == Some(2) {
            assert_ends(&output, 2, "here play can loop");
        } else {
            assert_verifies(&folder, question, &index.to_string(), &answer(&output));
        }
    }
}

/// Each has a fixture, which is named by its place here.
const QUESTIONS: &[&str] = &[
    "value 'cram(3x5)'",
    "value '{domineering(2x3)|kayles(5)} - 1/2'",
    "solve 'cram(3x4)'",
    "solve 'atropos(3)'",
    "solve 'clobber(2x3)' --first right",
    "solve '-domineering(2x3) + nim(2) + toads_and_frogs(T.F) + 1/2'",
    "solve 'kayles(3) - toads_and_frogs(T.F)' --misere",
    "solve 'dots_and_boxes(1x2)'",
];

#[test]
fn each_question_has_a_proof_and_version_1_still_verifies() {
    let folder = Folder::new();
    for (index, question) in QUESTIONS.iter().enumerate() {
        let expected =
            answer(&folder.run(&format!("{question} --json --certificate {index} --moves-only")));
        assert_eq!(
            assert_verifies(&folder, question, &index.to_string(), &expected)["relies_on"],
            json!([])
        );
        let fixture =
            format!("'{}/tests/fixtures/{index}-v1.certificate'", env!("CARGO_MANIFEST_DIR"));
        let proved = assert_verifies(&folder, question, &fixture, &expected);
        if question.contains("cram") {
            assert_eq!(proved["relies_on"], json!(["representative", "parts"]));
        }
    }
}

#[test]
fn a_proof_of_something_else_is_refused() {
    let folder = Folder::new();
    answer(&folder.run("solve 'subtraction(1,2;9,3)' --json --certificate f"));
    for (other, message) in [
        ("'subtraction(1,2;8,3)'", "another start"),
        ("'subtraction(1,2,3;9,3)'", "has no answer"),
        ("'hex(2x2)'", "made for `subtraction(1,2;9,3)`"),
        ("'subtraction(1,2;9,3) + 1'", "made for"),
        ("'subtraction(1,2;9,3)' --misere", "no certificate of misère play"),
        ("'subtraction(1,2;9,3)' --moves-only", "relies on `"),
        ("mu_torere", "play can loop"),
        ("--graph f", "not of a graph"),
    ] {
        assert_ends(&folder.run(&format!("verify {other} --certificate f")), 2, message);
    }
    answer(&folder.run("solve 'nim(1,1)' --misere --json --certificate misere"));
    assert_ends(&folder.run("verify 'nim(1,1)' --certificate misere"), 2, "add --misere");
    let mut bytes = fs::read(folder.path("f")).unwrap();
    bytes.pop();
    fs::write(folder.path("f"), bytes).unwrap();
    assert_ends(&folder.run("verify 'subtraction(1,2;9,3)' --certificate f"), 2, "damaged");
}

#[test]
fn the_answer_is_printed_though_its_proof_spends_the_budget() {
    let folder = Folder::new();
    let output = folder.run("solve 'nim(1000000,1000000)' --certificate f --max-steps 10000");
    assert_ends(&output, 3, "no certificate was made");
    assert!(String::from_utf8_lossy(&output.stdout).contains("loss") && !folder.path("f").exists());
}

#[test]
fn a_proof_goes_with_a_table() {
    let folder = Folder::new();
    for question in ["value 'domineering(3x3) + kayles(5)'", "solve 'domineering(3x3) + 1/2'"] {
        for _ in 0..2 {
            let expected = answer(
                &folder.run(&format!("{question} --json --table t --certificate f --overwrite")),
            );
            assert_verifies(&folder, question, "f", &expected);
        }
    }
}
