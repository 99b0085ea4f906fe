//! The snapshot of the public API, one file for each library.
//!
//! `xtask/api/` lists the API as it is now, so that a change to it shows in a diff.

mod listing;
mod public_paths;

use std::{
    collections::{BTreeMap, BTreeSet},
    env,
    fmt::Display,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use rustdoc_types::Crate;

use self::public_paths::PublicPaths;
use crate::{cargo_command, root, run};

const LIBRARIES: [&str; 19] = [
    "lastmove",
    "lastmove-boards",
    "lastmove-catalogue",
    "lastmove-cluster",
    "lastmove-core",
    "lastmove-draw",
    "lastmove-formats",
    "lastmove-games",
    "lastmove-graph",
    "lastmove-hunt",
    "lastmove-impartial",
    "lastmove-loopy",
    "lastmove-partisan",
    "lastmove-play",
    "lastmove-proof",
    "lastmove-repeat",
    "lastmove-search",
    "lastmove-sweep",
    "lastmove-testing",
];

/// The lines of each file, under its name.
type Snapshot = BTreeMap<String, BTreeSet<String>>;

fn folder() -> PathBuf {
    root().join("xtask/api")
}

/// Rewrites the snapshot.
pub(crate) fn write() -> Result<(), String> {
    save(&take()?, &folder())
}

/// Fails if the snapshot is out of date.
pub(crate) fn check() -> Result<(), String> {
    let actual = take()?;
    let stored = load(&folder())?;
    let changes = only_in(&stored, &actual, '-') + &only_in(&actual, &stored, '+');
    if changes.is_empty() {
        return Ok(());
    }
    Err(format!("{changes}The public API has changed. If that is meant, run `cargo xtask api`."))
}

/// The lines that `first` has and `second` lacks, each after `mark`.
fn only_in(first: &Snapshot, second: &Snapshot, mark: char) -> String {
    let none = BTreeSet::new();
    first
        .iter()
        .flat_map(|(file, lines)| lines.difference(second.get(file).unwrap_or(&none)))
        .map(|line| format!("{mark} {line}\n"))
        .collect()
}

/// Set when Cargo is to call this program in place of rustdoc.
const STANDING_IN: &str = "XTASK_AS_RUSTDOC";

pub(crate) fn is_standing_in_for_rustdoc() -> bool {
    env::var_os(STANDING_IN).is_some()
}

/// Allows unstable options to rustdoc alone. If Cargo saw the variable, it would check every dependency again.
pub(crate) fn run_rustdoc(arguments: &[String]) -> Result<(), String> {
    let status = Command::new("rustdoc").args(arguments).env("RUSTC_BOOTSTRAP", "1").status();
    let status = status.map_err(|error| format!("cannot run rustdoc: {error}"))?;
    if status.success() { Ok(()) } else { Err("rustdoc failed".into()) }
}

fn take() -> Result<Snapshot, String> {
    let packages = LIBRARIES.map(|name| format!("--package {name}")).join(" ");
    let mut command = cargo_command(&format!(
        "doc --locked --all-features --no-deps --target-dir target {packages}"
    ));
    // Rustdoc's JSON is unstable, so `public-api` and `rustdoc-types` must be kept in step with the
    // compiler.
    run(command
        .env("RUSTDOC", env::current_exe().map_err(|error| error.to_string())?)
        .env(STANDING_IN, "1")
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json"))?;

    let read = |name: &&str| {
        let path = root().join(format!("target/doc/{}.json", name.replace('-', "_")));
        serde_json::from_slice(&fs::read(&path).map_err(at(&path))?).map_err(at(&path))
    };
    let mut crates: Vec<Crate> = LIBRARIES.iter().map(read).collect::<Result<_, _>>()?;
    let paths = PublicPaths::of(&crates);
    crates.iter_mut().try_for_each(|docs| paths.apply(docs))?;

    let scratch = root().join("target/doc/public.json");
    let file = |(name, docs)| Ok((format!("{name}.txt"), listing::lines(docs, &scratch)?));
    LIBRARIES.iter().zip(crates).map(file).collect()
}

fn save(snapshot: &Snapshot, folder: &Path) -> Result<(), String> {
    fs::create_dir_all(folder).map_err(at(folder))?;
    snapshot.iter().try_for_each(|(file, lines)| {
        let path = folder.join(file);
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        fs::write(&path, text).map_err(at(&path))
    })
}

fn load(folder: &Path) -> Result<Snapshot, String> {
    let mut snapshot = Snapshot::new();
    for path in entries(folder)? {
        if path.extension().is_some_and(|extension| extension == "txt") {
            let file = path.file_name().unwrap_or_default().display().to_string();
            let text = fs::read_to_string(&path).map_err(at(&path))?;
            snapshot.insert(file, text.lines().map(String::from).collect());
        }
    }
    Ok(snapshot)
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = fs::read_dir(folder).map_err(at(folder))?;
    entries.map(|entry| Ok(entry.map_err(at(folder))?.path())).collect()
}

/// Puts `path` in front of an error.
fn at<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}
