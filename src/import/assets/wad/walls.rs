//! Wall textures. `TEXTURE1` and `TEXTURE2` say which patches each is made of, by their numbers in
//! `PNAMES`.

use std::collections::HashSet;

use super::cycles::Order;
use super::patch::{self, Patch};
use super::{Address, SurfaceKind, WadArt, long, short};
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::picture::Picture;
use crate::import::files::wad::name_of;

const LISTS: [&str; 2] = ["TEXTURE1", "TEXTURE2"];
const NAME_BYTES: usize = 8;
/// Where a definition has its width and its height.
const WIDTH: usize = 12;
const HEIGHT: usize = 14;

/// How the rest of a definition is laid out.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Where it has its count of patches, which those patches follow.
    count: usize,
    /// Each patch begins with a column, a row and a number.
    patch_bytes: usize,
}

impl Layout {
    const DOOM: Self = Self { count: 20, patch_bytes: 10 };
    /// Strife leaves out the fields that mean nothing.
    const STRIFE: Self = Self { count: 16, patch_bytes: 6 };

    /// Nothing marks a `list` as Strife's, but that its definitions then lie end to end.
    fn of(list: &[u8], offsets: &[usize]) -> Self {
        let bounds: HashSet<usize> = offsets.iter().copied().chain([list.len()]).collect();
        let fits = |layout: Self| {
            let end =
                |offset| Some(offset + layout.start() + layout.patches(list.get(offset..)?)?.len());
            offsets.iter().all(|&offset| end(offset).is_some_and(|end| bounds.contains(&end)))
        };
        if fits(Self::STRIFE) && !fits(Self::DOOM) { Self::STRIFE } else { Self::DOOM }
    }

    /// Where a definition's patches begin.
    fn start(self) -> usize {
        self.count + size_of::<i16>()
    }

    fn patches(self, definition: &[u8]) -> Option<&[u8]> {
        let count = usize::try_from(short(definition, self.count)?).ok()?;
        definition.get(self.start()..)?.get(..count * self.patch_bytes)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Wall {
    /// A lump that is all of it.
    Whole(Address),
    Patched(Definition),
}

/// The definition at `offset` in `list`.
#[derive(Clone, Copy)]
pub(super) struct Definition {
    pub list: Address,
    offset: usize,
    layout: Layout,
    patch_names: Option<Address>,
}

/// A patch as a wall uses it.
pub(super) struct PatchPlacement {
    /// The column and the row of its top left corner.
    corner: [i16; 2],
    /// Its index in `PNAMES`, and the name there if that is within the lump.
    pub number: u16,
    pub name: Option<String>,
}

impl WadArt {
    /// Adds the walls that the latest WAD defines. Those of earlier WADs stay, so a patch that was
    /// made for another game loses none of this one's.
    pub(super) fn define_walls(&mut self, wad: usize, warn: &mut impl FnMut(String)) -> Order {
        let lists = LISTS.map(|lump| self.loose.get(lump).copied());
        let own = lists.map(|list| list.filter(|list| list.wad == wad));
        if own == [None; 2] {
            self.renumber_patches(wad, lists);
        }
        let mut walls = Vec::new();
        for (lump, list) in LISTS.into_iter().zip(own) {
            let Some(list) = list else { continue };
            let defined = self.definitions(list);
            if long(self.bytes(list), 0).is_none_or(|count| defined.len() < count) {
                warn(format!("{lump} is damaged: some of its textures are not within it"));
            }
            if Some(list) == lists[0] {
                self.null_wall = defined.first().map(|(name, _)| name.clone());
            }
            walls.extend(defined);
        }
        // Doom takes the first of a name, and it looks in the last TEXTURE1 before any TEXTURE2.
        let mut seen = HashSet::new();
        for (name, definition) in &walls {
            let is_in_first_list = matches!(self.walls.get(name), Some(Wall::Patched(it)) if Some(it.list) == lists[0]);
            if seen.insert(name) && !is_in_first_list {
                self.walls.insert(name.clone(), Wall::Patched(*definition));
            }
        }
        Order::new(SurfaceKind::Wall, walls.into_iter().map(|(name, _)| name).collect())
    }

    fn definitions(&self, list: Address) -> Vec<(String, Definition)> {
        let bytes = self.bytes(list);
        let count = long(bytes, 0).unwrap_or(0);
        let offsets = Vec::from_iter((1..=count).map_while(|entry| long(bytes, 4 * entry)));
        let layout = Layout::of(bytes, &offsets);
        let patch_names = self.loose.get("PNAMES").copied();
        let definition = |offset: usize| {
            let name = name_of(&bytes.get(offset..)?.get(..layout.start())?[..NAME_BYTES]);
            Some((name, Definition { list, offset, layout, patch_names }))
        };
        offsets.into_iter().filter_map(definition).collect()
    }

    /// A `PNAMES` that comes alone is meant for the `lists` that are in force. One that is shorter
    /// than their own was made for another game.
    fn renumber_patches(&mut self, wad: usize, lists: [Option<Address>; 2]) {
        let Some(&names) = self.loose.get("PNAMES").filter(|names| names.wad == wad) else {
            return;
        };
        let length = |lump: Address| self.wads[lump.wad].lumps()[lump.lump].place.len();
        for wall in self.walls.values_mut() {
            if let Wall::Patched(definition) = wall
                && lists.contains(&Some(definition.list))
                && definition.patch_names.is_none_or(|own| length(own) <= length(names))
            {
                definition.patch_names = Some(names);
            }
        }
    }

    /// The width, the height and the patches of a wall, unless its definition is damaged.
    pub(super) fn read_definition(
        &self,
        Definition { list, offset, layout, patch_names }: Definition,
    ) -> Option<([usize; 2], impl ExactSizeIterator<Item = PatchPlacement>)> {
        let definition = &self.bytes(list)[offset..];
        let side = |offset| usize::try_from(short(definition, offset)?).ok();
        let size = [side(WIDTH)?, side(HEIGHT)?];
        patch::area(size[0], size[1])?;
        let names = patch_names.and_then(|names| self.bytes(names).get(4..)).unwrap_or_default();
        let placement = move |entry: &[u8]| {
            let [left, top, number] = [0, 2, 4].map(|at| short(entry, at).unwrap_or(0));
            let number = number.cast_unsigned();
            let name = names.chunks(NAME_BYTES).nth(number.into()).map(name_of);
            PatchPlacement { corner: [left, top], number, name }
        };
        Some((size, layout.patches(definition)?.chunks(layout.patch_bytes).map(placement)))
    }

    /// Texels down the wall `name`, if there is one.
    pub fn wall_height(&self, name: &str) -> Option<u16> {
        match *self.walls.get(name)? {
            Wall::Whole(lump) => patch::size(self.bytes(lump))?.1.try_into().ok(),
            Wall::Patched(Definition { list, offset, .. }) => {
                short(self.bytes(list), offset + HEIGHT)?.try_into().ok()
            }
        }
    }

    pub(super) fn patch(&self, lump: Address, budget: &ArtBudget) -> Option<Patch> {
        Patch::decode(self.bytes(lump), self.palette.as_ref()?, budget)
    }

    /// A wall that lacks any of its patches is treated as missing.
    pub(super) fn wall(&self, name: &str, budget: &ArtBudget) -> Option<Picture> {
        let ([width, height], placements) = match *self.walls.get(name)? {
            Wall::Whole(lump) => return Some(self.patch(lump, budget)?.picture),
            Wall::Patched(definition) => self.read_definition(definition)?,
        };
        let mut picture = patch::canvas(width, height, budget)?;
        let is_alone = placements.len() == 1;
        for PatchPlacement { corner: [left, top], name, .. } in placements {
            let patch = self.patch(*self.loose.get(&name?)?, budget)?.picture;
            // WADs were drawn to suit what Doom does: it ignores the y offset of a lone patch, and
            // one that would begin above the top loses its last rows, not its first.
            let top = if is_alone { 0 } else { top };
            let (width, height) = (patch.width, patch.height);
            let rows = height.saturating_add_signed(top.min(0).into());
            if rows > 0 {
                picture.draw(&patch.repeated(width, rows), [left.into(), top.max(0).into()]);
            }
        }
        Some(picture)
    }
}
