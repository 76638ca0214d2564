//! Builds one sector map.

mod actions;
mod line_teleports;
mod tiles;
mod transfers;
mod triggers;

use std::borrow::Cow;

use bytemuck::Zeroable;
use fixed::types::{I16F16, U1F15};

use self::actions::Actions;
use self::tiles::TileCache;
pub(super) use self::tiles::{TextureSource, is_sky};
use self::transfers::Transfers;
use self::triggers::Triggers;
use super::map::{DoomMap, MapPart, SectorSettings, Sidedef, ThingType, Thingdef, cells};
use super::specials::{BY_ID, Dialect, Specials};
use super::umapinfo::BossAction;
use crate::import::builder::sector_map::{Extent, SectorMapBuilder, direction};
use crate::import::builder::{LevelBuilder, Placement};
use crate::import::info::{MapInfo, Shape};
use crate::import::rules::Rulebook;
use crate::math::{FieldOfView, Pose};
use crate::pack::ArtKind;
use crate::pack::records::{
    Line, LitSector, MAX_LINES, MapHeader, NOTHING, PointPusher, Rules, Sector, Side,
    TeleportDestination, Thing,
};

/// Things that are more cells than this beyond all lines are left out. Nobody could reach them.
const STRAY_CELLS: i64 = 4;
/// Far more textures than any map has. It bounds the work of finding each one.
const MAX_NAMES: usize = 4000;
/// In each tic, a doll that moves is tested against the items, and every doll against the pushers.
const MAX_DOLLS: usize = 4096;
const MAX_PUSHERS: usize = 1024;
const HARDEST_SKILL: u8 = 1 << 3;
const EVERY_SKILL: u8 = 0b1111;
/// The numbers of Boom's things that push and that pull.
const PUSHER: u16 = 5001;
const PULLER: u16 = 5002;

/// The engine that a WAD says that its maps are for, in its lump `COMPLVL`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Compatibility {
    Vanilla,
    Boom,
}

impl Compatibility {
    pub fn named(lump: &[u8]) -> Option<Self> {
        match &*String::from_utf8_lossy(lump).trim().to_lowercase() {
            "vanilla" => Some(Self::Vanilla),
            "boom" | "mbf" | "mbf21" => Some(Self::Boom),
            _ => None,
        }
    }
}

/// How a map is to look and play.
pub(super) struct Style<'a> {
    pub name: &'a str,
    pub settings: Cow<'a, SectorSettings>,
    /// Those of the title screen and the ending, if they are not the game's.
    pub screen_songs: Option<[String; 2]>,
    pub rules: &'a Rulebook,
    pub texture_source: TextureSource<'a>,
    /// Those that take the place of Doom's own for a map of this name.
    pub boss_actions: Option<&'a [BossAction]>,
    pub compatibility: Option<Compatibility>,
}

/// Doom's projection. The player moves by momentum, and at this haste only through walls.
pub(super) fn doom(sky: String, song: String) -> SectorSettings {
    SectorSettings {
        title: None,
        intro: String::new(),
        music: Some(song),
        sky,
        field_of_view: FieldOfView::from_degrees(I16F16::lit("90")).unwrap_or_default(),
        aspect: U1F15::ONE,
        eye_height: cells(41),
        distance_lighting: 20,
        is_centred: false,
        radius: cells(16),
        haste: 60,
    }
}

impl Style<'_> {
    /// The flags for a map's header. One that may be for Doom or for Boom follows Doom, but has two
    /// movers to a sector: Boom's maps need that, and it does Doom's no harm.
    fn map_flags(&self, map: &DoomMap) -> u32 {
        let doom = if map.settings.is_none() { MapHeader::DOOM } else { 0 };
        match self.compatibility.filter(|_| doom != 0) {
            _ if map.needs_boom() => doom | MapHeader::BOOM | MapHeader::TWO_MOVERS,
            Some(Compatibility::Boom) => doom | MapHeader::BOOM | MapHeader::TWO_MOVERS,
            None if doom != 0 => doom | MapHeader::TWO_MOVERS,
            _ => doom,
        }
    }

    /// What the rulebook calls a thing, if it knows it.
    fn name_of<'s>(&'s self, thing: &Thingdef, map: &'s DoomMap) -> Option<&'s str> {
        match thing.what {
            ThingType::Numbered(number) => self.rules.numbered(number),
            ThingType::Named(name) => Some(&map.names.all[name]),
            _ => None,
        }
    }
}

pub(super) fn info(map: &DoomMap, style: &Style) -> MapInfo {
    let present = map.things.iter().filter(|thing| thing.skills & HARDEST_SKILL != 0);
    let known = present.filter_map(|thing| style.rules.thing(style.name_of(thing, map)?));
    MapInfo {
        name: style.name.into(),
        start: map.start(),
        monsters: known.filter(|thing| thing.is_monster()).count(),
        shape: Shape::Sectors { lines: map.lines.len(), sectors: map.sectors.len() },
    }
}

pub(super) fn build_level(
    map: &DoomMap,
    style: &Style,
    ending: &str,
) -> Result<LevelBuilder, String> {
    let is_pusher = |it: &&Thingdef| matches!(it.what, ThingType::Numbered(PUSHER | PULLER));
    let counts = [
        (map.dolls().count(), MAX_DOLLS, "voodoo dolls"),
        (map.things.iter().filter(is_pusher).count(), MAX_PUSHERS, "point pushers"),
        (map.lines.len(), MAX_LINES, "lines"),
        (map.sectors.len(), MAX_LINES, "sectors"),
        (map.names.all.len(), MAX_NAMES, "textures"),
    ];
    if let Some((count, most, what)) = counts.into_iter().find(|(count, most, _)| count > most) {
        return Err(format!("it has {count} {what}, and a map can have at most {most}"));
    }
    let settings = &*style.settings;
    let rules = Rules {
        radius: settings.radius,
        half_view: settings.field_of_view.half(),
        aspect: settings.aspect,
        haste: settings.haste,
        ..Rules::zeroed()
    };
    let mut builder = LevelBuilder::new(0, 0, rules, [style.name, &settings.intro, ending]);
    let song = settings.music.as_deref();
    match &style.screen_songs {
        Some([title, ending]) => style.rules.write_config_with(&mut builder, song, [title, ending]),
        None => style.rules.write_config(&mut builder, song),
    }

    let header = MapHeader {
        eye_height: settings.eye_height,
        sky: builder.name(ArtKind::Tile, &settings.sky),
        distance_lighting: settings.distance_lighting,
        centred: settings.is_centred.into(),
        flags: style.map_flags(map),
        ..MapHeader::zeroed()
    };
    let mut tiles = TileCache::new(map, style.texture_source, &mut builder);
    let mut actions = Actions::new(header.flags);
    let sectors = sectors(map, &mut tiles, &mut actions);
    let mut triggers = Triggers::new(map);
    let (lines, transfers) = lines(map, &mut tiles, &mut actions, &mut triggers);
    if lines.is_empty() {
        return Err("it has no line with a length and a side".into());
    }
    let switches = tiles.switches;

    let mut extent = Extent::of(&lines);
    let (destinations, pushers) =
        place_things(map, style, &mut extent, &mut triggers, &mut builder)?;
    triggers.add_actions(style.rules, &mut actions, &mut builder)?;
    destinations.iter().for_each(|destination| extent.take_in(destination.position));
    join_lamps(map, &mut builder);
    let usual = Specials::standard().deaths(style.boss_actions.map_or(style.name, |_| ""));
    let own = style.boss_actions.into_iter().flatten();
    for (number, effect) in usual.chain(own.filter_map(|it| Some((it.thing, it.effect()?)))) {
        let name = style.rules.numbered(number);
        if let Some(kind) = builder.monsters.iter().position(|(it, _)| Some(it.as_str()) == name) {
            actions.add_event(kind as u16, 0, effect);
        }
    }
    let (actions, events) = actions.finish();
    let mut plan = SectorMapBuilder {
        header,
        sectors,
        lines,
        actions,
        destinations,
        events,
        switches,
        pushers,
        properties: Vec::new(),
        scrollers: Vec::new(),
    };
    transfers.apply(&mut plan, map, style.texture_source)?;
    line_teleports::join(&mut plan.lines, &plan.actions);

    let start = map.start().filter(|start| extent.is_near(start.position, STRAY_CELLS));
    let start = start.unwrap_or_else(|| plan.fallback_start());
    extent.take_in(start.position);
    builder.set_start(Some(start));
    builder.sector_map = plan.into_bytes(extent)?;
    Ok(builder)
}

/// Gives each lamp that has been placed the sectors that it lights.
fn join_lamps(map: &DoomMap, builder: &mut LevelBuilder) {
    let pairs = map.lamps.iter().flat_map(|pair| {
        let (sector, unlit) = (pair.sector as u16, pair.unlit);
        builder.lamps_at(pair.lamp).map(move |it| LitSector { sector, device: it as u8, unlit })
    });
    builder.devices.sectors = pairs.collect();
}

fn sectors(map: &DoomMap, tiles: &mut TileCache, actions: &mut Actions) -> Vec<Sector> {
    let (specials, mut sectors) = (Specials::standard(), Vec::new());
    for (index, sector) in map.sectors.iter().enumerate() {
        let sector_effect = specials.sector(map.dialect, sector.special).unwrap_or_default();
        if let Some((seconds, mut effect)) = specials.later(&sector_effect) {
            effect.tag = index as u16;
            actions.add_event(NOTHING, seconds, effect);
        }
        let [floor_tile, ceiling_tile] = sector.flats.map(|name| tiles.flat(name));
        sectors.push(Sector {
            floor: sector.heights[0],
            ceiling: sector.heights[1],
            floor_tile,
            ceiling_tile,
            tag: sector.tag,
            light: sector.light,
            light_effect: sector_effect.light_effect,
            damage: sector_effect.damage,
            flags: sector_effect.flags,
            ..Sector::zeroed()
        });
    }
    sectors
}

/// The lines, and what they give to others.
fn lines(
    map: &DoomMap,
    tiles: &mut TileCache,
    actions: &mut Actions,
    triggers: &mut Triggers,
) -> (Vec<Line>, Transfers) {
    let (mut lines, mut transfers) = (Vec::new(), Transfers::default());
    let is_doom = map.settings.is_none() && map.dialect == Dialect::Doom;
    for line in map.valid_lines() {
        let special = || Specials::standard().line(map.dialect, line.record.special);
        let effect = triggers.effect_of(&line).or_else(special).unwrap_or_default();
        triggers.note(MapPart::Line(line.number), lines.len());
        let (action, [front, back]) = (actions.add(effect, line.back.is_some()), line.textures());
        if action != NOTHING {
            front.into_iter().flatten().for_each(|name| tiles.add_switch(name));
        }
        let mut side = |side: &Sidedef, [upper, middle, lower]: [_; 3]| {
            let [upper, lower] = [upper, lower].map(|name| tiles.wall(name));
            let middle =
                if line.back.is_some() { tiles.masked(middle) } else { tiles.wall(middle) };
            Side { sector: side.sector as u16, upper, middle, lower, offset: side.offset }
        };
        let stops_use =
            if is_doom && line.record.special.number != 0 { Line::STOPS_USE } else { 0 };
        let [start, end] = line.ends;
        let line = lines.push_mut(Line {
            start,
            end,
            direction: direction(start, end),
            sides: [side(line.front, front), line.back.map_or(Side::NONE, |it| side(it, back))],
            flags: line.record.flags | effect.flags | stops_use,
            action,
            tag: effect.tag,
            scroller: NOTHING,
        });
        transfers.add_line(line, &effect);
    }
    (lines, transfers)
}

/// Puts things in the builder, widens `extent` to hold them, and gives the landings and pushers.
fn place_things(
    map: &DoomMap,
    style: &Style,
    extent: &mut Extent,
    triggers: &mut Triggers,
    builder: &mut LevelBuilder,
) -> Result<(Vec<TeleportDestination>, Vec<PointPusher>), String> {
    let (of_lines, mut destinations, mut pushers) = (*extent, Vec::new(), Vec::new());
    let is_near = |thing: &&Thingdef| of_lines.is_near(thing.pose.position, STRAY_CELLS);
    for &Thingdef { pose: Pose { position, facing }, .. } in map.dolls().filter(is_near) {
        let placement = Placement { position, facing, skills: EVERY_SKILL, flags: 0 };
        style.rules.place(builder, "voodoo_doll", placement)?;
        extent.take_in(position);
    }
    for (index, thing) in map.things.iter().enumerate().filter(|(_, thing)| is_near(thing)) {
        let part = MapPart::Thing(index);
        let (position, facing, skills) = (thing.pose.position, thing.pose.facing, thing.skills);
        if thing.what == ThingType::Arrow {
            triggers::add_arrow(builder, thing.pose);
        } else if thing.what == ThingType::TeleportDestination {
            triggers.note(part, destinations.len());
            // Hexen's teleports find a landing by its own id or by its sector's tag.
            let tags: &[u16] = match (map.dialect, thing.id) {
                (Dialect::Hexen, id @ 1..) => &[BY_ID | id, 0],
                (_, id) => &[id],
            };
            destinations.extend(tags.iter().map(|&tag| TeleportDestination {
                position,
                facing,
                tag,
                skills,
                reserved: [0; 3],
            }));
        } else if let Some(name) = style.name_of(thing, map).filter(|_| skills != 0) {
            let patrols = map.words.get(&part).is_some_and(|words| words.patrols);
            let flags = if thing.is_deaf { Thing::DEAF } else { 0 }
                | if patrols { Thing::PATROLS } else { 0 };
            triggers.note(part, builder.level().things.len());
            style.rules.place(builder, name, Placement { position, facing, skills, flags })?;
            extent.take_in(position);
            if let ThingType::Numbered(number @ (PUSHER | PULLER)) = thing.what {
                pushers.push(PointPusher {
                    position,
                    direction: if number == PUSHER { 1 } else { -1 },
                });
            }
        }
    }
    Ok((destinations, pushers))
}
