//! The weapon in the player's hand: a billboard in front of everything, at the bottom of the view.

use fixed::types::U16F16;

use super::camera::Texels;
use super::detail::Detail;
use super::sprites::Billboard;
use crate::draw::ViewSize;
use crate::math::Fine;
use crate::pack::ArtSection;
use crate::vga::WIDTH;

#[derive(Clone, Copy)]
pub(crate) struct Hand {
    pub animation: u16,
    /// How far it is through the steps from `first_step` on, in 256ths. With none it shows step 0.
    pub progress: Option<u8>,
    pub first_step: u8,
    /// How far it has swung right, and sunk, in 256ths of the height of its box.
    pub rightward: i16,
    pub downward: u8,
    pub shade: u8,
}

impl Hand {
    pub(super) fn project(self, art: &ArtSection, detail: Detail) -> Option<Billboard> {
        let animation = art.animations.get(usize::from(self.animation))?;
        let first = u32::from(self.first_step);
        let steps = u32::from(animation.steps).saturating_sub(first);
        let step = self.progress.map_or(0, |part| first + u32::from(part) * steps / 256);
        let frame_index =
            animation.first_frame + (step as u16).min(animation.steps - 1) * animation.directions;
        let frame = &art.frames[usize::from(frame_index)];

        // Pixels for each texel. A zoom near one is rounded to one, so that all texels are the same size.
        let (width, half_height) = (detail.view.width(), detail.view.height() / 2);
        let room = width * ViewSize::LARGEST_WITH_BAR.height() / WIDTH;
        let zoom = U16F16::from_num(room) / u32::from(animation.span.clamp(32, 255));
        let zoom =
            if zoom.dist(U16F16::ONE) < const { U16F16::lit("0.16") } { U16F16::ONE } else { zoom };
        let texel_step = Texels::from_num(zoom.recip());

        let in_texels = |part: i16| i32::from(part) * i32::from(animation.height) / 256;
        let pixel_at = |texel: u8| {
            let from_middle = i32::from(texel) - i32::from(animation.anchor[0].clamp(-255, 255))
                + in_texels(self.rightward);
            let x = ((from_middle * zoom.to_bits().cast_signed()) >> U16F16::FRAC_NBITS)
                + width as i32 / 2;
            x.clamp(0, width as i32) as u16
        };
        let below_horizon = (U16F16::from_num(half_height) / zoom).ceil().to_num::<i32>();
        Some(Billboard {
            depth: Fine::ZERO,
            across: Texels::from_num(frame.left).saturating_add(texel_step >> 1),
            across_step: texel_step,
            half_step: texel_step >> 1,
            half_pixels: zoom << 1,
            left: pixel_at(frame.left),
            right: pixel_at(frame.right),
            frame: frame_index,
            source: 0,
            horizon: (i32::from(animation.height) - below_horizon - in_texels(self.downward.into()))
                as i16,
            shade: self.shade,
            reach: half_height as u8,
        })
    }
}
