//! The engine's state for one frame of a sector map in floating point, with the view transform and
//! the projection.

use mode13::internals::records::{Line, MapHeader, NOTHING, UNIT};
use mode13::internals::{self, ArtSection, SectorMap};
use mode13::{Cells, Colour, Engine, Point};

use crate::shared::{focal_length, radians};

/// Half the smallest step of the engine's coordinates. A position stands for the middle of its
/// step.
pub const HALF_STEP: f64 = 1.0 / 2048.0;

/// East and south.
pub type Vector = [f64; 2];

/// A point in view space: right of the line of sight, and along it.
#[derive(Clone, Copy)]
pub struct ViewPoint {
    pub rightward: f64,
    pub depth: f64,
}

/// A floor or a ceiling.
#[derive(Clone, Copy, PartialEq)]
pub struct Plane {
    pub height: f64,
    pub tile: u16,
    pub light: u8,
}

#[derive(Clone, Copy)]
pub struct Sector {
    pub floor: Plane,
    pub ceiling: Plane,
    pub light: u8,
}

/// An error that is added on purpose, to find what rounding could explain. It is zero in a picture.
#[derive(Clone, Copy, Default)]
pub struct RoundingError {
    /// Across and down a tile.
    pub texels: [f64; 2],
    pub shades: f64,
    /// In the direction that a sprite is seen from.
    pub radians: f64,
}

#[derive(Clone)]
pub struct SectorScene<'a> {
    pub engine: &'a Engine<'a>,
    pub header: &'a MapHeader,
    pub lines: &'a [Line],
    pub sectors: Vec<Sector>,
    pub art: ArtSection<'a>,
    pub black: u8,
    pub tic: u32,
    pub eye: Vector,
    pub eye_height: f64,
    /// Radians leftward from east.
    pub facing: f64,
    pub forward: Vector,
    pub width: usize,
    pub height: usize,
    pub focal_length: [f64; 2],
    /// How far a pixel is sampled from its top, and from its left.
    pub sample: f64,
    pub error: RoundingError,
}

/// A length in units, of which a cell has 64.
pub fn units(length: Cells) -> f64 {
    length.to_num::<f64>() / UNIT.to_num::<f64>()
}

pub fn vector(point: Point) -> Vector {
    [units(point.x), units(point.y)]
}

impl<'a> SectorScene<'a> {
    pub fn of(engine: &'a Engine<'a>, map: &SectorMap<'a>) -> Self {
        let (_, _, art) = internals::sections(&internals::pack_of(engine));
        let states = internals::sector_states(engine);
        let sectors = states.iter().zip(map.sectors).map(|(now, initial)| {
            // In Boom, a floor or a ceiling may take its light from another sector.
            let controls = map.properties_at(now.properties).map_or([NOTHING; 2], |it| it.lights);
            let lights = controls.map(|it| states.get(usize::from(it)).unwrap_or(now).light);
            let plane = |height, tile, light| Plane { height: units(height), tile, light };
            Sector {
                floor: plane(now.floor, now.floor_tile, lights[0]),
                ceiling: plane(now.ceiling, initial.ceiling_tile, lights[1]),
                light: now.light,
            }
        });
        let view = engine.detail().view;
        let facing = radians(engine.eye().facing);
        Self {
            engine,
            header: map.header,
            lines: map.lines,
            sectors: sectors.collect(),
            art,
            black: art.palette.nearest(Colour::new(0, 0, 0)),
            tic: engine.tally().tics,
            eye: vector(engine.eye().position).map(|part| part + HALF_STEP),
            eye_height: units(internals::eye_height(engine)) - HALF_STEP,
            facing,
            forward: [facing.cos(), -facing.sin()],
            width: view.width(),
            height: view.height(),
            focal_length: focal_length(engine),
            sample: f64::from(map.header.centred) / 2.0,
            error: RoundingError::default(),
        }
    }

    /// The view transform: moves the origin to the eye, and turns the axes to its facing.
    pub fn to_view(&self, point: Vector) -> ViewPoint {
        let [east, south] = [0, 1].map(|axis| point[axis] - self.eye[axis]);
        let [x, y] = self.forward;
        ViewPoint { rightward: south * x - east * y, depth: east * x + south * y }
    }

    /// The point at `depth` on the ray that goes `slope` units rightward for each unit of depth.
    pub fn along(&self, slope: f64, depth: f64) -> Vector {
        let [x, y] = self.forward;
        [self.eye[0] + (x - y * slope) * depth, self.eye[1] + (y + x * slope) * depth]
    }

    /// Pixels from the horizon down to where a row is sampled.
    pub fn below_horizon(&self, row: usize) -> f64 {
        row as f64 + self.sample - self.height as f64 / 2.0
    }

    /// The height that a row sees at `depth`.
    pub fn height_at(&self, row: usize, depth: f64) -> f64 {
        self.eye_height - self.below_horizon(row) * depth / self.focal_length[1]
    }

    /// The first row that is below an edge. It may be one past the last of the view.
    pub fn row_below(&self, height: f64, depth: f64) -> usize {
        let rise = (height - self.eye_height) * self.focal_length[1] / depth;
        let rows = self.height as f64;
        (rows / 2.0 - rise - self.sample).ceil().clamp(0.0, rows) as usize
    }
}
