//! A small level, with what the slower methods need to draw it in the engine's own textures.

use glam::{DVec2, DVec3, dvec2};
use mode13::import::Source;
use mode13::internals::records::Content;
use mode13::internals::{Area, content, depths, pack_of, sections};
use mode13::{Angle, Pose, Setup, Vga, ViewSize};

use crate::Failure;
use crate::diagram::trace::RenderTrace;
use crate::diagram::{ASPECT, to_point, unit_vector};
use crate::lab::sight::methods::{Cell, Walls, dda, distance, entry};
use crate::level::Level;

pub const SIZE: Cell = (12, 7);
/// Per cent of full light that is lost in a cell of depth.
const FADE: f64 = 4.0;

pub struct GridLevel {
    level: Level,
    pub walls: Walls,
    pub eye: Pose,
}

/// Where a ray meets a wall. Its depth is in lengths of its direction.
#[derive(Clone, Copy)]
pub struct Hit {
    pub depth: f64,
    pub cell: Cell,
}

/// The point of a wall, floor or ceiling that a pixel shows.
pub struct Surface {
    /// Its z is the height above the floor.
    pub position: DVec3,
    pub normal: DVec3,
    pub depth: f64,
    pub texel: u8,
}

/// Pixels from the eye to the screen, in a view of 60°.
pub fn focal_length(width: i16) -> f64 {
    let half = unit_vector(Angle::from_degrees(30));
    f64::from(width) / 2.0 * half.x / -half.y
}

/// The direction of a column's ray, through evenly spaced points of a camera plane one cell ahead.
pub fn camera_plane_ray(facing: Angle, column: i16, width: i16) -> DVec2 {
    let rightward = (f64::from(column) + 0.5 - f64::from(width) / 2.0) / focal_length(width);
    unit_vector(facing) + unit_vector(facing).perp() * rightward
}

/// How far the ray of a row, counted down from the horizon, rises in a cell of depth.
pub fn slope(row: i16, width: i16) -> f64 {
    -(f64::from(row) + 0.5) * ASPECT / focal_length(width)
}

impl GridLevel {
    pub fn new(map: [&str; SIZE.1 as usize], eye: DVec2, degrees: i32) -> Result<Self, Failure> {
        let settings =
            format!("light = 100\nfade = {FADE}\nfloor = floor_checker\nceiling = ceiling_stone");
        let legend = "[legend]\n# = wall brick\nB = wall blue_stone";
        let text = format!("{settings}\n{legend}\n[map]\n{}", map.join("\n"));
        let level = Level::begin(&Source::from_level_text("the lab", &text)?, 0, Setup::default())?;
        let cells = (0..SIZE.1).flat_map(|row| (0..SIZE.0).map(move |column| (column, row)));
        let walls =
            cells.filter(|&(column, row)| content(level.engine(), column, row) != Content::Open);
        let walls = Walls(walls.collect());
        let eye = Pose { position: to_point(eye), facing: Angle::from_degrees(degrees) };
        Ok(Self { level, walls, eye })
    }

    /// The engine's own frame, the area of the view in it, and a trace of its rays.
    pub fn draw(&mut self, width: i16, height: i16) -> (Box<Vga>, Area, RenderTrace) {
        let view = ViewSize::new(width as usize, height as usize).unwrap_or(ViewSize::FULL);
        let (trace, vga) = self.level.with(|engine| {
            engine.set_bare(true);
            let mut detail = engine.detail();
            detail.view = view;
            engine.set_detail(detail);
            engine.set_eye(Some(self.eye)).expect("the eye keeps to the room");
            RenderTrace::record(engine)
        });
        (vga, Area::of_view(view), trace)
    }

    /// The depth of each column of that picture.
    pub fn depths(&self) -> Vec<f64> {
        depths(self.level.engine()).map(|depth| depth.to_num()).collect()
    }

    /// The distance field: how far a position is from the nearest wall, and which wall that is.
    pub fn clearance(&self, position: DVec2) -> (f64, Cell) {
        let walls = self.walls.0.iter().map(|&wall| (distance(wall, position), wall));
        walls.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default()
    }

    /// The first wall that a ray hits, by the engine's DDA, and the number of steps taken.
    pub fn cast(&self, from: DVec2, direction: DVec2) -> (Hit, usize) {
        const BEYOND: f64 = 16.0;
        let line = [from, from + direction * BEYOND];
        let (cells, wall) = dda(&self.walls, line);
        let cell = wall.expect("the room is closed");
        (Hit { depth: entry(cell, line).unwrap_or(0.0) * BEYOND, cell }, cells.len() - 1)
    }

    /// What a ray hits when it rises by `slope`: the floor, the ceiling, or else the wall of `hit`.
    pub fn surface(&self, from: DVec2, direction: DVec2, slope: f64, hit: Hit) -> Surface {
        let (level, _, art) = sections(&pack_of(self.level.engine()));
        let depth = hit.depth.min(0.5 / slope.abs());
        let position = (from + direction * depth).extend(0.5 + slope * depth);
        let texel = |part: f64| (part.rem_euclid(1.0) * 64.0) as usize % 64;
        let (normal, texel) = match content(self.level.engine(), hit.cell.0, hit.cell.1) {
            Content::Wall(kind) if depth == hit.depth => {
                let offset =
                    position.truncate() - dvec2(hit.cell.0.into(), hit.cell.1.into()) - 0.5;
                let is_east_west = offset.x.abs() > offset.y.abs();
                let normal = if is_east_west { offset.with_y(0.0) } else { offset.with_x(0.0) };
                let normal = normal.normalize_or_zero();
                let texture =
                    &art.textures[usize::from(level.walls[usize::from(kind)].north_south)];
                let column = texel(-normal.perp_dot(position.truncate()));
                (normal.extend(0.0), texture.texel(column, texel(1.0 - position.z)))
            }
            _ => {
                let ground = level.surfaces[1 << level.layout.surface_shift() | 1];
                let flat = if slope < 0.0 { ground.floor } else { ground.ceiling };
                let flat = &art.flats[usize::from(flat)];
                (DVec3::Z * -slope.signum(), flat[texel(position.x)][texel(position.y)])
            }
        };
        Surface { position, normal, depth, texel }
    }

    /// Shades a texel. `light` is from 0 to 1.
    pub fn shade(&self, texel: u8, light: f64) -> u8 {
        let shades = sections(&pack_of(self.level.engine())).2.shades;
        shades.map_or(texel, |shades| {
            shades[((1.0 - light) * 32.0).clamp(0.0, 31.0) as usize][usize::from(texel)]
        })
    }

    /// Shades a surface with an approximation of the engine's distance lighting.
    pub fn distance_lit(&self, surface: &Surface) -> u8 {
        let light = 1.0 - surface.depth * FADE / 100.0 - surface.normal.x.abs() / 16.0;
        self.shade(surface.texel, light)
    }
}
