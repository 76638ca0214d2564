//! The keys that `settings.toml` binds.

use std::collections::BTreeMap;

use mode13::shell::{self, Action};
use serde::{Deserialize, Serialize};

use super::{Control, Keyboard};

/// Where the player has changed an action's keys: its name, and their places.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, Places>")]
pub struct Bindings(BTreeMap<String, Vec<String>>);

/// An action's keys, as a file has them.
#[derive(Deserialize)]
#[serde(untagged, expecting = "it must be the name of a key, or a list of them")]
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

fn is_an_action(written: &str) -> bool {
    Action::ALL.into_iter().any(|action| name(action) == written)
}

fn name(action: Action) -> String {
    action.label().to_lowercase().replace(' ', "_")
}

impl Bindings {
    /// Only the actions and keys that exist, with each key spelt as [`Control::name`] has it. An
    /// action none of whose keys exist has its usual ones.
    pub fn mended(self) -> Self {
        let known = self.0.into_iter().filter_map(|(action, written)| {
            let places = Vec::from_iter(written.iter().filter_map(|it| Control::spelling_of(it)));
            let is_usable = is_an_action(&action) && (written.is_empty() || !places.is_empty());
            is_usable.then_some((action, places))
        });
        Self(known.collect())
    }

    /// The first action or key that does not exist.
    pub fn fault(&self) -> Option<String> {
        self.0.iter().find_map(|(action, places)| {
            if !is_an_action(action) {
                return Some("there is no such action".into());
            }
            if places.len() > shell::Bindings::MOST_KEYS {
                return Some("only its first three keys are used".into());
            }
            let unknown = places.iter().find(|place| Control::spelling_of(place).is_none());
            unknown.map(|place| format!("there is no key `{place}`"))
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
}
