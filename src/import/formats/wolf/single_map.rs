//! Recognises one Wolfenstein 3D map as editors export it: planes of 16-bit tiles, with a header or
//! with none. It cannot be opened, but its name may make it look like a level of ours.

use std::path::Path;

use crate::import::error::Error;
use crate::import::files::{self, Volume};
use crate::pack::records::Header;

const KINDS: [&str; 5] = ["lvl", "map", "lev", "flr", "wdc"];
/// The walls and the objects of 64×64 tiles.
const LEAST_BYTES: usize = 2 * 64 * 64 * 2;
/// Most tiles have no object, and text in any encoding has no two NULs in a row.
const LEAST_EMPTY_TILES: usize = 1024;

pub(crate) fn has_the_name(path: &Path) -> bool {
    KINDS.iter().any(|kind| files::has_extension(path, kind))
}

/// Fails if the file at `path` is such a map.
pub(crate) fn refuse(volume: &Volume, path: &Path) -> Result<(), Error> {
    if !has_the_name(path) || !volume.is_file(path) || super::is_wolf_data(path) {
        return Ok(());
    }
    // Whoever reads it next says why it cannot be read.
    let bytes = volume.read(path).unwrap_or_default();
    let editors = if bytes.starts_with(b"WDC3.") {
        "WDC"
    } else if are_planes(&bytes) {
        "an editor such as WDC, ChaosEdit or FloEdit"
    } else {
        return Ok(());
    };
    let advice = "import it into a set with that editor, and open the set";
    let cause = format!("this is a single Wolfenstein 3D map, exported by {editors}; {advice}");
    Err(Error::in_file(path, cause))
}

fn are_planes(bytes: &[u8]) -> bool {
    // A WAD, a zip or a pack may have any name, and as many zeros.
    let is_known =
        [&b"IWAD"[..], b"PWAD", b"PK", &Header::MAGIC].iter().any(|it| bytes.starts_with(it));
    let tiles = bytes.as_chunks::<2>().0;
    let empty = tiles.iter().filter(|&&tile| tile == [0; 2]).count();
    !is_known && bytes.len() >= LEAST_BYTES && (LEAST_EMPTY_TILES..tiles.len()).contains(&empty)
}
