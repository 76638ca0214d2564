//! Finds the maps among a WAD's lumps. A map is a lump of any name, and those after it that have
//! the names of a map's parts, in any order. Doom itself goes by their order and not by their names,
//! so that is tried where the names fail.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::map::{DoomMap, Records};
use super::slot::Slot;
use super::specials::Dialect;
use crate::import::assets::GameAssets;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, printable};
use crate::import::files;
use crate::import::files::wad::{Lump, Wad};

/// The lumps of a map in the order in which Doom finds them, and then Hexen's one more.
pub(crate) const PARTS: [&str; 11] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT",
    "BLOCKMAP", "BEHAVIOR",
];
const DOOM_PARTS: usize = 10;
/// Editors keep the source of a map's scripts among its lumps.
const SCRIPT_SOURCES: [&str; 2] = ["SCRIPTS", "SCRIPTY"];
/// The lumps that give a map its shape, and the bytes of each record in Doom's format.
const GEOMETRY: [(&str, usize); 4] =
    [("LINEDEFS", DOOM_LINE_BYTES), ("SIDEDEFS", 30), ("VERTEXES", 4), ("SECTORS", 26)];
pub(crate) const DOOM_LINE_BYTES: usize = 14;
pub(crate) const HEXEN_LINE_BYTES: usize = 16;

/// Maps may share lumps, but not so often that reading them is out of proportion to the file.
const MAX_SHARING: usize = 16;
/// Ten times as many as Doom's names allow.
const MAX_MAPS: usize = 2000;
/// A `BEHAVIOR` lump that holds no script has no more than a header.
const EMPTY_BEHAVIOUR_BYTES: usize = 32;

/// Where a map is.
pub(super) struct MapEntry {
    pub name: String,
    pub file: PathBuf,
    data: MapData,
}

enum MapData {
    Wad(Wad, Vec<Lump>),
    Text(String),
}

/// The maps of a WAD, in its own order.
pub(super) fn maps_in(wad: &Wad) -> Result<Vec<MapEntry>, Error> {
    let (mut maps, mut rest, mut bytes) = (Vec::new(), wad.lumps(), 0_usize);
    while let [marker, following @ ..] = rest {
        let is_text = following.first().is_some_and(|lump| lump.name == "TEXTMAP");
        let is_part = |&(index, lump): &(usize, &Lump)| match lump.name.as_str() {
            "ENDMAP" => false,
            "TEXTMAP" => index == 0,
            name => is_text || PARTS.contains(&name) || SCRIPT_SOURCES.contains(&name),
        };
        let named = &following[..following.iter().enumerate().take_while(is_part).count()];
        let has = |name| named.iter().any(|lump| lump.name == name);
        let is_whole = is_text || has("THINGS") && GEOMETRY.iter().all(|&(name, _)| has(name));
        let in_order = if is_whole { None } else { parts_by_order(marker, following) };
        let parts = in_order.unwrap_or_else(|| named.into());
        rest = &following[parts.len()..];
        if is_text || parts.iter().any(|lump| lump.name == "LINEDEFS") {
            bytes = parts.iter().fold(bytes, |sum, lump| sum.saturating_add(lump.place.len()));
            let data = MapData::Wad(wad.clone(), parts);
            maps.push(MapEntry { name: marker.name.clone(), file: wad.path.clone(), data });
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

/// The lumps after `marker` with the names that their places give them, if they could be a map.
fn parts_by_order(marker: &Lump, following: &[Lump]) -> Option<Vec<Lump>> {
    let lumps = following.get(..DOOM_PARTS).filter(|_| Slot::of(&marker.name) != Slot::Other)?;
    let part = |(lump, name): (&Lump, &str)| {
        let is_another_part = lump.name != name && PARTS.contains(&lump.name.as_str());
        let length = lump.place.len();
        let record = GEOMETRY.iter().find(|&&(part, _)| part == name);
        let fits = record.is_none_or(|&(_, bytes)| length > 0 && length.is_multiple_of(bytes));
        (fits && !is_another_part).then(|| Lump { name: name.into(), ..lump.clone() })
    };
    lumps.iter().zip(PARTS).map(part).collect()
}

/// A `BEHAVIOR` lump marks Hexen's records, unless the `lines` can only be Doom's.
pub(crate) fn has_hexen_records(has_behaviour: bool, lines: &[u8]) -> bool {
    let are_whole = |record_bytes| lines.len().is_multiple_of(record_bytes);
    has_behaviour && (are_whole(HEXEN_LINE_BYTES) || !are_whole(DOOM_LINE_BYTES))
}

/// The name of a map that is named after its file.
pub(super) fn name_after(file: &Path) -> String {
    printable(&file.file_stem().unwrap_or_default().to_string_lossy().to_uppercase())
}

impl MapEntry {
    pub fn of_text(file: &str, text: String) -> Self {
        Self { name: name_after(file.as_ref()), file: file.into(), data: MapData::Text(text) }
    }

    pub fn is_in_iwad(&self) -> bool {
        matches!(&self.data, MapData::Wad(wad, _) if wad.is_iwad)
    }

    pub fn has_scripts(&self) -> bool {
        self.lump("BEHAVIOR").is_some_and(|bytes| bytes.len() > EMPTY_BEHAVIOUR_BYTES)
    }

    /// Of two with one name, Doom would reach only the first.
    fn part(&self, name: &str) -> Option<(&Wad, &Lump)> {
        let MapData::Wad(wad, parts) = &self.data else { return None };
        parts.iter().find(|lump| lump.name == name).map(|lump| (wad, lump))
    }

    fn lump(&self, name: &str) -> Option<&[u8]> {
        self.part(name).map(|(wad, lump)| wad.bytes(lump))
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::in_file(&self.file, format!("map {}: {cause}", self.name))
    }

    /// Fails with the first fault, if there is any.
    pub fn read(&self, game: &GameAssets) -> Result<DoomMap, Error> {
        let mut diagnostics = Diagnostics::default();
        let map = self.read_leniently(game, &mut diagnostics);
        diagnostics.faults.into_iter().next().map_or(map, Err)
    }

    pub fn read_leniently(
        &self,
        game: &GameAssets,
        diagnostics: &mut Diagnostics,
    ) -> Result<DoomMap, Error> {
        let mut read = GEOMETRY.map(|(name, _)| name).into_iter().chain(["THINGS", "TEXTMAP"]);
        if let Some(name) = read.find(|name| self.part(name).is_some_and(|(_, lump)| lump.is_cut)) {
            return Err(self.error(format!("its {name} lump is not within the file")));
        }
        let file = self.file.display();
        if let MapData::Text(text) = &self.data {
            return DoomMap::from_udmf(&file.to_string(), text, game, diagnostics);
        } else if let Some(bytes) = self.lump("TEXTMAP") {
            let lump = format!("{file}, the TEXTMAP of {}", self.name);
            return DoomMap::from_udmf(&lump, &files::decode_text(bytes), game, diagnostics);
        }
        let needed =
            |name| self.lump(name).ok_or_else(|| self.error(format!("it has no {name} lump")));
        let lines = needed("LINEDEFS")?;
        let is_hexen = has_hexen_records(self.lump("BEHAVIOR").is_some(), lines);
        let records = Records {
            dialect: if is_hexen { Dialect::Hexen } else { Dialect::Doom },
            things: self.lump("THINGS").unwrap_or_default(),
            lines,
            sides: needed("SIDEDEFS")?,
            vertices: needed("VERTEXES")?,
            sectors: needed("SECTORS")?,
        };
        Ok(records.read())
    }
}
