//! Paints sprites and masked walls over a column, from back to front.

use std::cell::OnceCell;
use std::ops::Range;

use mode13::Point;
use mode13::internals::records::{Animation, Frame};
use mode13::internals::{self, Present};

use super::lines::{sector_at, side_of};
use super::scene::{NUDGE, Scene, Seen, units, vector};
use super::surfaces::MOST_DISTANCE_LIGHTING;
use super::window::Passage;
use crate::shared::frame_of;

/// Sprites nearer than this are not drawn.
const NEAREST: f64 = 4.0;
/// A sign is in so many of the top rows of its box.
const SIGN_ROWS: f64 = 12.0;

pub struct Sprite {
    position: Point,
    seen: Seen,
    animation: Animation,
    frame: Frame,
    /// The height of the top of its box.
    top: f64,
    is_sign: bool,
    /// The light of its sector. Finding that is slow, and most sprites are never seen.
    light: OnceCell<u8>,
}

impl Scene<'_> {
    /// The sprites from back to front.
    pub fn sprites(&self) -> Vec<Sprite> {
        let mut sprites = Vec::new();
        for thing in internals::entities(self.engine) {
            let body = self.project(&thing, thing.animation);
            let head =
                body.top - f64::from(self.art.frames[usize::from(body.animation.first_frame)].top);
            sprites.extend(thing.sign.map(|animation| {
                let sign = self.project(&thing, animation);
                Sprite { top: sign.top.max(head + SIGN_ROWS), is_sign: true, ..sign }
            }));
            sprites.push(body);
        }
        sprites.retain(|sprite| sprite.seen.depth >= NEAREST);
        sprites.sort_by(|one, other| one.seen.depth.total_cmp(&other.seen.depth));
        sprites.reverse();
        sprites
    }

    fn project(&self, thing: &Present, animation: u16) -> Sprite {
        let frame = frame_of(self.engine, &self.art, thing, animation);
        let (animation, position) =
            (self.art.animations[usize::from(animation)], thing.pose.position);
        let (feet, _) = thing.footing.expect("in a sector map, everything stands at some height");
        let (seen, top) =
            (self.see(vector(position)), units(feet) + f64::from(animation.anchor[1]));
        Sprite { position, seen, animation, frame, top, is_sign: false, light: OnceCell::new() }
    }

    pub fn overlay(&self, pixels: &mut [u8], slope: f64, passages: &[Passage], sprites: &[Sprite]) {
        let mut lines = passages.iter().rev().peekable();
        for sprite in sprites {
            while let Some(further) = lines.next_if(|line| line.hit.depth >= sprite.seen.depth) {
                self.paint_masked(pixels, further);
            }
            self.paint_sprite(pixels, slope, sprite, lines.clone());
        }
        lines.for_each(|nearer| self.paint_masked(pixels, nearer));
    }

    fn paint_sprite<'p>(
        &self,
        pixels: &mut [u8],
        slope: f64,
        sprite: &Sprite,
        nearer: impl Iterator<Item = &'p Passage<'p>>,
    ) {
        let Seen { rightward, depth } = sprite.seen;
        let across = f64::from(sprite.animation.anchor[0]) + slope * depth - rightward;
        let posts = sprite.frame.column(across as usize, self.art.posts);
        let Some(posts) = posts.filter(|_| across >= 0.0) else { return };
        for row in self.rows_left(sprite, nearer) {
            for post in posts {
                let down = sprite.top - self.height_at(row, depth) - f64::from(post.top);
                if let Some(&colour) = post.texels.get(down as usize).filter(|_| down >= 0.0) {
                    pixels[row] = self.lit(sprite, colour, pixels[row]);
                }
            }
        }
    }

    /// The rows to which the lines that are `nearer` in this column limit a sprite.
    fn rows_left<'p>(
        &self,
        sprite: &Sprite,
        nearer: impl Iterator<Item = &'p Passage<'p>>,
    ) -> Range<usize> {
        let (mut rows, place) = (0..self.height, vector(sprite.position).map(|part| part + NUDGE));
        for Passage { hit, front, back, window } in nearer {
            let is_behind = side_of(&self.lines[hit.face.line], place) != Some(hit.face.side);
            if !is_behind && hit.face.left.depth.max(hit.face.right.depth) >= sprite.seen.depth {
                continue;
            }
            let Some(back) = back.filter(|_| !window.is_empty()) else { return 0..0 };
            if back.floor.height < front.floor.height || back.floor.height > self.eye_height {
                rows.end = rows.end.min(window.end);
            }
            if back.ceiling.height > front.ceiling.height || back.ceiling.height < self.eye_height {
                rows.start = rows.start.max(window.start);
            }
        }
        rows
    }

    /// What a sprite's texel of `colour` looks like, over the pixel `behind` it.
    fn lit(&self, sprite: &Sprite, colour: u8, behind: u8) -> u8 {
        let Some(shades) = self.art.shades.filter(|_| !sprite.is_sign) else { return colour };
        if sprite.animation.flags & Animation::SHADOWY != 0 {
            return shades[Animation::SHADOW][usize::from(behind)];
        }
        if sprite.animation.flags & Animation::GLOWS != 0 {
            return colour;
        }
        let light = sprite.light.get_or_init(|| {
            sector_at(self.lines, sprite.position).map_or(0, |sector| self.sectors[sector].light)
        });
        self.shaded(colour, light / 16, sprite.seen.depth, MOST_DISTANCE_LIGHTING)
    }
}
