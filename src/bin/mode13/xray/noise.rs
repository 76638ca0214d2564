//! Sound propagation. In the game a noise spreads within one tic; here it is slowed to a visible
//! ripple.

use glam::{DVec2, dvec2};
use mode13::internals::senses::spread_noise;
use mode13::internals::{Note, sector_states};
use mode13::{Engine, Point, Probe, Work};

use crate::diagram::{Canvas, MapView, Rgba, to_point, to_vector};

pub const NOISE: Rgba = Rgba::TEAL;

/// Tics for a ripple to advance one cell, and the ripple's thickness in cells.
const CELL_TICS: u32 = 4;
const TRAIL: u32 = 3;
/// It is followed for at most this many cells.
const FARTHEST: u8 = 40;
const MOST_RIPPLES: usize = 6;

struct Ripple {
    began: u32,
    loudness: u8,
    /// The north-west corner of each square that it reaches, and its path distance to there in
    /// cells.
    squares: Vec<(DVec2, u8)>,
    side: f64,
}

#[derive(Default)]
pub struct Noises {
    /// The source and loudness of each noise that has no ripple yet.
    heard: Vec<(Point, u8)>,
    ripples: Vec<Ripple>,
}

/// A probe that records noises, if it is given a [`Noises`], and forwards all work to another
/// probe.
pub struct NoiseProbe<'a, P>(pub Option<&'a mut Noises>, pub &'a mut P);

impl<P: Probe> Probe for NoiseProbe<'_, P> {
    const LISTENING: bool = P::LISTENING;

    fn count(&mut self, work: Work, times: usize) {
        self.1.count(work, times);
    }

    fn note(&mut self, note: impl FnOnce() -> Note) {
        if let Some(noises) = &mut self.0
            && let Note::Noise { source, loudness } = note()
        {
            noises.heard.push((source, loudness));
        }
    }
}

impl Noises {
    /// Makes a ripple of each new noise, by the engine's own sound propagation.
    fn spread(&mut self, engine: &mut Engine) {
        let now = engine.tally().tics;
        let side = if sector_states(engine).is_empty() { 1.0 } else { 0.5 };
        for (source, loudness) in self.heard.drain(..).rev().take(MOST_RIPPLES).rev() {
            let loudness = loudness.min(FARTHEST);
            let distance_to = spread_noise(engine, source, loudness);
            let middle = (to_vector(source) / side).floor();
            let reach = (f64::from(loudness + 1) / side) as i32;
            let offsets = (-reach..=reach)
                .flat_map(|y| (-reach..=reach).map(move |x| dvec2(x.into(), y.into())));
            let squares = offsets.map(|offset| (middle + offset) * side).filter_map(|corner| {
                let cells = distance_to(to_point(corner + side / 2.0))?;
                (cells <= loudness).then_some((corner, cells))
            });
            self.ripples.push(Ripple { began: now, loudness, squares: squares.collect(), side });
        }
        self.ripples.drain(..self.ripples.len().saturating_sub(MOST_RIPPLES));
        self.ripples.retain(|ripple| {
            now.checked_sub(ripple.began)
                .is_some_and(|age| age / CELL_TICS < u32::from(ripple.loudness) + TRAIL)
        });
    }

    /// The squares that show now: each one's corner, its side, and how many cells the ripple's
    /// front is past it.
    pub(super) fn showing(
        &mut self,
        engine: &mut Engine,
    ) -> impl Iterator<Item = (DVec2, f64, u32)> + use<'_> {
        self.spread(engine);
        let now = engine.tally().tics;
        self.ripples.iter().flat_map(move |ripple| {
            ripple.squares.iter().filter_map(move |&(corner, cells)| {
                let past = ((now - ripple.began) / CELL_TICS).checked_sub(cells.into())?;
                (past < TRAIL).then_some((corner, ripple.side, past))
            })
        })
    }

    pub(super) fn draw(&mut self, engine: &mut Engine, view: MapView, canvas: &mut Canvas) {
        for (corner, side, past) in self.showing(engine) {
            canvas.fill(view.square(corner, side), NOISE.with_opacity(56 >> past));
        }
    }
}
