//! What a symbol means: the clauses on the right of a line of the legend.

use std::ops::RangeInclusive;

use fixed::types::I16F16;

use crate::game::Skill;
use crate::import::error::{printable, suggestion};
use crate::import::files::folded;
use crate::import::game::Game;
use crate::math::Angle;

/// The symbols that every level has, unless it gives them another meaning.
pub(super) const STANDARD: [(char, &str); 10] = [
    ('.', ""),
    ('#', "wall stone"),
    ('?', "pushwall stone"),
    ('+', "door door_wood"),
    ('!', "exit exit"),
    ('*', "thing lantern"),
    ('>', "start east"),
    ('^', "start north"),
    ('<', "start west"),
    ('v', "start south"),
];

const CLAUSES: [&str; 15] = [
    "wall", "pushwall", "door", "exit", "lock", "floor", "ceiling", "light", "thing", "start",
    "facing", "skill", "patrol", "arrow", "say",
];

/// In the order of their bits.
const KEYS: [&str; 2] = ["gold", "silver"];

const COMPASS: [&str; 8] =
    ["east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Structure {
    Wall,
    Pushwall,
    Door,
    /// A wall with the lever that ends the level.
    Exit,
}

/// The name of the art that covers a floor or a ceiling: a texture, or a colour as `#rrggbb`.
type Covering = String;

/// A cell's floor, ceiling and light, as far as they are given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ground {
    pub floor: Option<Covering>,
    pub ceiling: Option<Covering>,
    /// Per cent.
    pub light: Option<u8>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Meaning {
    /// With the name of its texture.
    pub structure: Option<(Structure, String)>,
    pub ground: Ground,
    pub thing: Option<String>,
    pub facing: Option<Angle>,
    pub skill: Option<Skill>,
    pub patrol: Option<()>,
    pub start: Option<Angle>,
    /// A bit for the key that a door needs.
    pub lock: Option<u8>,
    pub arrow: Option<Angle>,
    pub hint: Option<String>,
}

/// A cause, and the part of the line that it is about.
pub(super) type Fault<'t> = (&'t str, String);

impl Meaning {
    /// Reads clauses such as `thing hound, facing north`.
    pub fn parse<'t>(clauses: &'t str, game: &Game) -> Result<Self, Fault<'t>> {
        let mut meaning = Self::default();
        let mut rest = clauses;
        while !rest.is_empty() {
            // A hint may have commas of its own, so it takes the rest of the line.
            let is_hint =
                rest.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("say"));
            let clause;
            (clause, rest) = rest.split_once(',').filter(|_| !is_hint).unwrap_or((rest, ""));
            let (key, value) =
                clause.trim().split_once(char::is_whitespace).unwrap_or((clause.trim(), ""));
            if !key.is_empty() {
                meaning.add(key, value.trim(), game)?;
            }
        }
        if meaning.lock.is_some() && !matches!(meaning.structure, Some((Structure::Door, _))) {
            return Err((clauses, "`lock` needs a `door`".into()));
        }
        let thing = meaning.thing.as_ref().and_then(|name| game.rules.thing(name));
        if meaning.patrol.is_some() && !thing.is_some_and(|thing| thing.is_monster()) {
            return Err((clauses, "`patrol` needs a `thing` that is a monster".into()));
        }
        let is_occupied = meaning.thing.is_some() || meaning.start.is_some();
        if meaning.structure.is_some() && is_occupied {
            return Err((clauses, "nothing can stand in a wall or a door".into()));
        }
        if meaning.thing.is_none() && (meaning.facing.is_some() || meaning.skill.is_some()) {
            return Err((clauses, "`facing` and `skill` need a `thing`".into()));
        }
        Ok(meaning)
    }

    fn add<'t>(&mut self, key: &'t str, value: &'t str, game: &Game) -> Result<(), Fault<'t>> {
        let name = known("word", key, CLAUSES)?;
        if name == "patrol" {
            return if value.is_empty() {
                once(&mut self.patrol, (), key)
            } else {
                Err((value, "`patrol` takes no value".into()))
            };
        }
        if value.is_empty() {
            return Err((key, format!("`{name}` needs a value after it")));
        }
        let mut build = |structure| {
            let texture = known("texture", value, game.names_in("textures"))?;
            once(&mut self.structure, (structure, texture), key)
        };
        match name.as_str() {
            "wall" => build(Structure::Wall),
            "pushwall" => build(Structure::Pushwall),
            "door" => build(Structure::Door),
            "exit" => build(Structure::Exit),
            "lock" => {
                let name = known("key", value, KEYS)?;
                once(
                    &mut self.lock,
                    1 << KEYS.iter().take_while(|&&other| other != name).count(),
                    key,
                )
            }
            "arrow" => once(&mut self.arrow, direction(value)?, key),
            "say" => once(&mut self.hint, printable(value), key),
            "thing" => once(&mut self.thing, known("thing", value, game.rules.thing_names())?, key),
            "start" => once(&mut self.start, direction(value)?, key),
            "facing" => once(&mut self.facing, direction(value)?, key),
            "skill" => {
                let skill = value.parse().ok().and_then(Skill::new);
                let cause = || (value, format!("a skill is 1, 2, 3 or 4, not `{value}`"));
                once(&mut self.skill, skill.ok_or_else(cause)?, key)
            }
            _ => self.ground.set(key, value, game),
        }
    }

    /// Whether the cell has the ground of the floor around it: something stands in it, and it says
    /// nothing of its own.
    pub fn takes_ground_from_neighbours(&self) -> bool {
        let is_marked = self.start.is_some() || self.arrow.is_some() || self.hint.is_some();
        let is_used = self.structure.is_some() || self.thing.is_some() || is_marked;
        is_used && self.ground == Ground::default()
    }
}

impl Ground {
    /// Sets `floor`, `ceiling` or `light`, whichever `key` is.
    pub fn set<'t>(&mut self, key: &'t str, value: &'t str, game: &Game) -> Result<(), Fault<'t>> {
        match key.to_lowercase().as_str() {
            "floor" => once(&mut self.floor, covering(value, game)?, key),
            "ceiling" => once(&mut self.ceiling, covering(value, game)?, key),
            _ => once(&mut self.light, number("light", value, 0..=100)?.round().to_num(), key),
        }
    }
}

pub(super) fn once<'t, T>(slot: &mut Option<T>, value: T, key: &'t str) -> Result<(), Fault<'t>> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err((key, format!("`{key}` repeats or contradicts what came before it"))),
    }
}

/// `word`, folded, if that is among `names`.
pub(super) fn known<'t, 'n>(
    kind: &str,
    word: &'t str,
    names: impl IntoIterator<Item = &'n str>,
) -> Result<String, Fault<'t>> {
    let (name, names) = (folded(word), Vec::from_iter(names));
    if names.contains(&name.as_str()) {
        return Ok(name);
    }
    Err((word, format!("there is no {kind} `{word}`; {}", suggestion(&name, names))))
}

/// A number within `range`, with or without the sign of its unit.
pub(super) fn number<'t>(
    what: &str,
    word: &'t str,
    range: RangeInclusive<i32>,
) -> Result<I16F16, Fault<'t>> {
    let (low, high) = range.into_inner();
    let parsed = word.trim_end_matches(['%', '°']).trim_end().parse::<I16F16>().ok();
    let within = parsed.filter(|&number| number >= low && number <= high);
    within.ok_or_else(|| (word, format!("{what} is a number from {low} to {high}, not `{word}`")))
}

fn direction(word: &str) -> Result<Angle, Fault<'_>> {
    if !word.starts_with(char::is_alphabetic) {
        return number("a direction in degrees", word, -360..=360).map(Angle::from_fixed_degrees);
    }
    let joined = word.replace(['-', ' ', '_'], "");
    let name = known("direction", &joined, COMPASS).map_err(|(_, cause)| (word, cause))?;
    let eighths = COMPASS.iter().take_while(|&&point| point != name).count();
    Ok(Angle::from_degrees(45 * eighths as i32))
}

fn covering<'t>(word: &'t str, game: &Game) -> Result<Covering, Fault<'t>> {
    let Some(digits) = word.strip_prefix('#') else {
        return known("texture", word, game.names_in("textures"));
    };
    let is_colour = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let cause = || (word, format!("a colour is `#` and six hexadecimal digits, not `{word}`"));
    is_colour.then(|| word.to_lowercase()).ok_or_else(cause)
}
