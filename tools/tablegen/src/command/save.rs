//! Writing a table whole or not at all, and never over something else.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Writes through to the disk or, on any failure, leaves what was there.
pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would replace a link, a pipe or a device instead of writing through it.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Whether a file that is not empty is at `path`, and does not begin with an `opening`.
pub fn holds_something_else(path: &Path, opening: Option<&str>) -> bool {
    let is_ours = |old: &[u8]| opening.is_some_and(|opening| old.starts_with(opening.as_bytes()));
    path.is_file() && fs::read(path).is_ok_and(|old| !old.is_empty() && !is_ours(&old))
}
