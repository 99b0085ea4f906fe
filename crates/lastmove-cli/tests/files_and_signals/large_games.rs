//! Labellings with no index: their files, and several real processes on loopback.

use std::{
    fs,
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    process::{Child, Output},
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use nix::sys::signal::{SIGKILL, SIGTERM};
use serde_json::{Value as Json, json};

use crate::{Folder, assert_ends, send, wait_until};

const SMALL: &str = "label 'dobutsu_shogi(.l.|.c.|.C.|.L.)' --symmetry --json";
/// It takes long enough to be interrupted.
const LARGER: &str = "label 'dobutsu_shogi(gl.|.c.|.C.|.LG;no_drops)' --json --threads 1";

#[track_caller]
fn answer(output: &Output) -> Json {
    assert_ends(output, 0, "");
    let mut fields: Json = serde_json::from_slice(&output.stdout).unwrap();
    fields.as_object_mut().unwrap().retain(|name, _| {
        !["bytes_sent", "arcs", "bounded", "longest_play", "nim_value"].contains(&name.as_str())
    });
    fields
}

impl Folder {
    /// Writes `hosts`, with free ports below those that systems hand out for outgoing connections.
    fn with_hosts(processes: usize) -> Self {
        static TRIED: AtomicU32 = AtomicU32::new(0);
        let port =
            || 20_000 + (std::process::id() % 100 * 100 + TRIED.fetch_add(1, Relaxed)) % 10_000;
        let addresses = std::iter::repeat_with(|| format!("127.0.0.1:{}", port()));
        let free = Vec::from_iter(
            addresses.filter(|address| TcpListener::bind(address).is_ok()).take(processes),
        );
        let folder = Self::new();
        fs::write(folder.path("hosts"), free.join("\r\n")).unwrap();
        folder
    }

    fn start_cluster<const N: usize>(&self, arguments: &str) -> [Child; N] {
        std::array::from_fn(|process| {
            self.start_at_home(&format!(
                "{arguments} --processes {N} --process {process} --hosts hosts"
            ))
        })
    }

    /// Starts the command with this folder as its home, where it makes the cluster's key.
    fn start_at_home(&self, arguments: &str) -> Child {
        self.command("", arguments).env("HOME", self.path("home")).spawn().unwrap()
    }

    fn size(&self, name: &str) -> u64 {
        fs::metadata(self.path(name)).map_or(0, |found| found.len())
    }
}

fn ended<const N: usize>(children: [Child; N]) -> [Output; N] {
    children.map(|child| child.wait_with_output().unwrap())
}

/// An empty table takes about 3,400 bytes.
const WELL_BEGUN: u64 = 10_000;

#[test]
fn processes_give_the_answer_of_one_and_their_shares_are_queried_together() {
    let folder = Folder::with_hosts(3);
    let expected = answer(&folder.run(SMALL));
    assert_eq!(answer(&folder.run(&format!("{SMALL} --processes 1"))), expected);
    for output in ended(folder.start_cluster::<3>(&format!("{SMALL} --save labels"))) {
        assert_eq!(answer(&output), expected);
        assert!(output.stderr.is_empty());
    }
    let key = fs::metadata(folder.path("home/.lastmove/cluster.key")).unwrap();
    assert_eq!(key.permissions().mode() & 0o777, 0o600);
    let load = |position: &str| {
        folder.run(&format!("label 'dobutsu_shogi({position})' --load labels --json"))
    };
    assert_eq!(answer(&load(".l.|.c.|.C.|.L.")), expected);
    assert_eq!(answer(&load(".l.|...|.c.|.L.,c"))["positions"], expected["positions"]);
    assert_ends(&load(""), 2, "does not reach this position");
    assert_ends(&load("no_drops"), 2, "it labels \"dobutsu_shogi\"");
    fs::remove_file(folder.path("labels.2")).unwrap();
    assert_ends(&load(".l.|.c.|.C.|.L."), 2, "the share labels.2: ");
}

#[test]
fn a_killed_process_stops_the_others_and_a_new_run_resumes() {
    let folder = Folder::with_hosts(3);
    let children = folder.start_cluster::<3>(&format!(
        "{LARGER} --checkpoint work --save-every 0.001 --save labels"
    ));
    wait_until(|| folder.size("work.1") > WELL_BEGUN);
    send(SIGKILL, &children[1]);
    let [first, _, third] = ended(children);
    for output in [first, third] {
        assert_ends(&output, 1, "error: process ");
        assert_eq!(String::from_utf8_lossy(&output.stderr).lines().count(), 1);
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(" was lost: ")
                && output.stdout.is_empty()
        );
    }
    assert_eq!(folder.size("labels.0"), 0);
    assert_ends(
        &folder.run(&format!("{LARGER} --load work")),
        2,
        "a checkpoint of unfinished work",
    );

    let expected = answer(&folder.run(LARGER));
    for output in
        ended(folder.start_cluster::<3>(&format!("{LARGER} --checkpoint work --progress")))
    {
        assert_eq!(answer(&output), expected);
        assert_resumed(&output);
    }
}

/// The first line of progress is from well after the start.
#[track_caller]
fn assert_resumed(output: &Output) {
    let log = String::from_utf8_lossy(&output.stderr);
    let first = log.split_whitespace().nth(2).unwrap();
    assert!(first == "labelled" || first.parse::<u32>().unwrap() > 500, "{log}");
}

#[test]
fn one_process_resumes_after_a_signal_or_a_kill() {
    let folder = Folder::new();
    let expected = answer(&folder.run(LARGER));
    for (signal, file) in [(SIGTERM, "stopped"), (SIGKILL, "killed")] {
        let child = folder.start(&format!("{LARGER} --checkpoint {file} --save-every 0.001"));
        wait_until(|| folder.size(file) > WELL_BEGUN);
        send(signal, &child);
        assert!(!child.wait_with_output().unwrap().status.success());
        let resumed = folder.run(&format!("{LARGER} --checkpoint {file} --progress"));
        assert_eq!(answer(&resumed), expected);
        assert_resumed(&resumed);
    }
}

#[test]
fn a_cluster_that_cannot_form_says_why() {
    let folder = Folder::with_hosts(2);
    let among_two = "--key-file key --processes 2 --hosts hosts --process";
    assert_ends(
        &folder.run(&format!("{SMALL} {among_two} 0 --patience 0.1")),
        1,
        "process 1, at 127.0.0.1:",
    );
    assert_ends(&folder.run(&format!("{SMALL} {among_two} 2")), 2, "numbered from 0 to 1");
    assert_ends(
        &folder.run(&format!("{SMALL} --processes 3 --hosts hosts")),
        2,
        "hosts: each process needs an address",
    );
    assert_ends(&folder.run("label l_game --processes 1"), 2, "does not pack its positions");
    let children = [
        folder.start(&format!("{SMALL} {among_two} 0")),
        folder.start(&format!("{LARGER} {among_two} 1")),
    ];
    for output in ended(children) {
        assert_ends(&output, 2, "differs from this one in its rules");
    }
    let children = [
        folder.start(&format!("{SMALL} {among_two} 0 --patience 3")),
        folder.start_at_home(&format!(
            "{SMALL} --processes 2 --hosts hosts --process 1 --patience 3"
        )),
    ];
    for output in ended(children) {
        assert_ends(&output, 1, "was dropped, since it lacks the key in ");
    }
    fs::set_permissions(folder.path("key"), fs::Permissions::from_mode(0o644)).unwrap();
    assert_ends(&folder.run(&format!("{SMALL} {among_two} 0")), 1, "other accounts have access");
}

#[test]
fn symmetry_counts_classes_whether_or_not_a_ruleset_packs() {
    let folder = Folder::new();
    let fields = |arguments: &str, names: &[&str]| {
        let answer = answer(&folder.run(&format!("label {arguments} --json")));
        Json::from_iter(names.iter().map(|name| answer[name].clone()))
    };
    assert_eq!(fields("tic_tac_toe --symmetry", &["positions", "result"]), json!([765, "draw"]));
    for position in
        ["three_mens_morris", "'domineering(2x3)' --first right", "'nim(3,1,5)'", "l_game"]
    {
        let names = ["result", "distance", "best_move"];
        assert_eq!(fields(&format!("{position} --symmetry"), &names), fields(position, &names));
    }
    let never_ends = "label 'connect_four(6x7)' --max-positions 9";
    assert_ends(
        &folder.run(&format!("{never_ends} --save missing/labels")),
        1,
        "cannot write missing/labels",
    );
    assert_ends(
        &folder.run(&format!("{never_ends} --checkpoint work")),
        3,
        "the same command resumes from work",
    );
    assert_ends(&folder.run("label l_game --save labels"), 2, "does not pack its positions");
    assert_ends(
        &folder.run("label l_game --symmetry --nim-value"),
        2,
        "no --graph, --all or --nim-value",
    );
}

#[test]
fn a_ruleset_with_an_index_loads_labels_of_either_kind() {
    let folder = Folder::new();
    let reached = answer(&folder.run("label 'quixo(3x3)' --checkpoint reached --json"));
    assert_eq!(answer(&folder.run("label 'quixo(3x3)' --json")), reached);
    assert_eq!(answer(&folder.run("label 'quixo(3x3)' --load reached --json")), reached);
}

#[test]
fn plain_label_stores_no_arcs_unless_asked() {
    let folder = Folder::new();
    let roomy = folder.run("label 'connect_four(4x4)' --json --arcs");
    let tight = folder.run("label 'connect_four(4x4)' --json --max-memory 16 --threads 1");
    assert_eq!(answer(&tight), answer(&roomy));
    let arcs =
        |output: &Output| serde_json::from_slice::<Json>(&output.stdout).unwrap()["arcs"].as_u64();
    assert!(arcs(&roomy).is_some() && arcs(&tight).is_none());
}

#[test]
fn labels_that_version_1_wrote_still_open() {
    let folder = Folder::new();
    let fixtures: [(&str, &[u8]); 4] = [
        (
            "dobutsu_shogi(.l.|...|.C.|.L.;no_drops)",
            include_bytes!("../fixtures/dobutsu-v1.packed"),
        ),
        ("connect_four(4x4;12213443)", include_bytes!("../fixtures/connect-four-v1.packed")),
        ("quixo(2x2)", include_bytes!("../fixtures/quixo-v1.packed")),
        ("three_mens_morris", include_bytes!("../fixtures/morris-v1.packed")),
    ];
    for (position, bytes) in fixtures {
        fs::write(folder.path("old"), bytes).unwrap();
        let solved = folder.run(&format!("label '{position}' --json --symmetry --processes 1"));
        assert_eq!(
            answer(&folder.run(&format!("label '{position}' --json --load old"))),
            answer(&solved)
        );
    }
}
