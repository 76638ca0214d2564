//! What the player has chosen, which is kept in `MODE13.CFG` as this file's [`Settings`].

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut};
use mode13::internals::menu::{Action, Options};
use mode13::{Skill, ViewSize};

use crate::failure::Failure;
use crate::keyboard::Place;
use crate::pc::{File, Name};

/// The last byte is the format's version.
const MAGIC: [u8; 8] = *b"MODE13C\x01";

/// More would not fit beside an action's name in the menu.
const MOST_KEYS: usize = 3;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Settings {
    magic: [u8; 8],
    /// The view's width in 16s of pixels, and its height.
    view: [u8; 2],
    half_rays: u8,
    flat_floors: u8,
    mouse_speed: u8,
    effects: u8,
    skill: u8,
    /// In the order of [`Action::ALL`].
    keys: [[Place; MOST_KEYS]; Action::ALL.len()],
}

fn name() -> Name {
    Name::beside(format_args!("MODE13.CFG"))
}

impl Settings {
    pub fn usual() -> Self {
        let mut settings = Self { magic: MAGIC, ..Self::zeroed() };
        settings.adopt(&Options::default());
        settings.view = [(304 / 16) as u8, 152];
        settings.restore_keys();
        settings
    }

    pub fn read() -> Self {
        let mut stored = Self::zeroed();
        let is_read =
            File::open(&name()).is_some_and(|mut file| file.read(bytes_of_mut(&mut stored)));
        if is_read && stored.magic == MAGIC { stored } else { Self::usual() }
    }

    pub fn write(&self) -> Result<(), Failure> {
        crate::saves::replace(&name(), &mut |file| file.write(bytes_of(self)))
    }

    pub fn options(&self) -> Options {
        let (mut options, [width, height]) = (Options::default(), self.view.map(usize::from));
        options.detail.view = ViewSize::new(16 * width, height).unwrap_or(options.detail.view);
        options.detail.half_rays = self.half_rays != 0;
        options.detail.flat_floors = self.flat_floors != 0;
        options.mouse_speed = self.mouse_speed.clamp(1, Options::MOST);
        options.effects = self.effects.min(Options::MOST);
        options.skill = Skill::new(self.skill).unwrap_or(options.skill);
        options
    }

    pub fn adopt(&mut self, options: &Options) {
        let Options { detail, mouse_speed, effects, skill, .. } = *options;
        self.view = [(detail.view.width() / 16) as u8, detail.view.height() as u8];
        (self.half_rays, self.flat_floors) = (detail.half_rays.into(), detail.flat_floors.into());
        (self.mouse_speed, self.effects) = (mouse_speed, effects);
        self.skill = skill.number();
    }

    pub fn restore_keys(&mut self) {
        for (places, action) in self.keys.iter_mut().zip(Action::ALL) {
            let mut usual = action.usual_keys().iter().filter_map(|name| Place::named(name));
            places.fill_with(|| usual.next().unwrap_or(Place::NONE));
        }
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Place> + use<> {
        self.keys[action as usize].into_iter().filter(|&place| place != Place::NONE)
    }

    pub fn action(&self, place: Place) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.keys[action as usize].contains(&place))
    }

    /// Makes the key at `place` the first of `action`, and no other action's.
    pub fn bind(&mut self, action: Action, place: Place) {
        let taken = self.keys.as_flattened_mut().iter_mut().filter(|other| **other == place);
        taken.for_each(|other| *other = Place::NONE);
        let mut places = [place].into_iter().chain(self.keys(action));
        self.keys[action as usize].fill_with(|| places.next().unwrap_or(Place::NONE));
    }

    pub fn clear(&mut self, action: Action) {
        self.keys[action as usize] = [Place::NONE; MOST_KEYS];
    }
}
