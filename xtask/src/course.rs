//! Takes the course as a student would. Each exercise must fail as it is given, and pass as it is solved.

use std::{error::Error, fs, path::Path, process::Command};

use crate::{built, cargo_command, root, run};

/// The tests must have been built.
pub(crate) fn check() -> Result<(), String> {
    take(&root().join("target/course")).map_err(|cause| format!("the course: {cause}"))
}

fn take(folder: &Path) -> Result<(), Box<dyn Error>> {
    let [given, solved] = ["given", "solved"].map(|name| folder.join(name));
    for (project, flags) in [(&given, &[][..]), (&solved, &["--solved"])] {
        let _ = fs::remove_dir_all(project);
        run(Command::new(built("lastmove")).arg("course").arg(project).args(flags))?;
    }
    fs::copy(root().join("Cargo.lock"), given.join("Cargo.lock"))?;
    let in_project = |arguments: &str| {
        let mut command = cargo_command(arguments);
        command.current_dir(&given).env("CARGO_TARGET_DIR", folder.join("target"));
        command.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
        command
    };
    let says = |arguments: &str, wanted: &str| -> Result<(), Box<dyn Error>> {
        let output = in_project(arguments).output()?;
        let said = String::from_utf8([output.stdout, output.stderr].concat())?;
        said.contains(wanted)
            .then_some(())
            .ok_or(format!("wanted `{wanted}`, and got:\n{said}").into())
    };
    run(&mut in_project("build --quiet --bins"))?;
    let mut names = Vec::new();
    for file in fs::read_dir(given.join("exercises"))? {
        names.push(format!("exercises/{}", file?.file_name().to_string_lossy()));
    }
    names.sort();
    says("run --quiet -- hint", "the divisors")?;
    for name in &names {
        says("run --quiet", &format!("Next: {name}\n\nIt fails its checks"))?;
        fs::write(given.join(name), fs::read(solved.join(name))?)?;
    }
    says("run --quiet", &format!("All {} exercises pass", names.len()))?;
    says("run --quiet --bin 01_a_first_game -- --play", "Your moves: 1 (to 11)")
}
