//! The words for what a level does, which all three of our formats share, and their records.

use std::collections::{BTreeSet, HashMap};

use super::LevelBuilder;
use crate::import::error::{printable, suggestion};
use crate::import::files::folded;
use crate::import::rules::schema;
use crate::pack::records::{
    Does, LevelAction, MAX_LEVEL_ACTIONS, MAX_OBJECTIVE_LETTERS, MAX_OBJECTIVES, When,
};

/// The words that name a tag, each with what it does and what that is done to.
const VERBS: [(&str, Does, &str); 3] = [
    ("opens", Does::OPEN, "door"),
    ("douses", Does::DOUSE, "lamp that can be put out"),
    ("teleport", Does::TELEPORT, "place"),
];

/// All the words of [`Effects`].
pub(crate) const EFFECT_WORDS: [&str; 4] = [VERBS[0].0, VERBS[1].0, VERBS[2].0, "objective"];

/// What a switch, a place or a thing does, besides any message.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Effects {
    /// The tag that each of the [`VERBS`] names.
    tags: [Option<String>; VERBS.len()],
    objective: Option<String>,
}

/// A tag as it is compared.
pub(crate) fn tag_of(word: &str) -> String {
    printable(&folded(word.trim().trim_matches('"')))
}

/// Whether anything can happen to a thing that a trigger could wait for.
pub(crate) fn can_go(thing: &schema::Thing) -> bool {
    thing.monster.is_some() || thing.gives.is_some() || can_be_put_out(thing)
}

pub(crate) fn can_be_put_out(thing: &schema::Thing) -> bool {
    thing.lamp.is_some_and(|lamp| lamp.goes_out)
}

impl Effects {
    pub const NEEDS_A_TRIGGER: &str = "an effect needs a trigger: a switch, a floor to step on, an item, a monster, or a lamp that can be put out";

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Takes the value of one of the [`EFFECT_WORDS`].
    pub fn set(&mut self, word: &str, value: &str) -> Result<(), String> {
        let (slot, value) = match VERBS.iter().position(|&(verb, ..)| verb == word) {
            Some(verb) => (&mut self.tags[verb], tag_of(value)),
            None => (&mut self.objective, objective(value)?),
        };
        if value.is_empty() {
            return Err(format!("`{word}` needs a value after it"));
        }
        match slot.replace(value) {
            Some(_) => Err(format!("`{word}` is given twice; several things can have one tag")),
            None => Ok(()),
        }
    }

    /// These, and those of `under` that they do not replace.
    pub fn over(self, under: Self) -> Self {
        let mut tags = self.tags;
        tags.iter_mut().zip(under.tags).for_each(|(own, other)| *own = own.take().or(other));
        Self { tags, objective: self.objective.or(under.objective) }
    }

    /// The tag of the doors that they open.
    pub fn opens(&self) -> Option<&str> {
        self.tags[0].as_deref()
    }

    pub fn teleports(&self) -> bool {
        self.verbs().any(|(does, ..)| does == Does::TELEPORT)
    }

    fn verbs(&self) -> impl Iterator<Item = (Does, &'static str, &str)> {
        let named = VERBS.into_iter().zip(&self.tags);
        named.filter_map(|((_, does, noun), tag)| Some((does, noun, tag.as_deref()?)))
    }
}

fn objective(value: &str) -> Result<String, String> {
    let text = printable(&Vec::from_iter(value.trim_matches('"').split_whitespace()).join(" "));
    match text.chars().count() {
        ..=MAX_OBJECTIVE_LETTERS => Ok(text),
        count => Err(format!(
            "an objective can have at most {MAX_OBJECTIVE_LETTERS} letters, and this has {count}"
        )),
    }
}

/// The doors, lamps and places that have tags, each as the target and the detail of an action.
#[derive(Default)]
pub(crate) struct Tags(HashMap<(u8, String), Vec<[u16; 2]>>);

impl Tags {
    /// Notes something to which `does` can be done.
    pub fn add(&mut self, does: Does, tag: &str, target: [u16; 2]) {
        self.0.entry((does.0, tag.into())).or_default().push(target);
    }

    fn targets(&self, does: Does, tag: &str) -> &[[u16; 2]] {
        self.0.get(&(does.0, tag.into())).map_or(&[], Vec::as_slice)
    }

    /// What is wrong with the tags that some effects name.
    pub fn faults<'s>(&'s self, effects: &'s Effects) -> impl Iterator<Item = String> {
        effects.verbs().filter_map(|(does, noun, tag)| match self.targets(does, tag).len() {
            0 => {
                let alike = self.0.keys().filter(|(other, _)| *other == does.0);
                let known = BTreeSet::from_iter(alike.map(|(_, tag)| tag.as_str()));
                let advice = match known.is_empty() {
                    true => "give one that `tag`".into(),
                    false => suggestion(tag, known),
                };
                Some(format!("no {noun} has the tag `{tag}`; {advice}"))
            }
            count @ 2.. if does == Does::TELEPORT => {
                Some(format!("{count} places have the tag `{tag}`, and a teleport leads to one"))
            }
            _ => None,
        })
    }
}

/// What sets some effects off.
#[derive(Clone, Copy)]
pub(crate) struct Source {
    pub when: When,
    pub index: u16,
}

impl LevelBuilder {
    /// Adds the actions of one trigger. Its `message` is the last to be shown, and so is read.
    pub fn add_effects(
        &mut self,
        source: Source,
        (effects, message): (&Effects, Option<&str>),
        tags: &Tags,
    ) -> Result<(), String> {
        for (does, _, tag) in effects.verbs() {
            let most = if does == Does::TELEPORT { 1 } else { usize::MAX };
            for &target in tags.targets(does, tag).iter().take(most) {
                self.add_action(source, does, target)?;
            }
        }
        if let Some(objective) = &effects.objective {
            let texts = [objective, &format!("Not yet. {objective}.")].map(|it| self.add_text(it));
            self.add_action(source, Does::ACHIEVE, texts)?;
            self.objectives.insert(texts[0]);
            if self.objectives.len() > MAX_OBJECTIVES {
                return Err(format!("a level can have at most {MAX_OBJECTIVES} objectives"));
            }
        }
        let Some(message) = message else { return Ok(()) };
        let text = self.add_text(message);
        self.add_action(source, Does::SAY, [text, 0])
    }

    pub fn add_action(
        &mut self,
        Source { when, index }: Source,
        does: Does,
        [target, detail]: [u16; 2],
    ) -> Result<(), String> {
        if self.actions.len() == MAX_LEVEL_ACTIONS {
            return Err(format!(
                "a level can have at most {MAX_LEVEL_ACTIONS} effects, counting one for each door and each cell of a trigger"
            ));
        }
        let at = match when {
            When::GONE => self.actions.partition_point(|action| action.when == When::GONE),
            _ => self.actions.len(),
        };
        self.actions.insert(at, LevelAction { when, does, source: index, target, detail });
        Ok(())
    }
}
