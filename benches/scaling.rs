//! Each kind of input at a large size, and at ten times that. Each run has a process of its own.

mod memory;

use std::{env, process::Command, time::Instant};

use lastmove::{formats::GraphGame, graph::Explorer, prelude::*};

struct Job {
    name: &'static str,
    size: usize,
    input: fn(usize) -> String,
    /// It checks its answer, given the input and its size.
    work: fn(&str, usize),
}

const JOBS: [Job; 9] = [
    Job {
        name: "Read, simplify and print nested braces",
        size: 100_000,
        input: |depth| format!("{}-1{}", "{0|".repeat(depth), "}".repeat(depth)),
        work: |text, depth| assert!(read(text).to_string().len() > 2 * depth),
    },
    Job {
        name: "Add switches",
        size: 100_000,
        input: |terms| vec!["{3|1}"; terms].join("+"),
        work: |text, terms| assert_eq!(read(text), Value::from(2 * terms as u64)),
    },
    Job {
        name: "Simplify a game with nimbers as options",
        size: 10_000,
        input: |count| {
            format!("+-{{{}}}", Vec::from_iter((0..count).map(|heap| format!("*{heap}"))).join(","))
        },
        work: |text, count| assert_eq!(read(text).as_nimber(), Some(Nimber::new(count as u64))),
    },
    Job {
        name: "Read and print the digits of a number",
        size: 100_000,
        input: |digits| "7".repeat(digits),
        work: |text, _| assert_eq!(read(text).to_string(), text),
    },
    Job {
        name: "Read and label the arcs of a CSV file",
        size: 300_000,
        input: |arcs| {
            format!(
                "from,to,weight\n{}",
                random_arcs(arcs, |from, to| format!("{from},\"{to}\",1\n"))
            )
        },
        work: label_file,
    },
    Job {
        name: "Read and label the arcs of a DOT file",
        size: 300_000,
        input: |arcs| {
            format!(
                "digraph {{\n{}}}",
                random_arcs(arcs, |from, to| format!("{from} -> {to} [weight=1];\n"))
            )
        },
        work: label_file,
    },
    Job {
        name: "Refusal on a ring of odd length, by search",
        size: 100_000,
        input: |count| {
            String::from_iter(
                (0..=count).map(|from| format!("{from} {}\n", (from + 1) % (count + 1))),
            )
        },
        work: |text, _| assert_eq!(under_refusal(text), Verdict::Loss),
    },
    Job {
        name: "Refusal on the edges of a star, by matching",
        size: 100_000,
        input: |count| String::from_iter((1..=count).map(|leaf| format!("0 {leaf}\n{leaf} 0\n"))),
        work: |text, _| assert_eq!(under_refusal(text), Verdict::Win),
    },
    Job {
        name: "The nim value of a chain of positions",
        size: 100_000,
        input: |_| String::new(),
        work: |_, length| {
            assert_eq!(
                grundy(&from_fn(|&left: &usize| left.checked_sub(1)), &length),
                Ok(Nimber::ZERO)
            )
        },
    },
];

fn read(text: &str) -> Value {
    text.parse().unwrap()
}

/// Four arcs leave each vertex, but for the tenth of them that are endings.
fn random_arcs(count: usize, line: fn(usize, usize) -> String) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|arc| line(arc / 4, random.usize(..count / 4 * 10 / 9))).collect()
}

fn label_file(text: &str, arcs: usize) {
    let game: GraphGame = text.parse().unwrap();
    let labelling = Explorer::new(&game).label(game.positions()).unwrap();
    assert!(labelling.graph().arc_count() > arcs - 100 && labelling.count(Verdict::Win) > 0);
}

fn under_refusal(text: &str) -> Verdict {
    let game: GraphGame = text.parse().unwrap();
    verdict_under(&game, &game.position("0").unwrap(), &RepeatRule::refusal(Limit::TWO)).unwrap()
}

fn main() {
    let arguments: Vec<String> = env::args().collect();
    if let [_, flag, name, size] = &arguments[..]
        && flag == "--job"
    {
        let (job, size) =
            (JOBS.iter().find(|job| job.name == name).unwrap(), size.parse().unwrap());
        let (input, started) = ((job.input)(size), Instant::now());
        (job.work)(&input, size);
        return print!(
            "{:.2} | {:.0}",
            started.elapsed().as_secs_f64(),
            memory::peak_bytes() / f64::from(1 << 20)
        );
    }
    if arguments
        .iter()
        .skip(1)
        .any(|filter| !filter.starts_with('-') && !"scaling".contains(filter))
    {
        return;
    }
    println!("| Work | Size | Seconds | MiB | At ten times, seconds | MiB |");
    for Job { name, size, .. } in JOBS {
        let [usual, large] = [size, 10 * size].map(|size| {
            let run = Command::new(&arguments[0])
                .args(["--job", name, &size.to_string()])
                .output()
                .unwrap();
            assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
            String::from_utf8(run.stdout).unwrap()
        });
        println!("| {name} | {size} | {usual} | {large} |");
    }
}
