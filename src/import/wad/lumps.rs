//! A WAD file: a header, lumps of bytes, and a directory that names them.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::import::Error;
use crate::import::files::Volume;

/// The largest WADs in circulation have some hundreds of MiB.
const MAX_BYTES: u64 = 1 << 30;
/// The largest have some tens of thousands.
const MAX_LUMPS: usize = 1 << 20;
const HEADER_BYTES: usize = 12;
const ENTRY_BYTES: usize = 16;

/// A whole file in memory. Its clones share the bytes.
#[derive(Clone)]
pub(in crate::import) struct Wad {
    pub path: PathBuf,
    /// It says that it is a whole game, and not a patch to one.
    pub is_iwad: bool,
    bytes: Arc<Vec<u8>>,
    lumps: Arc<[Lump]>,
}

#[derive(Clone)]
pub(in crate::import) struct Lump {
    /// As [`name_of`] gives it.
    pub name: String,
    /// Where it is in its file.
    pub place: Range<usize>,
}

/// A name as WADs compare them: up to its first NUL, and in upper case. What is not printable
/// ASCII becomes `?`, and so does `|`, which has a meaning in the names of art.
pub(in crate::import) fn name_of(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| match byte {
        b' '..=b'~' if byte != b'|' => char::from(byte.to_ascii_uppercase()),
        _ => '?',
    };
    bytes.iter().take_while(|&&byte| byte != 0).map(letter).collect()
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
            return Err(fault(0, "this is not a WAD, which begins with IWAD or PWAD"));
        }
        let number = |at: usize| {
            u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]) as usize
        };
        let within = |start: usize, length: usize| {
            // Markers have no bytes, and tools put anything for their place.
            let start = if length == 0 { 0 } else { start };
            start.checked_add(length).filter(|&end| end <= bytes.len()).map(|end| start..end)
        };
        let directory = within(number(8), number(4).saturating_mul(ENTRY_BYTES))
            .ok_or_else(|| fault(4, "the directory is not within the file; is it cut short?"))?;
        if number(4) > MAX_LUMPS {
            return Err(fault(4, &format!("a WAD can have at most {MAX_LUMPS} lumps")));
        }
        let lump = |entry: usize| {
            let name = name_of(&bytes[entry + 8..entry + ENTRY_BYTES]);
            match within(number(entry), number(entry + 4)) {
                Some(place) => Ok(Lump { name, place }),
                None => Err(fault(entry, &format!("the lump {name} is not within the file"))),
            }
        };
        let lumps = directory.step_by(ENTRY_BYTES).map(lump).collect::<Result<_, _>>()?;
        Ok(Self { path: path.into(), is_iwad, bytes: Arc::new(bytes), lumps })
    }

    /// In the order of the directory.
    pub fn lumps(&self) -> &[Lump] {
        &self.lumps
    }

    /// The name of the lump at `index`, just as the directory has it.
    #[cfg(feature = "cli")]
    pub fn spelling(&self, index: usize) -> &[u8] {
        let directory = bytemuck::pod_read_unaligned::<u32>(&self.bytes[8..HEADER_BYTES]);
        &self.bytes[u32::from_le(directory) as usize + index * ENTRY_BYTES..][8..ENTRY_BYTES]
    }

    /// The bytes of one of its own lumps.
    pub fn bytes(&self, lump: &Lump) -> &[u8] {
        &self.bytes[lump.place.clone()]
    }
}
