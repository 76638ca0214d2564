//! A probe that keeps what the engine notes while it draws.

use mode13::internals::{Note, aside};
use mode13::{Engine, Probe, Vga, Work};

#[derive(Default)]
pub struct Watch {
    /// The rays that were walked, counted from the left.
    pub rays: Vec<usize>,
    /// The column and row of the cell that each of their steps entered.
    pub cells: Vec<(i32, i32)>,
    /// The nodes that the walk of a tree came to, once for each strip.
    pub nodes: Vec<usize>,
    /// For each strip, the leaves that it came to, in order.
    pub subsectors: Vec<Vec<usize>>,
}

impl Watch {
    /// Draws a frame on a screen of its own, and leaves the engine's as it was.
    pub fn frame(engine: &mut Engine) -> (Self, Box<Vga>) {
        let (mut watch, mut vga) = (Self::default(), Box::<Vga>::default());
        aside(engine, |engine| engine.draw(&mut *vga, &mut watch));
        (watch, vga)
    }
}

impl Probe for Watch {
    fn count(&mut self, _: Work, _: usize) {}

    fn note(&mut self, note: impl FnOnce() -> Note) {
        match note() {
            Note::Ray(ray) => self.rays.push(ray),
            Note::Cell(column, row) => self.cells.push((column, row)),
            Note::Walk => self.subsectors.push(Vec::new()),
            Note::Node(node) => self.nodes.push(node),
            Note::Subsector(subsector) => {
                self.subsectors.last_mut().into_iter().for_each(|all| all.push(subsector));
            }
            Note::Noise { .. } => {}
        }
    }
}
