//! Writes the page as static files, with a program built for WebAssembly as its engine.
//!
//! `cargo xtask site` includes this file, so it uses nothing of its crate.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

const TARGET: &str = "wasm32-unknown-unknown";
const ENGINE: &str = "lastmove-engine.wasm";
/// The target has no source of randomness, and without this a program that depends on proptest or rand does not compile for it.
const WITHOUT_SYSTEM_RANDOMNESS: &str =
    r#"--config=target.wasm32-unknown-unknown.rustflags=['--cfg=getrandom_backend="unsupported"']"#;

macro_rules! files {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../page/", $folder, $name)))),*]
    };
}

/// The name and the text of each file that both hosts have.
pub(crate) const PAGE: &[(&str, &str)] = files!("":
    "index.html" "style.css" "address.js" "analysis.js" "board.js" "clicks.js" "dom.js" "editor.js" "editor-graph.js"
    "engine.js" "gallery.js" "main.js" "status.js"
);
const OWN_FILES: &[(&str, &str)] = files!("static/": "host.js" "worker.js");

pub(crate) fn of_this_program(folder: &Path) -> io::Result<()> {
    let program = env::current_exe()?;
    let is_example = program.parent().is_some_and(|parent| parent.ends_with("examples"));
    let name = program.file_stem().unwrap_or_default().to_string_lossy();
    let tool = |name: &str| {
        let mut command = Command::new(env::var_os(name.to_uppercase()).unwrap_or(name.into()));
        command.current_dir(env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into()));
        command
    };
    let kind = if is_example { "--example" } else { "--bin" };
    write(folder, &tool, &["--release", WITHOUT_SYSTEM_RANDOMNESS, kind, &name])
}

/// `tool` gives the command for `cargo` or `rustc`, and `arguments` tell Cargo which program to build.
pub(crate) fn write(
    folder: &Path,
    tool: &dyn Fn(&str) -> Command,
    arguments: &[&str],
) -> io::Result<()> {
    let files = || PAGE.iter().chain(OWN_FILES).map(|(name, text)| (folder.join(name), text));
    if !folder.join(ENGINE).exists()
        && let Some((path, _)) = files().find(|(path, _)| path.exists())
    {
        let path = path.display();
        return Err(io::Error::other(format!(
            "{path} is not part of an earlier site; name another folder"
        )));
    }
    let engine = build(tool, arguments)?;
    let placed = |cause: io::Error| {
        io::Error::new(cause.kind(), format!("cannot write to {}: {cause}", folder.display()))
    };
    fs::create_dir_all(folder)
        .and_then(|()| fs::copy(engine, folder.join(ENGINE)))
        .map_err(placed)?;
    files().try_for_each(|(path, text)| fs::write(path, text)).map_err(placed)?;
    writeln!(
        io::stdout(),
        "Wrote the site to {0}. Copy it to any web host. To try it here, run `python3 -m http.server -b 127.0.0.1 -d {0}`.",
        folder.display()
    )
}

/// Builds the program, and says where it is.
fn build(tool: &dyn Fn(&str) -> Command, arguments: &[&str]) -> io::Result<PathBuf> {
    let output_of = |name: &str, arguments: &[&str]| {
        let output =
            tool(name).args(arguments).args(["--target", TARGET]).stderr(Stdio::inherit()).output();
        match output.map_err(|cause| io::Error::other(format!("cannot run {name}: {cause}")))? {
            output if output.status.success() => {
                Ok(String::from_utf8_lossy(&output.stdout).into_owned())
            }
            _ => {
                Err(io::Error::other(format!("{name} could not build the program for WebAssembly")))
            }
        }
    };
    if !Path::new(output_of("rustc", &["--print", "target-libdir"])?.trim()).exists() {
        return Err(io::Error::other(format!(
            "Rust's target for WebAssembly is not installed; run `rustup target add {TARGET}`, and try again"
        )));
    }
    let build = [
        "build",
        "--message-format=json-render-diagnostics",
        "--config=profile.release.strip=true",
    ];
    let executable = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    let messages = output_of("cargo", &[&build, arguments].concat())?;
    messages
        .lines()
        .rev()
        .find_map(executable)
        .ok_or_else(|| io::Error::other("cargo built no program"))
}
