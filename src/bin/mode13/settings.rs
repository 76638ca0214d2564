//! The user's choices, which are kept in the platform's usual folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use mode13::Skill;
use mode13::internals::menu::{Machine, Options};
use mode13::internals::{decode_text, parse_toml, read_file, write_file};
use serde::{Deserialize, Serialize};

use crate::Failure;
use crate::detail::DetailChoices;
use crate::keys::Bindings;
use crate::pc::Cpu;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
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
    pub skill: u8,
    mouse_speed: u8,
    effects_volume: u8,
    music_volume: u8,
    #[serde(skip_serializing_if = "Bindings::is_usual")]
    pub keys: Bindings,
    /// Each machine has its own.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    detail: BTreeMap<Cpu, DetailChoices>,
    /// What a later release wrote is kept as it is.
    #[serde(flatten)]
    unknown: toml::Table,
}

impl Default for Settings {
    fn default() -> Self {
        let options = Options::default();
        Self {
            machine: Cpu::default(),
            turbo: false,
            sector_turbo: None,
            has_chosen_machine: false,
            scan_lines: options.scan_lines,
            skill: options.skill.number(),
            mouse_speed: options.mouse_speed,
            effects_volume: options.effects,
            music_volume: options.music,
            keys: Bindings::default(),
            detail: BTreeMap::new(),
            unknown: toml::Table::new(),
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
        Skill::new(self.skill).unwrap_or(Options::default().skill)
    }

    /// The settings as the menu has them. A number that is out of range is brought within it.
    pub fn options(&self, is_lit: bool) -> Options {
        let chosen = self.detail.get(&self.cpu()).copied().unwrap_or_default();
        Options {
            machine: self.cpu().into(),
            detail: chosen.over(self.cpu().default_detail(is_lit)),
            mouse_speed: self.mouse_speed.clamp(1, Options::MOST),
            effects: self.effects_volume.min(Options::MOST),
            music: self.music_volume.min(Options::MOST),
            scan_lines: self.scan_lines,
            skill: self.skill(),
        }
    }

    /// Takes on what the menu has made of `before`.
    pub fn adopt(&mut self, before: Options, after: Options) {
        self.choose_detail(DetailChoices::between(before.detail, after.detail));
        self.choose_cpu(match after.machine {
            Machine::Slow286 => Cpu::Slow286,
            Machine::Fast286 => Cpu::Fast286,
            Machine::Fast386 => Cpu::Fast386,
            Machine::Turbo => Cpu::Turbo,
        });
        (self.effects_volume, self.music_volume) = (after.effects, after.music);
        (self.mouse_speed, self.scan_lines) = (after.mouse_speed, after.scan_lines);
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

/// Where settings are kept, and what is there now.
pub struct Store {
    /// There is none if the file could not be read: it is then left as it is.
    path: Option<PathBuf>,
    stored: Settings,
}

impl Store {
    pub fn open() -> Self {
        Self::at(dirs::config_dir().map(|folder| folder.join("mode13").join("settings.toml")))
    }

    pub fn at(path: Option<PathBuf>) -> Self {
        let read = |path: &PathBuf| {
            parse_toml(&path.display().to_string(), &decode_text(&read_file(path)?))
        };
        match path.as_ref().filter(|path| path.exists()).map(read).transpose() {
            Ok(stored) => Self { path, stored: stored.unwrap_or_default() },
            Err(error) => {
                eprintln!("warning: {error}; the defaults are used, and the file is left as it is");
                Self { path: None, stored: Settings::default() }
            }
        }
    }

    pub fn settings(&self) -> Settings {
        self.stored.clone()
    }

    /// Writes `settings` if they are new. The game goes on whether or not that works.
    pub fn keep(&mut self, settings: &Settings) {
        if *settings != self.stored {
            self.stored = settings.clone();
            self.write().unwrap_or_else(|failure| {
                eprintln!("warning: the settings were not saved: {failure}");
            });
        }
    }

    fn write(&self) -> Result<(), Failure> {
        let Some(path) = &self.path else { return Ok(()) };
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        Ok(write_file(path, toml::to_string(&self.stored)?.as_bytes())?)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_choice_is_there_next_time_and_so_is_what_a_later_release_wrote() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, "\u{feff}future = 3\r\n[detail.386-40]\r\nview = \"160x80\"\r\n").unwrap();
        let mut store = Store::at(Some(path.clone()));
        let mut settings = store.settings();
        assert_eq!(settings.cpu(), Cpu::Fast286);
        settings.choose_cpu(Cpu::Fast386);
        settings.choose_cpu(Cpu::Turbo);
        store.keep(&settings);

        let again = Store::at(Some(path.clone())).settings();
        assert_eq!((again.cpu(), again.machine), (Cpu::Turbo, Cpu::Fast386));
        assert_eq!(again.detail[&Cpu::Fast386].view, "160x80".parse().ok());
        assert!(fs::read_to_string(path).unwrap().contains("future = 3"));
    }

    #[test]
    fn the_settings_of_the_first_release_are_read_whole() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/1/settings.toml");
        let settings = Store::at(Some(path.into())).settings();
        let Options { machine, detail, mouse_speed, effects, music, scan_lines, skill } =
            settings.options(true);
        assert_eq!(
            (machine, mouse_speed, effects, music, scan_lines),
            (Machine::Fast386, 7, 4, 2, true)
        );
        assert_eq!(
            (skill.number(), detail.view.width(), detail.half_rays, detail.flat_floors),
            (3, 160, true, true)
        );
        assert_eq!(settings.keys.of(mode13::internals::menu::Action::Fire), ["J", "Mouse 2"]);
        assert!(settings.has_chosen_machine && settings.unknown.is_empty());
    }

    #[test]
    fn a_damaged_file_is_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, "machine = \"486\"").unwrap();
        Store::at(Some(path.clone())).keep(&Settings { turbo: true, ..Settings::default() });
        assert_eq!(fs::read_to_string(path).unwrap(), "machine = \"486\"");
    }
}
