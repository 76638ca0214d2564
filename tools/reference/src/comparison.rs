//! Draws one view both ways, and measures the difference.

use std::path::Path;

use mode13::cli::save_png;
use mode13::import::Error;
use mode13::internals::{Area, pack_of, sections};
use mode13::{Colour, Engine, Palette, Vga};

use crate::{grid, sectors};

/// The engine's view beside the reference's.
pub struct Comparison {
    width: usize,
    fixed: Vec<u8>,
    float: Vec<u8>,
    palette: Palette,
    /// Pixels that are not the same in both.
    pub different: usize,
    /// On a grid, rays that the engine let through a wall that should have stopped them. In a sector
    /// map, slime trails: columns with a streak of wrong pixels that rounding does not explain.
    pub leaks: usize,
}

impl Comparison {
    /// Draws what `engine` sees now. It leaves the engine set to draw the bare view.
    pub fn of(engine: &mut Engine) -> Self {
        let mut vga = Vga::new();
        engine.set_bare(true);
        engine.forget_screen();
        engine.draw(&mut vga, &mut ());
        let detail = engine.detail();
        let view = Area::of_view(detail.view);
        let width = detail.view.width();
        let rows = &vga.memory()[view.top as usize..view.bottom as usize];
        let fixed: Vec<u8> =
            rows.iter().flat_map(|row| &row[view.left as usize..][..width]).copied().collect();

        let ray_width = if detail.half_rays { 2 } else { 1 };
        let column = |x| Vec::from_iter(fixed[x..].iter().step_by(width).copied());
        let (columns, leaks) = match sections(&pack_of(engine)).0.sector_map() {
            Some(map) => sectors::draw(engine, &map, ray_width, column),
            None => grid::draw(engine, ray_width),
        };
        let pixel = |at: usize| columns[at % width * columns.len() / width][at / width];
        let float = Vec::from_iter((0..fixed.len()).map(pixel));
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
