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

const USUAL_MUSIC: u8 = 6;

impl Default for Settings {
    fn default() -> Self {
        Self {
            detail: Detail::default(),
            mouse_speed: 5,
            effects: 8,
            music: USUAL_MUSIC,
            skill: Skill::new(2).unwrap_or(Skill::EASIEST),
            bindings: Bindings::default(),
            #[cfg(feature = "gamepad")]
            gamepad: GamepadSettings::default(),
            machine: Machine::Fast286,
            scan_lines: false,
        }
    }
}

/// The last byte is the format's version.
const MAGIC: [u8; 8] = *b"MODE13C\x01";
const NUMBERS: usize = 7;
const KEYS: usize = Action::ALL.len() * Bindings::MOST_KEYS;
/// The bytes that every file has. The rest may be left out.
const REQUIRED: usize = MAGIC.len() + NUMBERS + KEYS;
/// Those, the volume of music and fast walls.
pub(super) const BYTES_BEFORE_GAMEPAD: usize = REQUIRED + 2;

impl Settings {
    /// The top of each slider.
    pub const MOST: u8 = 10;

    /// The length of [`Self::to_bytes`].
    pub const BYTES: usize = cfg_select! {
        feature = "gamepad" => BYTES_BEFORE_GAMEPAD + GamepadSettings::BYTES,
        _ => BYTES_BEFORE_GAMEPAD,
    };

    /// `MODE13C` and the version; the view's width in 16s of pixels and its height; half rays, flat
    /// floors, mouse speed, the volume of effects and the skill; three keys for each action; the
    /// volume of music; and fast walls. With the feature `gamepad` there follow the stick speed, the
    /// dead zone, and for each button the number from 1 of its action, or 0. Each is one byte.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let Detail { view, half_rays, flat_floors, fast_walls } = self.detail;
        let numbers: [u8; NUMBERS] = [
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
        bytes[REQUIRED..BYTES_BEFORE_GAMEPAD].copy_from_slice(&[self.music, fast_walls.into()]);
        #[cfg(feature = "gamepad")]
        bytes[BYTES_BEFORE_GAMEPAD..].copy_from_slice(&self.gamepad.to_bytes());
        bytes
    }

    /// How many of those bytes a file needs. Optional ones are left off its end while they are the usual.
    pub(super) fn stored_bytes(&self) -> usize {
        match (self.music, self.detail.fast_walls) {
            #[cfg(feature = "gamepad")]
            _ if self.gamepad != GamepadSettings::default() => Self::BYTES,
            (USUAL_MUSIC, false) => REQUIRED,
            (_, false) => REQUIRED + 1,
            (_, true) => BYTES_BEFORE_GAMEPAD,
        }
    }

    /// Reads [`Self::to_bytes`], which may end anywhere after the keys. A number that is out of
    /// range is brought within it.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (numbers, rest) = bytes.strip_prefix(&MAGIC)?.split_first_chunk::<NUMBERS>()?;
        let (keys, rest) = rest.split_first_chunk::<KEYS>()?;
        let [width, height, half_rays, flat_floors, mouse_speed, effects, skill] = *numbers;
        let mut settings = Self::default();
        let view = ViewSize::new(16 * usize::from(width), height.into());
        settings.detail.view = view.unwrap_or(settings.detail.view);
        settings.detail.half_rays = half_rays != 0;
        settings.detail.flat_floors = flat_floors != 0;
        settings.mouse_speed = mouse_speed.clamp(1, Self::MOST);
        settings.effects = effects.min(Self::MOST);
        settings.music = rest.first().map_or(USUAL_MUSIC, |&music| music.min(Self::MOST));
        settings.detail.fast_walls = rest.get(1).is_some_and(|&fast_walls| fast_walls != 0);
        settings.skill = Skill::new(skill).unwrap_or(settings.skill);
        let bound = settings.bindings.0.as_flattened_mut().iter_mut().zip(keys);
        bound.for_each(|(key, &byte)| *key = Key(byte));
        #[cfg(feature = "gamepad")]
        if let Some(gamepad) = bytes.get(BYTES_BEFORE_GAMEPAD..).and_then(<[u8]>::first_chunk) {
            settings.gamepad = GamepadSettings::from_bytes(gamepad);
        }
        Some(settings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dos_settings_of_the_first_release_are_read_whole_and_written_the_same() {
        let file = include_bytes!("../../tests/fixtures/1/MODE13.CFG");
        let settings = Settings::from_bytes(file).unwrap();
        assert_eq!((settings.detail.view.width(), settings.detail.view.height()), (272, 136));
        assert_eq!(settings.to_bytes()[..settings.stored_bytes()], *file);
    }

    #[test]
    fn fast_walls_follow_the_volume_of_music() {
        let file = include_bytes!("../../tests/fixtures/2/MODE13.CFG");
        let settings = Settings::from_bytes(file).unwrap();
        assert_eq!((settings.music, settings.detail.fast_walls), (3, true));
        assert_eq!(settings.to_bytes()[..settings.stored_bytes()], *file);

        let shorter = &file[..file.len() - 1];
        let settings = Settings::from_bytes(shorter).unwrap();
        assert_eq!((settings.music, settings.detail.fast_walls), (3, false));
        assert_eq!(settings.to_bytes()[..settings.stored_bytes()], *shorter);
    }
}
