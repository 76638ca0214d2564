//! Makes a level's pack, with only the art that it uses.

use std::collections::HashMap;

use bytemuck::Zeroable;
use fixed::types::{U0F16, U1F15, U8F8};
use mode13_palette::{Colour, GLOWING, Palette};

use super::Level;
use super::legend::{Covering, Ground, Structure};
use crate::game::Skill;
use crate::import::draft::{Draft, intern};
use crate::import::game::Game;
use crate::import::{Error, PackBuf, lamps};
use crate::math::Cells;
use crate::pack::records::{Cell, Content, Rules, TEXTURE_SIZE, Texture, Thing};

const DEFAULT_FLOOR: &str = "floor_flagstone";
const DEFAULT_CEILING: &str = "ceiling_stone";
const DEFAULT_LIGHT: u8 = 80;
const EDGE_TEXTURE: &str = "stone";
const JAMB_TEXTURE: &str = "jamb";

/// A draft, and the art that has gone into it so far, by name.
struct Builder<'a> {
    game: &'a Game,
    draft: Draft,
    /// A texture's index, and that of the kind of wall that has it all round.
    textures: HashMap<&'a str, (u16, u16)>,
    looks: HashMap<&'a str, u16>,
    coverings: Vec<Covering>,
}

impl Level {
    pub fn pack(&self, game: &Game) -> Result<PackBuf, Error> {
        let rules = Rules {
            radius: Cells::lit("0.28"),
            half_view: self.field_of_view.half(),
            // A VGA pixel is 1.2 times as tall as it is wide, and cells are to look square.
            aspect: U1F15::ONE / U1F15::lit("1.2"),
            fade: self.fade * U8F8::lit("2.55"),
            side_darkness: 16,
            ..Rules::zeroed()
        };
        let mut draft = Draft::new(self.width, self.lines.len(), rules, Palette::DEFAULT);
        draft.shades = Some(Box::new(draft.palette.shade_tables(Some(GLOWING))));
        let (textures, looks) = (HashMap::new(), HashMap::new());
        let mut builder = Builder { game, draft, textures, looks, coverings: Vec::new() };

        let mut lamps = Vec::new();
        for (cell, meaning) in self.each_meaning().enumerate() {
            if let Some((structure, texture)) = &meaning.structure {
                builder.build(self, cell, *structure, texture)?;
            }
            if let Some(name) = &meaning.thing {
                let (kind, position) = (game.thing(name), self.centre(cell));
                let look = builder.look(name)?;
                let thing = Thing {
                    position,
                    facing: meaning.facing.unwrap_or_default(),
                    look,
                    skill: meaning.skill.unwrap_or(Skill::EASIEST).number(),
                    monster: kind.monster.into(),
                    solid: kind.solid.into(),
                    reserved: 0,
                };
                builder.draft.add_thing(thing).map_err(|cause| self.error_at(cell, cause))?;
                lamps.extend(kind.lamp.map(|glow| (position, glow)));
            }
        }
        // The edge is the first kind of wall, so that a closed map carries no texture for it.
        if builder.textures.is_empty() {
            builder.texture(EDGE_TEXTURE)?;
        }
        let grounds = builder.grounds(self)?;
        let mut draft = builder.draft;
        draft.set_start(self.start());
        lamps::trace(&mut draft, &grounds, &lamps);
        set_flat_colours(&mut draft);
        draft.finish().map_err(|error| Error::named(&self.file, error))
    }

    /// For each cell, the meaning whose ground it has. Things and doors take the commonest
    /// among their nearest floors, so a barrel on a carpet needs no symbol of its own.
    fn ground_sources(&self) -> Vec<Option<usize>> {
        let own = |&index: &usize| {
            (!self.meanings[index].takes_ground_from_neighbours()).then_some(index)
        };
        let mut sources: Vec<_> = self.cells.iter().map(own).collect();
        let mut frontier: Vec<_> =
            (0..sources.len()).filter(|&cell| sources[cell].is_some()).collect();
        let is_wall = |cell| matches!(self.meaning(cell).structure, Some((Structure::Wall, _)));
        while !frontier.is_empty() {
            let around = frontier.iter().flat_map(|&cell| self.neighbours(cell)).flatten();
            let mut next: Vec<_> =
                around.filter(|&cell| sources[cell].is_none() && !is_wall(cell)).collect();
            next.sort_unstable();
            next.dedup();
            let commonest = |&cell: &usize| {
                let near = self.neighbours(cell).map(|neighbour| sources[neighbour?]);
                let votes =
                    |source: &usize| near.iter().filter(|&&other| other == Some(*source)).count();
                near.iter().flatten().copied().max_by_key(votes)
            };
            let chosen: Vec<_> = next.iter().map(commonest).collect();
            next.iter().zip(chosen).for_each(|(&cell, source)| sources[cell] = source);
            frontier = next;
        }
        sources
    }
}

impl<'a> Builder<'a> {
    fn texture(&mut self, name: &'a str) -> Result<(u16, u16), Error> {
        if !self.textures.contains_key(name) {
            let texture = self.game.texture(name, &self.draft.palette)?;
            let indexes =
                (self.draft.add_texture(&texture), self.draft.add_wall(&texture, &texture));
            self.textures.insert(name, indexes);
        }
        Ok(self.textures[name])
    }

    fn look(&mut self, name: &'a str) -> Result<u16, Error> {
        if !self.looks.contains_key(name) {
            let animation = self.game.animation(name, &self.draft.palette)?;
            self.looks.insert(name, self.draft.add_look(&animation, U0F16::ZERO));
        }
        Ok(self.looks[name])
    }

    fn build(
        &mut self,
        level: &Level,
        cell: usize,
        structure: Structure,
        name: &'a str,
    ) -> Result<(), Error> {
        let (texture, wall) = self.texture(name)?;
        self.draft.cells[cell] = Cell::new(Content::Wall(wall));
        let added = match structure {
            Structure::Wall => Ok(()),
            Structure::Pushwall => self.draft.add_pushwall(cell),
            Structure::Door => {
                let (_, jamb) = self.texture(JAMB_TEXTURE)?;
                self.draft.add_door(cell, level.door_faces_east(cell) == Some(true), texture, jamb)
            }
        };
        added.map_err(|cause| level.error_at(cell, cause))
    }

    fn flat(&mut self, covering: Option<&Covering>, default: &str) -> Result<u8, Error> {
        let covering = covering.cloned().unwrap_or_else(|| Covering::Texture(default.into()));
        let index = intern(&mut self.coverings, covering);
        if index == self.draft.flats.len() {
            let palette = &self.draft.palette;
            self.draft.flats.push(match &self.coverings[index] {
                Covering::Texture(name) => self.game.texture(name, palette)?,
                Covering::Flat(colour) => {
                    [[unlit_index(palette, *colour); TEXTURE_SIZE]; TEXTURE_SIZE]
                }
            });
        }
        Ok(index as u8)
    }

    fn grounds(&mut self, level: &Level) -> Result<Vec<lamps::Ground>, Error> {
        let (mut known, unsaid) = (HashMap::new(), Ground::default());
        let sources = level.ground_sources();
        // Cells with no floor near them, which are mostly walls, add no texture of their own.
        let fallback = sources.iter().find_map(|&source| source);
        let mut resolve = |source: Option<usize>| {
            if let Some(&ground) = known.get(&source) {
                return Ok(ground);
            }
            let (own, usual) =
                (source.map_or(&unsaid, |index| &level.meanings[index].ground), &level.ground);
            let ground = lamps::Ground {
                floor: self.flat(own.floor.as_ref().or(usual.floor.as_ref()), DEFAULT_FLOOR)?,
                ceiling: self
                    .flat(own.ceiling.as_ref().or(usual.ceiling.as_ref()), DEFAULT_CEILING)?,
                light: own.light.or(usual.light).unwrap_or(DEFAULT_LIGHT),
            };
            known.insert(source, ground);
            Ok(ground)
        };
        sources.into_iter().map(|source| resolve(source.or(fallback))).collect()
    }
}

/// The nearest colour that darkens in the shade.
fn unlit_index(palette: &Palette, colour: Colour) -> u8 {
    palette.nearest_in(colour, 0..=GLOWING.start() - 1)
}

/// When floors are drawn flat, they have the mean colour of the commonest texture.
fn set_flat_colours(draft: &mut Draft) {
    let mut uses = vec![[0; 2]; draft.flats.len()];
    for surface in draft.surfaces.iter().filter(|surface| surface.light != 0) {
        uses[usize::from(surface.floor)][0] += 1;
        uses[usize::from(surface.ceiling)][1] += 1;
    }
    let [floor, ceiling] = [0, 1].map(|side| {
        let commonest = (0..uses.len()).max_by_key(|&flat| uses[flat][side]).unwrap_or(0);
        mean_colour(&draft.flats[commonest], &draft.palette)
    });
    (draft.layout.floor_colour, draft.layout.ceiling_colour) = (floor, ceiling);
}

fn mean_colour(texture: &Texture, palette: &Palette) -> u8 {
    let texels = texture.as_flattened();
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let levels = texels
            .iter()
            .map(|&texel| usize::from(palette.0[usize::from(texel)].channels()[channel]));
        (levels.sum::<usize>() / texels.len()) as u8
    });
    unlit_index(palette, Colour::new(red, green, blue))
}
