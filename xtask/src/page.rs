//! Lints and type-checks the page's scripts, and drives the page in headless Chromium and Firefox.

use std::{env, fs, path::PathBuf};

use crate::{
    apt_install, built,
    other_hosts::{Toolchain, with_node},
    root, run, site,
};

const SCRIPTS: &str = "crates/lastmove-play/page";

/// The variable that may name one, the names of its program, and the system's package.
struct Browser(&'static str, &'static [&'static str], &'static str);

const BROWSERS: [Browser; 2] = [
    Browser("CHROMIUM", &["chromium", "chromium-browser", "google-chrome"], "chromium"),
    Browser("FIREFOX", &["firefox-esr", "firefox"], "firefox-esr"),
];

impl Browser {
    fn find(&self) -> Option<PathBuf> {
        let path = env::var_os("PATH").unwrap_or_default();
        let on_path = env::split_paths(&path)
            .flat_map(|folder| self.1.iter().map(move |name| folder.join(name)));
        env::var_os(self.0).map(PathBuf::from).into_iter().chain(on_path).find(|it| it.is_file())
    }
}

fn tools() -> PathBuf {
    root().join("xtask/page")
}

/// The tests serve this folder, so each site is in a sub-folder of its host.
pub(crate) fn sites() -> PathBuf {
    root().join("target/sites")
}

/// Installs from the system's packages each that is missing. This waits mostly on the network.
pub(crate) fn install_browsers() -> Result<(), String> {
    BROWSERS.iter().filter(|it| it.find().is_none()).try_for_each(
        |Browser(variable, _, package)| {
            apt_install(package)
                .map_err(|cause| format!("{cause}; install it, or name one in {variable}"))
        },
    )
}

/// They are debug builds, which are quick to make and have the least room on the stack.
pub(crate) fn build_sites() -> Result<(), String> {
    let toolchain = Toolchain::install()?;
    let tool = |name: &str| toolchain.command(name);
    site::write_with(&sites().join("explorer"), &tool, &[])?;
    site::write_with(&sites().join("students"), &tool, &["--example", "students"])
}

/// The tests and the sites must have been built. With a `pattern`, it runs only the tests whose names match.
pub(crate) fn check(pattern: Option<&str>) -> Result<(), String> {
    install_browsers()?;
    run(with_node("npm").args(["ci", "--no-audit", "--no-fund"]).current_dir(tools()))?;
    let tool = |name: &str| with_node(tools().join("node_modules/.bin").join(name));
    let lints = "--deny correctness --deny suspicious --deny perf --allow no-await-in-loop xtask/page/tests";
    run(tool("oxlint").args(lints.split(' ')).arg(SCRIPTS).current_dir(root()))?;
    run(tool("tsc").current_dir(tools()))?;
    let files = fs::read_dir(tools().join("tests")).map_err(|cause| cause.to_string())?;
    let files = files.flatten().map(|file| file.path());
    let mut node = with_node("node");
    node.arg("--test").args(pattern.map(|it| format!("--test-name-pattern={it}")));
    node.args(files.filter(|file| file.to_string_lossy().ends_with(".test.js")));
    node.envs(BROWSERS.iter().map(|it| (it.0, it.find().unwrap_or_default())));
    node.env("LASTMOVE", built("lastmove")).env("EXAMPLES", built("examples"));
    run(node.env("SITES", sites()))
}
