//! The user's choices, which are kept in the platform's usual folder.

mod store;

use std::collections::BTreeMap;

use mode13::Skill;
use mode13::shell::{self, GamepadSettings};
use serde::{Deserialize, Serialize};

pub use self::store::Store;
use crate::detail::DetailChoices;
use crate::keys::{Bindings, Device, Keyboard};
use crate::pc::{Cpu, Machine};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The machine when turbo is off.
    pub machine: Cpu,
    pub turbo: bool,
    /// Stands in for `turbo` while a sector map is in play, and is not kept.
    #[serde(skip)]
    pub sector_turbo: Option<bool>,
    /// Until it is set, the game begins with the choice of PC.
    pub has_chosen_machine: bool,
    pub scan_lines: bool,
    pub full_screen: bool,
    brightness: u8,
    toggle_sneak: bool,
    toggle_run: bool,
    pub skill: u8,
    mouse_speed: u8,
    stick_speed: u8,
    /// In percent of a stick's travel.
    dead_zone: u8,
    effects_volume: u8,
    music_volume: u8,
    pub keys: Bindings,
    buttons: Bindings,
    /// Each machine has its own.
    detail: BTreeMap<Cpu, DetailChoices>,
}

impl Default for Settings {
    fn default() -> Self {
        let usual = shell::Settings::default();
        Self {
            machine: Cpu::default(),
            turbo: false,
            sector_turbo: None,
            has_chosen_machine: false,
            scan_lines: usual.scan_lines,
            full_screen: usual.full_screen,
            brightness: usual.brightness,
            toggle_sneak: usual.toggles_sneak,
            toggle_run: usual.toggles_run,
            skill: usual.skill.number(),
            mouse_speed: usual.mouse_speed,
            stick_speed: usual.gamepad.stick_speed,
            dead_zone: usual.gamepad.dead_zone,
            effects_volume: usual.effects,
            music_volume: usual.music,
            keys: Bindings::default(),
            buttons: Bindings::default(),
            detail: BTreeMap::new(),
        }
    }
}

impl From<Cpu> for Machine {
    fn from(cpu: Cpu) -> Self {
        match cpu {
            Cpu::Slow286 => Self::Slow286,
            Cpu::Fast286 => Self::Fast286,
            Cpu::Fast386 => Self::Fast386,
            Cpu::Turbo => Self::Turbo,
        }
    }
}

impl Settings {
    pub fn skill(&self) -> Skill {
        Skill::new(self.skill).unwrap_or(shell::Settings::default().skill)
    }

    /// The same, with each number brought within its range and with only keys and buttons that exist.
    fn mended(self) -> Self {
        Self {
            skill: self.skill().number(),
            brightness: self.brightness.min(shell::Settings::MOST),
            mouse_speed: self.mouse_speed.clamp(1, shell::Settings::MOST),
            stick_speed: self.stick_speed.clamp(1, shell::Settings::MOST),
            dead_zone: self.dead_zone.min(GamepadSettings::MOST_DEAD_ZONE),
            effects_volume: self.effects_volume.min(shell::Settings::MOST),
            music_volume: self.music_volume.min(shell::Settings::MOST),
            keys: self.keys.mended(Device::Keyboard),
            buttons: self.buttons.mended(Device::Gamepad),
            ..self
        }
    }

    /// What [`Self::mended`] would have to change, other than letter case.
    fn fault(&self) -> Option<String> {
        let numbers =
            Self { keys: Bindings::default(), buttons: Bindings::default(), ..self.clone() };
        let is_out_of_range = numbers.clone().mended() != numbers;
        let unknown = self.keys.fault(Device::Keyboard).or(self.buttons.fault(Device::Gamepad));
        unknown.or(is_out_of_range.then(|| "the number is out of range".into()))
    }

    /// The settings as the shell has them, for the present machine.
    pub fn for_the_shell(&self, is_lit: bool, keyboard: &mut Keyboard) -> shell::Settings {
        let chosen = self.detail.get(&self.cpu()).copied().unwrap_or_default();
        let mut settings = shell::Settings::default();
        settings.machine = self.cpu().into();
        settings.detail = chosen.over(self.cpu().default_detail(is_lit));
        settings.mouse_speed = self.mouse_speed;
        settings.effects = self.effects_volume;
        settings.music = self.music_volume;
        settings.scan_lines = self.scan_lines;
        settings.full_screen = self.full_screen;
        settings.brightness = self.brightness;
        settings.toggles_sneak = self.toggle_sneak;
        settings.toggles_run = self.toggle_run;
        settings.skill = self.skill();
        settings.bindings = self.keys.for_the_shell(keyboard);
        settings.gamepad = self.buttons.for_gamepads();
        settings.gamepad.stick_speed = self.stick_speed;
        settings.gamepad.dead_zone = self.dead_zone;
        settings
    }

    /// Takes on what the shell has made of `before`.
    pub fn adopt(
        &mut self,
        before: &shell::Settings,
        after: &shell::Settings,
        keyboard: &Keyboard,
    ) {
        self.keys.adopt(&before.bindings, &after.bindings, keyboard);
        self.buttons.adopt_buttons(&before.gamepad, &after.gamepad);
        self.stick_speed = after.gamepad.stick_speed;
        self.choose_detail(DetailChoices::between(before.detail, after.detail));
        self.choose_cpu(match after.machine {
            Machine::Slow286 => Cpu::Slow286,
            Machine::Fast286 => Cpu::Fast286,
            Machine::Fast386 => Cpu::Fast386,
            Machine::Turbo => Cpu::Turbo,
        });
        (self.effects_volume, self.music_volume) = (after.effects, after.music);
        (self.mouse_speed, self.scan_lines) = (after.mouse_speed, after.scan_lines);
        (self.full_screen, self.brightness) = (after.full_screen, after.brightness);
        (self.toggle_sneak, self.toggle_run) = (after.toggles_sneak, after.toggles_run);
        self.skill = after.skill.number();
    }

    /// For the present machine.
    pub fn choose_detail(&mut self, choices: DetailChoices) {
        if choices != DetailChoices::default() {
            let chosen = self.detail.entry(self.cpu()).or_default();
            *chosen = choices.or(*chosen);
        }
    }

    pub fn cpu(&self) -> Cpu {
        if self.sector_turbo.unwrap_or(self.turbo) { Cpu::Turbo } else { self.machine }
    }

    pub fn choose_cpu(&mut self, cpu: Cpu) {
        *self.sector_turbo.as_mut().unwrap_or(&mut self.turbo) = cpu == Cpu::Turbo;
        if cpu != Cpu::Turbo {
            self.machine = cpu;
        }
    }
}
