//! Gives the maps of a WAD new nodes, in the form that Doom itself reads.
//!
//! Nothing in a `BLOCKMAP`, a `REJECT` or GL nodes says which state of a map it was made from, so
//! none is kept.

mod blockmap;
mod map;
mod tree;

use std::collections::HashSet;
use std::path::Path;

use self::map::BinaryMap;
use super::contents::PARTS;
use super::foreign;
use crate::import::error::Error;
use crate::import::files::wad::{Lump, Wad};
use crate::import::wording::listed;

const HEADER_BYTES: usize = 12;
/// A `REJECT` grows as the square of the sectors. This is enough for over 11,000.
const MAX_REJECT_BYTES: usize = 16 << 20;
/// The lumps that follow the marker of a map's GL nodes.
const GL_PARTS: [&str; 5] = ["GL_VERT", "GL_SEGS", "GL_SSECT", "GL_NODES", "GL_PVS"];

/// A WAD with new nodes.
pub struct Rebuilt {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// Each map that was given nodes.
    pub maps: Vec<Counts>,
    /// What could not be done, or what Doom will not play.
    pub warnings: Vec<String>,
}

/// The size of a map's new tree.
pub struct Counts {
    /// The map's name.
    pub name: String,
    /// Its segs.
    pub segs: usize,
    /// How many more segs it has than sides.
    pub splits: usize,
    /// Its nodes.
    pub nodes: usize,
}

/// A lump of the new file.
enum OutputLump {
    /// The one at this index in the old file.
    Kept(usize),
    Made(&'static str, Vec<u8>),
}

/// The WAD at `path`, with new nodes for each map in Doom's or Hexen's format.
pub fn rebuild(path: &Path) -> Result<Rebuilt, Error> {
    let wad = Wad::open(path)?;
    if let Some(cause) = foreign::why_unreadable(&wad) {
        return Err(Error::in_file(path, cause));
    }
    let mut rebuilt = Rebuilt { bytes: Vec::new(), maps: Vec::new(), warnings: Vec::new() };
    let (lumps, mut entries, mut next, mut has_text_map) = (wad.lumps(), Vec::new(), 0, false);
    let mut notes = Vec::from_iter(wad.shortfalls());
    let maps = (0..lumps.len()).filter_map(|marker| BinaryMap::after(&wad, marker));
    let gl_markers: HashSet<String> = maps.map(|map| format!("GL_{}", map.name)).collect();
    let (mut with_reject, mut gl_nodes, mut end_of_map) = (Vec::new(), Vec::new(), None);
    while let Some(marker) = lumps.get(next) {
        let gl_parts = lumps[next + 1..].iter().take(GL_PARTS.len());
        let gl_parts = gl_parts.take_while(|it| GL_PARTS.contains(&&*it.name)).count();
        // The GL nodes of a map with a long name are marked `GL_LEVEL`, and follow it.
        let is_of_a_map = gl_markers.contains(&marker.name)
            || marker.name.starts_with("GL_") && end_of_map == Some(next);
        if gl_parts > 0 && is_of_a_map {
            gl_nodes.push(&marker.name);
            next += 1 + gl_parts;
            continue;
        }
        entries.push(OutputLump::Kept(next));
        if let Some(map) = BinaryMap::after(&wad, next) {
            entries.extend(rebuilt.add_map(&map)?);
            if map.bytes("REJECT").iter().any(|&bits| bits != 0) {
                with_reject.push(&marker.name);
            }
            next += map.lumps.len();
            let has_source = lumps.get(next + 1).is_some_and(|lump| lump.name == "SCRIPTS");
            end_of_map = Some(next + 1 + usize::from(has_source));
        } else if lumps.get(next + 1).is_some_and(|lump| lump.name == "TEXTMAP") {
            has_text_map = true;
            let cause = "is in UDMF, which has no standard nodes, so it is left as it was";
            notes.push(format!("{} {cause}", marker.name));
        }
        next += 1;
    }
    notes.extend(listed("map", with_reject).map(|maps| {
        format!("the REJECT of {maps} may be stale, and is replaced by one that rules nothing out")
    }));
    notes.extend(
        listed("marker", gl_nodes)
            .map(|markers| format!("the GL nodes under {markers} may be stale, and are left out")),
    );
    rebuilt.warnings.extend(notes.iter().map(|note| Error::in_file(path, note).to_string()));
    if rebuilt.maps.is_empty() {
        let udmf =
            "its maps are in UDMF, which has no standard nodes; mode13 plays them as they are";
        return Err(Error::in_file(path, if has_text_map { udmf } else { "it has no maps" }));
    }
    rebuilt.bytes = file(&wad, &entries)?;
    Ok(rebuilt)
}

impl Rebuilt {
    /// The lumps that follow a map's marker, in the order in which Doom expects them.
    fn add_map(&mut self, map: &BinaryMap) -> Result<Vec<OutputLump>, Error> {
        let node_input = map.node_input()?;
        let tree = crate::import::builder::nodes::build(&node_input.lines);
        let lumps = tree::lumps(&tree, &node_input).map_err(|cause| map.error(cause))?;
        let mut warn = |cause: &str| self.warnings.push(map.error(cause).to_string());
        if !lumps.suit_doom {
            warn("it is too large for Doom itself, and needs a port with higher limits");
        }
        let mut made = Vec::from(lumps.named);
        // With no bit set, no sector is ruled out from seeing another.
        let mut reject_bytes = node_input.sectors.saturating_mul(node_input.sectors).div_ceil(8);
        if reject_bytes > MAX_REJECT_BYTES {
            warn("it has too many sectors for a REJECT, so that is left empty");
            reject_bytes = 0;
        }
        let blockmap = blockmap::lump(&node_input).unwrap_or_default();
        if blockmap.is_empty() {
            warn("it is too large for a BLOCKMAP, so a port must make its own");
        } else if blockmap.len() > blockmap::MAX_BYTES_IN_DOOM {
            warn("its BLOCKMAP is too large for Doom itself, and needs a port with higher limits");
        }
        made.extend([("REJECT", vec![0; reject_bytes]), ("BLOCKMAP", blockmap)]);
        let (name, segs, nodes) = (map.name.into(), tree.segs.len(), tree.nodes.len());
        self.maps.push(Counts { name, segs, splits: segs - node_input.sides(), nodes });

        let entry = |name| match made.iter_mut().find(|(made, _)| *made == name) {
            Some((_, bytes)) => Some(OutputLump::Made(name, std::mem::take(bytes))),
            // An empty BEHAVIOR would make it a Hexen map.
            None if name == "BEHAVIOR" => map.index_of(name).map(OutputLump::Kept),
            None => Some(
                map.index_of(name).map_or(OutputLump::Made(name, Vec::new()), OutputLump::Kept),
            ),
        };
        Ok(PARTS.into_iter().filter_map(entry).collect())
    }
}

/// The header, the lumps that are kept, those that were made, and the directory.
fn file(wad: &Wad, entries: &[OutputLump]) -> Result<Vec<u8>, Error> {
    let mut bytes = vec![0; HEADER_BYTES];
    let starts = copy_kept(wad, entries, &mut bytes);
    let mut directory = Vec::<u8>::new();
    for entry in entries {
        let (start, size, name) = match entry {
            &OutputLump::Kept(index) => {
                (starts[index], wad.lumps()[index].place.len(), &wad.lumps()[index].spelling[..])
            }
            OutputLump::Made(name, lump) => {
                bytes.extend(lump);
                (bytes.len() - lump.len(), lump.len(), name.as_bytes())
            }
        };
        directory.extend([start, size].map(|number| (number as u32).to_le_bytes()).as_flattened());
        directory.extend(name.iter().chain(&[0; 8]).take(8));
    }
    let too_large = |_| Error::in_file(&wad.path, "with its nodes it would be too large for a WAD");
    let end = i32::try_from(bytes.len()).map_err(too_large)?;
    let kind = if wad.is_iwad { *b"IWAD" } else { *b"PWAD" };
    let header = [kind, (entries.len() as u32).to_le_bytes(), end.to_le_bytes()];
    bytes[..HEADER_BYTES].copy_from_slice(header.as_flattened());
    bytes.extend(directory);
    Ok(bytes)
}

/// Adds the lumps that are kept to `bytes`, and gives their new starts by their old indices. Lumps
/// that shared bytes still do, as they do in WADs that have been packed.
fn copy_kept(wad: &Wad, entries: &[OutputLump], bytes: &mut Vec<u8>) -> Vec<usize> {
    let index_of =
        |entry: &OutputLump| if let OutputLump::Kept(index) = *entry { Some(index) } else { None };
    let mut kept: Vec<usize> = entries.iter().filter_map(index_of).collect();
    kept.sort_by_key(|&index| wad.lumps()[index].place.start);
    let (mut starts, mut copied_to) = (vec![0; wad.lumps().len()], 0_usize);
    for index in kept {
        let lump @ Lump { place, .. } = &wad.lumps()[index];
        let shared = copied_to.saturating_sub(place.start);
        starts[index] = bytes.len() - shared;
        bytes.extend(wad.bytes(lump).get(shared..).unwrap_or_default());
        copied_to = copied_to.max(place.end);
    }
    starts
}
