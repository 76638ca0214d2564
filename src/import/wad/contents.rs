//! Finds the maps among a WAD's lumps. A map is a lump of any name, and those after it that have
//! the names of a map's parts, in any order.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::lumps::{Lump, Wad};
use super::map::{Dialect, Map, Records};
use crate::import::error::printable;
use crate::import::game::Game;
use crate::import::{Error, Remarks, files};

const PARTS: [&str; 13] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS", "SEGS", "SSECTORS", "NODES", "REJECT",
    "BLOCKMAP", "BEHAVIOR", "SCRIPTS", "SCRIPTY",
];

/// Maps may share lumps, but not so often that reading them is out of proportion to the file.
const MAX_SHARING: usize = 16;
/// Ten times as many as Doom's names allow.
const MAX_MAPS: usize = 2000;
/// A `BEHAVIOR` lump that holds no script has no more than a header.
const EMPTY_BEHAVIOUR_BYTES: usize = 32;

/// Where a map is.
pub(super) struct Entry {
    pub name: String,
    pub file: PathBuf,
    home: Home,
}

enum Home {
    Wad(Wad, Vec<Lump>),
    Text(String),
}

/// The maps of a WAD, in its own order.
pub(super) fn maps_in(wad: &Wad) -> Result<Vec<Entry>, Error> {
    let (mut maps, mut rest, mut bytes) = (Vec::new(), wad.lumps(), 0_usize);
    while let [marker, following @ ..] = rest {
        let is_text = following.first().is_some_and(|lump| lump.name == "TEXTMAP");
        let is_part = |&(index, lump): &(usize, &Lump)| match lump.name.as_str() {
            "ENDMAP" => false,
            "TEXTMAP" => index == 0,
            name => is_text || PARTS.contains(&name),
        };
        let parts;
        (parts, rest) =
            following.split_at(following.iter().enumerate().take_while(is_part).count());
        if is_text || parts.iter().any(|lump| lump.name == "LINEDEFS") {
            bytes = parts.iter().fold(bytes, |sum, lump| sum.saturating_add(lump.place.len()));
            let home = Home::Wad(wad.clone(), parts.into());
            maps.push(Entry { name: marker.name.clone(), file: wad.path.clone(), home });
        }
    }
    let length = wad.lumps().iter().map(|lump| lump.place.end).max().unwrap_or(0);
    if maps.len() > MAX_MAPS {
        return Err(Error::in_file(&wad.path, format!("a WAD can have at most {MAX_MAPS} maps")));
    } else if bytes / MAX_SHARING > length {
        return Err(Error::in_file(&wad.path, "its maps' lumps overlap too often"));
    }
    Ok(maps)
}

impl Entry {
    pub fn of_text(file: &str, text: String) -> Self {
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        Self { name: printable(&stem.to_uppercase()), file: file.into(), home: Home::Text(text) }
    }

    pub fn is_in_iwad(&self) -> bool {
        matches!(&self.home, Home::Wad(wad, _) if wad.is_iwad)
    }

    pub fn has_scripts(&self) -> bool {
        self.lump("BEHAVIOR").is_some_and(|bytes| bytes.len() > EMPTY_BEHAVIOUR_BYTES)
    }

    fn lump(&self, name: &str) -> Option<&[u8]> {
        let Home::Wad(wad, parts) = &self.home else { return None };
        parts.iter().rfind(|lump| lump.name == name).map(|lump| wad.bytes(lump))
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::in_file(&self.file, format!("map {}: {cause}", self.name))
    }

    /// Fails with the first fault, if there is any.
    pub fn read(&self, game: &Game) -> Result<Map, Error> {
        let mut remarks = Remarks::default();
        let map = self.read_leniently(game, &mut remarks);
        remarks.faults.into_iter().next().map_or(map, Err)
    }

    pub fn read_leniently(&self, game: &Game, remarks: &mut Remarks) -> Result<Map, Error> {
        let file = self.file.display();
        if let Home::Text(text) = &self.home {
            return Map::from_udmf(&file.to_string(), text, game, remarks);
        } else if let Some(bytes) = self.lump("TEXTMAP") {
            let lump = format!("{file}, the TEXTMAP of {}", self.name);
            return Map::from_udmf(&lump, &files::decode_text(bytes), game, remarks);
        }
        let needed =
            |name| self.lump(name).ok_or_else(|| self.error(format!("it has no {name} lump")));
        let records = Records {
            dialect: if self.lump("BEHAVIOR").is_some() { Dialect::Hexen } else { Dialect::Doom },
            things: self.lump("THINGS").unwrap_or_default(),
            lines: needed("LINEDEFS")?,
            sides: needed("SIDEDEFS")?,
            vertices: needed("VERTEXES")?,
            sectors: needed("SECTORS")?,
        };
        Ok(records.read())
    }
}
