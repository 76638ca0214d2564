//! Builds a level, which names only the art that it uses.

use bytemuck::Zeroable;
use fixed::types::{U1F15, U8F8};

use super::GridLevel;
use super::legend::CellStructure;
use crate::game::Skill;
use crate::import::assets::GameAssets;
use crate::import::assets::resolver::AssetResolver;
use crate::import::builder::triggers::Source;
use crate::import::builder::{LevelBuilder, Placement, lighting};
use crate::import::error::Error;
use crate::import::rules::AssetNames;
use crate::math::Cells;
use crate::pack::ArtKind;
use crate::pack::records::{
    Cell, Content, Does, Marker, REMOTE_LOCK, Rules, Thing, When, cell_code,
};

const DEFAULT_FLOOR: &str = "floor_flagstone";
const DEFAULT_CEILING: &str = "ceiling_stone";
const DEFAULT_LIGHT: u8 = 80;
const DEFAULT_FADE: U8F8 = U8F8::lit("2.5");
const EDGE_TEXTURE: &str = "stone";
const JAMB_TEXTURE: &str = "jamb";

impl GridLevel {
    pub fn build_level(&self, game: &GameAssets, ending: &str) -> Result<LevelBuilder, Error> {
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
        let mut builder =
            LevelBuilder::new(self.width, self.height(), rules, [&self.name, intro, ending]);
        game.rules.write_config(&mut builder, self.settings.music.as_deref());

        let mut lamps = Vec::new();
        let remote = self.remote_tags();
        for (cell, spec) in self.each_spec().enumerate() {
            let is_remote = spec.tag.as_deref().is_some_and(|tag| remote.contains(tag));
            self.place_things(&mut builder, cell, is_remote, game)
                .map_err(|cause| self.error_at(cell, cause))?;
            let thing = spec.thing.as_ref().and_then(|name| game.rules.thing(name));
            lamps.extend(thing.and_then(|thing| thing.lamp).map(|glow| (self.centre(cell), glow)));
        }
        self.add_actions(&mut builder, game)?;
        // The edge is the first kind of wall, so that a closed map carries no texture for it.
        if builder.level().walls.is_empty() {
            builder.add_wall(EDGE_TEXTURE, EDGE_TEXTURE);
        }
        let grounds = self.grounds(&mut builder);
        builder.set_start(self.start());
        lighting::trace(&mut builder, &grounds, &lamps);
        set_flat_colours(&mut builder, &AssetResolver::new(game, None))?;
        Ok(builder)
    }

    fn place_things(
        &self,
        builder: &mut LevelBuilder,
        cell: usize,
        is_remote: bool,
        game: &GameAssets,
    ) -> Result<(), String> {
        let spec = self.spec(cell);
        if let Some((structure, texture)) = &spec.structure {
            builder.cells[cell] = Cell::new(Content::Wall(builder.add_wall(texture, texture)));
            match structure {
                CellStructure::Wall => {}
                CellStructure::Pushwall => builder.add_pushwall(cell)?,
                CellStructure::Door => {
                    let jamb = builder.add_wall(JAMB_TEXTURE, JAMB_TEXTURE);
                    builder.add_door(
                        cell,
                        self.door_faces_east(cell) == Some(true),
                        spec.lock.unwrap_or(if is_remote { REMOTE_LOCK } else { 0 }),
                        texture,
                        jamb,
                    )?;
                }
                CellStructure::Exit | CellStructure::Switch => {
                    let used = format!("{texture}_used");
                    let used = if game.has_name("textures", &used) { &used } else { texture };
                    let pulled = builder.add_wall(used, used);
                    if *structure == CellStructure::Switch {
                        let source =
                            Source { when: When::USED, index: cell_code(builder.place(cell)) };
                        builder.add_action(source, Does::FLIP, [pulled, 0])?;
                    } else {
                        builder.add_marker(cell, Marker::LEVER, pulled);
                        if spec.secret.is_some() {
                            builder.add_marker(cell, Marker::SECRET_LIFT, 0);
                        }
                    }
                }
            }
        }
        if let Some(name) = &spec.thing {
            let placement = Placement::in_cell(
                builder.place(cell),
                spec.facing.unwrap_or_default(),
                spec.skill.unwrap_or(Skill::EASIEST).number(),
                spec.patrol.map_or(0, |()| Thing::PATROLS),
            );
            game.rules.place(builder, name, placement)?;
        }
        spec.arrow.inspect(|arrow| builder.add_marker(cell, Marker::ARROW, arrow.to_bits()));
        if let Some(hint) = spec.hint.as_ref().filter(|_| !spec.is_trigger()) {
            let text = builder.add_text(hint);
            builder.add_marker(cell, Marker::HINT, text);
        }
        Ok(())
    }

    fn grounds(&self, builder: &mut LevelBuilder) -> Vec<lighting::UnlitCell> {
        let (sources, usual) = (self.ground_sources(), &self.settings.ground);
        // Cells with no floor near them, which are mostly walls, add no texture of their own.
        let fallback = sources.iter().find_map(|&source| source);
        let resolve = |source: Option<usize>| {
            let own = source.or(fallback).map_or(usual, |index| &self.specs[index].ground);
            let mut flat = |own: &Option<String>, usual: &Option<String>, default| {
                builder.name(ArtKind::Flat, own.as_deref().or(usual.as_deref()).unwrap_or(default))
                    as u8
            };
            lighting::UnlitCell {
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
        let own =
            |&index: &usize| (!self.specs[index].takes_ground_from_neighbours()).then_some(index);
        let mut sources: Vec<_> = self.cells.iter().map(own).collect();
        let mut frontier: Vec<_> =
            (0..sources.len()).filter(|&cell| sources[cell].is_some()).collect();
        let is_wall = |cell| self.spec(cell).is_solid();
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
fn set_flat_colours(builder: &mut LevelBuilder, resolver: &AssetResolver) -> Result<(), Error> {
    let mut uses = [[0; 256]; 2];
    for surface in builder.surfaces.iter().filter(|surface| surface.light != 0) {
        uses[0][usize::from(surface.floor)] += 1;
        uses[1][usize::from(surface.ceiling)] += 1;
    }
    let [floor, ceiling] = uses.map(|uses| {
        let commonest = builder.names(ArtKind::Flat).iter().zip(uses).max_by_key(|&(_, uses)| uses);
        resolver.mean_colour(commonest.map_or(DEFAULT_FLOOR, |(name, _)| name))
    });
    (builder.layout.floor_colour, builder.layout.ceiling_colour) = (floor?, ceiling?);
    Ok(())
}
