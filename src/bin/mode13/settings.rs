//! The user's choices, which are kept in the platform's usual folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use mode13::internals::{decode_text, parse_toml, read_file, write_file};
use serde::{Deserialize, Serialize};

use crate::Failure;
use crate::detail::DetailChoices;
use crate::pc::Cpu;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The machine when turbo is off.
    pub machine: Cpu,
    pub turbo: bool,
    pub scan_lines: bool,
    /// Each machine has its own.
    pub detail: BTreeMap<Cpu, DetailChoices>,
    /// What a later release wrote is kept as it is.
    #[serde(flatten)]
    unknown: toml::Table,
}

impl Settings {
    pub fn cpu(&self) -> Cpu {
        if self.turbo { Cpu::Turbo } else { self.machine }
    }

    pub fn choose_cpu(&mut self, cpu: Cpu) {
        self.turbo = cpu == Cpu::Turbo;
        if !self.turbo {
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

    fn at(path: Option<PathBuf>) -> Self {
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
    fn a_damaged_file_is_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, "machine = \"486\"").unwrap();
        Store::at(Some(path.clone())).keep(&Settings { turbo: true, ..Settings::default() });
        assert_eq!(fs::read_to_string(path).unwrap(), "machine = \"486\"");
    }
}
