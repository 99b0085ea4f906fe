//! The one routine by which lastmove writes a file.
//!
//! The contents go to a new file in the same folder, which is then renamed over the old one. A
//! rename is atomic, so a reader, or a run after a crash, finds the old file or the new one whole.

use std::{
    fs::{self, File, Metadata, OpenOptions},
    io::{self, BufWriter, ErrorKind, Write},
    path::{Path, PathBuf},
};

/// Linux follows no more than this.
const MOST_LINKS: usize = 40;

/// Gives the file at `path` what `contents` writes, or leaves it as it was.
///
/// A symbolic link is followed, and an existing file keeps its permissions. What cannot be replaced
/// is written directly: a device, a pipe, an open descriptor such as `/dev/stdout`, or a file in a
/// folder that takes no new ones.
pub fn write_file(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    match Destination::of(path)? {
        // Opened afresh, a redirected stream would start at offset 0, under the program's other output.
        Destination::StandardOutput => fill(io::stdout().lock(), contents),
        Destination::StandardError => fill(io::stderr().lock(), contents),
        Destination::Stream => fill(File::create(path)?, contents),
        Destination::File { target, old } => replace(&target, old.as_ref(), contents),
    }
}

enum Destination {
    StandardOutput,
    StandardError,
    /// Anything else that is not a regular file with a name.
    Stream,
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
                    _ => Self::Stream,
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
                // If it cannot be opened either, that error says why.
                _ => return Ok(Self::Stream),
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

fn replace(
    target: &Path,
    old: Option<&Metadata>,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if old.is_some() {
        // A rename asks only the folder's permission, and would overwrite a protected file.
        OpenOptions::new().write(true).open(target)?;
    }
    let folder = folder_of(target);
    // `create_new` gives the permissions of any new file, where tempfile's own would be private.
    let created = tempfile::Builder::new()
        .prefix(".lastmove-")
        .suffix(".partial")
        .make_in(folder, |path| File::create_new(path));
    // Until it is renamed, dropping this removes it.
    let partial = match created {
        Err(error) if error.kind() == ErrorKind::PermissionDenied && old.is_some() => {
            return fill(File::create(target)?, contents);
        }
        created => created?,
    };
    if let Some(old) = old {
        copy_access(old, partial.as_file())?;
    }
    fill(partial.as_file(), contents)?;
    partial.as_file().sync_all()?;
    partial.persist(target)?;
    // This makes the rename outlast a power cut. Not every system can open a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only a member may choose a group, and only the superuser an owner.
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    // Some file systems give all files the same permissions, and refuse any call to set them.
    if new.metadata()?.permissions() == old.permissions() {
        return Ok(());
    }
    new.set_permissions(old.permissions())
}
