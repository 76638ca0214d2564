//! The view border: the screen around the view, with the status bar. Each strip of it is drawn only when it changes:
//! that is what makes a small view cheap.

use core::hash::{Hash, Hasher};

use crate::draw::strip::{STRIP_WIDTH, Strip};
use crate::draw::{Area, Canvas, DrawCommand, Ink, Paints, ViewSize};
use crate::probe::{Probe, Work};
use crate::vga::{HEIGHT, Screen, WIDTH};

const STRIPS: usize = WIDTH / STRIP_WIDTH;

/// What the screen is known to show.
#[derive(Clone, Copy, Default)]
pub(crate) struct Border {
    /// A hash of the draw commands in each strip: above the status bar's top edge, and below it.
    digests: Option<[[u32; STRIPS]; 2]>,
}

/// A hash that takes a word at a time.
struct Digest(u32);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    fn write_u16(&mut self, word: u16) {
        self.write_u32(word.into());
    }

    fn write_u32(&mut self, word: u32) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b1).rotate_left(15);
    }

    fn finish(&self) -> u64 {
        self.0.into()
    }
}

fn digest(value: impl Hash) -> u32 {
    let mut hash = Digest(1);
    value.hash(&mut hash);
    hash.0
}

/// The part of a strip that is above the status bar's top edge, or below it.
fn part(is_below: usize, strip: usize) -> Area {
    let edge = ViewSize::LARGEST_WITH_BAR.height() as i16;
    let (top, bottom) = [(0, edge), (edge, HEIGHT as i16)][is_below];
    Area::sized((strip * STRIP_WIDTH) as i16, top, STRIP_WIDTH as i16, bottom - top)
}

impl Border {
    #[inline(never)]
    pub(super) fn update(
        &mut self,
        strip: &mut Strip,
        size: ViewSize,
        commands: [&[DrawCommand]; 3],
        paints: Paints,
        screen: &mut impl Screen,
        probe: &mut impl Probe,
    ) {
        if size == ViewSize::FULL {
            self.digests = None;
            return;
        }
        let view = Area::of_view(size);
        let mut digests = [[digest(view); STRIPS]; 2];
        for command in commands.into_iter().flatten() {
            probe.count(Work::Command, 1);
            let is_outside = |shown: &Area| !view.holds(*shown);
            let Some(area) = command.area().within(Area::SCREEN).filter(is_outside) else {
                continue;
            };
            let own = digest(command);
            for strip in
                area.left as usize / STRIP_WIDTH..(area.right as usize).div_ceil(STRIP_WIDTH)
            {
                for (is_below, digests) in digests.iter_mut().enumerate() {
                    if area.within(part(is_below, strip)).as_ref().is_some_and(is_outside) {
                        digests[strip] = digests[strip].rotate_left(5) ^ own;
                    }
                }
            }
        }
        let known = self.digests.replace(digests);
        for (is_below, index) in (0..2 * STRIPS).map(|place| (place / STRIPS, place % STRIPS)) {
            if known.as_ref().is_none_or(|known| known[is_below][index] != digests[is_below][index])
            {
                draw(strip, part(is_below, index), view, commands, paints, screen, probe);
            }
        }
    }
}

fn draw(
    strip: &mut Strip,
    area: Area,
    view: Area,
    commands: [&[DrawCommand]; 3],
    paints: Paints,
    screen: &mut impl Screen,
    probe: &mut impl Probe,
) {
    if view.holds(area) {
        return;
    }
    // The view is sunk into the panel, and lit from the upper left.
    let backdrop = [
        DrawCommand::Block { area, ink: Ink::Panel },
        DrawCommand::Block { area: view.grown(1), ink: Ink::Edge },
        DrawCommand::Block {
            area: Area { right: view.right, bottom: view.bottom, ..view.grown(1) },
            ink: Ink::Shadow,
        },
    ];
    let mut canvas = Canvas { rows: &mut strip.0, area, paints };
    backdrop
        .iter()
        .chain(commands.into_iter().flatten())
        .for_each(|command| command.paint(&mut canvas, probe));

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
