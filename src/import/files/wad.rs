//! A WAD file: a header, lumps of bytes, and a directory that names them.
//!
//! Doom checks a lump only when it reads it, so some WADs in circulation have directories that
//! point past the end of the file. Such a lump, and such a directory, are read as far as the file
//! goes.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Volume;
use crate::import::error::Error;
use crate::import::wording::listed;

/// The largest WADs in circulation have some hundreds of MiB.
const MAX_BYTES: u64 = 1 << 30;
/// The largest have some tens of thousands.
const MAX_LUMPS: usize = 1 << 20;
const HEADER_BYTES: usize = 12;
const ENTRY_BYTES: usize = 16;

/// A whole file in memory. Its clones share the bytes.
#[derive(Clone)]
pub(crate) struct Wad {
    pub path: PathBuf,
    /// It is an IWAD and not a PWAD. At first this is only what the header claims.
    pub is_iwad: bool,
    /// The file ends before the directory does.
    is_directory_cut: bool,
    bytes: Arc<Vec<u8>>,
    lumps: Arc<[Lump]>,
}

#[derive(Clone)]
pub(crate) struct Lump {
    /// As [`name_of`] gives it.
    pub name: String,
    /// The name just as the directory has it.
    #[cfg(feature = "cli")]
    pub spelling: [u8; 8],
    /// Where it is in its file.
    pub place: Range<usize>,
    /// The directory gives it bytes that the file does not have.
    pub is_cut: bool,
}

/// A name as WADs compare them: up to its first NUL, and in upper case. What is not printable
/// ASCII becomes `?`, and so does `|`, which has a meaning in the names of art.
pub(crate) fn name_of(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| match byte {
        b' '..=b'~' if byte != b'|' => char::from(byte.to_ascii_uppercase()),
        _ => '?',
    };
    bytes.iter().take_while(|&&byte| byte != 0).map(letter).collect()
}

fn number(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]) as usize
}

/// As much of `length` bytes from `start` as a file of `file_bytes` has.
fn clipped(start: usize, length: usize, file_bytes: usize) -> Range<usize> {
    let place = start..start.saturating_add(length).min(file_bytes);
    // Markers have no bytes, and tools write arbitrary offsets for them.
    if place.is_empty() { 0..0 } else { place }
}

impl Lump {
    /// From its `entry` in the directory, which the end of the file may cut short.
    fn new(entry: &[u8], file_bytes: usize) -> Self {
        let mut whole = [0; ENTRY_BYTES];
        whole[..entry.len()].copy_from_slice(entry);
        let [_, _, _, _, _, _, _, _, spelling @ ..] = whole;
        let length = number(&whole, 4);
        let is_negative = i32::try_from(length).is_err();
        let place = if is_negative { 0..0 } else { clipped(number(&whole, 0), length, file_bytes) };
        Self {
            name: name_of(&spelling),
            #[cfg(feature = "cli")]
            spelling,
            is_cut: place.len() < length,
            place,
        }
    }
}

impl Wad {
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::open_in(&Volume::default(), path)
    }

    pub fn open_in(volume: &Volume, path: &Path) -> Result<Self, Error> {
        Self::from_bytes(path, volume.read_at_most(path, MAX_BYTES)?)
    }

    /// Errors call the bytes `path`.
    pub fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, Error> {
        let fault = |offset, cause: &str| Error::in_file(path, cause).at_byte(offset);
        let is_iwad = bytes.starts_with(b"IWAD");
        if bytes.len() < HEADER_BYTES || !(is_iwad || bytes.starts_with(b"PWAD")) {
            let cause = match bytes.first_chunk() {
                Some(b"WAD2") => "this holds textures for Quake, and is not a Doom WAD",
                Some(b"WAD3") => "this holds textures for Half-Life, and is not a Doom WAD",
                Some(b"7z\xbc\xaf") => {
                    "this is a 7z archive or a PK7; unpack it, and open the folder"
                }
                _ => "this is not a WAD, which begins with IWAD or PWAD",
            };
            return Err(fault(0, cause));
        }
        let count = number(&bytes, 4);
        let stated_bytes = count.saturating_mul(ENTRY_BYTES);
        let directory = &bytes[clipped(number(&bytes, 8), stated_bytes, bytes.len())];
        if count > 0 && directory.len() < ENTRY_BYTES {
            return Err(fault(4, "the directory is not within the file; is it cut short?"));
        } else if directory.len() > MAX_LUMPS * ENTRY_BYTES {
            return Err(fault(4, &format!("a WAD can have at most {MAX_LUMPS} lumps")));
        }
        let lumps = directory.chunks(ENTRY_BYTES).map(|it| Lump::new(it, bytes.len())).collect();
        let is_directory_cut = directory.len() < stated_bytes;
        Ok(Self { path: path.into(), is_iwad, is_directory_cut, bytes: Arc::new(bytes), lumps })
    }

    /// A PWAD that is no file: each of its `lumps` is a name, of any length, and a place in the `bytes`.
    pub fn of_lumps(path: &Path, bytes: Vec<u8>, lumps: Vec<(String, Range<usize>)>) -> Self {
        let lump = |(name, place)| Lump {
            name,
            #[cfg(feature = "cli")]
            spelling: [0; 8],
            place,
            is_cut: false,
        };
        let (bytes, lumps) = (Arc::new(bytes), lumps.into_iter().map(lump).collect());
        Self { path: path.into(), is_iwad: false, is_directory_cut: false, bytes, lumps }
    }

    /// What the directory promises and the file does not have.
    pub fn shortfalls(&self) -> impl Iterator<Item = String> {
        let cut = self.lumps.iter().filter(|lump| lump.is_cut).map(|lump| &lump.name);
        let directory = self.is_directory_cut.then(|| "the file ends within its directory".into());
        let lumps =
            listed("lump", cut).map(|lumps| format!("the file lacks part or all of {lumps}"));
        directory.into_iter().chain(lumps)
    }

    pub fn has(&self, name: &str) -> bool {
        self.lumps.iter().any(|lump| lump.name == name)
    }

    /// In the order of the directory.
    pub fn lumps(&self) -> &[Lump] {
        &self.lumps
    }

    /// The bytes of one of its own lumps.
    pub fn bytes(&self, lump: &Lump) -> &[u8] {
        &self.bytes[lump.place.clone()]
    }
}
