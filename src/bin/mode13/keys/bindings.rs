//! The keys and the gamepad buttons that `settings.toml` binds.

use std::collections::BTreeMap;

use mode13::shell::{self, Action, Button, GamepadSettings};
use serde::{Deserialize, Serialize};

use super::{Control, Keyboard};

/// Where the player has changed an action's keys, or its buttons: its name, and their places.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Places>")]
pub struct Bindings(BTreeMap<String, Vec<String>>);

/// An action's keys, as a file has them.
#[derive(Deserialize)]
#[serde(untagged, expecting = "it must be the name of a key or a button, or a list of them")]
enum Places {
    One(String),
    Several(Vec<String>),
}

impl From<BTreeMap<String, Places>> for Bindings {
    fn from(written: BTreeMap<String, Places>) -> Self {
        let listed = |(action, places)| match places {
            Places::One(place) => (action, vec![place]),
            Places::Several(places) => (action, places),
        };
        Self(written.into_iter().map(listed).collect())
    }
}

/// What a table of bindings is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    Gamepad,
}

impl Device {
    /// The usual spelling of a key or a button that can be bound.
    fn spelling_of(self, name: &str) -> Option<String> {
        let name = Vec::from_iter(name.split_whitespace()).join(" ");
        match self {
            Self::Keyboard => Control::spelling_of(&name),
            Self::Gamepad => {
                let button = Button::named(&name).filter(|&button| button != Button::Start);
                button.map(|button| button.name().into())
            }
        }
    }
}

fn is_an_action(written: &str) -> bool {
    Action::ALL.into_iter().any(|action| name(action) == written)
}

fn name(action: Action) -> String {
    action.label().to_lowercase().replace(' ', "_")
}

impl Bindings {
    /// Only the actions and keys that exist, with each key in its usual spelling. An action
    /// none of whose keys exist has its usual ones.
    pub fn mended(self, device: Device) -> Self {
        let known = self.0.into_iter().filter_map(|(action, written)| {
            let places = Vec::from_iter(written.iter().filter_map(|it| device.spelling_of(it)));
            let is_usable = is_an_action(&action) && (written.is_empty() || !places.is_empty());
            is_usable.then_some((action, places))
        });
        Self(known.collect())
    }

    /// The first action or key that does not exist.
    pub fn fault(&self, device: Device) -> Option<String> {
        self.0.iter().find_map(|(action, places)| {
            if !is_an_action(action) {
                return Some("there is no such action".into());
            }
            if device == Device::Keyboard && places.len() > shell::Bindings::MOST_KEYS {
                return Some("only its first three keys are used".into());
            }
            let unknown = places.iter().find(|place| device.spelling_of(place).is_none());
            unknown.map(|place| match device {
                Device::Keyboard => format!("there is no key `{place}`"),
                Device::Gamepad => format!("`{place}` is not a button that can be bound"),
            })
        })
    }

    /// All the keys. A usual key gives way to a choice of the player's.
    pub fn for_the_shell(&self, keyboard: &mut Keyboard) -> shell::Bindings {
        let mut bindings = shell::Bindings::default();
        // What is bound last comes first, and takes its key from any other action.
        for action in Action::ALL.into_iter().rev() {
            let Some(names) = self.0.get(&name(action)) else { continue };
            bindings.clear(action);
            let keys = names.iter().rev().filter_map(|name| keyboard.key(name));
            keys.for_each(|key| bindings.bind(action, key));
        }
        bindings
    }

    /// Takes on what the menu has made of the keys `before`.
    pub fn adopt(
        &mut self,
        before: &shell::Bindings,
        after: &shell::Bindings,
        keyboard: &Keyboard,
    ) {
        if before != after && *after == shell::Bindings::default() {
            return self.0.clear();
        }
        for action in Action::ALL.into_iter().filter(|&it| before.keys(it).ne(after.keys(it))) {
            let names = after.keys(action).map(|key| keyboard.control_name(key).into());
            self.0.insert(name(action), names.collect());
        }
    }

    /// The usual settings of gamepads, with these buttons in place of those that they displace.
    pub fn for_gamepads(&self) -> GamepadSettings {
        let mut settings = GamepadSettings::default();
        for action in Action::ALL.into_iter().rev() {
            let Some(names) = self.0.get(&name(action)) else { continue };
            settings.clear(action);
            let buttons = names.iter().filter_map(|name| Button::named(name));
            buttons.for_each(|button| settings.bind(action, button));
        }
        settings
    }

    /// Keeps the buttons of each action that does not have its usual ones.
    pub fn adopt_buttons(&mut self, before: &GamepadSettings, after: &GamepadSettings) {
        let differ =
            |other: &GamepadSettings, action| after.buttons(action).ne(other.buttons(action));
        if Action::ALL.into_iter().any(|action| differ(before, action)) {
            let unusual =
                Action::ALL.into_iter().filter(|&it| differ(&GamepadSettings::default(), it));
            let names = |action| after.buttons(action).map(|button| button.name().into()).collect();
            self.0 = unusual.map(|action| (name(action), names(action))).collect();
        }
    }
}
