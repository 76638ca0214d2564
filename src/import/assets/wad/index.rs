//! Sorts a WAD's lumps into flats, sprites, walls and the rest.
//!
//! Markers such as `F_START` say which is which. But Doom finds a patch, a flat or a sound by its
//! name alone, so WADs whose markers are missing, doubled or crossed work there, and must here.

use super::cycles::Order;
use super::walls::Wall;
use super::{Address, SurfaceKind, WadArt, patch};

/// What the lumps between a pair of markers are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Namespace {
    Loose,
    Sprites,
    Flats,
    Walls,
}

impl WadArt {
    /// Notes where one WAD's lumps are. Returns its flats, and the walls that are one lump each.
    pub(super) fn index(&mut self, wad_index: usize) -> (Order, Vec<(String, Wall)>) {
        let wad = self.wads[wad_index].clone();
        let (mut namespace, mut flats, mut walls) = (Namespace::Loose, Vec::new(), Vec::new());
        // An end marker with no start makes sprites of the lumps before it.
        let mut unclaimed = Vec::new();
        for (index, lump) in wad.lumps().iter().enumerate() {
            let (name, bytes) = (&lump.name, wad.bytes(lump));
            let address = Address { wad: wad_index, lump: index };
            self.index_song(name, address);
            match name.as_str() {
                "S_START" | "SS_START" => {
                    unclaimed.clear();
                    namespace = Namespace::Sprites;
                }
                "F_START" | "FF_START" => namespace = Namespace::Flats,
                "TX_START" => namespace = Namespace::Walls,
                "S_END" | "SS_END" => {
                    unclaimed.drain(..).for_each(|(name, address)| self.add_sprite(name, address));
                    namespace = Namespace::Loose;
                }
                "F_END" | "FF_END" | "TX_END" => namespace = Namespace::Loose,
                // An empty sound is silence, and any other empty lump a marker.
                _ if bytes.is_empty() => {
                    self.loose.extend(name.starts_with("DS").then(|| (name.clone(), address)));
                }
                _ if namespace == Namespace::Walls => {
                    self.loose.insert(name.clone(), address);
                    walls.push((name.clone(), Wall::Whole(address)));
                }
                _ => {
                    let is_among_flats = namespace == Namespace::Flats;
                    let has_size_of_flat = patch::has_size_of_flat(bytes);
                    if is_among_flats || has_size_of_flat {
                        flats.push(name.clone());
                        self.flats.insert(name.clone(), address);
                    }
                    if namespace == Namespace::Sprites || self.sprite_names.contains(name) {
                        self.add_sprite(name, address);
                    } else if !has_size_of_flat {
                        unclaimed.push((name, address));
                    }
                    // Later ports let a flat and a patch have one name.
                    let is_flat = is_among_flats
                        && (has_size_of_flat || bytes.starts_with(patch::PNG_SIGNATURE));
                    if !(is_flat && self.loose.contains_key(name)) {
                        self.loose.insert(name.clone(), address);
                    }
                }
            }
        }
        (Order::new(SurfaceKind::Flat, flats), walls)
    }

    fn add_sprite(&mut self, name: &str, address: Address) {
        self.sprites.add(name, address);
        self.sprite_names.insert(name.into());
    }
}
