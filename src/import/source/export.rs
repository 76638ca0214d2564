//! Writes a source out in other forms: as an album of packs, and as a tileset for Tiled.

use std::io::{Cursor, Write};

use super::Source;
use crate::import::builder::assembly::PackBuf;
use crate::import::error::Error;
use crate::import::formats::album::VERSION;
use crate::import::formats::tiled;
use crate::pack::ALBUM_INDEX;

/// The bytes of the album of all of a source's maps. `pack` makes each from its index.
pub fn album(
    source: &Source,
    pack: impl Fn(usize) -> Result<PackBuf, Error>,
) -> Result<Vec<u8>, Error> {
    let quoted = |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
    let names =
        Vec::from_iter((0..source.map_count()).map(|map| source.map_name(map).unwrap_or_default()));
    let mut index = format!(
        "version = {VERSION}\ntitle = {}\nhas_logo = {}\n",
        quoted(source.title()),
        source.has_logo()
    );
    for (map, name) in names.iter().enumerate() {
        let next =
            [false, true].map(|secret| source.next_map(map, secret).map_or(0, |next| next + 1));
        index += &format!("\n[[maps]]\nname = {}\nnext = {next:?}\n", quoted(name));
    }

    let failed = |cause: &dyn std::fmt::Display| {
        Error::named(&source.name, format!("cannot be packed: {cause}"))
    };
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8]| {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .map_err(|error| failed(&error))?;
        zip.write_all(bytes).map_err(|error| failed(&error))
    };
    add(ALBUM_INDEX, index.as_bytes())?;
    for map in 0..names.len() {
        add(&format!("{}.pack", map + 1), pack(map)?.as_bytes())?;
    }
    Ok(zip.finish().map_err(|error| failed(&error))?.into_inner())
}

/// The text of `tiles.tsx` and the bytes of `tiles.png`, from a source's art and rules.
pub fn tileset(source: &Source) -> (String, Vec<u8>) {
    tiled::tileset::tileset(&source.game)
}
