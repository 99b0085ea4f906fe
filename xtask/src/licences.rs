//! Checks the licences of the published crates' dependencies, with cargo-deny and `.ci/deny.toml`.

use std::{path::PathBuf, process::Command};

use crate::{cargo_command, root, run};

pub(crate) fn check() -> Result<(), String> {
    let arguments = "--locked --workspace check --config .ci/deny.toml licenses";
    run(Command::new(cargo_deny()?).args(arguments.split(' ')).current_dir(root()))
}

/// The one on the path, or else conda-forge's, which takes seconds to install. Without micromamba it is built, in minutes.
fn cargo_deny() -> Result<PathBuf, String> {
    if Command::new("cargo-deny").arg("--version").output().is_ok() {
        return Ok("cargo-deny".into());
    }
    let prefix = root().join("target/cargo-deny");
    let program = prefix.join("bin/cargo-deny");
    if !program.exists() {
        let arguments = "create --yes --quiet --channel conda-forge cargo-deny=0.19 --prefix";
        run(Command::new("micromamba").args(arguments.split(' ')).arg(&prefix)).or_else(|_| {
            run(cargo_command("install --locked cargo-deny@0.19.0 --root").arg(&prefix))
        })?;
    }
    Ok(program)
}
