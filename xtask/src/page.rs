//! Lints and type-checks the page's scripts, and drives the page in headless Chromium.

use std::{env, path::PathBuf};

use crate::{apt_install, built, other_hosts::with_node, root, run};

const SCRIPTS: &str = "crates/lastmove-play/page";

fn tools() -> PathBuf {
    root().join("xtask/page")
}

/// The one that `CHROMIUM` names, or else the first on the path.
fn chromium() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&path).flat_map(|folder| {
        ["chromium", "chromium-browser", "google-chrome"].map(|name| folder.join(name))
    });
    env::var_os("CHROMIUM").map(PathBuf::from).into_iter().chain(on_path).find(|it| it.is_file())
}

/// Installs Chromium from the system's packages if there is none. This waits mostly on the network.
pub(crate) fn install_browser() -> Result<(), String> {
    if chromium().is_some() {
        return Ok(());
    }
    apt_install("chromium")
        .map_err(|cause| format!("{cause}; install Chromium, or name one in CHROMIUM"))
}

/// The tests must have been built.
pub(crate) fn check() -> Result<(), String> {
    install_browser()?;
    run(with_node("npm").args(["ci", "--no-audit", "--no-fund"]).current_dir(tools()))?;
    let tool = |name: &str| with_node(tools().join("node_modules/.bin").join(name));
    let lints = "--deny correctness --deny suspicious --deny perf xtask/page/page.test.js";
    run(tool("oxlint").args(lints.split(' ')).arg(SCRIPTS).current_dir(root()))?;
    run(tool("tsc").current_dir(tools()))?;
    let mut node = with_node("node");
    node.arg("--test").arg("page.test.js").current_dir(tools());
    node.env("CHROMIUM", chromium().unwrap_or_default());
    run(node.env("LASTMOVE", built("lastmove")).env("QUEENS", built("examples/queens")))
}
