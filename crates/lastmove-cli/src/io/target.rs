//! A file that a command is to write.

use std::path::Path;

use lastmove_core::internal::Replacement;

use super::failure::{Answer, Failure};

/// Fails now, and not after hours of work, if `path` cannot be written or holds something else.
///
/// `may_replace` is asked only about a regular file that is not empty. `what` says what that should hold.
pub(crate) fn check(path: &Path, what: &str, may_replace: impl FnOnce() -> bool) -> Answer {
    let replacement =
        Replacement::begin(path).map_err(|error| Failure::not_written(path, error))?;
    let is_occupied = replacement.old_file().is_some();
    // Nothing must be left beside the file if the question ends the process.
    drop(replacement);
    if is_occupied && !may_replace() {
        let cause = format!("this file is not {what}; --overwrite replaces it all the same");
        return Err(Failure::bad_input(cause).at(path.display()));
    }
    Ok(())
}
