//! What the layers of a plain map are for, by the words that people name them with.

use crate::import::files::{folded, legible};
use crate::import::formats::tiled::model::{Layer, LayerContents, TiledMap, without_flags};
use crate::import::formats::tiled::outline::Pixels;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Wall,
    /// Its cells are walls, but its tiles are only marks that say so.
    Collision,
    Door,
    Floor,
    /// It is drawn on the wall under it, or else on the floor.
    Decal,
    Ceiling,
    Sprite,
    SolidSprite,
    Start,
    Unused,
}

/// How the words for each role begin. The first role that a name has a word for counts. A word that
/// ends with a space must match whole.
const WORDS: [(Role, &[&str]); 8] = [
    (Role::Unused, &["above", "over ", "overhead", "light", "shad", "debug", "meta "]),
    (Role::Door, &["door"]),
    (Role::Wall, &["wall"]),
    (Role::Ceiling, &["ceil", "roof"]),
    (
        Role::Sprite,
        &["item", "object", "thing", "sprite", "prop", "furniture", "pickup", "entit", "fringe"],
    ),
    (Role::Collision, &["colli"]),
    (Role::Wall, &BLOCKING),
    (
        Role::Floor,
        &[
            "floor",
            "ground",
            "background",
            "bottom",
            "below",
            "base ",
            "terrain",
            "grass",
            "water",
            "path",
            "road",
        ],
    ),
];
const BLOCKING: [&str; 4] = ["block", "solid", "obstacle", "colli"];
const NEGATIONS: [&str; 3] = ["no ", "non ", "not "];

/// A layer with no name for its role is the floor if it has a tile in so many per cent of the cells.
const FLOOR_COVER: usize = 90;

/// The words of such a name as `Wall_tiles 2` or `topWalls`, each in lower case with a space after it.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in legible(&name[..name.floor_char_boundary(200)]).chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    folded(&spaced).split_whitespace().map(|word| format!("{word} ")).collect()
}

fn has_any(words: &[String], starts: &[&str]) -> bool {
    words.iter().any(|word| starts.iter().any(|start| word.starts_with(start)))
}

/// How surely such a name as `Spawn Point` or `player1` is that of the player's start, from 1.
pub(super) fn start_rank(name: &str) -> Option<u8> {
    const PLAYER: [&str; 2] = ["player ", "hero "];
    const START: [&str; 2] = ["start", "spawn"];
    const FILLERS: [&str; 4] = ["point ", "pos", "location ", "the "];
    let words = words(name);
    let is_known =
        |word: &[String]| [&PLAYER[..], &START, &FILLERS].iter().any(|it| has_any(word, it));
    let rank = 2 * u8::from(has_any(&words, &PLAYER)) + u8::from(has_any(&words, &START));
    (rank > 0 && words.chunks(1).all(is_known)).then_some(rank)
}

impl Role {
    pub fn named(name: &str) -> Option<Self> {
        let mut words = words(name);
        if has_any(&words, &NEGATIONS) {
            words.retain(|word| !BLOCKING.iter().any(|start| word.starts_with(start)));
        }
        match WORDS.iter().find(|(_, starts)| has_any(&words, starts)) {
            Some((Self::Sprite, _)) if has_any(&words, &BLOCKING) => Some(Self::SolidSprite),
            Some(&(role, _)) => Some(role),
            None => start_rank(name).map(|_| Self::Start),
        }
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Collision | Self::SolidSprite)
    }
}

/// A layer of tiles or of objects, with what it takes from the groups that it is in.
pub(super) struct FlatLayer<'m> {
    pub layer: &'m Layer,
    pub shift: [Pixels; 2],
    pub is_visible: bool,
    named_role: Option<Role>,
}

impl<'m> FlatLayer<'m> {
    /// From the lowest up.
    pub fn all(map: &'m TiledMap) -> Vec<Self> {
        let mut all = Vec::new();
        map.layers.iter().for_each(|layer| Self::add(layer, None, &mut all));
        all
    }

    fn add(layer: &'m Layer, group: Option<&Self>, all: &mut Vec<Self>) {
        let named_role = Role::named(&layer.class).or(Role::named(&layer.name));
        let shift = group.map(|group| group.shift).unwrap_or_default();
        let flat = Self {
            layer,
            shift: [0, 1].map(|axis| shift[axis] + layer.shift[axis]),
            is_visible: layer.is_visible && group.is_none_or(|group| group.is_visible),
            named_role: named_role.or(group.and_then(|group| group.named_role)),
        };
        match &layer.contents {
            LayerContents::Group(layers) => {
                layers.iter().for_each(|it| Self::add(it, Some(&flat), all));
            }
            _ => all.push(flat),
        }
    }

    /// The GID of each of its tiles.
    pub fn gids(&self) -> impl Iterator<Item = u32> {
        let chunks =
            if let LayerContents::Tiles(chunks) = &self.layer.contents { &chunks[..] } else { &[] };
        let gids = chunks.iter().flat_map(|chunk| chunk.tiles.iter().map(|&(gid, _)| gid));
        gids.filter(|&gid| without_flags(gid) != 0)
    }

    fn is_empty(&self) -> bool {
        match &self.layer.contents {
            LayerContents::Objects(objects) => objects.is_empty(),
            _ => !self.has_tiles(),
        }
    }

    pub fn has_tiles(&self) -> bool {
        self.gids().next().is_some()
    }
}

/// The role of each of a map's `layers`.
pub(super) fn roles(map: &TiledMap, layers: &[FlatLayer]) -> Vec<Role> {
    let drawn = Vec::from_iter(layers.iter().filter(|it| it.is_visible && it.has_tiles()));
    let is_drawn = |role| drawn.iter().any(|layer| layer.named_role == Some(role));
    let is_solid =
        |gid| map.tilesets.resolve(gid).is_some_and(|it| it.tileset.solid.contains(&it.id));
    let has_walls =
        layers.iter().any(|it| it.named_role.is_some_and(Role::is_solid) && !it.is_empty())
            || drawn.iter().any(|layer| layer.gids().any(is_solid));
    let role = |flat: &FlatLayer| {
        let is_lowest = matches!(drawn[..], [first, _, ..] if std::ptr::eq(first, flat));
        let fills = |[width, height]: [u32; 2]| {
            100 * flat.gids().count() >= FLOOR_COVER * (width * height) as usize
        };
        match flat.named_role {
            Some(Role::Collision) if flat.is_visible && !flat.layer.is_translucent => Role::Wall,
            Some(role @ (Role::Collision | Role::Start)) => role,
            // A mapper hides the ceiling, say, to see what is under it.
            Some(role @ (Role::Wall | Role::Floor | Role::Ceiling)) if !is_drawn(role) => role,
            _ if !flat.is_visible => Role::Unused,
            Some(role) => role,
            None if matches!(flat.layer.contents, LayerContents::Objects(_)) => Role::Sprite,
            None if is_lowest && !is_drawn(Role::Floor) || map.size.is_some_and(fills) => {
                Role::Floor
            }
            None if has_walls => Role::Decal,
            None => Role::Wall,
        }
    };
    layers.iter().map(role).collect()
}
