//! Atomic writes. Every result that lastmove saves goes through [`Replacement`].
//!
//! The contents go to a new file in the same folder, which is then renamed over the old one. A
//! rename is atomic, so a reader, or a run after a crash, finds the old file or the new one whole.
//!
//! Until then the temporary file is also the lock, so that writers who merge into one file take turns.
//! The usual crates for atomic writes give it a random name, so it can be neither a lock nor found again
//! after a crash.

mod access;
mod lock;

use std::{
    fs::{self, File, Metadata, OpenOptions},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

use self::lock::{IfHeld, Sidecar};

/// Linux follows no more than this.
const MOST_LINKS: usize = 40;

/// Gives the file at `path` what `contents` writes, or leaves it as it was; see [`Replacement`].
pub fn write_file(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    Replacement::begin(path)?.finish(contents)
}

/// An exclusive lock for replacing a file. Other writers wait until it is finished or dropped, so its holder
/// can read the old file, and carry its contents over.
///
/// A symbolic link is followed, and an existing file keeps its permissions. A device, a pipe or an open
/// descriptor such as `/dev/stdout` is written directly.
#[derive(Debug)]
pub struct Replacement(Sink);

#[derive(Debug)]
enum Sink {
    StandardOutput,
    StandardError,
    Descriptor(PathBuf),
    Device(PathBuf),
    File { target: PathBuf, partial: Sidecar, is_new: bool },
}

impl Replacement {
    /// Fails if the file could not be replaced, so this is also the way to check a target before long work.
    /// It clears up after a writer that was killed.
    pub fn begin(path: &Path) -> io::Result<Self> {
        Ok(Self(match Destination::of(path)? {
            Destination::StandardOutput => Sink::StandardOutput,
            Destination::StandardError => Sink::StandardError,
            Destination::Descriptor => Sink::Descriptor(path.into()),
            Destination::Device => Sink::Device(path.into()),
            Destination::File { target, old } => {
                if old.is_some() {
                    // A rename asks only the folder's permission, and would overwrite a protected file.
                    OpenOptions::new().write(true).open(&target)?;
                }
                let partial = Sidecar::create(&target, "partial", old.as_ref(), IfHeld::Wait)?;
                // Another writer may have made the file while this one waited.
                let is_new = !target.metadata().is_ok_and(|found| found.len() > 0);
                Sink::File { target, partial, is_new }
            }
        }))
    }

    /// The file that would be replaced, unless there is none or it is empty.
    pub fn old_file(&self) -> Option<&Path> {
        match &self.0 {
            Sink::File { target, is_new: false, .. } => Some(target),
            _ => None,
        }
    }

    pub fn finish(self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        match self.0 {
            // Opened afresh, a redirected stream would start at offset 0, under the program's other output.
            Sink::StandardOutput => fill(io::stdout().lock(), contents),
            Sink::StandardError => fill(io::stderr().lock(), contents),
            Sink::Descriptor(path) => fill(OpenOptions::new().append(true).open(path)?, contents),
            Sink::Device(path) => fill(OpenOptions::new().write(true).open(path)?, contents),
            Sink::File { target, partial, .. } => {
                fill(partial.file(), contents)?;
                partial.file().sync_all()?;
                partial.rename(&target)?;
                // This makes the rename outlast a power cut. Not every system can open a folder.
                let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
                Ok(())
            }
        }
    }
}

/// Keeps other runs from a file whose versions cannot be merged, until it is dropped.
#[derive(Debug)]
pub struct FileLock {
    _held: Option<Sidecar>,
}

impl FileLock {
    /// Fails at once if another run has the lock.
    pub fn take(path: &Path) -> io::Result<Self> {
        let Destination::File { target, old } = Destination::of(path)? else {
            return Ok(Self { _held: None });
        };
        Ok(Self { _held: Some(Sidecar::create(&target, "lock", old.as_ref(), IfHeld::Fail)?) })
    }
}

enum Destination {
    StandardOutput,
    StandardError,
    /// Another of this process's open files.
    Descriptor,
    /// A device, a pipe or a socket.
    Device,
    /// A regular file, with what is known of it if it exists. `target` is not a link.
    File {
        target: PathBuf,
        old: Option<Metadata>,
    },
}

impl Destination {
    /// Links are followed one at a time, because the last may name a file that is yet to be made.
    fn of(path: &Path) -> io::Result<Self> {
        let mut target = path.to_owned();
        for _ in 0..=MOST_LINKS {
            if lists_descriptors(folder_of(&target)) {
                return Ok(match target.file_name().and_then(|name| name.to_str()) {
                    Some("1") => Self::StandardOutput,
                    Some("2") => Self::StandardError,
                    _ => Self::Descriptor,
                });
            }
            match fs::symlink_metadata(&target) {
                Ok(found) if found.is_symlink() => {
                    target = folder_of(&target).join(fs::read_link(&target)?);
                }
                Ok(found) if found.is_file() => return Ok(Self::File { target, old: Some(found) }),
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    return Ok(Self::File { target, old: None });
                }
                Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
                Ok(_) => return Ok(Self::Device),
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether the entries of `folder` stand for this process's open files.
fn lists_descriptors(folder: &Path) -> bool {
    let Ok(folder) = folder.canonicalize() else { return false };
    ["/dev/fd", "/proc/self/fd"].iter().flat_map(fs::canonicalize).any(|known| known == folder)
}

fn fill(
    sink: impl Write,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut buffered = BufWriter::new(sink);
    contents(&mut buffered)?;
    buffered.flush()
}
