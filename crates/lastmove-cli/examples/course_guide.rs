//! The course's guide. `cargo run` says which exercise is next and why it fails, and `cargo run -- hint`
//! gives a hint for it. There is nothing to change in this file.

use std::{
    env, fs, io,
    path::Path,
    process::{Command, ExitCode},
    thread,
    time::{Duration, Instant},
};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
/// Every solution takes well under this.
const PATIENCE: Duration = Duration::from_secs(20);
const MOST_PRINTED_BYTES: u64 = 16 << 20;
const MOST_LINES: usize = 300;

fn main() -> io::Result<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let wants_hint = arguments == ["hint"];
    if !wants_hint && !arguments.is_empty() {
        eprintln!("Run `cargo run`, or `cargo run -- hint`.");
        return Ok(ExitCode::FAILURE);
    }
    env::set_current_dir(PROJECT)?;
    let names = exercises()?;
    for (done, name) in names.iter().enumerate() {
        let Some(fault) = fault_of(name)? else { continue };
        println!("{done} of {} done. Next: exercises/{name}.rs\n", names.len());
        if wants_hint {
            print!("{}", fs::read_to_string(format!("hints/{name}.txt"))?);
            return Ok(ExitCode::SUCCESS);
        }
        println!("{}\n\nFor a hint, run `cargo run -- hint`.", fault.trim());
        return Ok(ExitCode::FAILURE);
    }
    println!("All {} exercises pass. Well done!", names.len());
    Ok(ExitCode::SUCCESS)
}

/// Their names, in order.
fn exercises() -> io::Result<Vec<String>> {
    let files = fs::read_dir("exercises")?.collect::<io::Result<Vec<_>>>()?;
    let names = files.iter().filter_map(|file| {
        let name = file.file_name().to_str()?.strip_suffix(".rs")?.to_owned();
        // An editor may leave files of its own beside them.
        Path::new(&format!("hints/{name}.txt")).exists().then_some(name)
    });
    let mut names: Vec<_> = names.collect();
    names.sort();
    Ok(names)
}

/// What is wrong with an exercise, if anything.
fn fault_of(name: &str) -> io::Result<Option<String>> {
    let cargo = env::var_os("CARGO").unwrap_or("cargo".into());
    let built = Command::new(cargo).args(["build", "--quiet", "--bin", name]).output()?;
    if !built.status.success() {
        return Ok(Some(format!(
            "It does not compile:\n\n{}",
            String::from_utf8_lossy(&built.stderr)
        )));
    }
    // Cargo has put the exercise in `debug`, which is beside this program's own folder or is that folder.
    let program = env::current_exe()?.with_file_name("../debug").join(name);
    let log = fs::File::create(program.with_extension("log"))?;
    let mut run =
        Command::new(&program).stdout(log.try_clone()?).stderr(log.try_clone()?).spawn()?;
    let started = Instant::now();
    let fault = loop {
        match run.try_wait()? {
            Some(status) if status.success() => return Ok(None),
            Some(_) => break "It fails its checks.",
            None if started.elapsed() > PATIENCE || log.metadata()?.len() > MOST_PRINTED_BYTES => {
                run.kill()?;
                run.wait()?;
                break "It has not ended. Can play go on for ever?";
            }
            None => thread::sleep(Duration::from_millis(10)),
        }
    };
    let printed = fs::read(program.with_extension("log"))?;
    let printed = String::from_utf8_lossy(&printed);
    let lines = Vec::from_iter(printed.trim().lines());
    let (left_out, last) = lines.split_at(lines.len().saturating_sub(MOST_LINES));
    let gap = if left_out.is_empty() {
        String::new()
    } else {
        format!("({} lines before these)\n", left_out.len())
    };
    Ok(Some(format!("{fault} What it printed:\n\n{gap}{}", last.join("\n"))))
}
