//! A game's weapons, items and monsters, as `rules.toml` gives them, and its interface.

mod bounds;
mod ignored;
pub(crate) mod interface;
mod overrides;
mod recovery;
pub(crate) mod schema;
mod validation;

pub(crate) use self::schema::{Glow, Rulebook};

/// The art and sound files that rules may refer to.
pub(crate) trait AssetNames {
    /// Whether there is a file with such a path as `sprites/barrel.png`.
    fn has(&self, path: &str) -> bool;

    /// The same, among the game's own files alone.
    fn has_own(&self, path: &str) -> bool;

    /// The sorted names, without extensions, of the files in a folder.
    fn names(&self, folder: &str) -> &[String];

    fn names_in<'a>(&'a self, folder: &str) -> Names<'a> {
        self.names(folder).iter().map(String::as_str)
    }

    fn has_name(&self, folder: &str, name: &str) -> bool {
        self.names(folder).binary_search_by(|other| other.as_str().cmp(name)).is_ok()
    }
}

type Names<'a> = std::iter::Map<std::slice::Iter<'a, String>, fn(&String) -> &str>;

/// What the names of built-in sprites end with, in the order of [`Posture`](crate::pack::records::Posture).
pub(crate) const POSTURES: [&str; 5] = ["", "_walk", "_attack", "_pain", "_death"];
/// How many skills a game has.
pub(crate) const SKILLS: usize = 4;

impl schema::Thing {
    /// What is inert, like a barrel, does not count as one.
    pub fn is_monster(&self) -> bool {
        self.monster.as_ref().is_some_and(|monster| !monster.inert)
    }
}

impl Rulebook {
    pub fn thing(&self, name: &str) -> Option<&schema::Thing> {
        self.things.get(name)
    }

    /// The name of the thing that has this number in a WAD's maps.
    pub fn numbered(&self, number: u16) -> Option<&str> {
        let mut things = self.things.iter();
        things.find(|(_, thing)| thing.number == Some(number)).map(|(name, _)| name.as_str())
    }

    pub fn thing_names(&self) -> impl Iterator<Item = &str> {
        self.things.keys().map(String::as_str)
    }

    /// Adds a thing that only shows one of a set's own sprites, and gives its name.
    pub fn add_scenery(&mut self, sprite: u16, solid: bool) -> String {
        let art = if solid { "crate" } else { "bones" };
        let (name, sprites) = (format!("{art} {sprite}"), vec![sprite.to_string()]);
        let thing = schema::Thing { art: Some(art.into()), sprites, solid, ..Default::default() };
        self.things.insert(name.clone(), thing);
        name
    }
}
