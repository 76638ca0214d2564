//! Shows a picture in a window of any size, at 4:3.
//!
//! A VGA pixel seldom covers a whole number of the window's. Taking the nearest would make some
//! wider than others, and blending throughout would blur. So only a window pixel that straddles an
//! edge is blended, in proportion: every VGA pixel gets the same area, and stays sharp.

use std::sync::Arc;

use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::Picture;
use super::gpu::Gpu;
use super::picture::LINES;
use super::software::Software;
use crate::Failure;

pub enum Display {
    Gpu(Box<Gpu>),
    Software(Software),
}

/// The part of the window that the picture fills, in the window's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
    /// How many scan lines to show, or zero.
    pub scan_lines: u32,
}

impl Viewport {
    /// The largest 4:3 rectangle, centred, if the window has room for any.
    pub fn within(window: PhysicalSize<u32>) -> Option<Self> {
        let width = window.width.min(window.height * 4 / 3);
        let height = window.height.min(window.width * 3 / 4);
        let (left, top) = ((window.width - width) / 2, (window.height - height) / 2);
        (width > 0 && height > 0).then_some(Self { left, top, width, height, scan_lines: 0 })
    }

    /// Shows a gap after each of the 400 lines, or after each two if there is no room for that.
    fn with_scan_lines(self) -> Self {
        let counts = [LINES as u32, LINES as u32 / 2];
        Self {
            scan_lines: counts.into_iter().find(|count| 2 * count <= self.height).unwrap_or(0),
            ..self
        }
    }

    /// How bright a row of the viewport is, from 0 to 1.
    pub fn brightness(self, row: u32) -> f64 {
        let line = f64::from(row) / f64::from(self.height) * f64::from(self.scan_lines);
        let gap = 0.5 + 0.5 * (std::f64::consts::TAU * line).cos();
        if self.scan_lines == 0 { 1.0 } else { 1.0 - 0.45 * gap }
    }
}

impl Display {
    pub fn new(window: &Arc<Window>) -> Result<Self, Failure> {
        match Gpu::new(window) {
            Ok(gpu) => Ok(Self::Gpu(Box::new(gpu))),
            Err(cause) => {
                let cause = match cause {
                    pixels::Error::AdapterNotFound => "no graphics adapter was found".into(),
                    other => format!("the graphics adapter cannot be used ({other})"),
                };
                eprintln!("note: {cause}, so the window is drawn in software, with softbuffer");
                Ok(Self::Software(Software::new(window)?))
            }
        }
    }

    pub fn present(
        &mut self,
        window: &Window,
        picture: &Picture,
        scan_lines: bool,
    ) -> Result<(), Failure> {
        loop {
            let size = window.inner_size();
            let Some(viewport) = Viewport::within(size) else { return Ok(()) };
            let viewport = if scan_lines { viewport.with_scan_lines() } else { viewport };
            window.pre_present_notify();
            let shown = match self {
                Self::Gpu(gpu) => gpu.present(picture, size, viewport),
                Self::Software(software) => {
                    software.present(picture, size, viewport).map(|()| true)
                }
            };
            if shown.map_err(|cause| format!("the window cannot be drawn: {cause}"))? {
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_picture_is_4_by_3_and_centred() {
        let within = |width, height| Viewport::within(PhysicalSize::new(width, height));
        assert_eq!(
            within(1920, 1080),
            Some(Viewport { left: 240, top: 0, width: 1440, height: 1080, scan_lines: 0 })
        );
        assert_eq!(
            within(400, 1000),
            Some(Viewport { left: 0, top: 350, width: 400, height: 300, scan_lines: 0 })
        );
        assert_eq!(within(0, 0), None);
        assert_eq!(within(1, 500), None);
    }
}
