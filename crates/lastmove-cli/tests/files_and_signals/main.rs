//! How the binary reads and writes files, and what a signal does to it.
//!
//! No test waits for a set time. Each waits for something that the command has done.

#![cfg(unix)]

mod certificates;
mod large_games;
mod tables;
mod targets;

use std::{
    fs,
    io::{self, BufRead, BufReader, Write},
    os::unix::fs::{PermissionsExt, symlink},
    path::PathBuf,
    process::{Child, Command, Output, Stdio},
    sync::{Arc, Once},
    thread,
    time::Duration,
};

use nix::{
    sys::signal::{SIGHUP, SIGINT, SIGTERM, Signal, kill},
    unistd::Pid,
};
use serde_json::Value as Json;
use signal_hook::flag::register_conditional_default;
use tempfile::TempDir;

/// Under `nohup`, or in a script's background job, a child would ignore the signal that a test sends it.
/// It does not inherit a handler, so this sets one that does what the signal usually does.
fn stop_ignoring_signals() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in [SIGHUP, SIGINT] {
            register_conditional_default(signal as i32, Arc::new(true.into())).unwrap();
        }
    });
}

/// A folder of its own for one test.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// A shell that runs `setup`, and then becomes lastmove with these arguments.
    fn command(&self, setup: &str, arguments: &str) -> Command {
        stop_ignoring_signals();
        let mut command = Command::new("sh");
        command
            .args(["-c", &format!("{setup}\nexec \"$0\" {arguments}")])
            .arg(env!("CARGO_BIN_EXE_lastmove"))
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn start(&self, arguments: &str) -> Child {
        self.command("", arguments).spawn().unwrap()
    }

    fn run(&self, arguments: &str) -> Output {
        self.start(arguments).wait_with_output().unwrap()
    }
}

#[track_caller]
fn assert_ends(output: &Output, status: i32, message: &str) {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{errors}");
    assert!(errors.contains(message), "{errors}");
}

fn send(signal: Signal, child: &Child) {
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
}

fn wait_until(holds: impl Fn() -> bool) {
    while !holds() {
        thread::sleep(Duration::from_millis(5));
    }
}

const PROVE: &str = "repeat pong_hau_ki --rule refuse --json --certificate";

#[test]
fn a_certificate_is_written_though_nobody_reads_the_answer() {
    let folder = Folder::new();
    let run_unread = |file: &str| {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        folder.command("", &format!("{PROVE} {file}")).stdout(writer).output().unwrap()
    };
    assert_ends(&run_unread("proof.json"), 0, "");
    assert_ends(&folder.run("verify pong_hau_ki --certificate proof.json"), 0, "");
    assert_ends(&run_unread("missing/proof.json"), 1, "cannot write missing/proof.json");
}

#[test]
fn a_certificate_can_go_to_standard_output_wherever_that_leads() {
    let folder = Folder::new();
    let piped = folder.run(&format!("{PROVE} /dev/stdout")).stdout;
    assert_ends(&folder.run(&format!("{PROVE} /dev/stdout > both")), 0, "");
    for bytes in [piped, fs::read(folder.path("both")).unwrap()] {
        let lines = bytes.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
        let [certificate, answer]: [Json; 2] = Vec::from_iter(lines).try_into().unwrap();
        assert_eq!(certificate["version"], 2);
        assert_eq!(answer["certified_for_every_limit"], true);
    }
    assert_ends(&folder.run(&format!("{PROVE} /dev/null")), 0, "");
}

#[test]
fn every_kind_of_file_is_written_through_a_link_and_keeps_its_permissions() {
    let heaps = "heap 0.6 --checkpoint link --up-to";
    let proof = format!("{PROVE} link");
    let labels = "label 'quixo(2x2)' --save link";
    let pairs_of_runs = [
        [format!("{heaps} 10"), format!("{heaps} 20")],
        [proof.clone(), proof.replace("pong_hau_ki", "'nim(2)' --overwrite")],
        [labels.to_string(), format!("{labels} --no-distances")],
    ];
    for [first, second] in pairs_of_runs {
        let folder = Folder::new();
        let target = folder.path("target");
        symlink("target", folder.path("link")).unwrap();
        assert_ends(&folder.run(&first), 0, "");
        let before = fs::read(&target).unwrap();
        fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();

        assert_ends(&folder.run(&second), 0, "");
        assert!(folder.path("link").is_symlink());
        assert_ne!(fs::read(&target).unwrap(), before);
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
    }
}

/// The processor time that a process has used, in hundredths of a second.
#[cfg(target_os = "linux")]
fn work_done(child: &Child) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
    let (_, after_name) = stat.rsplit_once(") ").unwrap();
    after_name.split(' ').nth(11).unwrap().parse().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn sigterm_saves_a_heap_run_and_an_ignored_ctrl_c_does_nothing() {
    let folder = Folder::new();
    let arguments = "heap 0.6 --up-to 1000000000000 --checkpoint saved --save-every 1000000";
    let child = folder.command("trap '' INT", arguments).spawn().unwrap();
    let size = || folder.path("saved").metadata().map_or(0, |found| found.len());
    wait_until(|| size() > 0);
    let empty_size = size();
    let work_at_start = work_done(&child);
    wait_until(|| work_done(&child) > work_at_start + 5);

    // If Ctrl-C were heard, it would come first and set the status.
    for signal in [SIGINT, SIGTERM, SIGTERM] {
        send(signal, &child);
    }
    assert_ends(&child.wait_with_output().unwrap(), 143, "");
    assert!(size() > empty_size);
    assert_ends(&folder.run("heap 0.6 --up-to 5 --checkpoint saved"), 0, "");
}

/// Has `value -` answer one line, which shows that it is up and listening.
fn converse(child: &mut Child) {
    child.stdin.as_mut().unwrap().write_all(b"1+1\n").unwrap();
    let mut answer = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "2\n");
}

#[test]
fn sigterm_ends_a_wait_for_input_unless_it_is_ignored() {
    let folder = Folder::new();
    let mut child = folder.start("value -");
    converse(&mut child);
    let _kept_open = child.stdin.take();
    send(SIGTERM, &child);
    assert_ends(&child.wait_with_output().unwrap(), 143, "");

    let mut child = folder.command("trap '' TERM", "value -").spawn().unwrap();
    converse(&mut child);
    send(SIGTERM, &child);
    converse(&mut child);
    assert_ends(&child.wait_with_output().unwrap(), 0, "");
}

/// Each command that reads a file, and a start of one that could go on for ever.
const READERS: [(&str, &[u8]); 6] = [
    ("verify mu_torere --certificate -", b""),
    ("census --merge -", b""),
    ("label --graph -", b""),
    ("go --rule ko --sgf -", b""),
    ("label 'quixo(2x2)' --load /dev/stdin", b"lastmove labelling\n\x01\0\0\0"),
    ("heap 0.6 --up-to 9 --checkpoint /dev/stdin", b"lastmove heap checkpoint\n\x01\0\0\0"),
];

/// The input is never closed, so only a limit can end these.
#[test]
fn reading_any_file_is_held_to_the_budget() {
    let folder = Folder::new();
    let padding = vec![b' '; 32 << 20];
    for (arguments, opening) in READERS {
        for (flag, rest) in [("--max-seconds 0", &[][..]), ("--max-memory 8", &padding)] {
            let mut child = folder.start(&format!("{arguments} {flag}"));
            let mut input = child.stdin.take().unwrap();
            // This fails once the command has stopped reading.
            let _ = input.write_all(opening).and_then(|()| input.write_all(rest));
            let (flag_name, _) = flag.split_once(' ').unwrap();
            assert_ends(&child.wait_with_output().unwrap(), 3, flag_name);
        }
    }
}

#[test]
fn a_certificate_too_large_for_its_game_is_refused_before_it_is_kept() {
    let folder = Folder::new();
    // 3 MB of text, which would take over 30 MB as positions.
    let finish = vec![r#"["a",null]"#; 300_000].join(",");
    let text =
        format!(r#"{{"version":1,"start":"a","winner":"first","pairs":[],"finish":[{finish}]}}"#);
    fs::write(folder.path("large.json"), text).unwrap();
    let output = folder.run("verify pong_hau_ki --certificate large.json --max-memory 16");
    assert_ends(&output, 2, "more replies than this game has positions");
}

#[test]
fn a_message_does_not_quote_a_whole_file() {
    let folder = Folder::new();
    fs::write(folder.path("long.json"), format!("\"{}\"", "é".repeat(100_000))).unwrap();
    let output = folder.run("census --merge long.json");
    assert_ends(&output, 2, "at line 1");
    assert!(output.stderr.len() < 1000);
}

#[test]
fn a_changed_census_part_is_named() {
    let folder = Folder::new();
    let part = String::from_utf8(folder.run("census 3 --shard 1/1").stdout).unwrap();
    fs::write(folder.path("part.json"), part.replace("\"flips\":21", "\"flips\":22")).unwrap();
    assert_ends(&folder.run("census --merge part.json"), 2, "part.json: the part is damaged");
}

#[test]
fn an_empty_part_or_certificate_is_called_empty() {
    let folder = Folder::new();
    fs::write(folder.path("cut.json"), "\n").unwrap();
    for command in ["census --merge cut.json", "verify pong_hau_ki --certificate cut.json"] {
        assert_ends(&folder.run(command), 2, "cut.json: the file is empty");
    }
}
