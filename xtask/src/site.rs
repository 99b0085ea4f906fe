//! Writes the explorer as a static site, by the same code as a user's `Playable::publish`.

#[allow(dead_code, reason = "the library uses the rest")]
#[path = "../../crates/lastmove-play/src/web/static_site.rs"]
mod static_site;

use std::{env, path::Path, process::Command};

use crate::root;

/// With the toolchain that runs this task.
pub(crate) fn write(folder: &str) -> Result<(), String> {
    let tool = |name: &str| {
        let mut command = Command::new(env::var_os(name.to_uppercase()).unwrap_or(name.into()));
        command.current_dir(root());
        command
    };
    write_with(Path::new(folder), &tool, &["--release"])
}

pub(crate) fn write_with(
    folder: &Path,
    tool: &dyn Fn(&str) -> Command,
    arguments: &[&str],
) -> Result<(), String> {
    let arguments = [&["--locked", "--package", "lastmove-explorer"], arguments].concat();
    static_site::write(folder, tool, &arguments).map_err(|cause| cause.to_string())
}
