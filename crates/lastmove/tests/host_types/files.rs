//! The routine that writes every file.

use std::{fs, io, path::Path};

use lastmove_core::internal::{Replacement, write_file};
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

#[test]
fn writers_take_turns_and_each_sees_the_last_one_s_file() {
    let folder = new_folder();
    let path = &folder.path().join("count");
    let add_one = || {
        let replacement = Replacement::begin(path).unwrap();
        let old = replacement.old_file().map_or(0, |old| fs::read(old).unwrap().len());
        replacement.finish(|file| file.write_all(&vec![0; old + 1])).unwrap();
    };
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..10).for_each(|_| add_one()));
        }
    });
    assert_eq!(fs::read(path).unwrap().len(), 40);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_killed_writer_s_file_is_cleared() {
    let folder = new_folder();
    let path = &folder.path().join("file");
    let replacement = Replacement::begin(path).unwrap();
    let partial = fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path();
    drop(replacement);
    fs::write(&partial, "half").unwrap();
    write(path, "whole").unwrap();
    assert!(!partial.exists());
    assert_eq!(fs::read_to_string(path).unwrap(), "whole");
}

#[cfg(target_os = "linux")]
#[test]
fn a_replaced_file_has_its_own_access_control_list_and_not_its_folder_s() {
    // The owner and one named user may write. The group may do nothing, though the mask shows `rw`.
    let entries: [(u16, u16, u32); 5] =
        [(1, 6, !0), (2, 6, 4321), (4, 0, !0), (0x10, 6, !0), (0x20, 0, !0)];
    let mut list = 2u32.to_le_bytes().to_vec();
    for (tag, rights, id) in entries {
        list.extend([&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat());
    }
    let folder = new_folder();
    let [listed, plain] = ["listed", "plain"].map(|name| folder.path().join(name));
    [&listed, &plain].into_iter().for_each(|path| fs::write(path, "old").unwrap());
    const ACCESS: &str = "system.posix_acl_access";
    // Some file systems have no such lists.
    let is_supported = xattr::set(&listed, ACCESS, &list).is_ok();
    let _ = xattr::set(folder.path(), "system.posix_acl_default", &list);
    for (path, expected) in [(&listed, Some(list).filter(|_| is_supported)), (&plain, None)] {
        let permissions = path.metadata().unwrap().permissions();
        write(path, "new").unwrap();
        assert_eq!(xattr::get(path, ACCESS).ok().flatten(), expected);
        assert_eq!(path.metadata().unwrap().permissions(), permissions);
    }
}

#[cfg(unix)]
#[test]
fn a_file_in_a_closed_folder_is_never_truncated() {
    use std::os::unix::fs::PermissionsExt;

    let folder = new_folder();
    let path = folder.path().join("file");
    write(&path, "old").unwrap();
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o555)).unwrap();
    // No folder is closed to the superuser.
    let is_open = fs::write(folder.path().join("probe"), "").is_ok();
    assert_eq!(write(&path, "new").is_ok(), is_open);
    assert_eq!(fs::read_to_string(&path).unwrap(), if is_open { "new" } else { "old" });
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).unwrap();
}
