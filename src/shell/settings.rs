//! The player's choices, and the bytes in which `MODE13.CFG` keeps them.

use super::action::Action;
use super::bindings::Bindings;
#[cfg(feature = "gamepad")]
use super::gamepad::GamepadSettings;
use super::key::Key;
use crate::{Detail, Skill, ViewSize};

/// The PC that the desktop program models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machine {
    /// An 80286 at 12 MHz.
    Slow286,
    /// An 80286 at 25 MHz.
    Fast286,
    /// An 80386 at 40 MHz.
    Fast386,
    /// No limit.
    Turbo,
}

/// What the player has chosen in the menus.
///
/// ```
/// use mode13::shell::Settings;
///
/// let mut settings = Settings::default();
/// settings.music = 0;
/// assert_eq!(Settings::from_bytes(&settings.to_bytes()), Some(settings));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The detail of the picture.
    pub detail: Detail,
    /// From 1 to 10.
    pub mouse_speed: u8,
    /// The volume of effects, from 0 to 10.
    pub effects: u8,
    /// The volume of music, from 0 to 10.
    pub music: u8,
    /// From 0 to 10. At [`Self::PLAIN_BRIGHTNESS`] the colours are the palette's own.
    pub brightness: u8,
    /// Whether the picture fills the monitor, if [the host can do that](super::Host::has_full_screen).
    pub full_screen: bool,
    /// Whether each press turns sneaking on or off. If not, it lasts while its key is down.
    pub toggles_sneak: bool,
    /// The same for running.
    pub toggles_run: bool,
    /// The skill of the last new game.
    pub skill: Skill,
    /// The keys.
    pub bindings: Bindings,
    /// The buttons and sticks of gamepads.
    #[cfg(feature = "gamepad")]
    pub gamepad: GamepadSettings,
    /// For the desktop program's model. Like the rest of `internals`, it may change in any release.
    #[doc(hidden)]
    pub machine: Machine,
    /// The same.
    #[doc(hidden)]
    pub scan_lines: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            detail: Detail::default(),
            mouse_speed: 5,
            effects: 8,
            music: 6,
            brightness: Self::PLAIN_BRIGHTNESS,
            full_screen: false,
            toggles_sneak: false,
            toggles_run: false,
            skill: Skill::new(2).unwrap_or(Skill::EASIEST),
            bindings: Bindings::default(),
            #[cfg(feature = "gamepad")]
            gamepad: GamepadSettings::default(),
            machine: Machine::Fast286,
            scan_lines: false,
        }
    }
}

const MAGIC: [u8; 7] = *b"MODE13C";
const VERSION: u8 = 2;
/// The bytes between the magic and the keys, the version among them.
const NUMBERS: usize = 8;
const KEYS: usize = Action::ALL.len() * Bindings::MOST_KEYS;
/// The bytes that follow the keys.
const LATER_NUMBERS: usize = 6;
pub(super) const BYTES_BEFORE_GAMEPAD: usize = MAGIC.len() + NUMBERS + KEYS + LATER_NUMBERS;

impl Settings {
    /// The top of each slider.
    pub const MOST: u8 = 10;

    /// The brightness that changes no colour.
    pub const PLAIN_BRIGHTNESS: u8 = 3;

    /// The length of [`Self::to_bytes`].
    pub const BYTES: usize = cfg_select! {
        feature = "gamepad" => BYTES_BEFORE_GAMEPAD + GamepadSettings::BYTES,
        _ => BYTES_BEFORE_GAMEPAD,
    };

    /// `MODE13C` and the version, 2; the view's width in 16s of pixels and its height; half rays, flat
    /// floors, mouse speed, the volume of effects and the skill; three keys for each action; the
    /// volume of music, fast walls, brightness, full screen, and the toggles of sneak and run. With the
    /// feature `gamepad` there follow the stick speed, the dead zone, and for each button the number
    /// from 1 of its action, or 0. Each is one byte.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let Detail { view, half_rays, flat_floors, .. } = self.detail;
        let numbers: [u8; NUMBERS] = [
            VERSION,
            (view.width() / 16) as u8,
            view.height() as u8,
            half_rays.into(),
            flat_floors.into(),
            self.mouse_speed,
            self.effects,
            self.skill.number(),
        ];
        let mut bytes = [0; Self::BYTES];
        bytes[..MAGIC.len()].copy_from_slice(&MAGIC);
        bytes[MAGIC.len()..][..NUMBERS].copy_from_slice(&numbers);
        let keys = bytes[MAGIC.len() + NUMBERS..].iter_mut().zip(self.bindings.0.as_flattened());
        keys.for_each(|(byte, key)| *byte = key.0);
        let later = &mut bytes[BYTES_BEFORE_GAMEPAD - LATER_NUMBERS..BYTES_BEFORE_GAMEPAD];
        later.copy_from_slice(&self.later_numbers());
        #[cfg(feature = "gamepad")]
        bytes[BYTES_BEFORE_GAMEPAD..].copy_from_slice(&self.gamepad.to_bytes());
        bytes
    }

    fn later_numbers(&self) -> [u8; LATER_NUMBERS] {
        [
            self.music,
            self.detail.fast_walls.into(),
            self.brightness,
            self.full_screen.into(),
            self.toggles_sneak.into(),
            self.toggles_run.into(),
        ]
    }

    /// Reads [`Self::to_bytes`], which may end anywhere after the keys. A number that is out of
    /// range is brought within it. Version 1 lacks the keys of [`Action::Throw`], and the four bytes
    /// after fast walls.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (numbers, rest) = bytes.strip_prefix(&MAGIC)?.split_first_chunk::<NUMBERS>()?;
        let [version, width, height, half_rays, flat_floors, mouse_speed, effects, skill] =
            *numbers;
        let (key_count, later_count) = match version {
            1 => (Action::Throw as usize * Bindings::MOST_KEYS, 2),
            VERSION => (KEYS, LATER_NUMBERS),
            _ => return None,
        };
        let (keys, rest) = rest.split_at_checked(key_count)?;
        let mut settings = Self::default();
        let mut later = settings.later_numbers();
        later.iter_mut().zip(rest).take(later_count).for_each(|(number, &byte)| *number = byte);
        let [music, fast_walls, brightness, full_screen, toggles_sneak, toggles_run] = later;

        let view = ViewSize::new(16 * usize::from(width), height.into());
        settings.detail.view = view.unwrap_or(settings.detail.view);
        settings.detail.half_rays = half_rays != 0;
        settings.detail.flat_floors = flat_floors != 0;
        settings.detail.fast_walls = fast_walls != 0;
        settings.mouse_speed = mouse_speed.clamp(1, Self::MOST);
        settings.effects = effects.min(Self::MOST);
        settings.music = music.min(Self::MOST);
        settings.brightness = brightness.min(Self::MOST);
        settings.full_screen = full_screen != 0;
        settings.toggles_sneak = toggles_sneak != 0;
        settings.toggles_run = toggles_run != 0;
        settings.skill = Skill::new(skill).unwrap_or(settings.skill);
        let bound = settings.bindings.0.as_flattened_mut().iter_mut().zip(keys);
        bound.for_each(|(key, &byte)| *key = Key(byte));
        if version == 1 {
            settings.bindings.upgrade();
        }
        #[cfg(feature = "gamepad")]
        if let Some(gamepad) = rest.get(later_count..).and_then(<[u8]>::first_chunk) {
            settings.gamepad = GamepadSettings::from_bytes(gamepad);
        }
        Some(settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &[u8] = include_bytes!("../../tests/fixtures/1/MODE13.CFG");

    fn names(settings: &Settings, action: Action) -> Vec<&'static str> {
        settings.bindings.keys(action).map(Key::name).collect()
    }

    #[test]
    fn the_dos_settings_of_the_first_release_are_read_whole() {
        let settings = Settings::from_bytes(FIRST).unwrap();
        assert_eq!((settings.detail.view.width(), settings.detail.view.height()), (272, 136));
        // The numbers and the keys up to those of the map are where they were.
        assert_eq!(settings.to_bytes()[8..66], FIRST[8..66]);
        assert_eq!((settings.music, settings.brightness, settings.toggles_run), (6, 3, false));
    }

    #[test]
    fn fast_walls_follow_the_volume_of_music() {
        let file = include_bytes!("../../tests/fixtures/2/MODE13.CFG");
        let settings = Settings::from_bytes(file).unwrap();
        assert_eq!((settings.music, settings.detail.fast_walls), (3, true));
        let settings = Settings::from_bytes(&file[..file.len() - 1]).unwrap();
        assert_eq!((settings.music, settings.detail.fast_walls), (3, false));
    }

    #[test]
    fn a_file_of_version_2_is_written_again_as_it_was() {
        let file = include_bytes!("../../tests/fixtures/4/MODE13.CFG");
        assert_eq!(Settings::from_bytes(file).unwrap().to_bytes()[..file.len()], *file);
    }

    #[test]
    fn an_earlier_file_gets_todays_usual_keys_and_keeps_those_that_its_player_chose() {
        let actions = [Action::Forward, Action::QuickSave, Action::QuickLoad, Action::Throw];
        let keys = |file: &[u8]| {
            actions.map(|it| names(&Settings::from_bytes(file).unwrap(), it).join(" "))
        };
        assert_eq!(keys(FIRST), ["Up W", "F5", "F9", "Q"]);

        let mut file = FIRST.to_vec();
        // Q walks forward, and K alone saves.
        file[17] = 0x10;
        file[66..69].copy_from_slice(&[0x25, 0, 0]);
        assert_eq!(keys(&file), ["Up W Q", "K", "F9", ""]);
    }

    #[test]
    fn each_option_is_read_as_it_was_written() {
        let usual = Settings::default();
        for settings in [
            Settings { brightness: 9, ..usual },
            Settings { full_screen: true, ..usual },
            Settings { toggles_sneak: true, ..usual },
            Settings { toggles_run: true, ..usual },
        ] {
            assert_eq!(Settings::from_bytes(&settings.to_bytes()), Some(settings));
        }
    }
}
