//! Draws one view both ways, and measures the difference.

use std::path::Path;

use mode13::import::Error;
use mode13::internals::{self, Area, save_png};
use mode13::{Colour, Engine, Palette, Vga};

use crate::scene::Scene;

/// A ray that passes within this many pixels of a wall's edge may rightly fall on either side.
const EDGE_PIXELS: f64 = 0.002;

/// The engine's view beside the reference's.
pub struct Comparison {
    width: usize,
    fixed: Vec<u8>,
    float: Vec<u8>,
    palette: Palette,
    /// Pixels that are not the same in both.
    pub different: usize,
    /// Rays that the engine let through a wall that should have stopped them.
    pub leaks: usize,
}

impl Comparison {
    /// Draws what `engine` sees now, and leaves it bare.
    pub fn of(engine: &mut Engine) -> Self {
        let mut vga = Vga::new();
        engine.set_bare(true);
        engine.forget_screen();
        engine.draw(&mut vga, &mut ());
        let scene = Scene::of(engine);
        let (view, width) = (Area::of_view(scene.detail.view), scene.detail.view.width());
        let rows = &vga.memory()[view.top as usize..view.bottom as usize];
        let fixed: Vec<u8> =
            rows.iter().flat_map(|row| &row[view.left as usize..][..width]).copied().collect();

        let (mut float, mut leaks, sprites) = (vec![0; fixed.len()], 0, scene.sprites());
        let wide = if scene.detail.half_rays { 2 } else { 1 };
        for (ray, depth) in internals::depths(engine).enumerate() {
            let x = (ray as f64 + 0.5) * wide as f64 - width as f64 / 2.0;
            for (row, colour) in scene.column(x, &sprites).into_iter().enumerate() {
                float[row * width + ray * wide..][..wide].fill(colour);
            }
            let is_beyond =
                |x| depth.to_num::<f64>() > scene.cast(scene.ray(x)).depth * 1.001 + 1e-5;
            leaks += usize::from([x, x - EDGE_PIXELS, x + EDGE_PIXELS].into_iter().all(is_beyond));
        }
        let different = fixed.iter().zip(&float).filter(|(fixed, float)| fixed != float).count();
        Self { width, fixed, float, palette: *vga.dac(), different, leaks }
    }

    /// Pixels in the view.
    pub fn pixels(&self) -> usize {
        self.fixed.len()
    }

    /// The percentage of pixels that are the same in both.
    pub fn identical(&self) -> f64 {
        100.0 * (1.0 - self.different as f64 / self.pixels() as f64)
    }

    /// Saves three panels: the engine's view, the reference's, and white wherever they differ.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let [black, white] =
            [0, 63].map(|level| self.palette.nearest(Colour::new(level, level, level)));
        let mut panels = Vec::new();
        for (fixed, float) in self.fixed.chunks(self.width).zip(self.float.chunks(self.width)) {
            panels.extend(fixed.iter().chain(float));
            panels.extend(
                fixed
                    .iter()
                    .zip(float)
                    .map(|(one, other)| if one == other { black } else { white }),
            );
        }
        save_png(&panels, 3 * self.width, &self.palette, true, path)
    }
}
