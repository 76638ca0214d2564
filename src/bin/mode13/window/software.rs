//! Scales the picture on the processor, for machines with no graphics adapter.

use std::num::NonZeroU32;
use std::sync::Arc;

use mode13::WIDTH;
use softbuffer::{Context, SoftBufferError, Surface};
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::display::Viewport;
use super::picture::{LINES, Picture};
use crate::Failure;

const WHOLE: u32 = 256;

pub struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
}

impl Software {
    pub fn new(window: &Arc<Window>) -> Result<Self, SoftBufferError> {
        Ok(Self { surface: Surface::new(&Context::new(window.clone())?, window.clone())? })
    }

    pub fn present(
        &mut self,
        picture: &Picture,
        size: PhysicalSize<u32>,
        viewport: Viewport,
    ) -> Result<(), Failure> {
        self.surface
            .resize(NonZeroU32::try_from(size.width)?, NonZeroU32::try_from(size.height)?)?;
        let mut buffer = self.surface.buffer_mut()?;
        scale(picture, &mut buffer, size.width as usize, viewport);
        Ok(buffer.present()?)
    }
}

/// What one of the window's pixels covers: a source pixel, and so many 256ths of the next.
#[derive(Clone, Copy)]
struct Tap {
    first: usize,
    next: usize,
    share: u32,
}

fn taps(source: usize, target: u32) -> impl Iterator<Item = Tap> {
    let target = target as usize;
    (0..target).map(move |pixel| {
        let first = pixel * source / target;
        let overhang = ((pixel + 1) * source).saturating_sub((first + 1) * target);
        Tap {
            first,
            next: (first + 1).min(source - 1),
            share: (overhang * WHOLE as usize / source) as u32,
        }
    })
}

fn blend(first: u32, next: u32, share: u32) -> u32 {
    let mix =
        |mask: u32| (((first & mask) * (WHOLE - share) + (next & mask) * share) / WHOLE) & mask;
    mix(0xff_00ff) | mix(0x00_ff00)
}

fn scale(picture: &Picture, window: &mut [u32], window_width: usize, viewport: Viewport) {
    let across: Vec<Tap> = taps(WIDTH, viewport.width).collect();
    // A window too short to show every line still has room for each row, which is two of them.
    let pitch = if (viewport.height as usize) < LINES { 2 } else { 1 };
    let mut down = taps(LINES / pitch, viewport.height);
    let (mut scaled, mut scaled_from) = (Vec::new(), None);
    for (y, row) in window.chunks_exact_mut(window_width).enumerate() {
        row.fill(0);
        let Some(tap) = (y >= viewport.top as usize).then(|| down.next()).flatten() else {
            continue;
        };
        let (upper, lower) = (&picture.0[tap.first * pitch], &picture.0[tap.next * pitch]);
        let dimming =
            ((1.0 - viewport.brightness(y as u32 - viewport.top)) * f64::from(WHOLE)) as u32;
        let line: [u32; WIDTH] =
            std::array::from_fn(|x| blend(blend(upper[x], lower[x], tap.share), 0, dimming));
        if scaled_from.replace(line) != Some(line) {
            scaled.clear();
            scaled
                .extend(across.iter().map(|tap| blend(line[tap.first], line[tap.next], tap.share)));
        }
        row[viewport.left as usize..][..scaled.len()].copy_from_slice(&scaled);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_1920_by_1080_every_pixel_has_the_same_area_and_a_sharp_core() {
        let viewport = Viewport::within(PhysicalSize::new(1920, 1080)).unwrap();
        for (x, y) in [(0, 0), (1, 1), (2, 2), (101, 53), (318, 198), (319, 199)] {
            let (mut picture, mut window) = (Picture::black(), vec![7; 1920 * 1080]);
            (picture.0[2 * y][x], picture.0[2 * y + 1][x]) = (255, 255);
            scale(&picture, &mut window, 1920, viewport);
            let area = f64::from(window.iter().sum::<u32>()) / 255.0;
            assert!((area - 4.5 * 5.4).abs() < 0.1, "pixel {x},{y} covers {area}");
            assert!(window.iter().filter(|&&pixel| pixel == 255).count() >= 4 * 4);
        }
    }
}
