//! What a symbol means: the clauses on the right of a line of the legend.

use super::words::{TextFault, covering, direction, guessed, number, once, prose, texture};
use crate::game::Skill;
use crate::import::assets::GameAssets;
use crate::import::builder::triggers::{EFFECT_WORDS, Effects, can_go, tag_of};
use crate::math::Angle;

pub(crate) const CLAUSES: [&str; 22] = [
    "wall",
    "pushwall",
    "door",
    "exit",
    "lock",
    "floor",
    "ceiling",
    "light",
    "thing",
    "start",
    "facing",
    "skill",
    "patrol",
    "arrow",
    "say",
    "switch",
    "secret",
    "tag",
    "opens",
    "douses",
    "teleport",
    "objective",
];

/// Whether a clause is one for a level's actions. Maps have such properties for other programs too.
pub(crate) fn is_for_actions(clause: &str) -> bool {
    EFFECT_WORDS.contains(&clause) || matches!(clause, "switch" | "secret" | "tag")
}

/// In the order of their bits.
const KEYS: [&str; 2] = ["gold", "silver"];

/// What a wall or a door shows when its own texture is unknown.
const STAND_IN: &str = "stone";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CellStructure {
    Wall,
    Pushwall,
    Door,
    /// A wall with the lever that ends the level.
    Exit,
    /// A wall with a lever that sets off its cell's effects.
    Switch,
}

/// A cell's floor, ceiling and light, as far as they are given.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ground {
    /// A texture, or a colour as `#rrggbb`.
    pub floor: Option<String>,
    pub ceiling: Option<String>,
    /// Per cent.
    pub light: Option<u8>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellSpec {
    /// With the name of its texture.
    pub structure: Option<(CellStructure, String)>,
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
    /// Its exit is the secret one.
    pub secret: Option<()>,
    /// What effects know it by.
    pub tag: Option<String>,
    pub effects: Effects,
    /// An error has been reported in it, so follow-on errors are suppressed.
    pub has_error: bool,
}

/// The first word and the rest of each clause in a line such as `thing hound, facing north`.
pub(crate) fn clauses(line: &str) -> impl Iterator<Item = (&str, &str)> {
    fn split(clause: &str) -> (&str, &str) {
        let (key, value) = clause.split_once(char::is_whitespace).unwrap_or((clause, ""));
        (key, value.trim())
    }
    let mut rest = line;
    std::iter::from_fn(move || {
        let all = rest.trim_start_matches(|letter: char| letter == ',' || letter.is_whitespace());
        let clause;
        (clause, rest) = all.split_once(',').unwrap_or((all, ""));
        // A hint may have commas of its own, so it takes the rest of the line.
        if split(clause).0.eq_ignore_ascii_case("say") {
            rest = "";
            return Some(split(all));
        }
        (!clause.is_empty()).then(|| split(clause))
    })
}

impl CellSpec {
    /// A best-effort parse of a line of clauses, and its errors.
    pub(super) fn parse<'t>(line: &'t str, game: &GameAssets) -> (Self, Vec<TextFault<'t>>) {
        let (mut spec, mut faults) = (Self::default(), Vec::new());
        // With more than there are kinds, one is already at fault.
        for (key, value) in clauses(line).take(CLAUSES.len() + 1) {
            spec.add(key, value, game, &mut faults);
        }
        faults.extend(spec.settle(game).map(|cause| (line, cause.into())));
        (spec, faults)
    }

    /// Adds a clause, or as much of it as makes sense.
    pub fn add<'t>(
        &mut self,
        key: &'t str,
        value: &'t str,
        game: &GameAssets,
        faults: &mut Vec<TextFault<'t>>,
    ) {
        let before = faults.len();
        let added = guessed("word", key, CLAUSES, faults)
            .and_then(|name| self.set(&name, (key, value), game, faults));
        faults.extend(added.err());
        self.has_error |= faults.len() > before;
    }

    fn set<'t>(
        &mut self,
        name: &str,
        (key, value): (&'t str, &'t str),
        game: &GameAssets,
        faults: &mut Vec<TextFault<'t>>,
    ) -> Result<(), TextFault<'t>> {
        let missing = || (key, format!("`{name}` needs a value after it"));
        let given = || if value.is_empty() { Err(missing()) } else { Ok(value) };
        let mut build = |structure| {
            let texture = given().and_then(|it| texture(it, game));
            let texture = texture.map_err(|fault| faults.push(fault)).unwrap_or(STAND_IN.into());
            once(&mut self.structure, (structure, texture), key)
        };
        match name {
            "wall" => build(CellStructure::Wall),
            "pushwall" => build(CellStructure::Pushwall),
            "door" => build(CellStructure::Door),
            "exit" => build(CellStructure::Exit),
            "switch" => build(CellStructure::Switch),
            "patrol" if value.is_empty() => once(&mut self.patrol, (), key),
            "secret" if value.is_empty() => once(&mut self.secret, (), key),
            "patrol" | "secret" => Err((value, format!("`{name}` takes no value"))),
            "tag" => once(&mut self.tag, tag_of(given()?), key),
            _ if EFFECT_WORDS.contains(&name) => {
                self.effects.set(name, given()?).map_err(|cause| (key, cause))
            }
            "lock" => {
                let name = guessed("key", given()?, KEYS, faults)?;
                let bit = 1 << KEYS.iter().take_while(|&&other| other != name).count();
                once(&mut self.lock, bit, key)
            }
            "arrow" => once(&mut self.arrow, direction(given()?)?, key),
            "say" => once(&mut self.hint, prose(given()?), key),
            "thing" => {
                let name = guessed("thing", given()?, game.rules.thing_names(), faults)?;
                once(&mut self.thing, name, key)
            }
            "start" => {
                let facing = given().and_then(direction).map_err(|fault| faults.push(fault));
                once(&mut self.start, facing.unwrap_or_default(), key)
            }
            "facing" => once(&mut self.facing, direction(given()?)?, key),
            "skill" => {
                let skill = given()?.parse().ok().and_then(Skill::new);
                let cause = || (value, format!("a skill is 1, 2, 3 or 4, not `{value}`"));
                once(&mut self.skill, skill.ok_or_else(cause)?, key)
            }
            _ => self.ground.set(name, (key, given()?), game),
        }
    }

    /// Drops the clauses that do not go with the others, and gives the first reason to.
    pub fn settle(&mut self, game: &GameAssets) -> Option<&'static str> {
        let is_door = matches!(self.structure, Some((CellStructure::Door, _)));
        let thing = self.thing.as_ref().and_then(|name| game.rules.thing(name));
        let is_monster = thing.is_some_and(|thing| thing.is_monster());
        let is_built = self.structure.is_some();
        let is_trigger = match &self.structure {
            Some((structure, _)) => {
                matches!(structure, CellStructure::Switch | CellStructure::Door)
            }
            None => thing.is_none_or(can_go),
        };
        let is_place = self.tag.is_some() && !is_built;
        let causes = [
            (
                !is_trigger && !std::mem::take(&mut self.effects).is_empty(),
                Effects::NEEDS_A_TRIGGER,
            ),
            (!is_door && self.lock.take().is_some(), "`lock` needs a `door`"),
            (
                !is_monster && self.patrol.take().is_some(),
                "`patrol` needs a `thing` that is a monster",
            ),
            (
                is_built && (self.thing.take().is_some() | self.start.take().is_some()),
                "nothing can stand in a wall or a door",
            ),
            (
                self.thing.is_none()
                    && (self.facing.take_if(|_| !is_place).is_some() | self.skill.take().is_some()),
                "`facing` and `skill` need a `thing`",
            ),
        ];
        let cause = causes.into_iter().find_map(|(applies, cause)| applies.then_some(cause))?;
        (!std::mem::replace(&mut self.has_error, true)).then_some(cause)
    }

    /// Whether it is open floor that may, but for an error, have been a wall.
    pub(super) fn may_be_a_wall(&self) -> bool {
        self.has_error && self.structure.is_none()
    }

    /// Whether a fault has left it as floor, where a wall, a key or the start may have been meant.
    pub(super) fn is_unknown(&self) -> bool {
        self.may_be_a_wall() && self.thing.is_none() && self.start.is_none()
    }

    /// Whether the cell can never be entered.
    pub fn is_solid(&self) -> bool {
        let moves =
            |it: &CellStructure| matches!(it, CellStructure::Door | CellStructure::Pushwall);
        self.structure.as_ref().is_some_and(|(structure, _)| !moves(structure))
    }

    pub(super) fn is(&self, wanted: CellStructure) -> bool {
        self.structure.as_ref().is_some_and(|&(structure, _)| structure == wanted)
    }

    /// Whether it sets anything off. Its `say` then goes with that, and is no hint.
    pub fn is_trigger(&self) -> bool {
        self.is(CellStructure::Switch) || !self.effects.is_empty()
    }

    /// Whether the cell has the ground of the floor around it: something stands in it, and it says
    /// nothing of its own.
    pub(super) fn takes_ground_from_neighbours(&self) -> bool {
        let is_marked = self.start.is_some()
            || self.arrow.is_some()
            || self.hint.is_some()
            || self.tag.is_some()
            || self.is_trigger();
        let is_used = self.structure.is_some() || self.thing.is_some() || is_marked;
        is_used && self.ground == Ground::default()
    }
}

impl Ground {
    /// Sets `floor`, `ceiling` or `light`, whichever `name` is.
    pub(super) fn set<'t>(
        &mut self,
        name: &str,
        (key, value): (&'t str, &'t str),
        game: &GameAssets,
    ) -> Result<(), TextFault<'t>> {
        match name {
            "floor" => once(&mut self.floor, covering(value, game)?, key),
            "ceiling" => once(&mut self.ceiling, covering(value, game)?, key),
            _ => once(&mut self.light, number("light", value, 0..=100)?.round().to_num(), key),
        }
    }
}
