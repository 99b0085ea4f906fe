//! No flag is ignored, and no answer is about another question or acts on the terminal.

mod control_characters;
mod folder;
mod pairs;
mod samples;

use folder::Folder;

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, reason: &str) {
    let finished = folder.run(arguments.split(' '), "");
    assert_eq!(finished.status, Some(2), "{arguments}");
    assert!(finished.errors.contains(reason), "{arguments}: {}", finished.errors);
}

#[test]
fn a_nim_value_is_given_or_refused() {
    let folder = Folder::with_files(&[("arcs".into(), "a b\n".into())]);
    assert_refused(&folder, "label quixo(3x3) --symmetry --nim-value", "--nim-value");
    assert_refused(&folder, "label --graph arcs --nim-value", "--start");
    let finished = folder.run("label --graph arcs --start a --nim-value --json".split(' '), "");
    assert!(finished.output.contains(r#""nim_value":"*""#), "{finished:?}");
}

#[test]
fn a_kernel_says_whether_it_has_the_start() {
    let folder = Folder::with_files(&[("arcs".into(), "a b\n".into())]);
    for (start, has_start) in [("a", false), ("b", true)] {
        let finished = folder.run(["kernel", "--graph", "arcs", "--json", "--start", start], "");
        assert!(finished.output.contains(&format!(r#""has_start":{has_start}"#)), "{finished:?}");
    }
}

#[test]
fn moves_that_stand_in_for_others_give_only_the_value_and_the_winner() {
    let folder = Folder::with_files(&[]);
    let pawns = "elkies_pawns(1000)";
    for text in [pawns.into(), format!("nim(1)-{pawns}"), format!("{pawns}+fox_and_geese(x.|.o)")] {
        for command in ["solve --misere", "solve --fastest", "play --misere"] {
            assert_refused(&folder, &format!("{command} {text}"), "stand in");
        }
    }
    for command in ["label", "kernel", "draw graph", "explain --rounds"] {
        assert_refused(&folder, &format!("{command} {pawns}"), "stand in");
    }
    assert!(folder.run(["value", pawns], "").output.contains("*2"));
    assert!(folder.run(["solve", pawns, "--moves"], "").output.contains("win"));
}
