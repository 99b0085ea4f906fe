//! Copies the owner, permissions and ACL of a file to its replacement, and never grants more.

use std::{
    fs::{File, Metadata, OpenOptions},
    io,
    path::Path,
};

/// Until it has the access that it should, only its owner may open a file that replaces another.
pub(super) fn create_new(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    if is_private {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    #[cfg(not(unix))]
    let _ = is_private;
    options.write(true).create_new(true).open(path)
}

#[cfg_attr(
    not(target_os = "linux"),
    expect(unused_variables, reason = "only an ACL needs the path")
)]
pub(super) fn copy(old_path: &Path, old: &Metadata, new: &File) -> io::Result<()> {
    let permissions = old.permissions();
    #[cfg(unix)]
    let permissions = {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
        // Only a member may choose a group, and only the superuser an owner.
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
        // Another group gets no more than everyone had.
        let mode = permissions.mode();
        let for_group =
            if new.metadata()?.gid() == old.gid() { 0o070 } else { (mode & 0o007) << 3 };
        std::fs::Permissions::from_mode(mode & (!0o070 | for_group))
    };
    #[cfg(target_os = "linux")]
    copy_acl(old_path, new)?;
    // Some file systems give all files the same permissions, and refuse any call to set them.
    if new.metadata()?.permissions() == permissions {
        return Ok(());
    }
    new.set_permissions(permissions)
}

/// With an access control list, the group's bits are only a mask, so they must not be copied without it.
/// And a list that the new file has from its folder must go, if the old file had none.
#[cfg(target_os = "linux")]
fn copy_acl(old: &Path, new: &File) -> io::Result<()> {
    use xattr::FileExt;

    const ACL: &str = "system.posix_acl_access";
    match xattr::get(old, ACL) {
        Ok(Some(list)) => new.set_xattr(ACL, &list),
        Ok(None) if new.get_xattr(ACL)?.is_some() => new.remove_xattr(ACL),
        Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
        _ => Ok(()),
    }
}
