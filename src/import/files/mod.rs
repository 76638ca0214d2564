//! Reads files as people really name and save them.

pub(crate) mod cursor;
mod deserializer;
mod folder;
mod toml_text;
mod volume;
pub(crate) mod wad;

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

pub(crate) use self::folder::Folder;
pub use self::toml_text::parse_toml;
pub(crate) use self::toml_text::{from_toml, toml_value};
pub(crate) use self::volume::{Volume, is_zip};
use crate::import::error::Error;

/// Far more than any level, map set or executable of the period.
pub(crate) const MAX_FILE_BYTES: u64 = 64 << 20;

/// Manifests, rules and songs, which take many times their size to read. Ours have under 30 KiB.
const MAX_WRITTEN_BYTES: usize = 1 << 20;

/// Reads a whole file, if it is not absurdly large.
#[cfg(feature = "cli")]
pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    read_at_most(path, MAX_FILE_BYTES)
}

/// Reads a whole file of at most `limit` bytes.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let file = File::open(path).map_err(|error| cannot_read(path, &error))?;
    // A pipe or a device does not know its length.
    let length = file.metadata().map_or(0, |found| found.len());
    if length > limit {
        return Err(too_large(path, limit));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| cannot_read(path, &error))?;
    if bytes.len() as u64 > limit {
        return Err(too_large(path, limit));
    }
    Ok(bytes)
}

fn too_large(path: &Path, limit: u64) -> Error {
    Error::in_file(path, format!("the file is over {} MiB", limit >> 20))
}

/// Refuses a text that is too long for TOML or a song. Errors call it `name`.
pub(crate) fn check_length(name: &str, text: &str) -> Result<(), Error> {
    match text.len() > MAX_WRITTEN_BYTES {
        true => Err(too_large(Path::new(name), MAX_WRITTEN_BYTES as u64)),
        false => Ok(()),
    }
}

/// Up to `count` of a file's first bytes. A pipe is not looked into, since they would be lost.
pub(crate) fn first_bytes(path: &Path, count: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file() {
        _ = File::open(path).and_then(|file| file.take(count as u64).read_to_end(&mut bytes));
    }
    bytes
}

pub(crate) fn begins_with(path: &Path, magic: &[u8]) -> bool {
    first_bytes(path, magic.len()) == magic
}

pub(crate) fn cannot_read(path: &Path, error: &std::io::Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound => Error::in_file(path, "there is no such file or folder"),
        _ => Error::in_file(path, format!("cannot be read: {error}")),
    }
}

/// The files in `folder`, in order of name.
pub(crate) fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    Ok(entries(folder)?.into_iter().filter(|path| path.is_file()).collect())
}

/// The same, with its folders.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let readable = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = readable.read_dir().map_err(|error| cannot_read(readable, &error))?;
    let mut paths: Vec<_> = entries.flatten().map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    Ok(paths)
}

/// Some paths in natural order: `v2` comes before `V10`.
pub(crate) fn in_natural_order(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(paths.into_iter().map(|it| (folded(&it.to_string_lossy()), it)));
    paths.sort_by(|(one, _), (other, _)| alphanumeric_sort::compare_str(one, other));
    paths.into_iter().map(|(_, path)| path).collect()
}

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub(crate) fn is_called(path: &Path, name: &str) -> bool {
    path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
}

pub(crate) fn has_stem(path: &Path, wanted: &str) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(wanted))
}

/// Whether a file is one that systems and editors leave about, such as `._stone.png`.
pub(crate) fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// A name as names are compared: in lower case, and in plain letters with no accents.
pub(crate) fn folded(name: &str) -> String {
    legible(name).to_lowercase()
}

/// The closest of `names` by edit distance, if `word` could be a typo for it.
pub(crate) fn closest_match<'n>(
    word: &str,
    names: impl IntoIterator<Item = &'n str>,
) -> Option<&'n str> {
    let name = folded(&word[..word.floor_char_boundary(64)]);
    let distances =
        names.into_iter().map(|other| (strsim::damerau_levenshtein(&name, other), other));
    distances.min().filter(|&(distance, _)| distance <= 1 + name.len() / 4).map(|(_, other)| other)
}

/// Text in the letters that the game's font has: `Château Ødegård` becomes `Chateau Odegard`.
pub fn legible(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\0'..='\x7f' | '×' => plain.push(letter),
            _ => plain.extend(
                deunicode::deunicode_char(letter)
                    .unwrap_or("?")
                    .chars()
                    .filter(|it| !it.is_control()),
            ),
        }
    }
    plain
}

/// Text with `\n` for line ends, from UTF-8, UTF-16 with a byte-order mark, or else Windows-1252.
pub fn decode_text(bytes: &[u8]) -> String {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let unmarked = if is_utf8 { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let (text, ..) = unmarked.decode(bytes);
    // DOS editors end a file with Ctrl-Z.
    text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Writes a whole file through to the disk or, on any failure, leaves what was there.
#[cfg(feature = "cli")]
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    // A device or a pipe, such as `/dev/stdout`, must not be replaced.
    let written = if path.metadata().is_ok_and(|found| !found.is_file()) {
        std::fs::write(path, bytes)
    } else {
        atomic_write_file::AtomicWriteFile::open(resolved(path)).and_then(|mut file| {
            std::io::Write::write_all(&mut file, bytes)?;
            file.commit()
        })
    };
    written.map_err(|error| cannot_write(path, &error))
}

/// The file that `path` leads to, so that a link is written through and not replaced.
#[cfg(feature = "cli")]
pub(crate) fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

#[cfg(feature = "cli")]
pub(crate) fn cannot_write(path: &Path, error: &std::io::Error) -> Error {
    Error::in_file(path, format!("cannot be written: {error}"))
}
