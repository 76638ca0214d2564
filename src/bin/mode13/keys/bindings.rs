//! Which keys do which action.

use std::collections::BTreeMap;

use mode13::internals::menu::Action;
use serde::{Deserialize, Serialize};

use super::Control;

/// More would not fit beside an action's name in the menu.
const MOST_KEYS: usize = 3;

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
    /// Only the actions and keys that exist, with each key spelt as [`Control::place`] has it. An
    /// action none of whose keys exist has its usual ones.
    pub fn mended(self) -> Self {
        let known = self.0.into_iter().filter_map(|(action, written)| {
            let places = Vec::from_iter(written.iter().filter_map(|it| Control::place_named(it)));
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
            let unknown = places.iter().find(|place| Control::place_named(place).is_none());
            unknown.map(|place| format!("there is no key `{place}`"))
        })
    }

    /// The places of the keys of `action`. A usual key gives way to a choice of the player's.
    pub fn of(&self, action: Action) -> Vec<&str> {
        let is_free = |place: &&str| !self.0.values().flatten().any(|chosen| chosen == place);
        match self.0.get(&name(action)) {
            Some(places) => places.iter().map(String::as_str).collect(),
            None => action.usual_keys().iter().copied().filter(is_free).collect(),
        }
    }

    pub fn action(&self, place: &str) -> Option<Action> {
        Action::ALL.into_iter().find(|&action| self.of(action).contains(&place))
    }

    /// Makes the key at `place` the first of `action`, and no other action's.
    pub fn bind(&mut self, action: Action, place: &str) {
        let others = self.of(action).into_iter().filter(|&other| other != place);
        let places = [place].into_iter().chain(others).take(MOST_KEYS).map(String::from).collect();
        self.0.values_mut().for_each(|places| places.retain(|other| other != place));
        self.0.insert(name(action), places);
    }

    pub fn clear(&mut self, action: Action) {
        self.0.insert(name(action), Vec::new());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_action_has_keys_of_its_own_and_needs_no_mouse_or_function_key() {
        let bindings = Bindings::default();
        for action in Action::ALL {
            let places = bindings.of(action);
            assert!(places.iter().all(|place| bindings.action(place) == Some(action)));
            let is_rare = |place| ["F5", "F9", "Mouse 1", "Wheel"].contains(place);
            assert!(!places.iter().all(is_rare), "{action:?}");
        }
    }

    #[test]
    fn a_new_key_comes_first_and_leaves_its_old_action() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Fire, "Space");
        assert_eq!(bindings.of(Action::Fire), ["Space", "Ctrl", "F"]);
        assert_eq!(bindings.of(Action::Use), ["E"]);
        bindings.bind(Action::Sneak, "Ctrl");
        assert_eq!(bindings.of(Action::Fire), ["Space", "F"]);
        bindings.clear(Action::Map);
        assert_eq!(bindings.action("Tab"), None);
    }
}
