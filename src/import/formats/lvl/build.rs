//! Makes a level's draft, which names only the art that it uses.

use bytemuck::Zeroable;
use fixed::types::{U1F15, U8F8};

use super::Level;
use super::legend::{Meaning, Structure};
use crate::game::Skill;
use crate::import::assets::Game;
use crate::import::assets::kind::Kind;
use crate::import::assets::resolver::Artist;
use crate::import::builder::{Draft, Placing, lighting};
use crate::import::error::Error;
use crate::import::rules::AssetNames;
use crate::math::Cells;
use crate::pack::records::{Cell, Content, Marker, Rules, Thing};

const DEFAULT_FLOOR: &str = "floor_flagstone";
const DEFAULT_CEILING: &str = "ceiling_stone";
const DEFAULT_LIGHT: u8 = 80;
const DEFAULT_FADE: U8F8 = U8F8::lit("2.5");
const EDGE_TEXTURE: &str = "stone";
const JAMB_TEXTURE: &str = "jamb";

impl Level {
    pub fn draft(&self, game: &Game, ending: &str) -> Result<Draft, Error> {
        if let Some(fault) = &self.unknown_cells {
            return Err(fault.clone());
        }
        let rules = Rules {
            radius: Cells::lit("0.28"),
            half_view: self.settings.field_of_view.unwrap_or_default().half(),
            // A VGA pixel is 1.2 times as tall as it is wide, and cells are to look square.
            aspect: U1F15::ONE / U1F15::lit("1.2"),
            fade: self.settings.fade.unwrap_or(DEFAULT_FADE) * U8F8::lit("2.55"),
            side_darkness: 16,
            ..Rules::zeroed()
        };
        let intro = self.settings.intro.as_deref().unwrap_or_default();
        let mut draft = Draft::new(self.width, self.height(), rules, [&self.name, intro, ending]);
        game.rules.equip(&mut draft, self.settings.music.as_deref());

        let mut lamps = Vec::new();
        for (cell, meaning) in self.each_meaning().enumerate() {
            self.furnish(&mut draft, cell, meaning, game)
                .map_err(|cause| self.error_at(cell, cause))?;
            let thing = meaning.thing.as_ref().and_then(|name| game.rules.thing(name));
            lamps.extend(thing.and_then(|thing| thing.lamp).map(|glow| (self.centre(cell), glow)));
        }
        // The edge is the first kind of wall, so that a closed map carries no texture for it.
        if draft.level().walls.is_empty() {
            draft.add_wall(EDGE_TEXTURE, EDGE_TEXTURE);
        }
        let grounds = self.grounds(&mut draft);
        draft.set_start(self.start());
        lighting::trace(&mut draft, &grounds, &lamps);
        set_flat_colours(&mut draft, &Artist::new(game, None))?;
        Ok(draft)
    }

    fn furnish(
        &self,
        draft: &mut Draft,
        cell: usize,
        meaning: &Meaning,
        game: &Game,
    ) -> Result<(), String> {
        if let Some((structure, texture)) = &meaning.structure {
            draft.cells[cell] = Cell::new(Content::Wall(draft.add_wall(texture, texture)));
            match structure {
                Structure::Wall => {}
                Structure::Pushwall => draft.add_pushwall(cell)?,
                Structure::Door => {
                    let jamb = draft.add_wall(JAMB_TEXTURE, JAMB_TEXTURE);
                    draft.add_door(
                        cell,
                        self.door_faces_east(cell) == Some(true),
                        meaning.lock.unwrap_or(0),
                        texture,
                        jamb,
                    )?;
                }
                Structure::Exit => {
                    let used = format!("{texture}_used");
                    let used = if game.has_name("textures", &used) { &used } else { texture };
                    let pulled = draft.add_wall(used, used);
                    draft.add_marker(cell, Marker::LEVER, pulled);
                }
            }
        }
        if let Some(name) = &meaning.thing {
            let placing = Placing::in_cell(
                draft.place(cell),
                meaning.facing.unwrap_or_default(),
                meaning.skill.unwrap_or(Skill::EASIEST).number(),
                meaning.patrol.map_or(0, |()| Thing::PATROLS),
            );
            game.rules.place(draft, name, placing)?;
        }
        meaning.arrow.inspect(|arrow| draft.add_marker(cell, Marker::ARROW, arrow.to_bits()));
        if let Some(hint) = &meaning.hint {
            let text = draft.add_text(hint);
            draft.add_marker(cell, Marker::HINT, text);
        }
        Ok(())
    }

    fn grounds(&self, draft: &mut Draft) -> Vec<lighting::Ground> {
        let (sources, usual) = (self.ground_sources(), &self.settings.ground);
        // Cells with no floor near them, which are mostly walls, add no texture of their own.
        let fallback = sources.iter().find_map(|&source| source);
        let resolve = |source: Option<usize>| {
            let own = source.or(fallback).map_or(usual, |index| &self.meanings[index].ground);
            let mut flat = |own: &Option<String>, usual: &Option<String>, default| {
                draft.name(Kind::Flat, own.as_deref().or(usual.as_deref()).unwrap_or(default)) as u8
            };
            lighting::Ground {
                floor: flat(&own.floor, &usual.floor, DEFAULT_FLOOR),
                ceiling: flat(&own.ceiling, &usual.ceiling, DEFAULT_CEILING),
                light: own.light.or(usual.light).unwrap_or(DEFAULT_LIGHT),
            }
        };
        sources.iter().copied().map(resolve).collect()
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
        let is_wall = |cell| self.meaning(cell).is_solid();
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

/// When floors are drawn flat, they have the mean colour of the commonest texture.
fn set_flat_colours(draft: &mut Draft, artist: &Artist) -> Result<(), Error> {
    let mut uses = [[0; 256]; 2];
    for surface in draft.surfaces.iter().filter(|surface| surface.light != 0) {
        uses[0][usize::from(surface.floor)] += 1;
        uses[1][usize::from(surface.ceiling)] += 1;
    }
    let [floor, ceiling] = uses.map(|uses| {
        let commonest = draft.names(Kind::Flat).iter().zip(uses).max_by_key(|&(_, uses)| uses);
        artist.mean_colour(commonest.map_or(DEFAULT_FLOOR, |(name, _)| name))
    });
    (draft.layout.floor_colour, draft.layout.ceiling_colour) = (floor?, ceiling?);
    Ok(())
}
