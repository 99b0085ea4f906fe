//! The routine that writes every file.

use std::{fs, io, path::Path};

use lastmove_core::internal::write_file;
use tempfile::TempDir;

fn new_folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    write_file(path, |file| file.write_all(text.as_bytes()))
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
    let folder = new_folder();
    // A name with no room left for a suffix.
    let path = folder.path().join("n".repeat(250));
    write(&path, "old").unwrap();
    let failed = write_file(&path, |file| {
        file.write_all(&[0; 100_000])?;
        assert_eq!(fs::read_to_string(&path)?, "old");
        Err(io::ErrorKind::StorageFull.into())
    });
    assert_eq!(failed.unwrap_err().kind(), io::ErrorKind::StorageFull);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert!(write(folder.path(), "a folder is not a file").is_err());
}

#[test]
fn a_new_file_has_the_usual_permissions() {
    let folder = new_folder();
    let [ours, usual] = ["ours", "usual"].map(|name| folder.path().join(name));
    write(&ours, "").unwrap();
    fs::write(&usual, "").unwrap();
    assert_eq!(ours.metadata().unwrap().permissions(), usual.metadata().unwrap().permissions());
}

#[cfg(unix)]
#[test]
fn each_link_is_followed_from_its_own_folder() {
    use std::os::unix::fs::symlink;

    let folder = new_folder();
    let at = |name| folder.path().join(name);
    fs::create_dir(at("inner")).unwrap();
    symlink("inner/second", at("first")).unwrap();
    symlink("target", at("inner/second")).unwrap();
    for text in ["made", "replaced"] {
        write(&at("first"), text).unwrap();
        assert_eq!(fs::read_to_string(at("inner/target")).unwrap(), text);
    }
    assert!(at("first").is_symlink() && at("inner/second").is_symlink());

    symlink("loop", at("loop")).unwrap();
    assert!(write(&at("loop"), "").is_err());
    assert!(at("loop").is_symlink());
}
