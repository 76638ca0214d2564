//! Writing a file whole or not at all.

use std::fs;
use std::io;
use std::path::Path;
use std::process;

/// Writes beside `path` and renames, so that a failure leaves any earlier file as it was.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would replace a link, a pipe or a device instead of writing through it.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let draft = path.with_added_extension(format!("{}.tmp", process::id()));
    fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        // The draft may never have been created, and the first error is the one to report.
        let _ = fs::remove_file(&draft);
    })
}
