//! Runs the command in a folder of its own, and notes all that it does.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use tempfile::TempDir;

pub(crate) type Files = Vec<(PathBuf, Vec<u8>)>;

#[derive(Debug, PartialEq)]
pub(crate) struct Finished {
    pub(crate) status: Option<i32>,
    pub(crate) output: String,
    pub(crate) errors: String,
}

pub(crate) struct Folder {
    work: TempDir,
    home: TempDir,
}

impl Folder {
    pub(crate) fn with_files(files: &[(PathBuf, Vec<u8>)]) -> Self {
        let [work, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        for (name, contents) in files {
            fs::write(work.path().join(name), contents).unwrap();
        }
        Self { work, home }
    }

    pub(crate) fn run(
        &self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
        input: &str,
    ) -> Finished {
        let mut child = Command::new(env!("CARGO_BIN_EXE_lastmove"))
            .args(arguments)
            .current_dir(&self.work)
            .env("HOME", self.home.path())
            .env_remove("XDG_CONFIG_HOME")
            // So that two runs differ only by their flags.
            .env("RAYON_NUM_THREADS", "1")
            // clap then writes as it does to a terminal, and strips nothing.
            .env("CLICOLOR_FORCE", "1")
            .env_remove("NO_COLOR")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that fails early does not read its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let finished = child.wait_with_output().unwrap();
        let [output, errors] =
            [finished.stdout, finished.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Finished { status: finished.status.code(), output, errors }
    }

    /// Every file, in the order of their names.
    pub(crate) fn files(&self) -> Files {
        let mut files = BTreeMap::new();
        let mut folders = vec![self.work.path().to_owned()];
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else {
                    let name: &Path = path.strip_prefix(&self.work).unwrap();
                    files.insert(name.to_owned(), fs::read(&path).unwrap());
                }
            }
        }
        files.into_iter().collect()
    }
}
