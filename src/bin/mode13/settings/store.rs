//! `settings.toml`. It is read one value at a time, and only the values that change are written.

use std::path::{Path, PathBuf};

use mode13::cli::{decode_text, read_file, write_file};
use serde::Deserialize;
use toml::de::{DeTable, Deserializer};
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use super::Settings;
use crate::Failure;

/// So many faults of syntax are named, at most.
const MOST_FAULTS: usize = 20;

/// The keys that lead to a value, such as `detail`, `386-40` and `view`.
type KeyPath = Vec<String>;

/// Where settings are kept.
pub struct Store {
    /// A user with no home has none.
    path: Option<PathBuf>,
    /// As they were last read or written by this copy of the program.
    stored: Settings,
}

impl Store {
    /// Reads the user's settings, and warns of each value that is passed over.
    pub fn open() -> Self {
        Self::open_at(dirs::config_dir().map(|folder| folder.join("mode13").join("settings.toml")))
    }

    /// The same for those of an exported game.
    pub fn open_at(path: Option<PathBuf>) -> Self {
        let (store, warnings) = Self::at(path);
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        store
    }

    pub fn at(path: Option<PathBuf>) -> (Self, Vec<String>) {
        let mut warnings = Vec::new();
        let stored = match path.as_deref().map(|path| (path, text_of(path))) {
            Some((path, Ok(text))) => read(&text, &mut |warning| {
                warnings.push(format!(
                    "{}: {}",
                    path.display(),
                    warning.replace(char::is_control, " ")
                ));
            }),
            Some((_, Err(cause))) => {
                warnings.push(format!("{cause}; the usual settings are used"));
                Settings::default()
            }
            None => Settings::default(),
        };
        (Self { path, stored }, warnings)
    }

    pub fn settings(&self) -> Settings {
        self.stored.clone()
    }

    /// Writes what is new in `settings`. The game goes on whether or not that works.
    pub fn keep(&mut self, settings: &Settings) {
        let changes = changes(&self.stored, settings);
        self.stored = settings.clone();
        if let Some(path) = self.path.as_ref().filter(|_| !changes.is_empty())
            && let Err(cause) = write(path, changes)
        {
            eprintln!("warning: the settings were not saved: {cause}");
        }
    }
}

fn text_of(path: &Path) -> Result<String, Failure> {
    Ok(if path.exists() { decode_text(&read_file(path)?) } else { String::new() })
}

/// The settings in a text, with the usual value in place of each that cannot be used.
fn read(text: &str, warn: &mut dyn FnMut(String)) -> Settings {
    let mut lines = Vec::from_iter(text.split('\n'));
    for fault in DeTable::parse_recoverable(text).1.iter().take(MOST_FAULTS) {
        let before = text.get(..fault.span().map_or(0, |span| span.start)).unwrap_or_default();
        let index = before.matches('\n').count();
        if !std::mem::take(&mut lines[index]).is_empty() {
            warn(format!("line {} is passed over: {}", index + 1, fault.message()));
        }
    }
    let text = lines.join("\n");
    let (table, _) = DeTable::parse_recoverable(&text);
    let mut accepted = Table::new();
    for (path, value) in leaves(&Table::deserialize(Deserializer::from(table)).unwrap_or_default())
    {
        let path = Vec::from_iter(path.iter().map(|key| key.to_lowercase()));
        let value = match value {
            Value::String(text) => text.trim().to_lowercase().into(),
            other => other,
        };
        let mut alone = Table::new();
        insert(&mut alone, &path, value.clone());
        match alone.try_into::<Settings>().map(|settings| settings.fault()) {
            Ok(None) => insert(&mut accepted, &path, value),
            Ok(Some(fault)) => {
                warn(format!("`{}`: {fault}", path.join(".")));
                insert(&mut accepted, &path, value);
            }
            Err(fault) => warn(format!("`{}` is passed over: {}", path.join("."), fault.message())),
        }
    }
    accepted.try_into::<Settings>().unwrap_or_default().mended()
}

/// Each value that is not a table, with the keys that lead to it.
fn leaves(table: &Table) -> Vec<(KeyPath, Value)> {
    let under = |(key, value): (&String, &Value)| match value {
        Value::Table(inner) => Vec::from_iter(
            leaves(inner)
                .into_iter()
                .map(|(rest, leaf)| ([vec![key.clone()], rest].concat(), leaf)),
        ),
        leaf => vec![(vec![key.clone()], leaf.clone())],
    };
    table.iter().flat_map(under).collect()
}

fn insert(table: &mut Table, path: &[String], value: Value) {
    match path {
        [] => {}
        [key] => _ = table.insert(key.clone(), value),
        [key, rest @ ..] => {
            if let Value::Table(inner) = table.entry(key).or_insert(Table::new().into()) {
                insert(inner, rest, value);
            }
        }
    }
}

/// Each value that differs, as it is `after`. One that has gone has none.
fn changes(before: &Settings, after: &Settings) -> Vec<(KeyPath, Option<Value>)> {
    let [before, after] =
        [before, after].map(|it| leaves(&Table::try_from(it).unwrap_or_default()));
    let gone = before.iter().filter(|(path, _)| after.iter().all(|(other, _)| other != path));
    let new = after.iter().filter(|leaf| !before.contains(leaf));
    let gone = gone.map(|(path, _)| (path.clone(), None));
    gone.chain(new.map(|(path, value)| (path.clone(), Some(value.clone())))).collect()
}

/// The file is read again first, since another copy of the program or its user may have changed it.
fn write(path: &Path, changes: Vec<(KeyPath, Option<Value>)>) -> Result<(), Failure> {
    let mut document: DocumentMut = text_of(path)?
        .parse()
        .map_err(|_| format!("{} is not TOML, so it is left as it is", path.display()))?;
    for (keys, value) in changes {
        let value = value.map(|value| value.to_string().parse()).transpose()?;
        edit(document.as_table_mut(), &keys, value.as_ref());
    }
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(write_file(path, document.to_string().as_bytes())?)
}

/// Sets or removes a value, under its keys in whatever letter case they have, and keeps its comment.
fn edit(table: &mut dyn TableLike, path: &[String], value: Option<&toml_edit::Value>) {
    let Some((key, rest)) = path.split_first() else { return };
    let spellings = table.iter().map(|(own, _)| own).filter(|own| own.eq_ignore_ascii_case(key));
    let mut spellings = Vec::from_iter(spellings.map(String::from));
    if spellings.is_empty() && value.is_some() {
        spellings.push(key.clone());
    }
    for key in spellings {
        let item = table.entry(&key).or_insert(Item::None);
        match (rest, value) {
            ([], None) => _ = table.remove(&key),
            ([], Some(value)) => {
                let mut value = value.clone();
                *value.decor_mut() =
                    item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
                *item = value.into();
            }
            _ => {
                if !item.is_table_like() && value.is_some() {
                    let mut inner = toml_edit::Table::new();
                    inner.set_implicit(true);
                    *item = inner.into();
                }
                if let Some(inner) = item.as_table_like_mut() {
                    edit(inner, rest, value);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use mode13::shell::{self, Action, Button, Key};
    use tempfile::TempDir;

    use super::*;
    use crate::detail::{DetailChoices, Rays};
    use crate::keys::Keyboard;
    use crate::pc::{Cpu, Machine};

    fn keys(settings: &Settings, action: Action) -> Vec<String> {
        let mut keyboard = Keyboard::default();
        let bindings = settings.keys.for_the_shell(&mut keyboard);
        bindings.keys(action).map(|key| keyboard.control_name(key).into()).collect()
    }

    fn rebind(settings: &mut Settings, change: impl FnOnce(&mut shell::Bindings)) {
        let mut keyboard = Keyboard::default();
        let before = settings.keys.for_the_shell(&mut keyboard);
        let mut after = before;
        change(&mut after);
        settings.keys.adopt(&before, &after, &keyboard);
    }

    struct File(TempDir);

    impl File {
        fn of(text: &str) -> Self {
            let file = Self(TempDir::new().unwrap());
            fs::write(file.path(), text).unwrap();
            file
        }

        fn path(&self) -> PathBuf {
            self.0.path().join("settings.toml")
        }

        fn open(&self) -> (Store, Vec<String>) {
            Store::at(Some(self.path()))
        }

        fn change(&self, change: impl FnOnce(&mut Settings)) -> String {
            let (mut store, _) = self.open();
            let mut settings = store.settings();
            change(&mut settings);
            store.keep(&settings);
            fs::read_to_string(self.path()).unwrap()
        }
    }

    #[test]
    fn letter_case_does_not_matter() {
        let text = "\u{feff}Machine = '386-40'\r\n[KEYS]\r\nUse = ['j', 'MOUSE 2', 'pad 1']\r\n\
                    fire = 'pageup'\r\n[Detail.386-40]\r\nRays = 'HALF'\r\nview = '160X80'\r\n\
                    walls = 'Fast'\r\n";
        let (store, warnings) = File::of(text).open();
        let (settings, detail) = (
            store.settings(),
            store.settings().for_the_shell(true, &mut Keyboard::default()).detail,
        );
        assert_eq!(warnings, [""; 0]);
        assert_eq!(keys(&settings, Action::Use), ["J", "Mouse 2", "Pad 1"]);
        assert_eq!(keys(&settings, Action::Fire), ["PageUp"]);
        assert_eq!(
            (settings.cpu(), detail.half_rays, detail.view.width()),
            (Cpu::Fast386, true, 160)
        );
        assert!(detail.fast_walls);
    }

    #[test]
    fn a_value_that_cannot_be_used_is_named_once_and_costs_only_itself() {
        for (line, named) in [
            ("machine = '486-66'", "`machine`"),
            ("machine = 486 66", "line 2"),
            ("turbo = 'perhaps'", "`turbo`"),
            ("skill = 9", "`skill`"),
            ("mouse_speed = 300", "`mouse_speed`"),
            ("effects_volume = 11", "`effects_volume`"),
            ("brightness = 11", "`brightness`"),
            ("toggle_run = 'yes'", "`toggle_run`"),
            ("sky = 'on'", "`sky`"),
            ("detail.486-66.rays = 'half'", "`detail.486-66.rays`"),
            ("detail.286-25.view = '1x1'", "`detail.286-25.view`"),
            ("keys.jump = ['Space']", "`keys.jump`"),
            ("keys.use = ['Banana']", "`keys.use`"),
            ("stick_speed = 0", "`stick_speed`"),
            ("dead_zone = 76", "`dead_zone`"),
            ("dead_zone = 0.2", "`dead_zone`"),
            ("buttons.jump = 'A'", "`buttons.jump`"),
            ("buttons.use = ['Start']", "`buttons.use`"),
        ] {
            let (store, warnings) =
                File::of(&format!("music_volume = 0\n{line}\nkeys.fire = ['J']\n")).open();
            assert!(matches!(&warnings[..], [only] if only.contains(named)), "{warnings:?}");
            let settings = store.settings();
            assert_eq!((settings.music_volume, settings.cpu()), (0, Cpu::Fast286), "{line}");
            assert_eq!(keys(&settings, Action::Fire), ["J"]);
            assert_eq!(keys(&settings, Action::Use), ["Space", "E"]);
        }
    }

    #[test]
    fn a_write_changes_only_the_values_that_changed() {
        let text = "# my notes\nmachine = '486-66'\nTURBO = false # for now\n\n\
                    [detail.286-25]\nsky = 'on'\n\n[keys]\njump = ['Space']\n";
        let written = File::of(text).change(|settings| {
            settings.choose_detail(DetailChoices { rays: Some(Rays::Half), ..Default::default() });
            settings.turbo = true;
        });
        let expected = text.replace("false", "true").replace("'on'\n", "'on'\nrays = \"half\"\n");
        assert_eq!(written, expected);
    }

    #[test]
    fn two_running_copies_keep_each_others_changes() {
        let file = File::of("");
        let (mut first, _) = file.open();
        file.change(|second| {
            rebind(second, |keys| keys.bind(Action::Fire, Key::named("J").unwrap()));
        });
        first.keep(&Settings { music_volume: 1, ..first.settings() });
        let settings = file.open().0.settings();
        assert_eq!((settings.music_volume, &*keys(&settings, Action::Fire)[0]), (1, "J"));

        file.change(|settings| rebind(settings, |keys| *keys = Default::default()));
        assert_eq!(file.open().0.settings(), first.settings());
    }

    #[test]
    fn buttons_are_read_in_any_letter_case_and_written_as_the_menu_changes_them() {
        let file = File::of("dead_zone = 10\n[Buttons]\nFire = ['a', ' ls\u{a0}CLICK'] # mine\n");
        assert_eq!(file.open().1, [""; 0]);
        let keyboard = &mut Keyboard::default();
        let before = file.open().0.settings().for_the_shell(true, keyboard);
        let names = |action| Vec::from_iter(before.gamepad.buttons(action).map(Button::name));
        assert_eq!([Action::Fire, Action::Use].map(names), [&["LS click", "A"][..], &[]]);
        assert_eq!(before.gamepad.dead_zone, 10);

        let mut after = before;
        after.gamepad.stick_speed = 9;
        after.gamepad.clear(Action::Fire);
        let written = file.change(|settings| settings.adopt(&before, &after, keyboard));
        assert_eq!(
            written,
            "dead_zone = 10\nstick_speed = 9\n[Buttons]\nFire = [] # mine\nuse = []\n"
        );
        assert_eq!(file.open().0.settings().for_the_shell(true, keyboard), after);
    }

    #[test]
    fn a_player_who_has_bound_q_keeps_it_and_any_other_throws_with_it() {
        let [usual, own] = ["", "keys.use = 'Q'"].map(|text| File::of(text).open().0.settings());
        assert_eq!(keys(&usual, Action::Throw), ["Q"]);
        assert_eq!([Action::Use, Action::Throw].map(|it| keys(&own, it)), [&["Q"][..], &[]]);
    }

    #[test]
    fn a_file_that_is_not_toml_is_left_as_it_is() {
        assert_eq!(File::of("machine = \"486").change(|it| it.turbo = true), "machine = \"486");
    }

    #[test]
    fn the_settings_of_the_first_release_are_read_whole() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/1/settings.toml");
        let (store, warnings) = Store::at(Some(path.into()));
        let settings = store.settings();
        let shell::Settings {
            machine, detail, mouse_speed, effects, music, scan_lines, skill, ..
        } = settings.for_the_shell(true, &mut Keyboard::default());
        assert_eq!(
            (machine, mouse_speed, effects, music, scan_lines),
            (Machine::Fast386, 7, 4, 2, true)
        );
        assert_eq!(
            (skill.number(), detail.view.width(), detail.half_rays, detail.flat_floors),
            (3, 160, true, true)
        );
        assert_eq!(keys(&settings, Action::Fire), ["J", "Mouse 2"]);
        let gamepad = settings.for_the_shell(true, &mut Keyboard::default()).gamepad;
        assert_eq!(gamepad, Default::default());
        assert!(settings.has_chosen_machine && warnings.is_empty());
    }
}
