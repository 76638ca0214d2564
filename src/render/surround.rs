//! The screen around the view, with the status bar. Each strip of it is drawn only when it changes:
//! that is what makes a small view cheap.

use core::hash::{Hash, Hasher};

use super::ViewSize;
use super::strip::{STRIP_WIDTH, Strip};
use crate::hash::Fnv;
use crate::probe::{Probe, Work};
use crate::ui::{Area, Canvas, Ink, Mark, Paints};
use crate::vga::{HEIGHT, Screen, WIDTH};

const STRIPS: usize = WIDTH / STRIP_WIDTH;

/// For each strip, a digest of what the screen is known to show above the status bar, and on it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surround(Option<[[u32; STRIPS]; 2]>);

fn digest(value: impl Hash) -> u32 {
    let mut hash = Fnv::new();
    value.hash(&mut hash);
    hash.finish() as u32
}

/// The part of a strip that is above the status bar's top edge, or below it.
fn part(is_below: usize, strip: usize) -> Area {
    let edge = ViewSize::LARGEST_WITH_BAR.height() as i16;
    let (top, bottom) = [(0, edge), (edge, HEIGHT as i16)][is_below];
    Area::sized((strip * STRIP_WIDTH) as i16, top, STRIP_WIDTH as i16, bottom - top)
}

impl Surround {
    #[inline(never)]
    pub(super) fn update(
        &mut self,
        strip: &mut Strip,
        size: ViewSize,
        marks: [&[Mark]; 3],
        paints: Paints,
        screen: &mut impl Screen,
        probe: &mut impl Probe,
    ) {
        if size == ViewSize::FULL {
            self.0 = None;
            return;
        }
        let view = Area::of_view(size);
        let places = || (0..2).flat_map(|is_below| (0..STRIPS).map(move |strip| (is_below, strip)));
        let mut digests = [[digest(view); STRIPS]; 2];
        for mark in marks.into_iter().flatten() {
            probe.count(Work::Scan, 12);
            let (area, own) = (mark.area(), digest(mark));
            let is_outside = |shown: Area| shown.within(view) != Some(shown);
            for (is_below, strip) in places().filter(|&(is_below, strip)| {
                area.within(part(is_below, strip)).is_some_and(is_outside)
            }) {
                digests[is_below][strip] = digests[is_below][strip].rotate_left(5) ^ own;
            }
        }
        let known = self.0.replace(digests);
        for (is_below, index) in places().filter(|&(is_below, strip)| {
            known.is_none_or(|known| known[is_below][strip] != digests[is_below][strip])
        }) {
            draw(strip, part(is_below, index), view, marks, paints, screen, probe);
        }
    }
}

fn draw(
    strip: &mut Strip,
    area: Area,
    view: Area,
    marks: [&[Mark]; 3],
    paints: Paints,
    screen: &mut impl Screen,
    probe: &mut impl Probe,
) {
    if area.within(view) == Some(area) {
        return;
    }
    // The view is sunk into the panel, and lit from the upper left.
    let backdrop = [
        Mark::Block { area, ink: Ink::Panel },
        Mark::Block { area: view.grown(1), ink: Ink::Edge },
        Mark::Block {
            area: Area { right: view.right, bottom: view.bottom, ..view.grown(1) },
            ink: Ink::Shadow,
        },
    ];
    let mut canvas = Canvas { rows: &mut strip.0, area, paints };
    backdrop
        .iter()
        .chain(marks.into_iter().flatten())
        .for_each(|mark| mark.paint(&mut canvas, probe));

    let (left, right) = (area.left as usize, area.right as usize);
    for (y, row) in (area.top..area.bottom).zip(&strip.0) {
        let gap =
            if (view.top..view.bottom).contains(&y) { [view.left, view.right] } else { [0, 0] };
        let [gap_start, gap_end] = gap.map(|x| (x as usize).clamp(left, right));
        for run in [left..gap_start, gap_end..right].into_iter().filter(|run| !run.is_empty()) {
            probe.count(Work::VideoRun, 1);
            probe.count(Work::VideoCopy, run.len());
            screen.write(run.start, y as usize, &row[run.start - left..run.end - left]);
        }
    }
}
