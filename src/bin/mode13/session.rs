//! The game on its modelled PC, as the window sees it: time and keys go in, and a picture comes out.

use std::path::PathBuf;

use mode13::internals::save_screen;
use mode13::{Engine, Input};

use crate::budget::measure::Frame;
use crate::detail::{Floors, Rays, Size, describe, is_lit, resized};
use crate::overlay::{Glass, Overlay};
use crate::pc::{Cpu, LINES_IN_FIELD, Pc};
use crate::settings::{Settings, Store};
use crate::window::Command;

/// In real fields, which pass at 70 a second even in slow motion.
const NOTICE_FIELDS: u32 = 280;
const READING_FIELDS: u32 = 35;

/// A single step is a ninth of a field: 1.6 ms.
const STEP_LINES: u64 = 50;

/// How the PC's time passes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    /// The beam scans so many lines in each real field.
    Lines(u64),
    Stepping,
}

const FULL_SPEED: Pace = Pace::Lines(LINES_IN_FIELD);
const PACES: [Pace; 3] =
    [FULL_SPEED, Pace::Lines(LINES_IN_FIELD / 16), Pace::Lines(LINES_IN_FIELD / 64)];

pub struct Session<'a> {
    engine: Engine<'a>,
    pack_bytes: usize,
    pc: Pc,
    settings: Settings,
    store: Store,
    glass: Glass,
    pace: Pace,
    pub is_paused: bool,
    /// A line of text, and the fields for which it stays.
    notice: Option<(String, u32)>,
    /// While the budget shows, its last reading and the fields until the next.
    budget: Option<(Frame, u32)>,
}

impl<'a> Session<'a> {
    pub fn new(engine: Engine<'a>, pack_bytes: usize, settings: Settings, store: Store) -> Self {
        let (pc, glass) = (Pc::new(settings.cpu()), Glass::new());
        let mut session = Self {
            engine,
            pack_bytes,
            pc,
            settings,
            store,
            glass,
            pace: FULL_SPEED,
            is_paused: false,
            notice: None,
            budget: None,
        };
        session.apply_settings();
        session.notify("Arrows move, Space opens, Esc lists the keys".into());
        session
    }

    /// Whether time passes by itself.
    pub fn is_running(&self) -> bool {
        !self.is_paused && self.pace != Pace::Stepping
    }

    /// Lets so many real fields pass.
    pub fn pass(&mut self, fields: u32, controls: impl FnMut() -> Input) {
        if let Pace::Lines(lines) = self.pace {
            self.pc.run(u64::from(fields) * lines, &mut self.engine, controls);
        }
        self.notice =
            self.notice.take().and_then(|(text, left)| Some((text, left.checked_sub(fields)?)));
        if let Some((frame, left)) = self.budget {
            self.budget = Some(
                left.checked_sub(fields).map_or_else(|| self.read_budget(), |left| (frame, left)),
            );
        }
    }

    fn read_budget(&mut self) -> (Frame, u32) {
        (Frame::measure_aside(&mut self.engine), READING_FIELDS)
    }

    pub fn obey(&mut self, command: Command, controls: impl FnMut() -> Input) {
        match command {
            Command::Turbo => self.settings.turbo ^= true,
            Command::NextMachine => self.settings.choose_cpu(match self.settings.cpu() {
                Cpu::Slow286 => Cpu::Fast286,
                Cpu::Fast286 => Cpu::Fast386,
                Cpu::Fast386 => Cpu::Slow286,
                Cpu::Turbo => self.settings.machine,
            }),
            Command::LargerView | Command::SmallerView | Command::Rays | Command::Floors => {
                self.change_detail(command);
            }
            Command::ScanLines => self.settings.scan_lines ^= true,
            Command::Budget => self.budget = self.budget.is_none().then(|| self.read_budget()),
            Command::SlowMotion => self.change_pace(controls),
            Command::Step => {
                (self.pace, self.is_paused, self.notice) = (Pace::Stepping, false, None);
                self.pc.run(STEP_LINES, &mut self.engine, controls);
            }
            Command::Screenshot => self.save_screenshot(),
            Command::Pause | Command::Quit | Command::FullScreen => {}
        }
        let before = self.engine.detail();
        self.apply_settings();
        if self.engine.detail() != before {
            self.notify(describe(self.engine.detail()));
        }
        self.remember();
    }

    fn apply_settings(&mut self) {
        let cpu = self.settings.cpu();
        let chosen = self.settings.detail.get(&cpu).copied().unwrap_or_default();
        self.engine.set_detail(chosen.over(cpu.default_detail(is_lit(&self.engine))));
        self.pc.set_cpu(cpu);
    }

    pub fn remember(&mut self) {
        self.settings.detail.retain(|_, chosen| *chosen != Default::default());
        self.store.keep(&self.settings);
    }

    fn change_detail(&mut self, command: Command) {
        let now = self.engine.detail();
        let chosen = self.settings.detail.entry(self.settings.cpu()).or_default();
        match command {
            Command::Rays => {
                chosen.rays = Some(if now.half_rays { Rays::Full } else { Rays::Half });
            }
            Command::Floors => {
                chosen.floors = Some(if now.flat_floors { Floors::Textured } else { Floors::Flat });
            }
            _ => chosen.view = Some(Size(resized(now.view, command == Command::LargerView))),
        }
    }

    fn change_pace(&mut self, controls: impl FnMut() -> Input) {
        let next = PACES
            .iter()
            .position(|&pace| pace == self.pace)
            .map_or(0, |now| (now + 1) % PACES.len());
        (self.pace, self.is_paused) = (PACES[next], false);
        // At full speed the window shows whole fields, or it would add a tear of its own.
        if self.pace == FULL_SPEED {
            self.pc.run(LINES_IN_FIELD - self.pc.monitor.beam() as u64, &mut self.engine, controls);
        }
    }

    fn notify(&mut self, text: String) {
        self.notice = Some((text, NOTICE_FIELDS));
    }

    fn save_screenshot(&mut self) {
        let mut names = (1..).map(|number| PathBuf::from(format!("mode13-{number:03}.png")));
        let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
        let saved = save_screen(&self.pc.monitor.vga, &path)
            .inspect_err(|error| eprintln!("error: {error}"));
        self.notify(saved.map_or("The screenshot could not be saved".into(), |()| {
            format!("Saved {}", path.display())
        }));
    }

    /// Brings the picture up to date, and says whether it has changed.
    pub fn compose(&mut self) -> bool {
        let mut overlay = Overlay::default();
        overlay.machine(self.settings.cpu(), self.settings.machine);
        if let Some((frame, _)) = &self.budget {
            let shown = (!self.settings.turbo).then(|| self.pc.frames_a_second());
            overlay.budget(
                self.settings.machine,
                shown,
                frame,
                frame.memory(&self.engine, self.pack_bytes),
            );
        }
        if self.is_paused {
            overlay.help();
        }
        let beam = (self.pace != FULL_SPEED).then(|| self.pc.monitor.beam());
        match (&self.notice, self.pace, beam) {
            (_, Pace::Stepping, Some(beam)) => {
                overlay.notice(&format!("Line {beam}.  N: step  M: run"));
            }
            (_, Pace::Lines(lines), Some(_)) => {
                overlay.notice(&format!("1/{} speed.  M: change  N: step", LINES_IN_FIELD / lines));
            }
            (Some((text, _)), ..) => overlay.notice(text),
            _ => {}
        }
        self.glass.compose(&mut self.pc.monitor, overlay, beam, self.settings.scan_lines)
    }

    pub fn glass(&self) -> &Glass {
        &self.glass
    }
}
