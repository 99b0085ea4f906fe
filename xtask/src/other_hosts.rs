//! Checks the oldest Rust that we support, and runs a user's program as WebAssembly under Node.
//!
//! One toolchain serves both. It comes from conda-forge, with Node if there is none, or else from rustup.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{root, run};

const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");
const WASM: &str = "wasm32-unknown-unknown";

/// Runs `main` of the module that is named after the script. A trap ends Node with an error.
const RUNNER: &str = "\
const module = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));
process.exit(new WebAssembly.Instance(module).exports.main(0, 0));";

pub(crate) enum Toolchain {
    /// The folder of its programs.
    Conda(PathBuf),
    Rustup,
}

fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

fn folder() -> PathBuf {
    root().join("target/other-hosts")
}

fn conda_prefix() -> PathBuf {
    folder().join(format!("rust-{OLDEST_RUST}"))
}

/// `program`, with `programs` first on its path.
fn with_programs_of(programs: &Path, program: impl AsRef<OsStr>) -> Command {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = [programs.to_owned()].into_iter().chain(env::split_paths(&inherited));
    let mut command = Command::new(program);
    command.env("PATH", env::join_paths(path).unwrap_or_default());
    command
}

/// `program`, with the Node that [`check`] has installed if the machine had none.
pub(crate) fn with_node(program: impl AsRef<OsStr>) -> Command {
    with_programs_of(&conda_prefix().join("bin"), program)
}

impl Toolchain {
    pub(crate) fn install() -> Result<Self, String> {
        if !is_installed("micromamba") {
            let arguments =
                ["toolchain", "install", OLDEST_RUST, "--profile", "minimal", "--target", WASM];
            return run(Command::new("rustup").args(arguments)).map(|()| Self::Rustup);
        }
        let prefix = conda_prefix();
        if !prefix.join("bin/cargo").exists() {
            let mut command = Command::new("micromamba");
            command
                .args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"])
                .arg(&prefix);
            command.args([format!("rust={OLDEST_RUST}"), format!("rust-std-{WASM}={OLDEST_RUST}")]);
            run(command.args((!is_installed("node")).then_some("nodejs")))?;
        }
        Ok(Self::Conda(prefix.join("bin")))
    }

    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command;
        match self {
            Self::Conda(programs) => {
                command = with_programs_of(programs, program);
            }
            Self::Rustup => {
                command = Command::new("rustup");
                command.args(["run", OLDEST_RUST]).arg(program);
            }
        }
        // The cargo that runs this task names its own compiler and libraries in these.
        for name in ["CARGO", "RUSTC", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH"] {
            command.env_remove(name);
        }
        command.current_dir(root()).env("CARGO_TARGET_DIR", folder());
        command
    }

    fn cargo(&self, arguments: &str) -> Result<(), String> {
        run(self.command("cargo").args(arguments.split(' ')))
    }
}

pub(crate) fn check() -> Result<(), String> {
    let toolchain = Toolchain::install()?;
    toolchain.cargo("--version")?;
    toolchain.cargo("check --locked --package lastmove --package lastmove-cli --all-features")?;
    // A search unwinds at one depth in a debug build, and at another in an optimised one.
    for setting in ["opt-level=0", "debug-assertions=false"] {
        toolchain.cargo(&format!(
            "build --locked --package lastmove-wasm-check --target {WASM} --config profile.dev.{setting}"
        ))?;
        let module = folder().join(Path::new(WASM).join("debug/lastmove-wasm-check.wasm"));
        run(toolchain.command("node").args(["--eval", RUNNER]).arg(module))?;
    }
    Ok(())
}
