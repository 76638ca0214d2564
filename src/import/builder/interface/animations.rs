//! A pack's animations with their pictures, before those are turned into posts.

use std::collections::BTreeMap;

use bytemuck::{Zeroable, bytes_of};

use crate::import::assets::picture::Picture;
use crate::pack::records::{Animation, Frame};
use crate::vga::WIDTH;

#[derive(Default)]
pub(crate) struct Animations(pub Vec<(Animation, Vec<Picture>)>);

fn record_of(steps: &[Picture]) -> Animation {
    Animation {
        directions: 1,
        steps: steps.len() as u16,
        tics_per_step: 1,
        width: steps[0].width as u8,
        height: steps[0].height as u8,
        ..Animation::zeroed()
    }
}

impl Animations {
    pub fn record(&self, index: u16) -> Option<Animation> {
        self.0.get(usize::from(index)).map(|(animation, _)| *animation)
    }

    /// The index of an animation of these steps, which are of one size, and at most 255×255.
    pub fn add(&mut self, steps: Vec<Picture>) -> u16 {
        let record = record_of(&steps);
        let is_same = |(other, pictures): &(Animation, _)| {
            bytes_of(other) == bytes_of(&record) && *pictures == steps
        };
        let index = self.0.iter().position(is_same).unwrap_or_else(|| {
            self.0.push((record, steps));
            self.0.len() - 1
        });
        index as u16
    }

    /// The same for steps that may be as wide as the screen. Gives the left edge of each piece, and
    /// its animation.
    pub fn add_in_pieces(&mut self, steps: &[Picture]) -> Vec<(i16, u16)> {
        let Picture { width, height, .. } = steps[0];
        let piece_width = if width > usize::from(u8::MAX) { WIDTH / 2 } else { width };
        let piece = |left: usize| {
            let size = [piece_width.min(width - left), height];
            (left as i16, self.add(steps.iter().map(|step| step.part([left, 0], size)).collect()))
        };
        (0..width).step_by(piece_width).map(piece).collect()
    }

    /// Leaves an animation with nothing to show.
    pub fn empty(&mut self, index: u16) {
        if let Some(entry) = self.0.get_mut(usize::from(index)) {
            let steps = vec![Picture::clear(1, 1)];
            *entry = (record_of(&steps), steps);
        }
    }

    /// If some animations are opaque, and are smaller with their commonest colour transparent, makes
    /// it so and gives that colour.
    pub fn take_out_background(&mut self, indexes: &[u16]) -> Option<u8> {
        let pictures = || indexes.iter().flat_map(|&index| &self.0[usize::from(index)].1);
        let mut uses = [0_usize; 256];
        for &pixel in pictures().flat_map(Picture::pixels) {
            uses[usize::from(pixel?)] += 1;
        }
        let colour = (0..=u8::MAX).max_by_key(|&colour| uses[usize::from(colour)])?;
        let (mut whole, mut holed) = (Vec::new(), Vec::new());
        for picture in pictures() {
            picture.to_posts(&mut whole);
            picture.without(colour).to_posts(&mut holed);
        }
        // Each post takes time to draw, so a small saving is not worth it.
        if 4 * holed.len() >= 3 * whole.len() {
            return None;
        }
        for &index in indexes {
            self.0[usize::from(index)].1.iter_mut().for_each(|it| *it = it.without(colour));
        }
        Some(colour)
    }

    /// The arrays of the art section: animations, frames and posts.
    pub fn to_arrays(&self) -> (Vec<Animation>, Vec<Frame>, Vec<u8>) {
        let (mut animations, mut frames, mut posts) = (Vec::new(), Vec::new(), Vec::new());
        // A step is held longer by naming it again, and postures share pictures. Neither takes more posts.
        let mut known = BTreeMap::new();
        for (animation, pictures) in &self.0 {
            let first_frame = frames.len().try_into().unwrap_or(u16::MAX);
            animations.push(Animation { first_frame, ..*animation });
            for picture in pictures {
                frames.push(*known.entry(picture).or_insert_with(|| picture.to_posts(&mut posts)));
            }
        }
        (animations, frames, posts)
    }
}
