//! The snapshot of the public API, one file for each library.

use std::{collections::BTreeSet, fs};

use crate::{cargo_command, root, run};

const LIBRARIES: [&str; 10] = [
    "lastmove",
    "lastmove-core",
    "lastmove-draw",
    "lastmove-games",
    "lastmove-graph",
    "lastmove-impartial",
    "lastmove-partisan",
    "lastmove-repeat",
    "lastmove-search",
    "lastmove-testing",
];

/// Whether these hold depends on the compiler's version and on private fields, and nothing is promised.
const UNPROMISED: [&str; 4] = ["Freeze", "UnsafeUnpin", "UnwindSafe", "StructuralPartialEq"];

/// Each library's file, with what it should hold.
fn listings() -> Result<Vec<(String, String)>, String> {
    let packages = LIBRARIES.map(|name| format!("--package {name}")).join(" ");
    let mut command = cargo_command(&format!(
        "doc --locked --all-features --no-deps --target-dir target/api {packages}"
    ));
    // Rustdoc's JSON is unstable, so `public-api` must be kept in step with the compiler.
    run(command
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json"))?;
    let listing = |name: &&str| {
        let json = root().join(format!("target/api/doc/{}.json", name.replace('-', "_")));
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
        let items =
            api.map_err(|error| format!("cannot read the API of {name}: {error}"))?.into_items();
        let lines = items
            .map(|item| format!("{item}\n"))
            .filter(|line| !UNPROMISED.iter().any(|name| line.contains(&format!("{name} for"))));
        // A standard trait's methods follow from its `impl` line.
        let is_implied = |line: &String| {
            ["::clone(", "::fmt(", "::eq(", "::hash<", "::cmp(", "::partial_cmp("]
                .iter()
                .any(|method| line.contains(method))
        };
        // An item that has two paths lists its methods under each.
        let mut seen = BTreeSet::new();
        let kept = lines.filter(|line| !is_implied(line) && seen.insert(line.clone()));
        Ok((format!("api/{name}.txt"), kept.collect()))
    };
    LIBRARIES.iter().map(listing).collect()
}

pub(crate) fn write() -> Result<(), String> {
    listings()?.into_iter().try_for_each(|(file, text)| {
        fs::write(root().join(&file), text).map_err(|error| format!("{file}: {error}"))
    })
}

pub(crate) fn check() -> Result<(), String> {
    let mut changes = Vec::new();
    for (file, text) in listings()? {
        let stored =
            fs::read_to_string(root().join(&file)).map_err(|error| format!("{file}: {error}"))?;
        let [old, new] = [&stored, &text].map(|text| BTreeSet::from_iter(text.lines()));
        changes.extend(old.difference(&new).map(|line| format!("- {line}")));
        changes.extend(new.difference(&old).map(|line| format!("+ {line}")));
    }
    if changes.is_empty() {
        return Ok(());
    }
    Err(format!(
        "{}\nThe public API has changed. If it only grew, run `cargo xtask api`.",
        changes.join("\n")
    ))
}
