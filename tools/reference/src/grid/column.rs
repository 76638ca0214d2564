//! Colours one column of the screen: the wall, the floor and ceiling, and then the sprites.
//!
//! Each pixel has a ray of its own, which drops by some `fall` for each cell of depth. If that ray
//! is between the floor and the ceiling at the wall's depth, the pixel shows the wall. If not, it
//! met the floor or the ceiling first, at depth `0.5 / |fall|`: that is floor casting.

use mode13::internals::records::Frame;

use super::dda::RayHit;
use super::scene::{GridScene, Sprite, Vector};
use crate::shared::Column;

/// Sprites nearer than this are not drawn.
const MIN_SPRITE_DEPTH: f64 = 0.2;

const PITCH_DARK: f64 = 255.0;

impl GridScene<'_> {
    /// The column of the view that is `x` pixels right of its middle, from the top. Its ray is at
    /// `ray_x`, which is the same unless two columns share one.
    pub fn column(&self, ray_x: f64, x: f64, billboards: &[Billboard]) -> Column {
        let ray = self.ray(ray_x);
        let hit = self.cast(ray);
        let mut pixels = Column::new();
        for row in 0..self.detail.view.height() {
            let fall = self.fall(row);
            // From 0 at the wall's top to 1 at its foot.
            let down = 0.5 + fall * hit.depth;
            let is_wall = down > 0.0 && down < 1.0;
            pixels.push(if is_wall {
                self.wall(ray, &hit, down)
            } else {
                self.floor_or_ceiling(ray, fall)
            });
        }
        // The wall's depth is this column's entry in the z-buffer.
        for billboard in billboards.iter().filter(|billboard| billboard.depth < hit.depth) {
            self.paint_sprite(&mut pixels, x, billboard);
        }
        pixels
    }

    /// How far a row's ray falls, in cells, for each cell of depth.
    fn fall(&self, row: usize) -> f64 {
        (row as f64 + 0.5 - self.detail.view.height() as f64 / 2.0) / self.focal_length[1]
    }

    fn wall(&self, ray: Vector, hit: &RayHit, down: f64) -> u8 {
        let column = if hit.reversed { 63 - texel(hit.offset) } else { texel(hit.offset) };
        let colour = self.art.textures[usize::from(hit.texture)].texel(column, texel(down));
        self.shaded(colour, hit.depth, || self.wall_darkness(ray, hit))
    }

    /// The light map has 4 × 4 squares to a cell. A wall blends the two nearest to its foot.
    fn wall_darkness(&self, ray: Vector, hit: &RayHit) -> f64 {
        let square = |number: f64| {
            let mut point = self.along(ray, hit.depth);
            point[hit.axis] -= 0.125 * ray[hit.axis].signum();
            // The tiny offsets choose the right square when a moving face is exactly on a square's
            // edge.
            point[1 - hit.axis] = hit.start + (number + 0.5) / 4.0 + 1e-9;
            point[hit.axis] += 1e-9;
            self.darkness(point)
        };
        let or_nearest =
            |number: f64| square(number).or(square(number.clamp(0.0, 3.0))).unwrap_or(PITCH_DARK);
        let place = (texel(hit.offset) as f64 + 0.5) / 16.0 - 0.5;
        let (first, second) = (or_nearest(place.floor()), or_nearest(place.floor() + 1.0));
        let side = if hit.axis == 0 { self.rules.side_darkness.into() } else { 0.0 };
        (first + (second - first) * (place - place.floor())).floor() + side
    }

    fn floor_or_ceiling(&self, ray: Vector, fall: f64) -> u8 {
        let depth = 0.5 / fall.abs();
        let layout = self.level.layout;
        if self.art.shades.is_none() || self.detail.flat_floors {
            let colour = if fall > 0.0 { layout.floor_colour } else { layout.ceiling_colour };
            return self.shaded(colour, depth, || layout.flat_darkness.into());
        }
        let point = self.along(ray, depth);
        let surface = self.surface(point).unwrap_or_default();
        let flat =
            &self.art.flats[usize::from(if fall > 0.0 { surface.floor } else { surface.ceiling })];
        let colour = flat[texel(point[0].fract())][texel(point[1].fract())];
        self.shaded(colour, depth, || self.darkness(point).unwrap_or(PITCH_DARK))
    }

    /// A sprite's column is stored as posts: vertical runs of opaque texels.
    fn paint_sprite(&self, pixels: &mut [u8], x: f64, billboard: &Billboard) {
        let across = 0.5 + x / self.focal_length[0] * billboard.depth - billboard.rightward;
        if !(0.0..1.0).contains(&across) {
            return;
        }
        let darkness = || self.darkness(billboard.position).unwrap_or(PITCH_DARK);
        for post in billboard.frame.column(texel(across), self.art.posts).into_iter().flatten() {
            for (row, pixel) in pixels.iter_mut().enumerate() {
                let down = 64.0 * (0.5 + self.fall(row) * billboard.depth) + billboard.lift
                    - f64::from(post.top);
                if down >= 0.0
                    && let Some(&colour) = post.texels.get(down as usize)
                {
                    *pixel = if billboard.is_sign {
                        colour
                    } else {
                        self.shaded(colour, billboard.depth, darkness)
                    };
                }
            }
        }
    }

    /// The sprites from back to front.
    pub fn billboards(&self) -> Vec<Billboard> {
        let mut billboards: Vec<_> =
            self.sprites.iter().rev().map(|sprite| self.project(sprite)).collect();
        billboards.retain(|billboard| billboard.depth >= MIN_SPRITE_DEPTH);
        billboards.sort_by(|one, other| other.depth.total_cmp(&one.depth));
        billboards
    }

    fn project(&self, sprite: &Sprite) -> Billboard {
        let animation = self.art.animations[sprite.animation];
        let [east, south] = [0, 1].map(|axis| sprite.position[axis] - self.eye[axis]);
        let dot = |direction: Vector| east * direction[0] + south * direction[1];
        Billboard {
            depth: dot(self.forward) - animation.nearer.to_num::<f64>(),
            rightward: dot(self.right()),
            position: sprite.position,
            frame: sprite.frame,
            is_sign: sprite.is_sign,
            lift: sprite.lift,
        }
    }
}

/// A sprite in view space.
pub struct Billboard {
    depth: f64,
    /// Cells from the line of sight to its centre.
    rightward: f64,
    position: Vector,
    frame: Frame,
    is_sign: bool,
    lift: f64,
}

/// Which of 64 texels holds `fraction`.
fn texel(fraction: f64) -> usize {
    (fraction * 64.0).clamp(0.0, 63.0) as usize
}
