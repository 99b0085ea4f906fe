//! Whatever text a user gives, no control character in it reaches the terminal.

use serde_json::{Value as Json, json};

use crate::folder::{Finished, Folder};

/// Clears the screen in two ways, rings the bell, rubs out a letter and begins a new line.
const NAME: &str = "b\u{1b}[2J\u{9b}2J\u{7}\u{7f}\nc";
const SHOWN: &str = r"b\u001b[2J\u009b2J\u0007\u007f\u000ac";

fn folder() -> Folder {
    Folder::with_files(&[
        ("arcs".into(), format!("from,to\na,\"{NAME}\"\n").into()),
        ("bad".into(), format!("a {NAME} -> , c\n").into()),
        ("record".into(), format!("(;SZ[2]RU[{NAME}];B[{NAME}])").into()),
        ("proof".into(), json!({ "version": 1, "start": NAME, "winner": NAME }).to_string().into()),
    ])
}

/// Each `NAME` in the arguments stands for that text.
#[track_caller]
fn run(folder: &Folder, arguments: &str) -> Finished {
    let finished = folder.run(arguments.split(' ').map(|it| it.replace("NAME", NAME)), NAME);
    let mut all = format!("{}{}", finished.output, finished.errors).replace('\n', "");
    for colour in ["0", "1", "4", "31", "32", "33"] {
        all = all.replace(&format!("\u{1b}[{colour}m"), "");
    }
    assert!(!all.contains(char::is_control), "{arguments}: {all:?}");
    finished
}

#[test]
fn a_person_sees_a_name_escaped_and_a_program_gets_it_whole() {
    let folder = folder();
    for command in ["label", "repeat --rule refuse", "kernel", "kernel --every"] {
        let command = format!("{command} --graph arcs --format csv --start a");
        assert!(run(&folder, &command).output.contains(SHOWN), "{command}");
        let answer: Json =
            serde_json::from_str(&run(&folder, &format!("{command} --json")).output).unwrap();
        assert!(answer["best_move"] == NAME || answer["kernel"][0] == NAME, "{answer}");
    }
}

#[test]
fn a_certificate_keeps_a_name_whole() {
    let (folder, source) = (folder(), "--graph arcs --format csv --start NAME");
    run(&folder, &format!("repeat {source} --rule refuse --certificate new"));
    assert!(run(&folder, &format!("verify {source} --certificate new")).output.contains(SHOWN));
    #[cfg(unix)]
    run(&folder, &format!("repeat {source} --rule refuse --certificate /dev/stdout"));
}

#[test]
fn errors_and_pictures_quote_text_safely() {
    let folder = folder();
    assert!(run(&folder, "label --graph arcs --format csv --start xNAME").errors.contains(SHOWN));
    for arguments in [
        "label --graph NAME",
        "label --graph bad",
        "label --graph arcs --columns NAME,to",
        "label --graph arcs --format NAME",
        "label nim(1) --NAME",
        "NAME",
        "draw graph --graph arcs --format csv",
        "value nim(NAME)",
        "value domineering(NAME)",
        "value -",
        "value nim(1) --table missing/NAME",
        "sweep nim({1..2},NAME)",
        "heap NAME --up-to 3",
        "play nim(1)",
        "play hex(NAME)",
        "course NAME",
        "go --sgf record --rule ko",
        "verify nim(1) --certificate proof",
        "census --merge proof",
    ] {
        run(&folder, arguments);
    }
}
