//! Hunts, and the ways to give a game its graph.

use std::{fs, path::Path};

use serde_json::{Value as Json, json};

use crate::{assert_fields, run};

fn answer(arguments: &str) -> Json {
    let finished = run(&format!("{arguments} --json"), "");
    serde_json::from_str(finished.output.lines().next().expect(&finished.errors)).unwrap()
}

fn scratch(name: &str) -> std::path::PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_file(&path);
    path
}

#[test]
fn each_ruleset_that_can_be_hunted_agrees_with_value() {
    let refusal = run("hunt 3 --game hex --tally", "").errors;
    let names = Vec::from_iter(refusal.split_once("these have: ").unwrap().1.trim().split(", "));
    assert!(names.len() > 15);
    for name in names {
        let tally = answer(&format!("hunt 4 --game {name} --tally"));
        let smallest = tally["smallest"].as_object().unwrap();
        let positions = String::from_iter(
            smallest.values().map(|it| format!("{name}({})\n", it.as_str().unwrap())),
        );
        assert!(run("value -", positions).output.lines().eq(smallest.keys()), "{name}");
    }
}

#[test]
fn a_hunt_finds_the_smallest_the_hottest_or_a_tally() {
    let tally = json!({ "examined": 25, "tally": { "*": 9, "*2": 7, "0": 4, "*3": 5 } });
    assert_fields("hunt 7 --game node_kayles --family trees --tally", "", tally);
    assert_fields(
        "hunt 9 --game node_kayles --graphs - --tally",
        "Bg\r\nBw\r\n",
        json!({ "tally": { "*2": 1, "*": 1 } }),
    );
    assert_eq!(answer("hunt 12 --game node_kayles --value *2 --smallest")["size"], 3);
    assert_eq!(answer("hunt 6 --game snort --hottest")["temperature"], "5");
    assert!(run("hunt 5 --game snort --hottest --anneal 1", "").output.contains("exhaustive  no"));
    // A region is turned so that it has the wanted value, and a tally has it both ways round.
    assert_eq!(
        [&answer("hunt 2 --value 1")["region"], &answer("hunt 2 --value -1")["region"]],
        [".|.", ".."]
    );
    assert_fields("hunt 2 --tally", "", json!({ "tally": { "0": 1, "1": 1, "-1": 1 } }));
    assert!(run("hunt 3 --family trees --tally", "").errors.contains("is played on polyominoes"));
}

#[test]
fn a_hunt_that_is_cut_short_prints_what_it_has_found_and_says_so() {
    let stopped = run("hunt 17 --value * --max-positions 100000", "");
    assert_eq!(stopped.status, Some(3));
    assert!(
        stopped.output.starts_with("..|.#  3 squares") && stopped.output.contains("exhaustive  no")
    );
    assert_fields(
        "hunt 3 --game col --graphs - --tally",
        "?\nBg\nDhc\n",
        json!({ "examined": 1, "skipped": 2 }),
    );
}

#[test]
fn a_hunt_resumes_from_its_own_checkpoint_and_no_other() {
    scratch("hunt-checkpoint");
    let hunt = "hunt 8 --game node_kayles --tally --checkpoint hunt-checkpoint";
    let stopped = run(&format!("{hunt} --max-positions 9000"), "");
    assert!(
        stopped.status == Some(3) && stopped.errors.contains("resumes from"),
        "{}",
        stopped.errors
    );
    assert_eq!(run(&hunt.replace("node", "arc"), "").status, Some(2));
    assert_eq!(answer(hunt), answer("hunt 8 --game node_kayles --tally"));
}

#[test]
fn moves_keep_the_names_of_a_graph_file() {
    let file = "from,to\nHall,Garden\nGarden,Shed\nShed,Garden\n";
    let moves = |position: &str, moves: Json| {
        assert_fields(
            &format!("solve {position} --graph - --moves"),
            file,
            json!({ "winning_moves": moves }),
        );
    };
    moves("node_kayles(graph)", json!(["Garden"]));
    moves("arc_kayles(graph)", json!(["Garden-Shed", "Hall-Garden"]));
    moves("snort(graph)", json!(["Garden"]));
    moves("col(graph)+1", json!(["1:Hall", "1:Shed", "2:1 to 0"]));
    moves("graph_nogo(graph)", json!(["Garden"]));
    moves("geography(graph;Garden)", json!(["Shed"]));
    for position in ["geography(graph;Attic)", "geography(graph;Hall;edge)", "nim(3)"] {
        assert_eq!(run(&format!("solve {position} --graph -"), file).status, Some(2), "{position}");
    }
    let alike =
        run("solve arc_kayles(graph)+* --graph - --moves", "from,to\na-b,c\na,b-c\n").output;
    assert!(alike.contains("1:\"a-b\"-c") && alike.contains("1:a-\"b-c\""), "{alike}");
    assert!(run("value col(graph)", "").errors.contains("none is given"));

    scratch("proof-on-a-graph");
    assert_fields(
        "value node_kayles(graph) --graph - --certificate proof-on-a-graph",
        file,
        json!({ "value": "*2" }),
    );
    let verify = "verify node_kayles(graph) --graph - --certificate proof-on-a-graph";
    assert_fields(verify, file, json!({ "value": "*2" }));
    assert_eq!(run(verify, format!("{file}Shed,Hall\n")).status, Some(2));
}
