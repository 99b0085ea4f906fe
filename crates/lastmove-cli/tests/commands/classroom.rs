//! Playing, explaining, drawing, and writing the course.

use std::{fs, path::Path};

use crate::run;

#[test]
fn playing() {
    let says = |arguments: &str, typed: &str, lines: &[&str]| {
        let finished = run(&format!("play {arguments}"), typed);
        assert_eq!(finished.status, Some(0), "{}", finished.errors);
        let mut said = finished.output.lines();
        assert!(
            lines.iter().all(|line| said.any(|found| found.contains(line))),
            "{}",
            finished.output
        );
    };
    let lines = [
        "no move to take back",
        "not one of your moves",
        "I play b=1",
        "Every move loses",
        "b  3  ooo",
        "play b=2",
        "You win.",
    ];
    says("nim(2,3)", "undo\n9\n1 3\nhint\nundo\nhint\n2 2\n1 1\n0 0\n", &lines);
    says("domineering(2x2) --second", "", &["I play a1-a2", "2 x .", "I win."]);
    says("nim(2) --misere --second", "0\n", &["I play a=1", "I win."]);
    says("nim(2)+domineering(2x2)", "hint\n2:a1-a2\n2:b1-b2\n", &["play 2:", "You win."]);
    says("over+-1 --second --first right", "", &["I play", "Left to move"]);
    let solving = ["can be solved: play 3x2=6", "Your moves: 6+4=10", "It is solved."];
    says("krypto(2,3,4;10)", "hint\n3x2=6\n6+4=10\n", &solving);
    says("kalah(2,1)", "2\n1\n", &["Final score: Left 3, Right 1", "You win."]);
    says("tic_tac_toe", "hint\nquit\n", &["You can draw"]);
    says("chase(x.#o.) --rule draw", "a1 b1\nb1 a1\n", &["It is a draw."]);
    says("chase(x.#o.) --rule refuse", "a1 b1\nb1 a1\n", &["You win."]);
}

#[test]
fn large_heaps_long_sums_and_tall_trees_take_few_steps() {
    let cases = [
        ("solve nim(1000000000)+nim(3) --moves".into(), "1:a=3"),
        ("solve nim(1000000000000,5) --misere --moves".into(), "a=5"),
        ("solve nim(1000000000000,1) --misere --moves".into(), "a=0"),
        (format!("solve {} --moves", ["nim(3)"; 301].join("+")), "301:a=0"),
        (format!("value hackenbush({})", "G".repeat(400)), "*400"),
        (format!("value hackenbush({})", "LR".repeat(15)), "357913941/536870912"),
    ];
    for (command, wanted) in cases {
        let finished = run(&format!("{command} --max-steps 100000"), "");
        assert!(finished.output.contains(wanted), "{}{}", finished.output, finished.errors);
    }
}

#[test]
fn explanations_pictures_and_completions() {
    let cases = [
        ("explain {0,1|}", "Left's option 0 is dominated by 1"),
        ("explain domineering(2x2)", "The value is +-1"),
        ("explain kayles(3)", "mex {0, 1, 2} = 3"),
        ("explain nim(3,5,7)", "001  1  the nim-sum"),
        ("explain upon+*", "^[on] + * = "),
        ("explain pong_hau_ki", "The position is drawn"),
        ("explain pong_hau_ki --rounds", "Left over"),
        ("draw thermograph +-1", "mean 0, temperature 1"),
        ("draw tree domineering(2x2)", "+-1"),
        ("draw board hex(2x2) --winning-moves", "<svg"),
        ("draw board amazons(x.o)", "<circle"),
        ("draw board hackenbush(LR)", "<path"),
        ("draw loopy over", "0 -> 0"),
        ("draw graph nim(1)", "label=\"a=0\""),
        ("draw heap grundy --up-to 9", "nim value"),
        ("draw graph nim(1)", "won in 1"),
        ("completions bash", "--max-memory"),
    ];
    for (arguments, wanted) in cases {
        assert!(run(arguments, "").output.contains(wanted), "{arguments}");
    }
}

#[test]
fn the_course_names_its_source_and_overwrites_nothing() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("handout");
    let _ = fs::remove_dir_all(&folder);
    assert!(run("course handout --checkout nowhere", "").errors.contains("not a checkout"));
    assert_eq!(run("course handout --git https://example.org/a\"b", "").status, Some(0));
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap();
    assert!(manifest.contains(r#"git = "https://example.org/a\"b""#), "{manifest}");
    assert!(run("course handout", "").errors.contains("is not empty"));
}

#[test]
fn the_course_spares_a_folder_by_any_name() {
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let folder = tempfile::tempdir_in(scratch).unwrap();
    let name = folder.path().file_name().unwrap().display();
    fs::write(folder.path().join("README.md"), "mine").unwrap();
    fs::create_dir(folder.path().join("old")).unwrap();
    for way in [".", "new/..", "new/../.", "new/deeper/../..", "old/..", "README.md"] {
        assert_ne!(run(&format!("course {name}/{way}"), "").status, Some(0), "{way}");
        assert_eq!(fs::read_to_string(folder.path().join("README.md")).unwrap(), "mine");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2, "{way}");
    }
    assert_eq!(run(&format!("course {name}/old/../new/deeper"), "").status, Some(0));
}

#[test]
fn misere_play_has_the_moves_that_were_typed() {
    for game in ["-{*2|*2}", "{nim(2)|nim(2)}"] {
        let finished = run(&format!("play {game} --misere"), "hint\n");
        assert!(finished.output.contains("Every move loses"), "{}", finished.output);
    }
    assert_eq!(run("play {nim(2)|pass} --misere", "").status, Some(2));
}

#[test]
fn a_large_value_is_printed_with_names_and_read_back() {
    for game in ["partisan_subtraction(1,3;2,3;100)", "partisan_subtraction(1,3;2,3;100)+(1&0)"] {
        let printed = run("value -", game).output;
        assert!(printed.starts_with("G1 := ") && printed.len() < 20_000, "{printed}");
        assert_eq!(run("value -", &printed).output, printed);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_picture_keeps_to_the_memory_limit() {
    let finished = run("draw board snort(queens\t64x64) --max-memory 100", "");
    assert_eq!(finished.status, Some(3), "{}", finished.errors);
}
