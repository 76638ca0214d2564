//! The loop of levels, tics and frames, on the PC's own timer, keyboard and screen.

use mode13::Engine;
use mode13::shell::{Key, Shell};

use crate::detail;
use crate::disk::{self, Game};
use crate::failure::Failure;
use crate::host::LevelHost;
use crate::input::{Devices, Event};
use crate::pc::{self, Cards, Memory, Pc, Playing, Running};
use crate::sound::{CardSound, Sound};

/// If a frame takes longer than this, the game slows down rather than leap.
const MOST_TICS_IN_FRAME: u32 = 35;

pub struct Session<'a> {
    pub pc: Pc,
    game: &'a mut Game,
    pub shell: &'a mut Shell,
    devices: Devices,
    /// There are none if it is mute, not even the speaker.
    cards: Option<Cards>,
    /// A benchmark draws as often as it can, and heeds no key but Escape.
    pub is_benchmark: bool,
    pub is_interrupted: bool,
    /// The timer's count, up to which the game has been played.
    clock: u32,
}

/// A level in play.
pub struct Level<'e, 'm, 's> {
    pub engine: &'e mut Engine<'m>,
    overlays: Playing<'e>,
    pub sound: Sound<'e, 's>,
}

impl<'a> Session<'a> {
    pub fn new(pc: Pc, game: &'a mut Game, shell: &'a mut Shell, is_mute: bool) -> Self {
        let cards = (!is_mute).then(Cards::take);
        if cards.is_none_or(|cards| cards.adlib.is_none()) {
            shell.use_pc_speaker();
        }
        Self {
            pc,
            game,
            shell,
            devices: Devices::new(),
            cards,
            is_benchmark: false,
            is_interrupted: false,
            clock: 0,
        }
    }

    /// Plays until the player quits. If it `chooses_detail`, the first level begins with that.
    pub fn play(&mut self, memory: &mut Memory, chooses_detail: bool) -> Result<(), Failure> {
        while !self.shell.is_over() {
            self.with_next_level(memory, |session, level| {
                if pc::note_a_level() && chooses_detail {
                    session.choose_detail(level);
                }
                while session.shell.is_in_level() {
                    if !session.frame(level) {
                        pc::wait_for_interrupt();
                    }
                }
            })?;
        }
        Ok(())
    }

    #[inline(never)]
    fn choose_detail(&mut self, level: &mut Level) {
        let mut settings = self.shell.settings();
        settings.detail = detail::choose(level.engine, self.game, &mut self.pc);
        self.shell.set_settings(settings);
        // If the disk cannot be written, the next start chooses again.
        _ = level.overlays.while_loading(|| self.game.store_settings(&settings));
        self.clock = self.pc.tics();
    }

    /// Begins the level that the shell asks for, and lets `run` play it.
    #[inline(never)]
    pub fn with_next_level(
        &mut self,
        Memory { levels, spare }: &mut Memory,
        run: impl FnOnce(&mut Self, &mut Level),
    ) -> Result<(), Failure> {
        let Some((start, suspended)) = self.shell.start().zip(self.shell.suspend()) else {
            return Ok(());
        };
        pc::hand_over(&suspended);
        let located = self.game.locate(start)?;
        let mut memory = &mut **levels;
        let mut overlays = disk::open_build(self.game, &located, memory)?;
        let tones = disk::read_tones(self.game, &located, &mut memory)?;
        // It is used where it is, since each move of an engine would take its size of stack.
        let mut engine = self.game.begin(&located, memory);
        let engine = engine.as_mut().map_err(|error| *error)?;
        self.shell.enter(engine, located.map(), self.game);
        let mut cards =
            CardSound::load(self.game, located.map(), self.cards.unwrap_or_default(), spare);
        let cards = cards.as_mut().map_err(|failure| *failure)?;
        Running::during(cards.as_mut(), |cards| {
            overlays.while_playing(|overlays| {
                self.clock = self.pc.tics();
                run(self, &mut Level { engine, overlays, sound: Sound { tones, cards } });
            });
        });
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
        // A step of a fade waits for a frame, so a benchmark must draw no whole ones between them.
        let mut has_news = self.is_benchmark && !self.shell.is_fading();
        let may_write = !self.is_benchmark;
        let host = &mut LevelHost { game: self.game, overlays: &mut level.overlays, may_write };
        for _ in 0..due.min(MOST_TICS_IN_FRAME) {
            has_news |= self.shell.tic(level.engine, host, &mut ());
        }
        if self.cards.is_some() {
            level.sound.follow(level.engine, &self.shell.settings(), &mut self.pc.speaker);
        }
        if has_news {
            self.shell.draw(level.engine, &mut self.pc.video, &mut ());
        }
        has_news
    }

    #[inline(never)]
    pub fn press(&mut self, key: Key, level: &mut Level) {
        let may_write = !self.is_benchmark;
        let host = &mut LevelHost { game: self.game, overlays: &mut level.overlays, may_write };
        self.shell.press(key, level.engine, host);
    }
}
