//! The engine: a level in play.

use core::fmt;

use crate::game::{Input, Player, Setup};
use crate::grid::Grid;
use crate::math::{Angle, Pose};
use crate::memory::{Arena, MemoryError, room_for};
use crate::pack::Pack;
use crate::probe::{Probe, Work};
use crate::render::{Detail, FieldOfView, Figure, Renderer, Scene};
use crate::ui::Mark;
use crate::vga::Screen;

/// A level in play. It borrows its pack and its working memory, and has no clock: the caller gives
/// it [`TICS_PER_SECOND`](crate::TICS_PER_SECOND) tics a second, and draws as often as it can.
pub struct Engine<'a> {
    pub(crate) pack: Pack<'a>,
    pub(crate) grid: Grid<'a>,
    pub(crate) figures: &'a [Figure],
    pub(crate) renderer: Renderer<'a>,
    pub(crate) tic: u32,
    player: Player,
    /// An eye that the caller has put somewhere, apart from the player.
    free_eye: Option<Pose>,
    pub(crate) is_dac_set: bool,
}

/// Why the player or the eye cannot be put somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlaceError {
    /// The place is not on the map.
    OffTheMap,
    /// A wall or a door is there.
    Solid,
}

impl fmt::Display for PlaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OffTheMap => "that place is outside the map",
            Self::Solid => "that place is inside a wall or a door",
        })
    }
}

impl core::error::Error for PlaceError {}

impl<'a> Engine<'a> {
    /// Bytes of working memory that `pack` needs, at any alignment.
    pub fn memory_needed(pack: &Pack) -> usize {
        Renderer::memory_needed(pack)
            + Grid::memory_needed(&pack.level)
            + room_for::<Figure>(pack.level.things.len())
    }

    /// Begins the level. `memory` may hold anything, and needs [`Engine::memory_needed`] bytes.
    pub fn new(pack: Pack<'a>, memory: &'a mut [u8], setup: Setup) -> Result<Self, MemoryError> {
        let (needed, given) = (Self::memory_needed(&pack), memory.len());
        if given < needed {
            return Err(MemoryError { needed, given });
        }
        let mut arena = Arena::new(memory);
        let renderer = Renderer::new(pack, &mut arena);
        let mut grid = Grid::new(pack.level, &mut arena);

        let present = || pack.level.things.iter().filter(|thing| setup.includes(thing));
        let figures = arena.take(present().count());
        for (figure, thing) in figures.iter_mut().zip(present()) {
            *figure = Figure { position: thing.position, facing: thing.facing, look: thing.look };
            if thing.solid != 0 {
                grid.add_prop(thing.position);
            }
        }

        let start = Pose { position: pack.level.layout.start, facing: pack.level.layout.facing };
        let player = Player::new(start, pack.rules.radius);
        Ok(Self {
            pack,
            grid,
            figures,
            renderer,
            tic: 0,
            player,
            free_eye: None,
            is_dac_set: false,
        })
    }

    /// Moves the game on by one tic.
    pub fn tic(&mut self, input: Input, probe: &mut impl Probe) {
        self.player.tic(input, &mut self.grid, probe);
        self.grid.tic(self.player.body(), probe);
        self.tic = self.tic.wrapping_add(1);
    }

    /// Draws a frame: each pixel of the view exactly once, and the DAC and the rest of the screen
    /// if they have changed since the last frame.
    pub fn draw(&mut self, screen: &mut impl Screen, probe: &mut impl Probe) {
        self.draw_with(&[], screen, probe);
    }

    pub(crate) fn draw_with(
        &mut self,
        overlay: &[Mark],
        screen: &mut impl Screen,
        probe: &mut impl Probe,
    ) {
        if !core::mem::replace(&mut self.is_dac_set, true) {
            probe.count(Work::DacColour, 256);
            screen.set_dac(0, &self.pack.art.palette.0);
        }
        let scene = Scene {
            grid: &self.grid,
            figures: self.figures,
            eye: self.eye(),
            tic: self.tic,
            overlay,
        };
        self.renderer.draw(&scene, screen, probe);
    }

    /// Makes the next frame write the DAC and the whole screen. Call it before drawing to another
    /// screen, or to one that something else has drawn on.
    pub fn forget_screen(&mut self) {
        self.is_dac_set = false;
        self.renderer.forget_screen();
    }

    /// Where the player is.
    pub fn player(&self) -> Pose {
        self.player.pose
    }

    /// Puts the player at `pose`, or as near as the walls allow.
    pub fn place_player(&mut self, pose: Pose) -> Result<(), PlaceError> {
        if !self.grid.contains(pose.position) {
            return Err(PlaceError::OffTheMap);
        }
        let radius = self.pack.rules.radius;
        let position = self.grid.standing_room(pose.position, radius).ok_or(PlaceError::Solid)?;
        self.player = Player::new(Pose { position, ..pose }, radius);
        Ok(())
    }

    /// Turns the player on the spot.
    pub fn face(&mut self, facing: Angle) {
        self.player.pose.facing = facing;
    }

    /// Where frames are drawn from. Some projections have the eye a little behind the player.
    pub fn eye(&self) -> Pose {
        self.free_eye.unwrap_or_else(|| {
            let Pose { position, facing } = self.player.pose;
            let position = position.moved(facing, -self.pack.rules.eye_setback);
            Pose { position: self.grid.clamp(position), facing }
        })
    }

    /// Draws from exactly `eye`, anywhere on the map, or with `None` from the player again.
    pub fn set_eye(&mut self, eye: Option<Pose>) -> Result<(), PlaceError> {
        if eye.is_some_and(|eye| !self.grid.contains(eye.position)) {
            return Err(PlaceError::OffTheMap);
        }
        self.free_eye = eye;
        Ok(())
    }

    /// The field of view. At first it is the pack's own.
    pub fn field_of_view(&self) -> FieldOfView {
        self.renderer.settings().0
    }

    /// Sets the field of view.
    pub fn set_field_of_view(&mut self, field_of_view: FieldOfView) {
        self.renderer.configure(field_of_view, self.detail());
    }

    /// The detail of the picture.
    pub fn detail(&self) -> Detail {
        self.renderer.settings().1
    }

    /// Sets the detail of the picture.
    pub fn set_detail(&mut self, detail: Detail) {
        self.renderer.configure(self.field_of_view(), detail);
    }
}
