//! Project automation. Run it as `cargo xtask`.

use std::{
    env,
    path::Path,
    process::{Command, ExitCode},
};

const USAGE: &str = "\
usage: cargo xtask ci                      everything that must pass before a change lands
       cargo xtask bench [FILTER]          the Criterion benchmarks
       cargo xtask bench --peers [FILTER]  the same work on other libraries and on ours";

const FEATURES: [&str; 4] = ["draw", "proptest", "rayon", "serde"];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let result = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["ci"] => ci(),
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
    cargo("fmt --all --check", &[])?;
    cargo("check --locked --workspace", &[])?;
    // The facade alone, since the binary turns every feature on for the whole workspace.
    for feature in [""].into_iter().chain(FEATURES) {
        cargo(
            "clippy --locked --package lastmove --features",
            &[feature, "--", "--deny", "warnings"],
        )?;
    }
    cargo("clippy --locked --workspace --all-targets --all-features -- --deny warnings", &[])?;
    cargo("doc --locked --workspace --all-features --no-deps", &[])?;
    cargo("test --workspace", &[])
}

fn cargo(arguments: &str, more: &[&str]) -> Result<(), String> {
    let shown = format!("cargo {arguments} {}", more.join(" "));
    eprintln!("$ {shown}");
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(arguments.split(' '))
        .args(more)
        .env("RUSTDOCFLAGS", "--deny warnings")
        .envs([("CARGO_INCREMENTAL", "0"), ("CARGO_PROFILE_DEV_DEBUG", "false")])
        .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
        .status()
        .map_err(|error| format!("cannot run cargo: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("failed: {shown}")) }
}
