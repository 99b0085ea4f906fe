//! Compares the reader of DOT with Graphviz, which comes from the system's packages if there is none.

use std::process::Command;

use crate::{apt_install, cargo};

pub(crate) fn install() -> Result<(), String> {
    if Command::new("gvpr").arg("-V").output().is_ok() {
        return Ok(());
    }
    apt_install("graphviz")
        .map_err(|cause| format!("{cause}; install Graphviz, with its `gvpr` on the path"))
}

/// Naming the workspace, and not the package, reuses the build of the other tests.
pub(crate) fn check() -> Result<(), String> {
    install()?;
    cargo("test --workspace --test formats -- --ignored dot::graphviz::", &[])
}
