//! The engine's state and camera for one frame of a grid, converted to floating point.

use mode13::internals::records::{Content, Frame, Rules, Surface};
use mode13::internals::{self, ArtSection, LevelSection};
use mode13::{Detail, Engine, Point};

use crate::shared::{focal_length, frame_of, radians};

/// East and south, in cells.
pub type Vector = [f64; 2];

/// An entity's sprite, or the sign over it. It always faces the screen.
pub struct Sprite {
    pub frame: Frame,
    pub position: Vector,
    pub animation: usize,
    /// Whether it is a sign over a monster, which is never shaded.
    pub is_sign: bool,
    /// Texels by which it is raised.
    pub lift: f64,
}

pub struct GridScene<'a> {
    engine: &'a Engine<'a>,
    pub level: LevelSection<'a>,
    pub rules: &'a Rules,
    pub art: ArtSection<'a>,
    pub detail: Detail,
    pub eye: Vector,
    pub forward: Vector,
    /// Pixels that one cell covers at depth one, across and upward.
    pub focal_length: [f64; 2],
    /// How far each door is open, from 0 to 1.
    pub door_gaps: Vec<f64>,
    /// The north-west corner and the kind of wall of each moving pushwall.
    pub pushwalls: Vec<(Vector, u16)>,
    pub sprites: Vec<Sprite>,
}

fn vector(point: Point) -> Vector {
    [point.x.to_num(), point.y.to_num()]
}

impl<'a> GridScene<'a> {
    pub fn of(engine: &'a Engine<'a>) -> Self {
        let (level, rules, art) = internals::sections(&internals::pack_of(engine));
        let eye = engine.eye();
        let detail = engine.detail();
        let sprites = internals::entities(engine).flat_map(|thing| {
            let head = art.frames
                [usize::from(art.animations[usize::from(thing.animation)].first_frame)]
            .top;
            let animations = [Some((thing.animation, false)), thing.sign.map(|sign| (sign, true))];
            animations.into_iter().rev().flatten().map(move |(animation, is_sign)| Sprite {
                position: vector(thing.pose.position),
                frame: frame_of(engine, &art, &thing, animation, 0.0),
                animation: animation.into(),
                is_sign,
                lift: if is_sign { (12.0 - f64::from(head)).max(0.0) } else { 0.0 },
            })
        });
        Self {
            engine,
            level,
            rules,
            art,
            detail,
            eye: vector(eye.position).map(|part| part + 0.5 / 65_536.0),
            forward: [radians(eye.facing).cos(), -radians(eye.facing).sin()],
            focal_length: focal_length(engine),
            door_gaps: internals::door_gaps(engine).map(|gap| gap.to_num()).collect(),
            pushwalls: internals::sliding_walls(engine)
                .map(|(at, wall)| (vector(at), wall))
                .collect(),
            sprites: sprites.collect(),
        }
    }

    pub fn right(&self) -> Vector {
        [-self.forward[1], self.forward[0]]
    }

    /// The ray through a point `x` pixels right of the view's middle. Its length along the line of
    /// sight is one, so distances along it are depths.
    pub fn ray(&self, x: f64) -> Vector {
        [0, 1].map(|axis| self.forward[axis] + self.right()[axis] * x / self.focal_length[0])
    }

    /// The point on a ray at `depth`.
    pub fn along(&self, ray: Vector, depth: f64) -> Vector {
        [0, 1].map(|axis| self.eye[axis] + ray[axis] * depth)
    }

    pub fn content(&self, [column, row]: [i32; 2]) -> Content {
        internals::content(self.engine, column, row)
    }

    /// The surface at a point, unless it is off the map or in a wall that never moves.
    pub fn surface(&self, [x, y]: Vector) -> Option<Surface> {
        let layout = self.level.layout;
        let is_on_map =
            (0.0..layout.width.into()).contains(&x) && (0.0..layout.height.into()).contains(&y);
        let row_length = usize::from(layout.width).next_power_of_two();
        let surface = is_on_map.then(|| self.level.surfaces[y as usize * row_length + x as usize]);
        surface.filter(|surface| surface.light != 0)
    }

    /// The light map's value at a point, from 0 to 255, unless the point has no surface.
    pub fn darkness(&self, point: Vector) -> Option<f64> {
        let [x, y] = point.map(|part| (part.fract() * 4.0) as usize);
        Some(
            internals::light_patches(self.engine)[usize::from(self.surface(point)?.light)]
                [4 * y + x]
                .into(),
        )
    }

    /// Distance lighting: a colour as it looks at `depth`, where `darkness` gives the light map's
    /// value.
    pub fn shaded(&self, colour: u8, depth: f64, darkness: impl FnOnce() -> f64) -> u8 {
        let Some(shades) = self.art.shades else { return colour };
        let total = darkness() + (depth * self.rules.fade.to_num::<f64>()).floor();
        shades[(total / 8.0).min(31.0) as usize][usize::from(colour)]
    }
}
