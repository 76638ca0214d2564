//! Makes the pack of one map, with the original's projection and with only the art that it uses.

use std::collections::HashMap;

use bytemuck::Zeroable;
use fixed::types::{U0F16, U1F15};
use mode13_palette::{Colour, Palette};

use super::Set;
use super::maps::Map;
use super::tiles::{DoorKind, ObjectKind};
use super::vswap::Vswap;
use crate::import::draft::{Animation, Draft};
use crate::import::game::Game;
use crate::import::{Error, PackBuf};
use crate::math::{Angle, Cells, Point};
use crate::pack::records::{Cell, Content, Look, Rules, Texture, Thing};

/// The original's focal length is 218.75 pixels across, and 218 upward.
const FOCAL_LENGTH: Cells = Cells::lit("218.75");
const ASPECT: U1F15 = U1F15::lit("0.99657");

/// It draws things this much nearer than they are, and monsters twice as much.
const NEARER: U0F16 = U0F16::lit("0.125");

/// The first of the two door pages that show jambs.
const JAMB_PAGE: usize = 2;

/// The colours of floor and ceiling with the built-in art.
const STAND_IN_FLOOR: Colour = Colour::new(24, 24, 25);
const STAND_IN_CEILING: Colour = Colour::new(12, 12, 14);

struct Builder<'a> {
    set: &'a Set,
    vswap: Option<&'a Vswap>,
    game: &'a Game,
    draft: Draft,
    /// By tile: the kind of a wall, or the texture of a door.
    tiles: HashMap<u16, u16>,
    /// By first sprite. There is none for what has neither a sprite nor a stand-in.
    looks: HashMap<usize, Option<u16>>,
    jamb: Option<u16>,
}

pub(super) fn pack(set: &Set, map: &Map, game: &Game) -> Result<PackBuf, Error> {
    let half_screen = Cells::from_num(crate::WIDTH / 2);
    let rules = Rules {
        eye_setback: Cells::from_bits(0x5700),
        radius: Cells::from_bits(0x5800),
        half_view: Angle::of_offset(FOCAL_LENGTH, -half_screen),
        aspect: ASPECT,
        ..Rules::zeroed()
    };
    let palette = set.art.as_ref().map_or(Palette::DEFAULT, |(_, palette)| *palette);
    let mut draft = Draft::new(map.width, map.height, rules, palette);
    [draft.layout.floor_colour, draft.layout.ceiling_colour] = match set.art {
        Some(_) => [set.tiles.floor_colour, set.tiles.ceiling_colour(map.slot)],
        None => [STAND_IN_FLOOR, STAND_IN_CEILING].map(|colour| palette.nearest(colour)),
    };
    let vswap = set.art.as_ref().map(|(vswap, _)| vswap);
    let (tiles, looks) = (HashMap::new(), HashMap::new());
    let mut builder = Builder { set, vswap, game, draft, tiles, looks, jamb: None };

    let in_map = |cause| Error::in_file(&set.maps.path, format!("map `{}`: {cause}", map.name));
    builder.draft.layout.edge_wall = builder.wall(1)?;
    for (cell, (&tile, &object)) in map.structure.iter().zip(&map.objects).enumerate() {
        if let Some((kind, faces_east)) = set.tiles.door(tile) {
            let (texture, jamb) = (builder.door(tile, kind, faces_east)?, builder.jamb()?);
            builder.draft.add_door(cell, faces_east, texture, jamb).map_err(in_map)?;
        } else if set.tiles.is_wall(tile) {
            builder.draft.cells[cell] = Cell::new(Content::Wall(builder.wall(tile)?));
            if object == set.tiles.pushwall {
                builder.draft.add_pushwall(cell).map_err(in_map)?;
            }
        }
        if let Some(object) = set.tiles.object(object)
            && let Some(look) = builder.look(object.kind)?
        {
            let (column, row) = builder.draft.place(cell);
            let thing = Thing {
                position: Point::centre_of(column, row),
                facing: object.facing,
                look,
                skill: object.skill,
                monster: object.kind.monster.into(),
                solid: object.kind.solid.into(),
                reserved: 0,
            };
            builder.draft.add_thing(thing).map_err(in_map)?;
        }
    }
    builder.draft.set_start(set.tiles.start(map));
    builder.draft.finish().map_err(|error| in_map(error.to_string()))
}

impl Builder<'_> {
    /// The set's own texture, or else the built-in `stand_in`. As in the original's art, that is
    /// darker on the faces that look east and west.
    fn texture(
        &self,
        own: impl Fn(&Vswap) -> Result<Option<Texture>, Error>,
        stand_in: &str,
        faces_east: bool,
    ) -> Result<Texture, Error> {
        if let Some(texture) = self.vswap.map(own).transpose()?.flatten() {
            return Ok(texture);
        }
        let palette = &self.draft.palette;
        let mut texture = self.game.texture(stand_in, palette)?;
        let mut darker = [None; 256];
        for texel in texture.as_flattened_mut().iter_mut().filter(|_| faces_east) {
            *texel = *darker[usize::from(*texel)].get_or_insert_with(|| {
                let [red, green, blue] =
                    palette.0[usize::from(*texel)].channels().map(|it| it * 3 / 4);
                palette.nearest(Colour::new(red, green, blue))
            });
        }
        Ok(texture)
    }

    fn wall(&mut self, tile: u16) -> Result<u16, Error> {
        if !self.tiles.contains_key(&tile) {
            let (first, stand_in) = (2 * usize::from(tile - 1), self.set.tiles.wall_stand_in(tile));
            let north_south = self.texture(|vswap| vswap.texture(first), stand_in, false)?;
            let east_west = self.texture(|vswap| vswap.texture(first + 1), stand_in, true)?;
            self.tiles.insert(tile, self.draft.add_wall(&north_south, &east_west));
        }
        Ok(self.tiles[&tile])
    }

    fn door(&mut self, tile: u16, kind: &DoorKind, faces_east: bool) -> Result<u16, Error> {
        if !self.tiles.contains_key(&tile) {
            let page = kind.page + usize::from(faces_east);
            let texture =
                self.texture(|vswap| vswap.door_texture(page), &kind.stand_in, faces_east)?;
            self.tiles.insert(tile, self.draft.add_texture(&texture));
        }
        Ok(self.tiles[&tile])
    }

    fn jamb(&mut self) -> Result<u16, Error> {
        if let Some(jamb) = self.jamb {
            return Ok(jamb);
        }
        let north_south = self.texture(|vswap| vswap.door_texture(JAMB_PAGE), "jamb", false)?;
        let east_west = self.texture(|vswap| vswap.door_texture(JAMB_PAGE + 1), "jamb", true)?;
        Ok(*self.jamb.insert(self.draft.add_wall(&north_south, &east_west)))
    }

    fn look(&mut self, kind: &ObjectKind) -> Result<Option<u16>, Error> {
        if let Some(&look) = self.looks.get(&kind.sprite) {
            return Ok(look);
        }
        let own = |number| self.vswap.map_or(Ok(None), |vswap| vswap.sprite(number));
        let frames: Result<Option<Vec<_>>, Error> =
            (kind.sprite..).take(kind.directions()).map(own).collect();
        let animation = match (frames?, &kind.stand_in) {
            (Some(frames), _) => {
                Some(Animation { directions: frames.len() as u16, frames, tics_per_step: 1 })
            }
            (None, Some(name)) => Some(self.game.animation(name, &self.draft.palette)?),
            (None, None) => None,
        };
        let nearer = if kind.monster { Look::MAX_NEARER } else { NEARER };
        let look = animation.map(|animation| self.draft.add_look(&animation, nearer));
        self.looks.insert(kind.sprite, look);
        Ok(look)
    }
}
