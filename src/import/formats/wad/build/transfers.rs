//! Works out what Boom's transfer lines give to sectors and to other lines.
//!
//! Everything is gathered by tag, so the work does not grow with how many sectors share one.

use std::collections::{HashMap, HashSet};

use fixed::types::{I16F16, U0F16};

use super::TextureSource;
use crate::import::builder::sector_map::SectorMapBuilder;
use crate::import::formats::wad::map::DoomMap;
use crate::import::formats::wad::specials::{Control, LineEffect, Transfer};
use crate::math::Cells;
use crate::pack::records::{
    Action, Goal, Line, MAX_LINES, MapHeader, Momentum, NOTHING, Scroller, SectorProperties, UNIT,
};

/// The most scrollers that one surface can have, once those with the same control are added up.
const MAX_SCROLLERS: usize = 16;
/// In Doom, a missing texture counts as the first of all, which is this tall.
const MISSING_HEIGHT: i16 = 64;
/// In Boom it does not count, and with no texture at all a plane moves by this much.
const NO_HEIGHT: i16 = 32_000;

/// The scrollers of one surface, which add up.
#[derive(Clone, Default)]
struct Scrollers(Vec<Scroller>);

impl Scrollers {
    fn add(&mut self, new: Scroller) {
        let is_alike = |it: &&mut Scroller| (it.control, it.flags) == (new.control, new.flags);
        if let Some(known) = self.0.iter_mut().find(is_alike) {
            known.speed = sum(known.speed, new.speed);
        } else if self.0.len() < MAX_SCROLLERS {
            self.0.push(new);
        }
    }
}

/// What the sectors and the lines of one tag are given.
struct Tagged {
    properties: SectorProperties,
    /// Of the floor, the ceiling and the conveyor.
    planes: [Scrollers; 3],
    /// Their speeds are on the map, and each wall takes the parts that are along and across it.
    walls: Scrollers,
    /// Their speeds are the same on every wall.
    offsets: Scrollers,
    sky_line: Option<usize>,
}

#[derive(Default)]
pub(super) struct Transfers {
    by_tag: HashMap<u16, Tagged>,
    /// For each line, the scroller that it gives itself, and whether it gives others one.
    lines: Vec<(Option<Scroller>, bool)>,
    scrollers: Vec<Scroller>,
    runs: HashMap<Vec<Scroller>, u16>,
}

fn sum(one: Momentum, other: Momentum) -> Momentum {
    [0, 1].map(|axis| one[axis].saturating_add(other[axis]))
}

/// Boom's friction, and the traction that goes with it, for a line of this length. At 100 units
/// they are the usual ones.
fn friction(units: i32) -> (U0F16, u16) {
    const USUAL: i32 = 0xe800;
    let friction = (0xd000 + 0x1eb8 * units / 0x80).min(0xffff);
    let traction = match friction > USUAL {
        true => (0x1_0092 - friction) * 0x70 / 0x158,
        false => (friction - 0xdb34) * 0xa / 0x80,
    };
    (U0F16::from_bits(friction as u16), traction.max(32) as u16)
}

impl Transfers {
    /// It must be called for each line in turn.
    pub fn add_line(&mut self, line: &Line, effect: &LineEffect) {
        let index = self.lines.len();
        self.lines.push((None, false));
        let Some(transfer) = effect.transfer else { return };
        let front = line.sides[0];
        let scroller = |speed: Momentum| Scroller {
            speed,
            control: if effect.control == Control::Nothing { NOTHING } else { front.sector },
            flags: if effect.control == Control::Accelerates { Scroller::ACCELERATES } else { 0 },
        };
        let offsets = [-i32::from(front.offset[0]), front.offset[1].into()];
        let offsets = offsets.map(I16F16::saturating_from_num);
        if transfer == Transfer::OwnOffsets {
            self.lines[index].0 = Some(scroller(offsets));
            return;
        }
        let vector = [line.end.x - line.start.x, line.end.y - line.start.y];
        let [east, south] = vector.map(|part: Cells| part.abs().to_bits() / UNIT.to_bits());
        let length = east.max(south) + east.min(south) / 2;
        // A 32nd of its length in units, and a 128th.
        let speed = vector.map(|part| part * 2);
        let push = vector.map(|part| part / 2);
        let tagged = self.by_tag.entry(effect.tag).or_insert_with(|| Tagged {
            properties: SectorProperties::NONE,
            planes: Default::default(),
            walls: Scrollers::default(),
            offsets: Scrollers::default(),
            sky_line: None,
        });
        let Tagged { properties, planes: [floor, ceiling, conveyor], .. } = tagged;
        let (slide, carry) = (speed.map(|part| -part), speed.map(|part| part / 32 * 3));
        match transfer {
            Transfer::FloorScroller => floor.add(scroller(slide)),
            Transfer::CeilingScroller => ceiling.add(scroller(slide)),
            Transfer::Conveyor => conveyor.add(scroller(carry)),
            Transfer::ScrollingConveyor => {
                floor.add(scroller(slide));
                conveyor.add(scroller(carry));
            }
            Transfer::WallScroller => tagged.walls.add(scroller(speed)),
            Transfer::Offsets | Transfer::OwnOffsets => {
                tagged.offsets.add(scroller(offsets.map(|part| part / 8)));
            }
            Transfer::Friction => (properties.friction, properties.traction) = friction(length),
            Transfer::Wind => properties.wind = sum(properties.wind, push),
            Transfer::Current => properties.current = sum(properties.current, push),
            Transfer::Pusher => properties.pusher_strength = length.try_into().unwrap_or(u16::MAX),
            Transfer::FloorLight => properties.lights[0] = front.sector,
            Transfer::CeilingLight => properties.lights[1] = front.sector,
            Transfer::Heights => properties.heights = front.sector,
            Transfer::Sky | Transfer::MirroredSky => {
                (properties.sky, properties.sky_offset) = (front.upper, front.offset);
                properties.mirrors_sky = (transfer == Transfer::MirroredSky).into();
                tagged.sky_line = Some(index);
            }
        }
        self.lines[index].1 = matches!(transfer, Transfer::WallScroller | Transfer::Offsets);
    }

    /// The index of the first of a run of scrollers, which is added if it is new.
    fn index_of(&mut self, Scrollers(run): Scrollers) -> Result<u16, String> {
        let Some((last, others)) = run.split_last() else { return Ok(NOTHING) };
        if let Some(&known) = self.runs.get(&run) {
            return Ok(known);
        }
        let first = self.scrollers.len() as u16;
        let continued = |it: &Scroller| Scroller { flags: it.flags | Scroller::CONTINUES, ..*it };
        self.scrollers.extend(others.iter().map(continued).chain([*last]));
        self.runs.insert(run, first);
        match self.scrollers.len() < MAX_LINES {
            true => Ok(first),
            false => Err(format!("a map can have at most {MAX_LINES} scrollers")),
        }
    }

    fn scrollers_of(&self, index: usize, line: &Line) -> Scrollers {
        let (own, is_control) = self.lines[index];
        let mut all = Scrollers(Vec::from_iter(own));
        if let Some(tagged) = self.by_tag.get(&line.tag).filter(|_| line.tag != 0 && !is_control) {
            let [east, south] = line.direction.map(I16F16::from_num);
            let part = |x: I16F16, by_x, y: I16F16, by_y| {
                x.saturating_mul(by_x).saturating_add(y.saturating_mul(by_y))
            };
            for &Scroller { speed: [x, y], control, flags } in &tagged.walls.0 {
                let speed = [part(x, -east, y, -south), part(x, south, y, -east)];
                all.add(Scroller { speed, control, flags });
            }
            tagged.offsets.0.iter().for_each(|&scroller| all.add(scroller));
        }
        all
    }

    /// Gives the sectors of a plan their properties, and its lines their scrollers.
    pub fn apply(
        mut self,
        plan: &mut SectorMapBuilder,
        map: &DoomMap,
        texture_source: TextureSource,
    ) -> Result<(), String> {
        for (index, line) in plan.lines.iter_mut().enumerate() {
            line.scroller = self.index_of(self.scrollers_of(index, line))?;
        }
        let mut by_tag = Vec::from_iter(std::mem::take(&mut self.by_tag));
        by_tag.sort_by_key(|&(tag, _)| tag);
        let mut given = HashMap::new();
        for (tag, Tagged { mut properties, planes: [floor, ceiling, conveyor], sky_line, .. }) in
            by_tag
        {
            properties.scrollers = [self.index_of(floor)?, self.index_of(ceiling)?];
            properties.conveyor = self.index_of(conveyor)?;
            properties.sky_scroller = sky_line.map_or(NOTHING, |line| plan.lines[line].scroller);
            given.insert(tag, properties);
        }

        let shortest = shortest_textures(plan, map, texture_source);
        let mut indexes = HashMap::from([(SectorProperties::NONE, NOTHING)]);
        for (index, sector) in plan.sectors.iter_mut().enumerate() {
            let mut own = given.get(&sector.tag).copied().unwrap_or(SectorProperties::NONE);
            own.shortest_textures = shortest.get(&index).copied().unwrap_or_default();
            sector.properties = *indexes.entry(own).or_insert_with(|| {
                plan.properties.push(own);
                plan.properties.len() as u16 - 1
            });
        }
        plan.scrollers = self.scrollers;
        Ok(())
    }
}

/// For each sector that moves by it, the heights of the shortest lower and upper textures on either
/// side of its lines.
fn shortest_textures(
    plan: &SectorMapBuilder,
    map: &DoomMap,
    texture_source: TextureSource,
) -> HashMap<usize, [i16; 2]> {
    let of_lines = plan.lines.iter().map(|line| (line.action, line.tag, line.sides[1].sector));
    let of_events = plan.events.iter().map(|event| (event.action, event.tag, event.tag));
    let (mut tags, mut sectors) = (HashSet::new(), HashSet::new());
    for (action, tag, sector) in of_lines.chain(of_events) {
        match plan.actions.get(usize::from(action)).filter(|it| it.goal == Goal::SHORTEST_TEXTURE) {
            Some(action) if action.has(Action::LOCAL) => sectors.insert(usize::from(sector)),
            Some(_) => tags.insert(tag),
            None => false,
        };
    }
    let is_vanilla = plan.header.flags & (MapHeader::DOOM | MapHeader::BOOM) == MapHeader::DOOM;
    let mut shortest = HashMap::new();
    for sides in map.valid_lines().filter_map(|line| Some([line.front, line.back?])) {
        let is_wanted = |it: &usize| sectors.contains(it) || tags.contains(&map.sectors[*it].tag);
        for sector in sides.map(|side| side.sector).into_iter().filter(is_wanted) {
            let least: &mut [i16; 2] = shortest.entry(sector).or_insert([NO_HEIGHT; 2]);
            for [upper, _, lower] in sides.map(|side| side.textures) {
                for (least, name) in least.iter_mut().zip([lower, upper]) {
                    let height = name.map(|name| texture_source.wall_height(&map.names.all[name]));
                    let missing = if is_vanilla { MISSING_HEIGHT } else { NO_HEIGHT };
                    *least = height.unwrap_or(missing).min(*least);
                }
            }
        }
    }
    shortest
}
