//! The game on its modelled PC, as the window sees it: time and keys go in, and a picture comes out.

use mode13::cli::ViewArgs;
use mode13::internals::Area;
use winit::event::MouseButton;

use crate::budget::measure::FrameCost;
use crate::detail::describe;
use crate::game::{Desktop, Game, Recording};
use crate::keys::{Command, Control, Layout, Press};
use crate::overlay::{Compositor, Overlay};
use crate::pc::{Cpu, LINES_IN_FIELD, Machine, Pc, Picture};
use crate::window::Application;
use crate::xray::Xray;

/// In real fields, which pass at 70 a second even in slow motion.
const NOTICE_FIELDS: u32 = 280;
const READING_FIELDS: u32 = 35;
/// The machine's label shows for so many fields of play, and fades in the last of them.
const LABEL_FIELDS: u32 = 350;
const LABEL_FADE_FIELDS: u32 = 70;

/// After so many passes in which nothing was drawn, the beam has shown all that was.
const QUIET_PASSES: u32 = 3;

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

pub struct Session {
    pub game: Game,
    pc: Pc,
    compositor: Compositor,
    /// The pace of play. Menus always run at full speed.
    pace: Pace,
    quiet_passes: u32,
    /// Whether the window lacks the focus, and shows no demo that was asked for.
    is_unattended: bool,
    /// The part of a count of the mouse that the game has not been given.
    mouse_remainder: f64,
    /// Whether the game is paused only because the window lost the focus.
    resumes_with_focus: bool,
    /// A line of text, and the fields for which it stays.
    notice: Option<(String, u32)>,
    /// The machine that the label names, and the fields for which it stays.
    label: (Cpu, u32),
    /// While the budget shows, its last reading and the fields until the next.
    budget: Option<(FrameCost, u32)>,
    pub shows_coordinates: bool,
}

impl Session {
    pub fn new(game: Game) -> Self {
        Self {
            pc: Pc::new(game.host.settings.cpu()),
            label: (game.host.settings.cpu(), LABEL_FIELDS),
            game,
            compositor: Compositor::new(),
            pace: FULL_SPEED,
            quiet_passes: 0,
            is_unattended: false,
            mouse_remainder: 0.0,
            resumes_with_focus: false,
            notice: None,
            budget: None,
            shows_coordinates: false,
        }
    }

    fn pace(&self) -> Pace {
        let shell = &self.game.shell;
        if shell.is_in_play() && !shell.is_fading() { self.pace } else { FULL_SPEED }
    }

    fn run(&mut self, lines: u64) {
        self.game.is_slowed = self.pace() != FULL_SPEED;
        self.pc.set_cpu(self.game.host.settings.cpu());
        self.pc.run(lines, &mut self.game);
    }

    fn read_budget(&mut self) -> (FrameCost, u32) {
        (self.game.level.with(FrameCost::measure_aside), READING_FIELDS)
    }

    fn change_machine(&mut self, command: Command) {
        let usual = self.game.host.settings.machine.into();
        self.game.change_settings(|settings| {
            settings.machine = match (command, settings.machine) {
                (_, Machine::Turbo) => usual,
                (Command::Turbo, _) => Machine::Turbo,
                (_, Machine::Slow286) => Machine::Fast286,
                (_, Machine::Fast286) => Machine::Fast386,
                (_, Machine::Fast386) => Machine::Slow286,
            }
        });
    }

    /// The label comes back whenever the machine changes.
    fn label_fields(&self) -> u32 {
        let (cpu, left) = self.label;
        if cpu == self.game.host.settings.cpu() { left } else { LABEL_FIELDS }
    }

    fn notify(&mut self, text: String) {
        self.notice = Some((text, NOTICE_FIELDS));
    }

    fn save_screenshot(&mut self) {
        let xray = self.game.xray.as_ref().filter(|_| self.game.shows_xray());
        self.notify(crate::shot::save_next(xray.map_or(&self.pc.monitor.vga, Xray::screen)));
    }
}

impl Application for Session {
    fn open(&mut self) {
        self.game.set_layout(Layout::of_system());
        self.game.host.write_settings();
        self.game.gamepads.listen();
    }

    /// Without the focus, time passes only until the picture is whole.
    fn is_running(&self) -> bool {
        if self.is_unattended {
            self.quiet_passes < QUIET_PASSES
        } else {
            self.pace() != Pace::Stepping
        }
    }

    fn set_focus(&mut self, has_focus: bool) {
        self.game.host.keyboard.release_all();
        self.game.gamepads.forget_taps();
        self.game.shell.set_focus(has_focus);
        // A demo needs no hands, so it plays on.
        self.is_unattended = !has_focus && !self.game.shell.is_showing_a_demo();
        self.quiet_passes = 0;
        if has_focus && std::mem::take(&mut self.resumes_with_focus) {
            self.game.shell.pause(false);
        }
    }

    fn advance(&mut self, fields: u32) {
        // Whoever is in an editor wants to see the level, and not a notice of a pause.
        if self.is_unattended && self.game.reloading.is_none() {
            self.resumes_with_focus |= self.game.shell.pause(true);
        }
        match self.pace() {
            // It ends on a whole field, or the window would add a tear of its own.
            FULL_SPEED => {
                self.run(u64::from(fields) * LINES_IN_FIELD - self.pc.monitor.beam() as u64);
            }
            Pace::Lines(lines) => self.run(u64::from(fields) * lines),
            Pace::Stepping => {}
        }
        let shell = &self.game.shell;
        let is_quiet = self.pc.is_idle() && !shell.is_fading();
        self.quiet_passes = if is_quiet { self.quiet_passes.saturating_add(1) } else { 0 };
        let played = if shell.is_in_play() && !shell.is_fading() { fields } else { 0 };
        self.label = (self.game.host.settings.cpu(), self.label_fields().saturating_sub(played));
        self.notice =
            self.notice.take().and_then(|(text, left)| Some((text, left.checked_sub(fields)?)));
        if let Some((frame, left)) = self.budget {
            self.budget = Some(
                left.checked_sub(fields).map_or_else(|| self.read_budget(), |left| (frame, left)),
            );
        }
    }

    fn press(&mut self, press: Press) {
        let before = self.game.shell.settings().detail;
        let command = self.game.press(press);
        match command {
            None | Some(Command::Shell(_) | Command::Nothing) => {}
            Some(Command::Budget) => {
                self.budget = self.budget.is_none().then(|| self.read_budget());
            }
            Some(Command::SlowMotion | Command::Step) if !self.game.shell.is_in_play() => {}
            Some(Command::SlowMotion) => {
                let now = PACES.iter().position(|&pace| pace == self.pace);
                self.pace = PACES[now.map_or(0, |now| (now + 1) % PACES.len())];
            }
            Some(Command::Step) => {
                (self.pace, self.notice) = (Pace::Stepping, None);
                self.run(STEP_LINES);
            }
            Some(Command::Xray) if self.game.shell.shows_game() => {
                let Game { xray, level, .. } = &mut self.game;
                *xray = xray.take().map_or_else(
                    || Some(Xray::new(level.engine())),
                    |xray| xray.next(level.engine()),
                );
            }
            Some(Command::Xray) => {}
            Some(command @ (Command::ZoomIn | Command::ZoomOut)) => {
                self.game.xray.iter_mut().for_each(|xray| xray.zoom(command == Command::ZoomIn));
            }
            Some(Command::Screenshot) => self.save_screenshot(),
            Some(Command::ScanLines) => self.game.change_settings(|it| it.scan_lines ^= true),
            Some(command @ (Command::Turbo | Command::NextMachine)) => {
                self.change_machine(command);
                self.notice = None;
            }
        }
        let after = self.game.shell.settings().detail;
        if matches!(command, Some(Command::Shell(_))) && after != before {
            self.notify(describe(after));
        }
    }

    fn compose(&mut self) -> bool {
        let (Game { host: Desktop { settings, .. }, level, shell, .. }, pace) =
            (&self.game, self.pace());
        let mut overlay = Overlay::default();
        // A notice needs the label's line.
        let has_room = self.notice.is_none() && pace == FULL_SPEED;
        let is_in_play = shell.is_in_play() && !shell.is_fading();
        if is_in_play && has_room && self.game.host.audience.has(Command::Turbo) {
            let opacity = 255 * self.label_fields().min(LABEL_FADE_FIELDS) / LABEL_FADE_FIELDS;
            overlay.machine(settings.cpu(), settings.machine, opacity as u8);
        }
        if let Some((frame, _)) = self.budget.as_ref().filter(|_| shell.is_in_play()) {
            let shown = (settings.cpu() != Cpu::Turbo).then(|| self.pc.frames_a_second());
            let memory =
                frame.memory(level.engine(), mode13::internals::len_without_sound(level.pack()));
            overlay.budget(settings.machine, shown, frame, memory);
        }
        if self.shows_coordinates && shell.shows_game() {
            overlay.footnote(
                Area::of_view(level.engine().detail().view),
                &ViewArgs::of_eye(level.engine()),
            );
        }
        if let Some(fault) =
            self.game.reloading.as_ref().and_then(|reloading| reloading.fault.as_ref())
        {
            overlay.reload_error(fault);
        }
        let beam = (pace != FULL_SPEED).then(|| self.pc.monitor.beam());
        match (&self.notice, pace, beam) {
            (_, Pace::Stepping, Some(beam)) => {
                overlay.notice(&format!("Line {beam}.  Backspace+N: step  Backspace+M: run"));
            }
            (_, Pace::Lines(lines), Some(_)) => {
                let slowness = LINES_IN_FIELD / lines;
                overlay.notice(&format!(
                    "1/{slowness} speed.  Backspace+M: change  Backspace+N: step"
                ));
            }
            (Some((text, _)), ..) => overlay.notice(text),
            _ => {}
        }
        let (scan_lines, shows_xray) = (settings.scan_lines, self.game.shows_xray());
        let (Game { xray, level, .. }, monitor) = (&mut self.game, &mut self.pc.monitor);
        let xray = xray.as_mut().filter(|_| shows_xray);
        let cover = xray.map(|xray| level.with(|engine| xray.draw(engine, &monitor.vga)));
        self.compositor.compose(monitor, cover, overlay, beam, scan_lines)
    }

    fn needs_polling(&self) -> bool {
        self.game.reloading.is_some() || self.game.host.recording.is_some()
    }

    fn poll(&mut self) {
        if self.game.follow_files() {
            self.quiet_passes = 0;
        }
    }

    fn picture(&self) -> (&Picture, bool) {
        (&self.compositor.picture, self.compositor.has_scan_lines)
    }

    fn release(&mut self, control: Control) {
        self.game.release(control);
    }

    fn click(&mut self, button: MouseButton, pixel: Option<(i16, i16)>, is_held: bool) {
        let Game { shell, level, host, .. } = &mut self.game;
        if !shell.is_in_play() && !shell.is_binding() && button == MouseButton::Left {
            if let Some((x, y)) = pixel {
                level.with(|engine| shell.click(x, y, engine, host));
            }
        // The click that takes the pointer fires no shot.
        } else if !shell.is_in_play() || is_held {
            self.press(Press::of(Control::Button(button), ""));
        }
    }

    fn point(&mut self, (x, y): (i16, i16)) {
        let Game { shell, level, .. } = &mut self.game;
        level.with(|engine| shell.point(x, y, engine));
    }

    fn wants_pointer(&self) -> bool {
        self.game.shell.is_in_play()
    }

    fn turn(&mut self, rightward: f64) {
        let counts = self.mouse_remainder + rightward;
        self.mouse_remainder = counts.fract();
        self.game.shell.move_mouse(counts as i32);
    }

    fn wants_full_screen(&self) -> Option<bool> {
        Some(self.game.host.settings.full_screen)
    }

    fn set_full_screen(&mut self, is_full: bool) {
        self.game.change_settings(|settings| settings.full_screen = is_full);
    }

    fn is_over(&self) -> bool {
        self.game.shell.is_over()
            || self.game.host.recording.as_ref().is_some_and(Recording::is_interrupted)
    }
}
