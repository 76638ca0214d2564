//! Reads files as people really name and save them.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::Error;

/// Far more than any level, map set or executable of the period.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Reads a whole file, if it is not absurdly large.
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    read_at_most(path, MAX_FILE_BYTES)
}

/// Reads a whole file of at most `limit` bytes.
pub(super) fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let too_large = || Error::in_file(path, format!("the file is over {} MiB", limit >> 20));
    let file = File::open(path).map_err(|error| cannot_read(path, &error))?;
    // A pipe or a device does not know its length.
    let length = file.metadata().map_or(0, |found| found.len());
    if length > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| cannot_read(path, &error))?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

pub(super) fn cannot_read(path: &Path, error: &std::io::Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound => Error::in_file(path, "there is no such file or folder"),
        _ => Error::in_file(path, format!("cannot be read: {error}")),
    }
}

/// The files in `folder`, in order of name.
pub(super) fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let readable = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = readable.read_dir().map_err(|error| cannot_read(readable, &error))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| folder.join(entry.file_name())).collect();
    paths.retain(|path| path.is_file());
    paths.sort();
    Ok(paths)
}

pub(super) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(super) fn has_stem(path: &Path, wanted: &str) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(wanted))
}

/// Text with `\n` for line ends, from UTF-8, UTF-16 with a byte-order mark, or else Windows-1252.
pub fn decode_text(bytes: &[u8]) -> String {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let unmarked = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let (text, ..) = unmarked.decode(bytes);
    // DOS editors end a file with Ctrl-Z.
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Reads TOML into `T`. Errors call the text `name`.
pub fn parse_toml<T: serde::de::DeserializeOwned>(name: &str, text: &str) -> Result<T, Error> {
    toml::from_str(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        Error::named(name, error.message()).at(super::error::Position::of_offset(text, offset))
    })
}

/// Writes a whole file or, on any failure, leaves what was there.
#[cfg(feature = "cli")]
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    use std::fs;
    let failed = |error| Error::in_file(path, format!("cannot be written: {error}"));
    // A device or a pipe, such as `/dev/stdout`, must not be replaced.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes).map_err(failed);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &path));
    written.inspect_err(|_| drop(fs::remove_file(&draft))).map_err(failed)
}
