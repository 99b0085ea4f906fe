//! The peers that are programs. `cargo install ogsolve igsolve` puts them on the path.

use std::{
    process::Command,
    time::{Duration, Instant},
};

use crate::{Job, Timed};

/// The sparse-space methods; the quickest is reported.
const OGSOLVE_METHODS: [&str; 4] = ["rc", "rcs", "rc2", "rc2s"];

/// The time includes starting the program, which takes a millisecond or two.
fn run_program(line: &str, before_answer: &str) -> (Duration, String) {
    let (program, arguments) = line.split_once(' ').unwrap();
    let started = Instant::now();
    let output = Command::new(program).args(arguments.split(' ')).output();
    let output =
        output.unwrap_or_else(|error| panic!("run `cargo install {program}` first: {error}"));
    let (elapsed, text) = (started.elapsed(), String::from_utf8(output.stdout).unwrap());
    let answer =
        text.split_once(before_answer).and_then(|(_, rest)| rest.split_whitespace().next());
    (elapsed, format!("*{}", answer.unwrap_or_else(|| panic!("no answer in {text}"))))
}

pub(crate) fn run(job: Job) -> Option<Timed> {
    let (elapsed, answer) = match job {
        Job::Octal(code, last) => {
            let run = |method| {
                run_program(
                    &format!("ogsolve {code} -m {method} -n {last}"),
                    &format!("nimber of {last}:"),
                )
            };
            OGSOLVE_METHODS.into_iter().map(run).min()?
        }
        Job::Cram(rows, columns) => run_program(
            &format!("igsolve cram -r {rows} -c {columns}"),
            "Nimber of initial position:",
        ),
        _ => return None,
    };
    // Their memory is not measured.
    println!("NaN");
    Some(Timed(elapsed, vec![answer]))
}
