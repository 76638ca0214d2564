//! The navigation grid: points about 16 units apart, and what a player who stands on each would
//! touch. None of that changes in play, so each is computed once, when it is first needed.
//!
//! A point that is too near an obstacle is moved a little, so that a narrow passage has some.

use std::cell::OnceCell;

use glam::{IVec2, Vec2};
use mode13::Engine;
use mode13::internals::records::{Action, Line, NOTHING, Role, Trigger};
use mode13::internals::{self, SectorMap};

use super::effects::targets;
use crate::geometry::{CELL, HEIGHT, STEP, Segment, point, units, vector};

/// An index into the navigation grid, row by row.
pub type NavNode = usize;

pub const SPACING: f32 = 16.0;
/// How far a point may be moved along each axis, and how far its box keeps from a wall.
const SHIFTS: [f32; 7] = [0.0, 3.0, -3.0, 6.0, -6.0, 9.0, -9.0];
const CLEARANCE: f32 = 0.25;
/// How near it comes to a line to use it.
const REACH: f32 = 62.0;

pub struct Footprint {
    pub point: Vec2,
    /// The sectors that the player's box touches, beginning with that of its middle.
    pub sectors: Vec<usize>,
    /// The walls that the box is near.
    walls: Vec<Segment>,
    /// The walk-over teleports that the box is near.
    pub teleports: Vec<u16>,
    /// The walk-over lines that the box touches.
    pub walk_lines: Vec<u16>,
    /// The lines that are within reach of the use key, each with the lines before it.
    pub use_lines: Vec<(u16, Vec<u16>)>,
}

pub struct NavGrid<'a> {
    pub sector_map: SectorMap<'a>,
    pub radius: f32,
    segments: Vec<Segment>,
    /// For each sector, whether a line moves it.
    is_movable: Vec<bool>,
    /// The middle of each prop and doll, and how near to it the player's can be.
    props: Vec<(Vec2, f32)>,
    origin: Vec2,
    size: IVec2,
    footprints: Vec<OnceCell<Option<Box<Footprint>>>>,
}

fn is_wall(line: &Line) -> bool {
    line.sides[1].sector == NOTHING || line.flags & (Line::BLOCKS | Line::BLOCKS_PLAYER) != 0
}

impl<'a> NavGrid<'a> {
    /// `None` for a grid level.
    pub fn of(engine: &Engine<'a>) -> Option<Self> {
        let (level, rules, _) = internals::sections(&internals::pack_of(engine));
        let (sector_map, radius) = (level.sector_map()?, units(rules.radius));
        let present = Vec::from_iter(internals::entities(engine).map(|it| it.pose.position));
        let props = (level.things.iter())
            .filter(|thing| thing.role == Role::PROP && present.contains(&thing.position))
            .map(|thing| (vector(thing.position), radius + f32::from(thing.kind)));
        let dolls = internals::entities(engine).filter(|thing| thing.is_doll);
        let dolls = dolls.map(|doll| (vector(doll.pose.position), 2.0 * radius));
        let size = IVec2::from(sector_map.header.blocks.map(i32::from)) * (CELL / SPACING) as i32;
        let mut is_movable = vec![false; sector_map.sectors.len()];
        for sector in (0..sector_map.lines.len() as u16).flat_map(|line| targets(&sector_map, line))
        {
            is_movable[sector] = true;
        }
        Some(Self {
            is_movable,
            sector_map,
            radius,
            segments: sector_map.lines.iter().map(Segment::of).collect(),
            props: props.chain(dolls).collect(),
            origin: Vec2::from(sector_map.header.first_block.map(f32::from)) * CELL,
            size,
            footprints: (0..size.element_product()).map(|_| OnceCell::new()).collect(),
        })
    }

    pub fn len(&self) -> usize {
        self.footprints.len()
    }

    pub fn line(&self, index: u16) -> &'a Line {
        &self.sector_map.lines[usize::from(index)]
    }

    pub fn segment(&self, line: u16) -> Segment {
        self.segments[usize::from(line)]
    }

    /// Whether a line has only one side.
    pub fn is_solid(&self, line: u16) -> bool {
        self.line(line).sides[1].sector == NOTHING
    }

    /// The action of a line, if the player can activate it.
    pub fn action(&self, line: u16) -> Option<&'a Action> {
        let action = self.sector_map.actions.get(usize::from(self.line(line).action));
        action.filter(|action| !action.has(Action::NOT_PLAYER))
    }

    pub fn node(&self, point: Vec2) -> NavNode {
        let place = ((point - self.origin) / SPACING).as_ivec2().clamp(IVec2::ZERO, self.size - 1);
        (place.y * self.size.x + place.x) as NavNode
    }

    /// The node that is a number of steps east and south of another. Walls surround a map, so it
    /// does not matter that the end of a row is beside the start of the next.
    pub fn beside(&self, node: NavNode, steps: IVec2) -> Option<NavNode> {
        let other = node.checked_add_signed((steps.y * self.size.x + steps.x) as isize);
        other.filter(|&other| other < self.len())
    }

    /// The nodes within a number of steps of a position.
    pub fn around(&self, point: Vec2, steps: i32) -> impl Iterator<Item = NavNode> {
        let offsets = (-steps..=steps).flat_map(move |y| (-steps..=steps).map(move |x| [x, y]));
        offsets.filter_map(move |offset| self.beside(self.node(point), offset.into()))
    }

    /// The lines in the cells around a point.
    pub fn lines_near(&self, point: Vec2) -> Vec<u16> {
        let cell = (point / CELL).floor().as_ivec2();
        let lists =
            (0..9).map(|at| self.sector_map.lines_in(cell.x + at % 3 - 1, cell.y + at / 3 - 1));
        let mut lines = Vec::from_iter(lists.flatten().copied());
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    /// `None` if a wall or a prop is in the way.
    #[inline]
    pub fn footprint(&self, engine: &Engine, node: NavNode) -> Option<&Footprint> {
        self.footprints[node].get_or_init(|| self.survey(engine, node).map(Box::new)).as_deref()
    }

    /// Whether a wall is in the way from one point to the next, by more than `slack`.
    pub fn is_walled_off(&self, from: &Footprint, to: &Footprint, slack: f32) -> bool {
        let places = [0.2, 0.5, 0.8].map(|share| from.point.lerp(to.point, share));
        from.walls
            .iter()
            .any(|wall| places.iter().any(|&it| wall.cuts_box(it, self.radius - slack)))
    }

    /// Whether no wall crosses a path.
    pub fn is_clear(&self, path: Segment) -> bool {
        let steps = (path.start.distance(path.end) / CELL).ceil().max(1.0);
        let places =
            (0..=steps as u8).map(|step| path.start.lerp(path.end, f32::from(step) / steps));
        let mut lines = places.flat_map(|place| self.lines_near(place));
        !lines.any(|line| is_wall(self.line(line)) && self.segment(line).crosses(path))
    }

    fn survey(&self, engine: &Engine, node: NavNode) -> Option<Footprint> {
        let place = IVec2::new(node as i32 % self.size.x, node as i32 / self.size.x);
        let middle = self.origin + (place.as_vec2() + 0.5) * SPACING;
        let lines = self.lines_near(middle);
        let spot = self.best_spot(engine, middle, &lines)?;
        let has_trigger =
            |line: u16, trigger| self.action(line).is_some_and(|it| it.trigger == trigger);
        // Nodes often lie exactly on a line, which is in neither sector.
        let inside = point(spot + Vec2::new(0.3, 0.1));
        let mut sectors = vec![internals::nearest_sector(engine, inside)?];
        let own = &internals::sector_states(engine)[sectors[0]];
        // The engine names no sector outside the map, and none in a shut door.
        if own.ceiling > own.floor {
            internals::sector_at(engine, inside)?;
        }
        let mut walk_lines = Vec::new();
        for &line in lines.iter().filter(|&&line| self.segment(line).cuts_box(spot, self.radius)) {
            for sector in self.line(line).sides.map(|side| usize::from(side.sector)) {
                if !sectors.contains(&sector) {
                    sectors.push(sector);
                }
            }
            walk_lines.extend(has_trigger(line, Trigger::WALK).then_some(line));
        }
        let switches = lines.iter().filter(|&&line| has_trigger(line, Trigger::USE));
        let use_lines = switches.filter_map(|&line| {
            let segment = self.segment(line);
            let ray = Segment { start: spot, end: segment.aim_point(spot) };
            let is_before = |&other: &u16| other != line && self.segment(other).crosses(ray);
            (segment.normal().dot(spot - segment.start) > 4.0 && spot.distance(ray.end) < REACH)
                .then(|| (line, lines.iter().copied().filter(is_before).collect()))
        });
        let walls =
            lines.iter().filter(|&&line| is_wall(self.line(line))).map(|&line| self.segment(line));
        let walls = walls.filter(|wall| wall.cuts_box(spot, self.radius + SPACING)).collect();
        let teleports = Vec::from_iter(lines.iter().copied().filter(|&line| {
            self.action(line).is_some_and(|it| it.trigger == Trigger::WALK && it.deed.teleports())
                && self.segment(line).cuts_box(spot, self.radius + SPACING - 1.0)
        }));
        Some(Footprint {
            point: spot,
            sectors,
            teleports,
            walls,
            walk_lines,
            use_lines: use_lines.collect(),
        })
    }

    /// The nearest place to `middle` that is clear of walls and props, and if possible of ledges and
    /// low ceilings too.
    fn best_spot(&self, engine: &Engine, middle: Vec2, lines: &[u16]) -> Option<Vec2> {
        let own_index = internals::nearest_sector(engine, point(middle))?;
        let own = &self.sector_map.sectors[own_index];
        // How high a fixed ledge is. A low ceiling is the highest.
        let rise = |line: u16| {
            let sides = self.line(line).sides.map(|side| usize::from(side.sector));
            let fixed = sides.into_iter().filter(|&sector| !self.is_movable[sector]);
            let each = fixed.map(|sector| &self.sector_map.sectors[sector]).map(|it| {
                if units(it.ceiling - it.floor.max(own.floor)) < HEIGHT {
                    f32::MAX
                } else {
                    units(it.floor - own.floor)
                }
            });
            if self.is_movable[own_index] { 0.0 } else { each.fold(0.0, f32::max) }
        };
        let is_close = |line: &&u16| self.segment(**line).cuts_box(middle, self.radius + SPACING);
        let (walls, others): (Vec<u16>, Vec<u16>) =
            lines.iter().filter(is_close).partition(|&&line| is_wall(self.line(line)));
        // It keeps off only the highest ledge that it touches, since a lower one may be a narrow stair.
        let touched =
            others.iter().filter(|&&line| self.segment(line).cuts_box(middle, self.radius));
        let highest = touched.map(|&line| rise(line)).fold(STEP + 1.0, f32::max);
        let ledges = Vec::from_iter(others.iter().copied().filter(|&line| rise(line) >= highest));
        let is_within = |spot: Vec2, (prop, gap): (Vec2, f32), more: f32| {
            (prop - spot).abs().max_element() < gap + more
        };
        let props = Vec::from_iter(self.props.iter().filter(|&&it| is_within(middle, it, SPACING)));
        let touches = |lines: &[u16], spot| {
            lines.iter().any(|&line| self.segment(line).cuts_box(spot, self.radius + CLEARANCE))
        };
        let is_free = |&spot: &Vec2| {
            !touches(&walls, spot) && !props.iter().any(|&&prop| is_within(spot, prop, CLEARANCE))
        };
        if is_free(&middle) && !touches(&ledges, middle) {
            return Some(middle);
        }
        let spots = SHIFTS.iter().flat_map(|&y| SHIFTS.map(|x| middle + Vec2::new(x, y)));
        let rank = |&spot: &Vec2| (touches(&ledges, spot), spot.distance_squared(middle) as u32);
        spots.filter(is_free).min_by_key(rank)
    }
}
