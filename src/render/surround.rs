//! The screen around a small view. It is drawn only when it changes: that is what makes a small
//! view cheap.

use core::hash::{Hash, Hasher};

use super::ViewSize;
use super::strip::{STRIP_WIDTH, Strip};
use crate::pack::records::Inks;
use crate::probe::{Probe, Work};
use crate::ui::{Area, Canvas, Ink, Mark};
use crate::vga::{HEIGHT, Screen, WIDTH};

/// The FNV-1a hash.
struct Digest(u32);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }

    fn finish(&self) -> u64 {
        self.0.into()
    }
}

/// A number that changes when the surround does.
#[inline]
pub(super) fn digest(view: ViewSize, overlay: &[Mark]) -> u32 {
    let view = Area::of_view(view);
    let mut digest = Digest(0x811c_9dc5);
    view.hash(&mut digest);
    for mark in overlay {
        if mark.area().within(view) != mark.area().within(Area::SCREEN) {
            mark.hash(&mut digest);
        }
    }
    digest.0
}

#[inline(never)]
pub(super) fn draw(
    strip: &mut Strip,
    view: ViewSize,
    overlay: &[Mark],
    inks: &Inks,
    screen: &mut impl Screen,
    probe: &mut impl Probe,
) {
    if view == ViewSize::FULL {
        return;
    }
    let view = Area::of_view(view);
    // The view is sunk into the panel, and lit from the upper left.
    let bevel = [
        Mark::Block { area: view.grown(1), ink: Ink::Edge },
        Mark::Block {
            area: Area { right: view.right, bottom: view.bottom, ..view.grown(1) },
            ink: Ink::Shadow,
        },
    ];
    for left in (0..WIDTH).step_by(STRIP_WIDTH) {
        let right = left + STRIP_WIDTH;
        probe.count(Work::StripFill, STRIP_WIDTH * HEIGHT);
        strip.0 = [[inks.panel; STRIP_WIDTH]; HEIGHT];
        let area = Area { left: left as i16, right: right as i16, ..Area::SCREEN };
        let mut canvas = Canvas { rows: &mut strip.0, area, inks };
        bevel.iter().chain(overlay).for_each(|mark| mark.paint(&mut canvas, probe));

        for (y, row) in strip.0.iter().enumerate() {
            let is_beside_view = (view.top..view.bottom).contains(&(y as i16));
            let gap = if is_beside_view { [view.left, view.right] } else { [0, 0] };
            let [gap_start, gap_end] = gap.map(|x| (x as usize).clamp(left, right));
            for run in [left..gap_start, gap_end..right].into_iter().filter(|run| !run.is_empty()) {
                probe.count(Work::VideoRun, 1);
                probe.count(Work::VideoCopy, run.len());
                screen.write(run.start, y, &row[run.start - left..run.end - left]);
            }
        }
    }
}
