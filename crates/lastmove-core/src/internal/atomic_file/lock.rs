//! A lock file beside a target.
//!
//! Its name follows from the target's, and its holder has an advisory lock on it. The system releases that lock when a
//! process dies. So one that is there and not locked was left by a run that was killed, and is removed.

use std::{
    fs::{self, File, Metadata, OpenOptions},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{access, folder_of};

#[derive(Clone, Copy)]
pub(super) enum IfHeld {
    Wait,
    Fail,
}

/// Dropping it removes the file.
#[derive(Debug)]
pub(super) struct Sidecar {
    file: File,
    path: PathBuf,
}

impl Sidecar {
    /// An empty file, with the access of `old`, which is what is known of the target if it exists.
    pub(super) fn create(
        target: &Path,
        suffix: &str,
        old: Option<&Metadata>,
        if_held: IfHeld,
    ) -> io::Result<Self> {
        // The target's own name may be as long as a name can be.
        let name = crc32fast::hash(target.file_name().unwrap_or_default().as_encoded_bytes());
        let path = folder_of(target).join(format!(".lastmove-{name:08x}.{suffix}"));
        loop {
            match access::create_new(&path, old.is_some()) {
                Ok(file) => {
                    lock(&file, IfHeld::Wait)?;
                    // Until it was locked, another process could take it for a leftover.
                    if is_named(&file, &path) {
                        let sidecar = Self { file, path };
                        old.map_or(Ok(()), |old| access::copy(target, old, &sidecar.file))?;
                        return Ok(sidecar);
                    }
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => clear(&path, if_held)?,
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                    let cause = format!("its folder takes no new file: {error}");
                    return Err(io::Error::new(error.kind(), cause));
                }
                Err(error) => return Err(error),
            }
        }
    }

    pub(super) fn file(&self) -> &File {
        &self.file
    }

    pub(super) fn rename(self, target: &Path) -> io::Result<()> {
        // Where the file system has no locks, another writer may have taken the name.
        if !is_named(&self.file, &self.path) {
            return Err(in_use());
        }
        fs::rename(&self.path, target)
    }
}

impl Drop for Sidecar {
    fn drop(&mut self) {
        if is_named(&self.file, &self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn in_use() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "another run is using it")
}

/// Returns once the file that is now at `path` has gone.
fn clear(path: &Path, if_held: IfHeld) -> io::Result<()> {
    let cleared = fs::symlink_metadata(path).and_then(|found| {
        if !found.is_file() {
            return fs::remove_file(path);
        }
        let file = OpenOptions::new().write(true).open(path)?;
        lock(&file, if_held)?;
        if is_named(&file, path) { fs::remove_file(path) } else { Ok(()) }
    });
    cleared.or_else(|error| match error.kind() {
        ErrorKind::NotFound => Ok(()),
        ErrorKind::ResourceBusy => Err(error),
        kind => Err(io::Error::new(kind, format!("{} is in the way: {error}", path.display()))),
    })
}

/// A file system that has no locks is used without them.
#[cfg(any(unix, windows))]
fn lock(file: &File, if_held: IfHeld) -> io::Result<()> {
    use fs4::{FileExt, TryLockError};

    match (FileExt::try_lock(file), if_held) {
        (Err(TryLockError::WouldBlock), IfHeld::Wait) => FileExt::lock(file),
        (Err(TryLockError::WouldBlock), IfHeld::Fail) => Err(in_use()),
        _ => Ok(()),
    }
}

#[cfg(any(unix, windows))]
fn is_named(file: &File, path: &Path) -> bool {
    use same_file::Handle;

    let own = file.try_clone().and_then(Handle::from_file);
    // Another error, such as a lack of descriptors, must not look like a race that a retry could win.
    match (own, Handle::from_path(path)) {
        (Ok(own), Ok(named)) => own == named,
        (_, Err(error)) => error.kind() != ErrorKind::NotFound,
        (Err(_), Ok(_)) => true,
    }
}

#[cfg(not(any(unix, windows)))]
fn lock(_: &File, _: IfHeld) -> io::Result<()> {
    Ok(())
}

#[cfg(not(any(unix, windows)))]
fn is_named(_: &File, path: &Path) -> bool {
    path.exists()
}
