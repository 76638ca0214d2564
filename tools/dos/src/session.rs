//! The loop of levels, tics and frames, on the PC's own timer, keyboard and screen.

use mode13::Engine;
use mode13::shell::{Key, Shell};

use crate::disk::{self, Game};
use crate::failure::Failure;
use crate::input::{Devices, Event};
use crate::pc::{self, Pc};
use crate::tones;

/// If a frame takes longer than this, the game slows down rather than leap.
const MOST_TICS_IN_FRAME: u32 = 35;

pub struct Session<'a> {
    pub pc: Pc,
    game: &'a mut Game,
    pub shell: &'a mut Shell,
    devices: Devices,
    pub is_mute: bool,
    /// A benchmark draws as often as it can, and heeds no key but Escape.
    pub is_benchmark: bool,
    pub is_interrupted: bool,
    /// The timer's count, up to which the game has been played.
    clock: u32,
}

/// A level in play.
pub struct Level<'e, 'm> {
    pub engine: &'e mut Engine<'m>,
    tones: &'m [u16],
}

impl<'a> Session<'a> {
    pub fn new(pc: Pc, game: &'a mut Game, shell: &'a mut Shell) -> Self {
        Self {
            pc,
            game,
            shell,
            devices: Devices::new(),
            is_mute: false,
            is_benchmark: false,
            is_interrupted: false,
            clock: 0,
        }
    }

    /// Plays until the player quits.
    pub fn play(&mut self, memory: &mut [u8]) -> Result<(), Failure> {
        while !self.shell.is_over() {
            self.with_next_level(memory, &mut |session, level| {
                while session.shell.is_in_level() {
                    if !session.frame(level) {
                        pc::wait_for_interrupt();
                    }
                }
            })?;
        }
        Ok(())
    }

    /// Begins the level that the shell asks for, and lets `run` play it.
    #[inline(never)]
    pub fn with_next_level(
        &mut self,
        mut memory: &mut [u8],
        run: &mut dyn FnMut(&mut Self, &mut Level),
    ) -> Result<(), Failure> {
        let Some((start, suspended)) = self.shell.start().zip(self.shell.suspend()) else {
            return Ok(());
        };
        pc::hand_over(&suspended);
        let located = self.game.locate(start)?;
        let tones = disk::make_ready(self.game, &located, &mut memory)?;
        // It is used where it is, since each move of an engine would take its size of stack.
        let mut engine = self.game.begin(&located, memory);
        let engine = engine.as_mut().map_err(|error| *error)?;
        self.shell.enter(engine, located.map(), self.game);
        self.clock = self.pc.tics();
        run(self, &mut Level { engine, tones });
        Ok(())
    }

    /// Follows the keys, plays the tics that are due, and draws if there is anything new. Says
    /// whether it drew.
    #[inline(never)]
    pub fn frame(&mut self, level: &mut Level) -> bool {
        let now = self.pc.tics();
        let due = now.wrapping_sub(core::mem::replace(&mut self.clock, now));
        while let Some(event) = self.devices.next_event(&mut self.pc) {
            match event {
                Event::Press(Key::ESCAPE) if self.is_benchmark => self.is_interrupted = true,
                _ if self.is_benchmark => {}
                Event::Press(key) => {
                    self.press(key, level);
                    // The key may have asked for a save, and the game waits for the disk.
                    self.clock = self.pc.tics();
                }
                Event::Release(key) => self.shell.release(key),
            }
        }
        if !self.is_benchmark {
            self.shell.move_mouse(self.devices.mouse_motion().into());
        }
        let mut has_news = self.is_benchmark;
        for _ in 0..due.min(MOST_TICS_IN_FRAME) {
            has_news |= self.shell.tic(level.engine, self.game, &mut ());
        }
        let volume = if self.is_mute { 0 } else { self.shell.settings().effects };
        tones::play(level.engine, level.tones, &mut self.pc.speaker, volume);
        if has_news {
            self.shell.draw(level.engine, &mut self.pc.video, &mut ());
        }
        has_news
    }

    #[inline(never)]
    pub fn press(&mut self, key: Key, level: &mut Level) {
        self.shell.press(key, level.engine, self.game);
    }
}
