//! A probe that records the rays, cells, nodes and subsectors that the renderer visits in a frame.

use mode13::internals::{Note, aside};
use mode13::{Engine, Probe, Vga, Work};

#[derive(Default)]
pub struct RenderTrace {
    /// The rays that were cast, counted from the left.
    pub rays: Vec<usize>,
    /// The column and row of the cell that each DDA step entered.
    pub cells: Vec<(i32, i32)>,
    /// The BSP nodes that were visited, once for each strip.
    pub nodes: Vec<usize>,
    /// For each strip, the subsectors that were visited, in order.
    pub subsectors: Vec<Vec<usize>>,
}

impl RenderTrace {
    /// Draws a frame off screen, and leaves the engine's record of the real screen as it was.
    pub fn record(engine: &mut Engine) -> (Self, Box<Vga>) {
        let (mut trace, mut vga) = (Self::default(), Box::<Vga>::default());
        aside(engine, |engine| engine.draw(&mut *vga, &mut trace));
        (trace, vga)
    }
}

impl Probe for RenderTrace {
    fn count(&mut self, _: Work, _: usize) {}

    fn note(&mut self, note: impl FnOnce() -> Note) {
        match note() {
            Note::Ray(ray) => self.rays.push(ray),
            Note::Cell(column, row) => self.cells.push((column, row)),
            Note::Walk => self.subsectors.push(Vec::new()),
            Note::Node(node) => self.nodes.push(node),
            Note::Subsector(subsector) => {
                if let Some(strip) = self.subsectors.last_mut() {
                    strip.push(subsector);
                }
            }
            Note::Noise { .. } => {}
        }
    }
}
