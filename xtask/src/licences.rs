//! Keeps copyleft crates out of the dependencies of the published ones.

use crate::cargo_command;

const PERMISSIVE: [&str; 9] = [
    "0BSD",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Unlicense",
    "Zlib",
];

/// Each of the terms that all apply must offer a permissive choice.
fn is_permissive(expression: &str) -> bool {
    expression
        .split(" AND ")
        .all(|choices| choices.split([' ', '/', '(', ')']).any(|name| PERMISSIVE.contains(&name)))
}

pub(crate) fn check() -> Result<(), String> {
    let arguments = "tree --locked --package lastmove --package lastmove-cli --all-features --edges normal,build --prefix none --format {l}|{p}";
    let output =
        cargo_command(arguments).output().map_err(|error| format!("cannot run cargo: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let tree = String::from_utf8_lossy(&output.stdout);
    match tree
        .lines()
        .find(|line| line.split_once('|').is_some_and(|(licence, _)| !is_permissive(licence)))
    {
        Some(line) => Err(format!(
            "a published crate depends on one whose licence is not known to be permissive: {line}"
        )),
        None => Ok(()),
    }
}
