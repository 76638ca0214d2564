//! What a tile or an object means, from its class, its name, its image and its properties.

use super::model::{Labels, TileRef};
use super::spanned_text::SpannedText;
use crate::import::assets::GameAssets;
use crate::import::error::{Error, suggestion};
use crate::import::files::{closest_match, folded};
use crate::import::formats::lvl::{
    CLAUSES, CellSpec, TextFault, clauses, is_for_actions, is_texture,
};
use crate::import::rules::AssetNames;
use crate::math::Angle;

/// The clauses that exclude one another, each with the texture that it has if none is named.
const STRUCTURES: [(&str, &str); 5] = [
    ("wall", "stone"),
    ("pushwall", "stone"),
    ("door", "door_wood"),
    ("exit", "exit"),
    ("switch", "switch"),
];

/// What the start is called in other games' maps.
const STARTS: [&str; 4] = ["player", "spawn", "player_start", "playerstart"];

/// The class, names and properties of a tile or an object.
#[derive(Clone, Default)]
pub(super) struct Description<'q> {
    pub class: Option<&'q SpannedText>,
    /// An object's name, and the stem of an image's file.
    pub names: Vec<&'q SpannedText>,
    /// Later ones prevail.
    pub properties: Vec<(&'static str, &'q SpannedText)>,
}

/// How a tile or an object is turned.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Orientation {
    /// In the order that Tiled makes them: across the diagonal, left to right, top to bottom.
    pub flips: [bool; 3],
    pub clockwise: Angle,
}

impl Orientation {
    pub fn of(tile: Option<&TileRef>, clockwise: Angle) -> Self {
        Self { flips: tile.map(|tile| tile.flips).unwrap_or_default(), clockwise }
    }

    fn turned(self, direction: Angle) -> Angle {
        let mirrors = [270, 180, 0].map(Angle::from_degrees).into_iter().zip(self.flips);
        let flips = mirrors.filter(|&(_, is_flipped)| is_flipped);
        flips.fold(direction, |direction, (mirror, _)| mirror - direction) - self.clockwise
    }
}

type Clause<'q> = (&'q str, &'q str);

/// Whether a word is a clause with no value after it. Those that are not may be names of textures,
/// or of another game's objects.
fn stands_alone(key: &str) -> bool {
    key == "switch" || !is_for_actions(key)
}

/// The clause that the mere name of a thing or a texture, or a mere word, stands for.
fn bare<'q>(name: &'q str, game: &GameAssets) -> Option<Clause<'q>> {
    let word = folded(name);
    if game.rules.thing(&word).is_some() {
        Some(("thing", name))
    } else if let Some(key) = CLAUSES.into_iter().find(|&key| key == word && stands_alone(key)) {
        Some((key, &name[..0]))
    } else if is_texture(name, game) {
        let kinds = ["floor", "ceiling", "door"].into_iter();
        let mut kinds = kinds.filter(|&kind| word.split(['_', '-', ' ']).next() == Some(kind));
        Some((kinds.next().unwrap_or("wall"), name))
    } else {
        STARTS.contains(&word.replace([' ', '-'], "_").as_str()).then_some(("start", &name[..0]))
    }
}

/// The clauses of a class or a name. A typo is taken for the name that it suggests.
fn read<'q>(
    line: &'q str,
    game: &'q GameAssets,
    faults: &mut Vec<TextFault<'q>>,
) -> Vec<Clause<'q>> {
    if let Some(clause) = bare(line, game) {
        return vec![clause];
    }
    let clause = |(key, value): Clause<'q>| {
        if !value.is_empty() || key.eq_ignore_ascii_case("secret") {
            return Some((key, value));
        }
        bare(key, game).or_else(|| {
            let names = || game.rules.thing_names().chain(game.names_in("textures")).chain(CLAUSES);
            let advice = suggestion(&folded(key), names());
            faults.push((key, format!("there is no thing or texture `{key}`; {advice}")));
            bare(closest_match(key, names())?, game)
        })
    };
    clauses(line).take(CLAUSES.len() + 1).filter_map(clause).collect()
}

/// That of a wall, a pushwall, a door or an exit that names none.
pub(super) fn usual_texture(key: &str) -> Option<&'static str> {
    STRUCTURES.into_iter().find(|&(other, _)| other == key).map(|(_, texture)| texture)
}

fn is_structure(key: &str) -> bool {
    STRUCTURES.iter().any(|(other, _)| other.eq_ignore_ascii_case(key))
}

/// Whether a class or a name begins with a word that means something here.
pub(super) fn is_understood(line: &str, game: &GameAssets) -> bool {
    bare(line, game).is_some()
        || clauses(line).next().is_some_and(|(key, value)| match value {
            "" => bare(key, game).is_some(),
            _ => CLAUSES.contains(&folded(key).as_str()),
        })
}

/// Whether a class or a name is only that of one of the game's textures.
pub(super) fn is_bare_texture(line: &str, game: &GameAssets) -> bool {
    bare(line, game).is_some_and(|(key, value)| key != "thing" && !value.is_empty())
}

impl<'q> Description<'q> {
    pub fn of_tile(tile: &'q TileRef) -> Self {
        let mut description = Self::default();
        tile.labels().into_iter().for_each(|labels| description.add(labels));
        description
    }

    /// Its class, its names and the values of its properties.
    pub fn texts(&self) -> impl Iterator<Item = &'q SpannedText> {
        let values = self.properties.iter().map(|&(_, spanned)| spanned);
        self.class.into_iter().chain(self.names.iter().copied()).chain(values)
    }

    /// Whether nothing says what it is, in words that mean something here.
    pub fn is_meaningless(&self, game: &GameAssets) -> bool {
        self.line(game).map_or(self.properties.is_empty(), |line| !is_understood(line, game))
    }

    /// Lays an object's labels, or a tile's, over what it has so far.
    pub fn add(&mut self, labels: &'q Labels) {
        self.class = labels.class.as_deref().or(self.class);
        self.names.splice(..0, labels.name.as_deref());
        self.properties.extend(labels.properties.iter().map(|(key, spanned)| (*key, &**spanned)));
    }

    /// A best-effort cell, and its errors. It is `None` if there is no class, name or property.
    pub fn spec(
        &self,
        orientation: Orientation,
        game: &'q GameAssets,
    ) -> Option<(CellSpec, Vec<Error>)> {
        let texts = Vec::from_iter(self.texts());
        let first = texts.first()?;

        let mut faults = Vec::new();
        let mut clauses =
            self.line(game).map(|line| read(line, game, &mut faults)).unwrap_or_default();
        for &(key, spanned) in &self.properties {
            amend(&mut clauses, key, &spanned.text);
        }
        let mut spec = CellSpec { has_error: !faults.is_empty(), ..CellSpec::default() };
        for (key, value) in clauses {
            let value = if value.is_empty() { self.implied(key, game) } else { Some(value) };
            // A floor that names no texture is the map's own.
            if value.is_some() || !matches!(key, "floor" | "ceiling") {
                spec.add(key, value.unwrap_or_default(), game, &mut faults);
            }
        }

        if spec.thing.is_some() {
            spec.facing.get_or_insert_default();
        } else if let Some(direction) = spec.start.as_mut().or(spec.arrow.as_mut()) {
            *direction = spec.facing.take().unwrap_or(*direction);
        }
        for direction in [&mut spec.facing, &mut spec.start, &mut spec.arrow] {
            *direction = direction.map(|direction| orientation.turned(direction));
        }
        let error = |fault: TextFault| {
            texts.iter().find(|spanned| spanned.has(fault.0)).unwrap_or(first).error(fault)
        };
        Some((spec, faults.into_iter().map(error).collect()))
    }

    /// Its class, or else a name that means something. Any other name is at fault, unless properties
    /// say what it is.
    fn line(&self, game: &GameAssets) -> Option<&'q str> {
        let is_understood = |name: &&&SpannedText| is_understood(&name.text, game);
        let is_detail = |key| matches!(key, "facing" | "skill" | "patrol" | "lock" | "secret");
        let needs_name = self.properties.iter().all(|&(key, _)| is_detail(key));
        let name =
            self.names.iter().find(is_understood).or(self.names.first().filter(|_| needs_name));
        self.class.or(name.copied()).map(|spanned| spanned.text.as_str())
    }

    /// The value of a clause that is given none: a name that suits it, or the usual one.
    fn implied(&self, key: &str, game: &GameAssets) -> Option<&'q str> {
        let mut names = self.names.iter().map(|name| name.text.as_str());
        match key {
            "start" | "arrow" => Some("east"),
            "thing" => names.clone().find(|name| bare(name, game).is_some()).or(names.next()),
            "floor" | "ceiling" => names.find(|name| is_texture(name, game)),
            _ => usual_texture(key)
                .map(|usual| names.find(|it| is_texture(it, game)).unwrap_or(usual)),
        }
    }
}

/// Puts a property in place of the clause that it contradicts. A ticked box is a clause with no value,
/// but keeps the texture of a wall that it makes a pushwall, say.
fn amend<'q>(clauses: &mut Vec<Clause<'q>>, key: &'static str, value: &'q str) {
    let is_same = |other: &str| other.eq_ignore_ascii_case(key);
    if value.eq_ignore_ascii_case("false") {
        return clauses.retain(|&(other, _)| !is_same(other));
    }
    let is_rival =
        |&(other, _): &Clause| is_same(other) || is_structure(key) && is_structure(other);
    let rival = clauses.iter().position(is_rival).map(|index| clauses.remove(index).1);
    let is_ticked = value.eq_ignore_ascii_case("true");
    clauses.push((key, if is_ticked { rival.unwrap_or_default() } else { value }));
}
