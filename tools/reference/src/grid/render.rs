//! Works out the colour of each pixel.

use mode13::internals::records::Frame;

use super::rays::Hit;
use super::scene::{Entity, Scene, Vector};

/// Sprites nearer than this are not drawn.
const NEAREST_SPRITE: f64 = 0.2;

const PITCH_DARK: f64 = 255.0;

/// A figure, as the eye sees it.
pub struct Sprite {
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

impl Scene<'_> {
    /// The sprites from back to front.
    pub fn sprites(&self) -> Vec<Sprite> {
        let mut sprites: Vec<_> =
            self.entities.iter().rev().map(|entity| self.project(entity)).collect();
        sprites.retain(|sprite| sprite.depth >= NEAREST_SPRITE);
        sprites.sort_by(|one, other| other.depth.total_cmp(&one.depth));
        sprites
    }

    fn project(&self, entity: &Entity) -> Sprite {
        let animation = self.art.animations[entity.animation];
        let [east, south] = [0, 1].map(|axis| entity.position[axis] - self.eye[axis]);
        let dot = |direction: Vector| east * direction[0] + south * direction[1];
        Sprite {
            depth: dot(self.forward) - animation.nearer.to_num::<f64>(),
            rightward: dot(self.right()),
            position: entity.position,
            frame: entity.frame,
            is_sign: entity.is_sign,
            lift: entity.lift,
        }
    }

    /// The column of the view that is `x` pixels right of its middle, from the top.
    pub fn column(&self, x: f64, sprites: &[Sprite]) -> Vec<u8> {
        let ray = self.ray(x);
        let hit = self.cast(ray);
        let rows = self.detail.view.height();
        // How far each row's ray falls, in cells, for each cell of depth.
        let fall = |row: usize| (row as f64 + 0.5 - rows as f64 / 2.0) / self.focal_length[1];

        let mut pixels: Vec<u8> = (0..rows)
            .map(|row| match 0.5 + fall(row) * hit.depth {
                down if down > 0.0 && down < 1.0 => self.wall(ray, &hit, down),
                _ => self.floor_or_ceiling(ray, fall(row)),
            })
            .collect();

        for sprite in sprites.iter().filter(|sprite| sprite.depth < hit.depth) {
            let across = 0.5 + x / self.focal_length[0] * sprite.depth - sprite.rightward;
            let posts = sprite.frame.column(texel(across), self.art.posts);
            for post in posts.filter(|_| (0.0..1.0).contains(&across)).into_iter().flatten() {
                for (row, pixel) in pixels.iter_mut().enumerate() {
                    let down =
                        64.0 * (0.5 + fall(row) * sprite.depth) + sprite.lift - f64::from(post.top);
                    if let Some(&colour) = post.texels.get(down as usize).filter(|_| down >= 0.0) {
                        let darkness = || self.darkness(sprite.position).unwrap_or(PITCH_DARK);
                        *pixel = if sprite.is_sign {
                            colour
                        } else {
                            self.shaded(colour, sprite.depth, darkness)
                        };
                    }
                }
            }
        }
        pixels
    }

    fn wall(&self, ray: Vector, hit: &Hit, down: f64) -> u8 {
        let column = if hit.reversed { 63 - texel(hit.offset) } else { texel(hit.offset) };
        let colour = self.art.textures[usize::from(hit.texture)].texel(column, texel(down));
        self.shaded(colour, hit.depth, || self.wall_darkness(ray, hit))
    }

    /// A blend of the two nearest squares of light at the wall's foot.
    fn wall_darkness(&self, ray: Vector, hit: &Hit) -> f64 {
        let square = |number: f64| {
            let mut point = self.along(ray, hit.depth);
            point[hit.axis] -= 0.125 * ray[hit.axis].signum();
            // The nudge keeps a moving face that lines up with the squares in the right one.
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
        let (depth, layout) = (0.5 / fall.abs(), self.level.layout);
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
}
