//! Wall textures. `TEXTURE1` and `TEXTURE2` say which patches each is made of, by their numbers in
//! `PNAMES`.

use std::collections::HashSet;

use super::cycles::Order;
use super::patch::{self, Patch};
use super::{Address, Surface, WadArt, long, short};
use crate::import::artist::Allowance;
use crate::import::picture::Picture;
use crate::import::wad::lumps::name_of;

const NAME_BYTES: usize = 8;
/// Where a definition has its width, its height, its count of patches, and those patches.
const WIDTH: usize = 12;
const HEIGHT: usize = 14;
const COUNT: usize = 20;
const PATCHES: usize = 22;
/// Each patch is a column, a row, a number, and two words that mean nothing.
const PATCH_BYTES: usize = 10;

#[derive(Clone, Copy)]
pub(super) enum Wall {
    /// A lump that is all of it.
    Whole(Address),
    /// The definition at `offset` in `list`.
    Patched { list: Address, offset: usize, patch_names: Address },
}

impl WadArt {
    /// Adds the walls that the latest WAD defines. Those of earlier WADs stay, so a patch that was
    /// made for another game loses none of this one's.
    pub(super) fn define_walls(&mut self, wad: usize, warn: &mut impl FnMut(String)) -> Order {
        let mut walls = Vec::new();
        for lump in ["TEXTURE1", "TEXTURE2"] {
            let Some(&list) = self.loose.get(lump).filter(|list| list.wad == wad) else { continue };
            let Some(&patch_names) = self.loose.get("PNAMES") else {
                warn(format!("{lump} is not used, since there is no PNAMES"));
                continue;
            };
            let bytes = self.bytes(list);
            let (count, had) = (long(bytes, 0).unwrap_or(1), walls.len());
            let offsets = (1..=count).map_while(|entry| long(bytes, 4 * entry));
            walls.extend(offsets.filter_map(|offset| {
                let name = name_of(&bytes.get(offset..)?.get(..PATCHES)?[..NAME_BYTES]);
                Some((name, Wall::Patched { list, offset, patch_names }))
            }));
            if walls.len() - had < count {
                warn(format!("{lump} is damaged: some of its textures are not within it"));
            }
        }
        // Within one WAD it is the first of a name that counts.
        let mut seen = HashSet::new();
        self.walls.extend(walls.iter().filter(|(name, _)| seen.insert(name)).cloned());
        Order::new(Surface::Wall, walls.into_iter().map(|(name, _)| name).collect())
    }

    /// Texels down the wall `name`, if there is one.
    pub fn wall_height(&self, name: &str) -> Option<u16> {
        match *self.walls.get(name)? {
            Wall::Whole(lump) => patch::size(self.bytes(lump))?.1.try_into().ok(),
            Wall::Patched { list, offset, .. } => {
                short(self.bytes(list), offset + HEIGHT)?.try_into().ok()
            }
        }
    }

    pub(super) fn patch(&self, lump: Address, allowance: &Allowance) -> Option<Patch> {
        Patch::decode(self.bytes(lump), self.palette.as_ref()?, allowance)
    }

    /// A wall that lacks any of its patches is as good as missing.
    pub(super) fn wall(&self, name: &str, allowance: &Allowance) -> Option<Picture> {
        let (definition, patch_names) = match *self.walls.get(name)? {
            Wall::Whole(lump) => return Some(self.patch(lump, allowance)?.picture),
            Wall::Patched { list, offset, patch_names } => {
                (&self.bytes(list)[offset..], self.bytes(patch_names))
            }
        };
        let number = |offset| usize::try_from(short(definition, offset)?).ok();
        let mut picture = patch::canvas(number(WIDTH)?, number(HEIGHT)?, allowance)?;
        let count = number(COUNT)?;
        for entry in definition[PATCHES..].get(..count * PATCH_BYTES)?.chunks(PATCH_BYTES) {
            let index = usize::from(short(entry, 4)?.cast_unsigned());
            let name = name_of(patch_names.get(4 + index * NAME_BYTES..)?.get(..NAME_BYTES)?);
            let patch = self.patch(*self.loose.get(&name)?, allowance)?.picture;
            // WADs were drawn to suit what Doom does: it heeds no row for a patch that is alone,
            // and one that would begin above the top loses its last rows, not its first.
            let (left, top) = (short(entry, 0)?, if count == 1 { 0 } else { short(entry, 2)? });
            let (width, height) = (patch.width, patch.height);
            let rows = height.saturating_add_signed(top.min(0).into());
            if rows > 0 {
                picture.draw(&patch.repeated(width, rows), [left.into(), top.max(0).into()]);
            }
        }
        Some(picture)
    }
}
