//! Labelling with no index, by one, two and four processes on loopback. They share this machine's cores equally.
//!
//! The two jobs of Dōbutsu shōgi take minutes, and run only if the filter is their whole name.

mod memory;

use std::{
    env,
    process::{Command, Stdio},
    thread,
    time::Instant,
};

use lastmove::{cluster::Cluster, games::DobutsuShogi, graph::PackedSolver, prelude::*};

/// The argument that makes this program one of the processes.
const AS_PROCESS: &str = "--as-process";
const RANDOM: &str = "packed-random";
const DOBUTSU: &str = "packed-dobutsu";
/// The second player has no elephant.
const HANDICAP: &str = "packed-handicap";

/// A seeded random digraph that gives no parents. One position in 21 is an ending, and the others have 5 or 6 children.
struct Random;

impl Game for Random {
    type Position = u32;

    fn children(&self, &position: &u32) -> impl Iterator<Item = u32> {
        let mut random =
            fastrand::Rng::with_seed(u64::from(position).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let degree = if random.u8(..21) == 0 { 0 } else { 5 + u32::from(random.u8(..4) == 0) };
        (0..degree).map(move |_| random.u32(..10_000_000))
    }

    fn packed(&self, &position: &u32) -> Option<u128> {
        Some(position.into())
    }

    fn unpacked(&self, number: u128) -> Option<u32> {
        number.try_into().ok()
    }
}

/// Does one process's part. It prints the positions, those drawn, the seconds, its peak memory, the bytes that it
/// sent, and the arcs if it is alone.
fn take_part<G: Game + Sync>(game: G, start: &G::Position, cluster: &Cluster) {
    let solver = PackedSolver::new(&game).with_symmetry().with_budget(Budget::unlimited());
    let started = Instant::now();
    if cluster.processes() == 1 {
        let labelling = solver.label(start).unwrap();
        let seconds = started.elapsed().as_secs_f64();
        let arcs: usize =
            labelling.iter().map(|(position, _)| game.children(&position).count()).sum();
        let [positions, drawn] = [labelling.position_count(), labelling.count(Verdict::Draw)];
        println!("{positions} {drawn} {seconds} {} 0 {arcs}", memory::peak_bytes());
    } else {
        let share = cluster.label(&solver, start, "benchmark").unwrap();
        let seconds = started.elapsed().as_secs_f64();
        let [positions, drawn] = [share.position_count(), share.count(Verdict::Draw)];
        println!("{positions} {drawn} {seconds} {} {} 0", memory::peak_bytes(), share.bytes_sent());
    }
}

/// The figures of each process.
fn run(job: &str, processes: usize) -> Vec<[f64; 6]> {
    let threads = thread::available_parallelism().map_or(1, usize::from).div_ceil(processes);
    let start = |process: usize| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args([AS_PROCESS, job, &process.to_string(), &processes.to_string()]);
        command
            .env("RAYON_NUM_THREADS", threads.to_string())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let figures = |child: std::process::Child| {
        let line = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        Vec::from_iter(line.split_whitespace().map(|word| word.parse().unwrap()))
            .try_into()
            .unwrap()
    };
    Vec::from_iter((0..processes).map(start)).into_iter().map(figures).collect()
}

fn report(job: &str, published: Option<[f64; 2]>) {
    println!(
        "| Job | Positions | Arcs | Processes | Seconds | MiB each | Bytes sent for each arc |"
    );
    let alone = run(job, 1);
    let [positions, drawn, .., arcs] = alone[0];
    assert!(published.is_none_or(|counts| counts == [positions, drawn]));
    for figures in
        [alone].into_iter().chain([2, 4].into_iter().map(|processes| run(job, processes)))
    {
        assert!(figures.iter().all(|one| one[..2] == [positions, drawn]));
        let [seconds, bytes] =
            [2, 3].map(|column| figures.iter().map(|one| one[column]).fold(0.0, f64::max));
        let sent: f64 = figures.iter().map(|one| one[4]).sum();
        let mebibytes = bytes / f64::from(1 << 20);
        println!(
            "| {job} | {positions} | {arcs} | {} | {seconds:.1} | {mebibytes:.0} | {:.1} |",
            figures.len(),
            sent / arcs
        );
    }
}

fn main() {
    let arguments = Vec::from_iter(env::args().skip(1));
    if let [flag, job, process, processes] = &arguments[..]
        && flag == AS_PROCESS
    {
        let cluster = Cluster::new(process.parse().unwrap(), processes.parse().unwrap()).unwrap();
        let cluster = cluster.with_key_file(concat!(env!("CARGO_TARGET_TMPDIR"), "/cluster.key"));
        let dobutsu = DobutsuShogi::new();
        return match job.as_str() {
            DOBUTSU => take_part(dobutsu, &dobutsu.start(), &cluster),
            HANDICAP => take_part(dobutsu, &"gl.|.c.|.C.|ELG".parse().unwrap(), &cluster),
            _ => take_part(Random, &1, &cluster),
        };
    }
    let mut filters = arguments.iter().filter(|filter| !filter.starts_with('-'));
    if filters.clone().any(|filter| filter == DOBUTSU) {
        // Tanaka's counts.
        report(DOBUTSU, Some([246_803_167.0, 2_682_700.0]));
    } else if filters.clone().any(|filter| filter == HANDICAP) {
        report(HANDICAP, None);
    } else if filters.all(|filter| RANDOM.contains(filter)) {
        report(RANDOM, None);
    }
}
