//! Takes the course as a student would. Each exercise must fail as it is given, and pass as it is solved.

use std::{error::Error, fs, path::Path, process::Command};

use crate::{built, cargo_command, other_hosts::Toolchain, page, root, run};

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
    let first = given.join(&names[0]);
    let chatty = fs::read_to_string(&first)?
        .replace("    assert_eq!(Divisors", "    println!(\"Seen\");\n    assert_eq!(Divisors");
    fs::write(first, chatty)?;
    says("run --quiet", "What it printed:\n\nSeen")?;
    for name in &names {
        says("run --quiet", &format!("Next: {name}\n\nIt fails its checks"))?;
        fs::write(given.join(name), fs::read(solved.join(name))?)?;
    }
    says("run --quiet", &format!("All {} exercises pass", names.len()))?;
    says("run --quiet --bin 01_a_first_game -- --play", "Your moves: to 11")?;
    // The page's tests open this site. Only the other toolchain is sure to have the target.
    let exercise = folder.join("target/debug/06_a_partisan_game");
    let mut publish = Toolchain::install()?.command(exercise);
    publish.arg("--site").arg(page::sites().join("course")).current_dir(&given);
    publish.env_remove("CARGO_MANIFEST_DIR").env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
    Ok(run(&mut publish)?)
}
