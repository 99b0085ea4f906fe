//! `--save` and `--certificate` destroy no other file.

use std::fs;

use crate::{Folder, PROVE, assert_ends};

#[test]
fn only_an_empty_file_or_one_of_the_same_kind_and_rules_is_replaced() {
    let writers = [
        "label 'quixo(2x2)' --save f",
        "label three_mens_morris --save f",
        "label 'connect_four(2x3)' --save f",
        "label 'connect_four(3x3)' --save f",
        &format!("{PROVE} f"),
        "repeat 'nim(2)' --rule refuse --certificate f",
        "value 'nim(2)' --certificate f",
        "solve 'nim(2)' --certificate f",
        "solve 'nim(3)' --certificate f",
    ];
    for writer in writers {
        let folder = Folder::new();
        fs::write(folder.path("f"), "").unwrap();
        for _ in 0..2 {
            assert_ends(&folder.run(writer), 0, "");
        }
        let own = fs::read(folder.path("f")).unwrap();
        for other in writers.into_iter().filter(|&other| other != writer) {
            assert_ends(&folder.run(other), 2, "--overwrite");
            assert_eq!(fs::read(folder.path("f")).unwrap(), own);
        }
        fs::write(folder.path("f"), "mine").unwrap();
        assert_ends(&folder.run(writer), 2, "--overwrite");
        assert_ends(&folder.run(&format!("{writer} --overwrite")), 0, "");
        assert_ne!(fs::read(folder.path("f")).unwrap(), b"mine");
    }
}

#[test]
fn a_certificate_spares_the_graph_that_it_is_for() {
    let folder = Folder::new();
    fs::write(folder.path("arcs"), "a b\n").unwrap();
    let output = folder.run("repeat --graph arcs --start a --rule refuse --certificate arcs");
    assert_ends(&output, 2, "--overwrite");
    assert_eq!(fs::read(folder.path("arcs")).unwrap(), b"a b\n");
}

#[test]
fn a_bad_target_is_found_before_the_work() {
    for writer in [
        "label 'quixo(4x4)' --save",
        "label dobutsu_shogi --save",
        "repeat dobutsu_shogi --rule refuse --certificate",
        "solve 'atropos(7)' --certificate",
    ] {
        let output = Folder::new().run(&format!("{writer} missing/f --max-positions 10"));
        assert_ends(&output, 1, "cannot write missing/f");
    }
}

#[test]
fn the_answer_is_printed_though_saving_fails() {
    for question in ["label 'quixo(3x3)' --save f", "value 'domineering(4x4)' --table f"] {
        let folder = Folder::new();
        // With the signal ignored, a file that passes 512 bytes gives an error.
        let output = folder.command("trap '' XFSZ; ulimit -f 1", question).output().unwrap();
        assert_ends(&output, 1, "cannot write f");
        assert!(!output.stdout.is_empty());
    }
}
