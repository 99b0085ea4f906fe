//! Project automation. Run it as `cargo xtask`.

mod api;
mod course;
mod graphviz;
mod licences;
mod other_hosts;
mod page;
mod site;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
    thread,
    time::Instant,
};

const USAGE: &str = "\
usage: cargo xtask ci                      everything that must pass before a change lands
       cargo xtask other-hosts             check the oldest Rust, and WebAssembly under Node
       cargo xtask site DIR                write the explorer as static files, for any web host
       cargo xtask page [PATTERN]          lint the page's scripts, and drive it in Chromium and Firefox
       cargo xtask graphviz                compare the reader of DOT with Graphviz
       cargo xtask licences                check the licences of the dependencies
       cargo xtask course                  take the course as a student would
       cargo xtask api                     rewrite the snapshot of the public API in xtask/api/
       cargo xtask api --check             compare the API with that snapshot
       cargo xtask fuzz [SECONDS]          fuzz the parsers and loaders; needs `cargo install --locked cargo-fuzz`
       cargo xtask bench [FILTER]          the Criterion benchmarks
       cargo xtask bench --peers [FILTER]  the same work on other libraries and on ours";

/// `cluster` stands for `rayon` too, which it turns on.
const FEATURES: [&str; 11] = [
    "catalogue",
    "cluster",
    "draw",
    "formats",
    "games",
    "loopy",
    "play",
    "proptest",
    "serde",
    "sweep",
    "web",
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let result = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        _ if api::is_standing_in_for_rustdoc() => api::run_rustdoc(&arguments),
        ["ci"] => ci(),
        ["other-hosts"] => other_hosts::check(),
        ["site", folder] => site::write(folder),
        ["page", ref pattern @ ..] => build_tests()
            .and_then(|()| page::build_sites())
            .and_then(|()| course::check())
            .and_then(|()| page::check(pattern.first().copied())),
        ["graphviz"] => graphviz::check(),
        ["licences"] => licences::check(),
        ["course"] => build_tests().and_then(|()| course::check()),
        ["api"] => api::write(),
        ["api", "--check"] => api::check(),
        ["fuzz"] => fuzz("600"),
        ["fuzz", seconds] => fuzz(seconds),
        ["bench", "--peers", ref filter @ ..] => {
            cargo("run --release --manifest-path benches/peers/Cargo.toml --", filter)
        }
        ["bench", ref filter @ ..] => cargo("bench --package lastmove-benches --", filter),
        _ => Err(USAGE.into()),
    };
    result
        .inspect_err(|message| eprintln!("{message}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn ci() -> Result<(), String> {
    check_formatting()?;
    side_by_side(lint, || {
        page::install_browsers()?;
        graphviz::install()?;
        other_hosts::check()?;
        page::build_sites()
    })?;
    build_tests()?;
    side_by_side(
        || cargo("test --workspace", &[]).and_then(|()| graphviz::check()),
        || course::check().and_then(|()| page::check(None)),
    )?;
    // Last, since these replace the examples that the steps above run.
    cargo("test --package lastmove --no-default-features --tests", &[])?;
    cargo("test --package lastmove", &[])
}

/// For two steps that build in different folders, if at all, and of which neither keeps two cores busy.
fn side_by_side(
    one: fn() -> Result<(), String>,
    other: fn() -> Result<(), String>,
) -> Result<(), String> {
    let other = thread::spawn(other);
    one().and(other.join().unwrap_or(Err("a step panicked".into())))
}

/// This builds the command and the examples too.
fn build_tests() -> Result<(), String> {
    cargo("test --workspace --no-run", &[])
}

fn lint() -> Result<(), String> {
    cargo("check --locked --workspace --all-features", &[])?;
    // The facade alone, since the binary turns every feature on for the whole workspace.
    for feature in ["", "default"].into_iter().chain(FEATURES) {
        cargo(
            "clippy --locked --package lastmove --no-default-features --features",
            &[feature, "--", "--deny", "warnings"],
        )?;
    }
    cargo("clippy --locked --workspace --all-targets --all-features -- --deny warnings", &[])?;
    cargo("doc --locked --workspace --all-features --no-deps", &[])?;
    api::check()?;
    licences::check()
}

fn check_formatting() -> Result<(), String> {
    cargo("fmt --all --check", &[])?;
    // A macro declares these modules, so rustfmt does not find them by itself.
    let rulesets = fs::read_dir(root().join("crates/lastmove-catalogue/src/rulesets"))
        .map_err(|error| format!("cannot list the rulesets: {error}"))?;
    let files = rulesets.flatten().map(|entry| entry.path());
    run(cargo_command("fmt --package lastmove-catalogue --check --").args(files))
}

/// With no `unsafe` to check, no sanitiser is needed, and so no nightly compiler.
fn fuzz(seconds: &str) -> Result<(), String> {
    let arguments = "fuzz run --fuzz-dir crates/lastmove/fuzz --sanitizer none inputs -- -max_len=300 -timeout=20";
    cargo(arguments, &[&format!("-max_total_time={seconds}")])
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A program that the tests' build has made. This one is among them.
fn built(name: &str) -> PathBuf {
    env::current_exe().unwrap_or_default().with_file_name(name)
}

/// Installs one of the system's packages.
fn apt_install(package: &str) -> Result<(), String> {
    let apt = |arguments: &str| {
        let mut command = Command::new("apt-get");
        run(command.args(arguments.split(' ')).env("DEBIAN_FRONTEND", "noninteractive"))
    };
    apt("update -qq")?;
    apt(&format!("install -qq --yes --no-install-recommends {package}"))
}

fn cargo_command(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(arguments.split(' ')).env("RUSTDOCFLAGS", "--deny warnings").current_dir(root());
    command
}

fn cargo(arguments: &str, more: &[&str]) -> Result<(), String> {
    run(cargo_command(arguments).args(more))
}

fn run(command: &mut Command) -> Result<(), String> {
    let program = Path::new(command.get_program())
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let shown = format!(
        "{program} {}",
        Vec::from_iter(command.get_args().map(|word| word.to_string_lossy())).join(" ")
    );
    eprintln!("$ {shown}");
    let started = Instant::now();
    let status = command.status().map_err(|error| format!("cannot run {program}: {error}"))?;
    eprintln!("  {shown:.60} took {} s", started.elapsed().as_secs());
    if status.success() { Ok(()) } else { Err(format!("failed: {shown}")) }
}
