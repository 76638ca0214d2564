//! Chooses the detail for this PC, by timing real tics and frames.
//!
//! A second holds 70 tics and then as many frames as fit. So the tics are timed once, which gives the
//! time that a frame may take, and a binary search finds the best detail whose frames take no longer.

use mode13::shell::Host;
use mode13::{Angle, Detail, Engine, Pose, TICS_PER_SECOND, ViewSize};

use crate::disk::Game;
use crate::pc::{self, Pc};

const FRAMES_PER_SECOND: u32 = 15;

const TIMED_TICS: u32 = 14;

/// A frame is timed in each of so many directions, evenly spaced round the eye.
const DIRECTIONS: u16 = 6;

/// The fade at which the screen is black.
const BLACK: u8 = 16;

/// What is given up for speed. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Shortcuts {
    None,
    FastWalls,
    HalfRays,
    FlatFloors,
}

#[derive(Clone, Copy)]
struct Choice {
    /// Of the view, in pixels. Its height is half of that.
    width: u16,
    shortcuts: Shortcuts,
}

/// From the best to the fastest. The first has Wolfenstein 3D's largest view. Flat floors come late,
/// since they hide the shadows that the player needs.
const CHOICES: [Choice; 8] = [
    Choice { width: 304, shortcuts: Shortcuts::None },
    Choice { width: 304, shortcuts: Shortcuts::FastWalls },
    Choice { width: 272, shortcuts: Shortcuts::FastWalls },
    Choice { width: 304, shortcuts: Shortcuts::HalfRays },
    Choice { width: 256, shortcuts: Shortcuts::HalfRays },
    Choice { width: 208, shortcuts: Shortcuts::HalfRays },
    Choice { width: 208, shortcuts: Shortcuts::FlatFloors },
    Choice { width: 128, shortcuts: Shortcuts::FlatFloors },
];

impl Choice {
    fn detail(self) -> Detail {
        let width = usize::from(self.width);
        let mut detail = Detail::default();
        detail.view = ViewSize::new(width, width / 2).unwrap_or(detail.view);
        detail.fast_walls = self.shortcuts >= Shortcuts::FastWalls;
        detail.half_rays = self.shortcuts >= Shortcuts::HalfRays;
        detail.flat_floors = self.shortcuts >= Shortcuts::FlatFloors;
        detail
    }
}

pub fn best() -> Detail {
    CHOICES[0].detail()
}

/// The best detail that is fast enough, or else the fastest. The level moves on by a few tics.
///
/// Frames go to the real video memory, whose speed matters. The DAC is black, so none of them shows.
#[inline(never)]
pub fn choose(engine: &mut Engine, game: &mut Game, pc: &mut Pc) -> Detail {
    let began = pc.clock();
    for _ in 0..TIMED_TICS {
        engine.tic(game.demo_input().unwrap_or_default(), &mut ());
    }
    let for_tics = pc.clocks_since(began).saturating_mul(TICS_PER_SECOND / TIMED_TICS);
    let for_a_frame = pc::CLOCK_HERTZ.saturating_sub(for_tics) / FRAMES_PER_SECOND;

    engine.set_fade(BLACK);
    // The last choice needs no timing, since there is none faster.
    let (mut first, mut last) = (0, CHOICES.len() - 1);
    while first < last {
        let middle = (first + last) / 2;
        engine.set_detail(CHOICES[middle].detail());
        if draws_within(for_a_frame * u32::from(DIRECTIONS), engine, pc) {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    CHOICES[first].detail()
}

/// Whether the frames in all directions take no more than so many `clocks`. It stops once they do.
fn draws_within(clocks: u32, engine: &mut Engine, pc: &mut Pc) -> bool {
    // The first frame at a new detail draws the border and the status bar too.
    engine.draw(&mut pc.video, &mut ());
    let eye = engine.eye();
    let began = pc.clock();
    let is_in_time = (0..DIRECTIONS).all(|direction| {
        let facing = eye.facing + Angle::from_bits(u16::MAX / DIRECTIONS * direction);
        engine.set_eye(Some(Pose { facing, ..eye })).ok();
        engine.draw(&mut pc.video, &mut ());
        pc.clocks_since(began) <= clocks
    });
    engine.set_eye(None).ok();
    is_in_time
}
