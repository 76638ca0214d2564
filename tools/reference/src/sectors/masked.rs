//! The masked pass: draws sprites and masked midtextures over a column, from back to front (the
//! painter's algorithm).

use std::cell::OnceCell;
use std::ops::Range;

use mode13::internals::records::{Animation, Frame, MapHeader};
use mode13::internals::{self, Present};
use mode13::{Cells, Point};

use super::rays::{sector_at, side_of};
use super::scene::{HALF_STEP, SectorScene, ViewPoint, units, vector};
use super::textures::MAX_DISTANCE_LIGHTING;
use super::walls::Drawseg;
use crate::shared::frame_of;

/// Sprites nearer than this are not drawn.
const MIN_DEPTH: f64 = 4.0;
/// A sign takes up this many rows at the top of its box.
const SIGN_ROWS: f64 = 12.0;

/// An entity's sprite, or the sign over it, in view space.
pub struct Vissprite {
    position: Point,
    view_point: ViewPoint,
    animation: Animation,
    frame: Frame,
    /// The height of the top of its box.
    top: f64,
    is_sign: bool,
    /// The light of its sector. Finding that is slow, and most sprites are never seen.
    light: OnceCell<u8>,
}

impl SectorScene<'_> {
    /// Merges the two sorted lists, so that each sprite comes after the midtextures behind it.
    pub fn paint_masked_pass(
        &self,
        pixels: &mut [u8],
        slope: f64,
        drawsegs: &[Drawseg],
        sprites: &[Vissprite],
    ) {
        let mut lines = drawsegs.iter().rev().peekable();
        for sprite in sprites {
            while let Some(further) =
                lines.next_if(|line| line.hit.depth >= sprite.view_point.depth)
            {
                self.paint_midtexture(pixels, further);
            }
            self.paint_sprite(pixels, slope, sprite, lines.clone());
        }
        lines.for_each(|nearer| self.paint_midtexture(pixels, nearer));
    }

    fn paint_sprite<'p>(
        &self,
        pixels: &mut [u8],
        slope: f64,
        sprite: &Vissprite,
        nearer: impl Iterator<Item = &'p Drawseg<'p>>,
    ) {
        let ViewPoint { rightward, depth } = sprite.view_point;
        let across = f64::from(sprite.animation.anchor[0]) + slope * depth - rightward;
        let posts = sprite.frame.column(across as usize, self.art.posts);
        let Some(posts) = posts.filter(|_| across >= 0.0) else { return };
        for row in self.clip_sprite(sprite, nearer) {
            for post in posts {
                let down = sprite.top - self.height_at(row, depth) - f64::from(post.top);
                if let Some(&colour) = post.texels.get(down as usize).filter(|_| down >= 0.0) {
                    pixels[row] = self.lit(sprite, colour, pixels[row]);
                }
            }
        }
    }

    /// The rows of a sprite that the `nearer` lines in this column leave visible.
    fn clip_sprite<'p>(
        &self,
        sprite: &Vissprite,
        nearer: impl Iterator<Item = &'p Drawseg<'p>>,
    ) -> Range<usize> {
        let mut rows = 0..self.height;
        let place = vector(sprite.position).map(|part| part + HALF_STEP);
        for Drawseg { hit, front, back, clip } in nearer {
            let is_behind = side_of(&self.lines[hit.visible.line], place) != Some(hit.visible.side);
            if !is_behind
                && hit.visible.left.depth.max(hit.visible.right.depth) >= sprite.view_point.depth
            {
                continue;
            }
            let Some(back) = back.filter(|_| !clip.is_empty()) else { return 0..0 };
            if back.floor.height < front.floor.height || back.floor.height > self.eye_height {
                rows.end = rows.end.min(clip.end);
            }
            if back.ceiling.height > front.ceiling.height || back.ceiling.height < self.eye_height {
                rows.start = rows.start.max(clip.start);
            }
        }
        rows
    }

    /// What a sprite's texel of `colour` looks like, over the pixel `behind` it.
    fn lit(&self, sprite: &Vissprite, colour: u8, behind: u8) -> u8 {
        let Some(shades) = self.art.shades.filter(|_| !sprite.is_sign) else { return colour };
        if sprite.animation.flags & Animation::SHADOWY != 0 {
            return shades[Animation::SHADOW][usize::from(behind)];
        }
        if sprite.animation.flags & Animation::GLOWS != 0 {
            return colour;
        }
        let light = sprite.light.get_or_init(|| {
            // In a WAD's map, a thing that is exactly on a line is to the west of it.
            let is_doom = self.header.flags & MapHeader::DOOM != 0;
            let x = sprite.position.x - Cells::from_bits(is_doom.into());
            sector_at(self.lines, Point { x, ..sprite.position })
                .map_or(0, |sector| self.sectors[sector].light)
        });
        self.shaded(colour, light / 16, sprite.view_point.depth, MAX_DISTANCE_LIGHTING)
    }

    /// The sprites from back to front.
    pub fn sprites(&self) -> Vec<Vissprite> {
        let mut sprites = Vec::new();
        for thing in internals::entities(self.engine) {
            let body = self.project(&thing, thing.animation);
            let head =
                body.top - f64::from(self.art.frames[usize::from(body.animation.first_frame)].top);
            sprites.extend(thing.sign.map(|animation| {
                let sign = self.project(&thing, animation);
                Vissprite { top: sign.top.max(head + SIGN_ROWS), is_sign: true, ..sign }
            }));
            sprites.push(body);
        }
        sprites.retain(|sprite| sprite.view_point.depth >= MIN_DEPTH);
        sprites.sort_by(|one, other| one.view_point.depth.total_cmp(&other.view_point.depth));
        sprites.reverse();
        sprites
    }

    fn project(&self, thing: &Present, animation: u16) -> Vissprite {
        let frame = frame_of(self.engine, &self.art, thing, animation, self.error.radians);
        let animation = self.art.animations[usize::from(animation)];
        let position = thing.pose.position;
        let (feet, _) = thing.footing.expect("in a sector map, everything stands at some height");
        let view_point = self.to_view(vector(position));
        let top = units(feet) + f64::from(animation.anchor[1]);
        Vissprite {
            position,
            view_point,
            animation,
            frame,
            top,
            is_sign: false,
            light: OnceCell::new(),
        }
    }
}
