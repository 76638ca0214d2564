//! Parses an entry of a set's `tiles.toml`: a kind, and then clauses, separated by commas.

use toml::Spanned;

use super::tiles::{Pages, PlaneObject, PlaneTile};
use crate::game::Skill;
use crate::import::error::suggestion;
use crate::import::files::folded;
use crate::import::rules::Rulebook;
use crate::math::Angle;

const STRUCTURES: [&str; 6] = ["floor", "ambush", "secret_lift", "wall", "lever", "door"];
const OBJECTS: [&str; 6] = ["nothing", "start", "pushwall", "arrow", "goal", "scenery"];
/// Counter-clockwise from east.
const COMPASS: [&str; 8] =
    ["east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast"];
const LOCKS: [&str; 2] = ["gold", "silver"];

/// The offset in the text of what is wrong, and why.
pub(super) type OffsetFault = (usize, String);

/// A word, and its offset in the file.
type Token = (usize, String);

/// In decimal, or in hexadecimal after `0x`.
pub(super) fn number(text: &str) -> Option<u16> {
    let text = text.trim();
    text.strip_prefix("0x").map_or_else(|| text.parse(), |it| u16::from_str_radix(it, 16)).ok()
}

/// The index of a word among `choices`. A fault calls it a `what`.
fn choose((offset, word): &Token, what: &str, choices: &[&str]) -> Result<usize, OffsetFault> {
    choices.iter().position(|choice| choice == word).ok_or_else(|| {
        let advice = suggestion(word, choices.iter().copied());
        (*offset, format!("there is no {what} `{word:.40}`; {advice}"))
    })
}

pub(super) struct ClauseParser {
    kind: Token,
    /// The words that follow it.
    words: Vec<Token>,
    /// Each clause that has been read, with its value.
    clauses: Vec<(&'static str, Token)>,
}

impl ClauseParser {
    pub fn new(value: &Spanned<String>, text: &str) -> Self {
        let (phrase, span) = (value.get_ref(), value.span());
        // With escapes in it, its words are all put at its start.
        let start = text.get(span.start + 1..).filter(|rest| rest.starts_with(phrase.as_str()));
        let words = phrase.split(|it: char| it == ',' || it.is_whitespace());
        let mut words = words.filter(|word| !word.is_empty()).map(|word| {
            let within = word.as_ptr().addr() - phrase.as_ptr().addr();
            (span.start + start.map_or(0, |_| 1 + within), folded(word))
        });
        let kind = words.next().unwrap_or((span.start, String::new()));
        Self { kind, words: words.collect(), clauses: Vec::new() }
    }

    /// Reads the clauses, which must be among those that its kind is `allowed`.
    fn allow(&mut self, allowed: &[&'static str]) -> Result<(), OffsetFault> {
        let mut words = std::mem::take(&mut self.words).into_iter();
        while let Some(word) = words.next() {
            if allowed.is_empty() {
                return Err((word.0, format!("nothing can follow `{}`", self.kind.1)));
            }
            let clause = allowed[choose(&word, &format!("{} clause", self.kind.1), allowed)?];
            if self.get(clause).is_some() {
                return Err((word.0, format!("`{clause}` is given twice")));
            }
            let (offset, is_flag) = (word.0, matches!(clause, "solid" | "patrol"));
            let value = if is_flag { Some(word) } else { words.next() };
            self.clauses
                .push((clause, value.ok_or((offset, format!("`{clause}` needs a value")))?));
        }
        Ok(())
    }

    fn get(&self, clause: &str) -> Option<&Token> {
        self.clauses.iter().find(|(own, _)| *own == clause).map(|(_, value)| value)
    }

    fn number(&self, clause: &str) -> Result<Option<u16>, OffsetFault> {
        let read = |(offset, word): &Token| {
            number(word).ok_or((*offset, format!("`{clause}` takes a number, not `{word:.40}`")))
        };
        self.get(clause).map(read).transpose()
    }

    /// In eighths of a turn.
    fn facing(&self) -> Result<Option<usize>, OffsetFault> {
        self.get("facing").map(|word| choose(word, "direction", &COMPASS)).transpose()
    }

    fn lacks(&self, example: &str) -> OffsetFault {
        (self.kind.0, format!("`{}` needs a clause such as `{example}`", self.kind.1))
    }
}

/// The meaning of `tile`, in plane 0.
pub(super) fn structure(mut phrase: ClauseParser, tile: u16) -> Result<PlaneTile, OffsetFault> {
    let kind = STRUCTURES[choose(&phrase.kind, "kind of tile", &STRUCTURES)?];
    phrase.allow(match kind {
        "wall" | "lever" => &["texture"],
        "door" => &["facing", "lock", "texture"],
        _ => &[],
    })?;
    let texture = phrase.number("texture")?.map(u32::from);
    Ok(match kind {
        "floor" => PlaneTile::Floor,
        "ambush" => PlaneTile::Ambush,
        "secret_lift" => PlaneTile::SecretLift,
        "door" => {
            let facing = phrase.facing()?.filter(|eighths| eighths % 2 == 0);
            let faces_east = facing.ok_or_else(|| phrase.lacks("facing east"))? % 4 == 0;
            let lock = phrase.get("lock").map(|word| choose(word, "lock", &LOCKS)).transpose()?;
            let pages = texture.map_or(Pages::OfLock, Pages::From);
            PlaneTile::Door { faces_east, lock: lock.map_or(0, |key| 1 << key), pages }
        }
        _ => PlaneTile::Wall {
            page: texture.unwrap_or(PlaneTile::usual_page(tile)),
            is_lever: kind == "lever",
        },
    })
}

/// What a phrase makes of a number in plane 1.
#[derive(Clone)]
pub(super) enum Recipe {
    Ready(PlaneObject),
    Scenery { sprite: u16, is_solid: bool },
}

impl Recipe {
    /// For the number that is so far along its range, through which sprites count up.
    pub fn nth(self, nth: u16, rules: &mut Rulebook) -> PlaneObject {
        match self {
            Self::Ready(object) => object,
            Self::Scenery { sprite, is_solid } => {
                PlaneObject::plain(&rules.add_scenery(sprite.saturating_add(nth), is_solid))
            }
        }
    }
}

pub(super) fn object(mut phrase: ClauseParser, rules: &Rulebook) -> Result<Recipe, OffsetFault> {
    let kinds = Vec::from_iter(OBJECTS.into_iter().chain(rules.thing_names()));
    let kind = kinds[choose(&phrase.kind, "object", &kinds)?];
    phrase.allow(match kind {
        "nothing" | "pushwall" | "goal" => &[],
        "start" | "arrow" => &["facing"],
        "scenery" => &["sprite", "solid"],
        _ if rules.thing(kind).is_some_and(|it| it.is_monster()) => &["facing", "skill", "patrol"],
        _ => &["skill"],
    })?;
    let facing = Angle::from_degrees(45 * phrase.facing()?.unwrap_or(0) as i32);
    Ok(Recipe::Ready(match kind {
        "nothing" => PlaneObject::Nothing,
        "pushwall" => PlaneObject::Pushwall,
        "goal" => PlaneObject::Goal,
        "start" => PlaneObject::Start(facing),
        "arrow" => PlaneObject::Arrow(facing),
        "scenery" => {
            let sprite = phrase.number("sprite")?.ok_or_else(|| phrase.lacks("sprite 436"))?;
            return Ok(Recipe::Scenery { sprite, is_solid: phrase.get("solid").is_some() });
        }
        name => {
            let skill = phrase.get("skill").map(|it| choose(it, "skill", &["1", "2", "3", "4"]));
            let skill = Skill::EASIEST.number() + skill.transpose()?.unwrap_or(0) as u8;
            PlaneObject::Thing {
                name: name.into(),
                patrols: phrase.get("patrol").is_some(),
                facing,
                skill,
            }
        }
    }))
}
