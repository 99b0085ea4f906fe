//! The secret that the processes of a cluster share, and its file.
//!
//! The file holds 64 hexadecimal digits, so `openssl rand -hex 32` makes one too.

use std::{
    env,
    fs::{self, DirBuilder, File, Metadata},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::ClusterError;

const IN_HOME_FOLDER: &str = ".lastmove/cluster.key";
const KEY_BYTES: usize = 32;
const MOST_FILE_BYTES: u64 = 1024;

pub(crate) struct Key {
    pub(crate) bytes: [u8; KEY_BYTES],
    pub(crate) path: PathBuf,
}

impl Key {
    /// Reads `file`, or else the one in the home folder. If it is not there, it is made.
    pub(crate) fn open(file: Option<&Path>) -> Result<Self, ClusterError> {
        let in_home = || Some(env::home_dir()?.join(IN_HOME_FOLDER));
        let path =
            file.map(Path::to_owned).or_else(in_home).ok_or_else(|| ClusterError::Setup {
                cause: "there is no home folder for the cluster's key, so name a file for it"
                    .into(),
            })?;
        let bytes = match read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                make(&path).and_then(|()| read(&path))
            }
            found => found,
        };
        match bytes {
            Ok(bytes) => Ok(Self { bytes, path }),
            Err(cause) => Err(ClusterError::Key { path, cause }),
        }
    }
}

fn read(path: &Path) -> io::Result<[u8; KEY_BYTES]> {
    // Opening a pipe would wait for a writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = File::open(path)?;
    if is_open_to_others(&file.metadata()?) {
        return Err(io::Error::other(
            "other accounts have access to it; delete it to get a new key, or `chmod 600` it",
        ));
    }
    let mut text = Vec::new();
    file.take(MOST_FILE_BYTES).read_to_end(&mut text)?;
    from_hexadecimal(text.trim_ascii())
        .ok_or_else(|| io::Error::other("it must hold 64 hexadecimal digits and nothing else"))
}

fn from_hexadecimal(text: &[u8]) -> Option<[u8; KEY_BYTES]> {
    let digit = |symbol: u8| char::from(symbol).to_digit(16).map(|digit| digit as u8);
    let bytes = text.chunks(2).map(|pair| Some(digit(pair[0])? << 4 | digit(*pair.get(1)?)?));
    bytes.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Several processes may do this at once, even over NFS. Each writes a whole file under a name of its own, and then
/// moves it into place unless one is there. So the first wins, and nobody reads half a key.
fn make(path: &Path) -> io::Result<()> {
    let mut bytes = [0; KEY_BYTES];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    let folder = path.parent().unwrap_or(path);
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    // Only its owner can open a temporary file.
    let mut file = NamedTempFile::new_in(folder)?;
    writeln!(file, "{}", String::from_iter(bytes.map(|byte| format!("{byte:02x}"))))?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(refused) if refused.error.kind() != ErrorKind::AlreadyExists => Err(refused.error),
        _ => Ok(()),
    }
}

/// With an access control list, the group's bits are the most that it grants.
#[cfg(unix)]
fn is_open_to_others(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::mode(file) & 0o077 != 0
}

/// Here a file has the access of its folder, and a home folder is private.
#[cfg(not(unix))]
fn is_open_to_others(_: &Metadata) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use std::{sync::Barrier, thread};

    use super::*;

    #[test]
    fn all_who_make_a_key_at_once_get_the_same() {
        let home = tempfile::tempdir().unwrap();
        let keys = Vec::from_iter((0..10).map(|round| {
            let path = home.path().join(format!("{round}/key"));
            let barrier = Barrier::new(8);
            let open = || {
                barrier.wait();
                Key::open(Some(&path)).unwrap().bytes
            };
            let keys = thread::scope(|scope| {
                [(); 8].map(|()| scope.spawn(open)).map(|thread| thread.join().unwrap())
            });
            assert_eq!(keys, [keys[0]; 8]);
            assert!(!is_open_to_others(&path.metadata().unwrap()));
            assert_eq!(path.parent().unwrap().read_dir().unwrap().count(), 1);
            keys[0]
        }));
        assert!(keys.windows(2).all(|pair| pair[0] != pair[1]));
    }

    #[test]
    fn a_file_that_is_no_secret_key_is_refused_and_kept() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("key");
        let refusal = |path: &Path| Key::open(Some(path)).err().unwrap().to_string();
        Key::open(Some(&path)).unwrap();
        for text in [String::new(), "a".repeat(63), "a".repeat(66), "g".repeat(64)] {
            fs::write(&path, &text).unwrap();
            assert!(refusal(&path).contains("64 hexadecimal digits"));
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
        assert!(refusal(home.path()).ends_with("not a regular file"));
        fs::write(&path, format!("{}\r\n", "1F".repeat(32))).unwrap();
        assert_eq!(Key::open(Some(&path)).unwrap().bytes, [0x1f; 32]);
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
            assert!(refusal(&path).contains("other accounts have access"));
        }
    }
}
