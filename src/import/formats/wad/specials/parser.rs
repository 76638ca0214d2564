//! Parses the description of a special in `specials.toml`.

use bytemuck::Zeroable;

use super::{Specials, TRIGGERS};
use crate::math::Cells;
use crate::pack::records::{Action, Deed, Goal, Line, Trigger};

/// In a tag, it says that the rest is a landing's own id, and no sector's tag.
pub(crate) const BY_ID: u16 = 1 << 15;

/// An eighth of a unit in two of our tics.
const SPEED_STEP: Cells = Cells::lit("0.0009765625");
/// Just under a cell a tic.
const MAX_SPEED: i32 = 1023;

const DEEDS: [(&str, Deed); 11] = [
    ("door", Deed::DOOR),
    ("floor", Deed::FLOOR),
    ("ceiling", Deed::CEILING),
    ("stairs", Deed::STAIRS),
    ("donut", Deed::DONUT),
    ("stop", Deed::STOP),
    ("light", Deed::LIGHT),
    ("strobe", Deed::STROBE),
    ("teleport", Deed::TELEPORT),
    ("exit", Deed::EXIT),
    ("secret_exit", Deed::SECRET_EXIT),
];
const GOALS: [(&str, Goal); 10] = [
    ("here", Goal::HERE),
    ("floor", Goal::FLOOR),
    ("lowest_floor", Goal::LOWEST_FLOOR),
    ("highest_floor", Goal::HIGHEST_FLOOR),
    ("next_floor_up", Goal::NEXT_FLOOR_UP),
    ("next_floor_down", Goal::NEXT_FLOOR_DOWN),
    ("lowest_ceiling", Goal::LOWEST_CEILING),
    ("highest_ceiling", Goal::HIGHEST_CEILING),
    ("darkest", Goal::DARKEST),
    ("brightest", Goal::BRIGHTEST),
];
const FLAGS: [(&str, u16); 7] = [
    ("returns", Action::RETURNS),
    ("cycles", Action::CYCLES),
    ("crushes", Action::CRUSHES),
    ("copies_front", Action::COPIES_FRONT),
    ("copies_neighbour", Action::COPIES_NEIGHBOUR),
    ("monsters", Action::MONSTERS),
    ("not_player", Action::NOT_PLAYER),
];
const KEYS: [(&str, u8); 3] = [("yellow", 1), ("blue", 2), ("red", 4)];
const SCROLLS: [(&str, u16); 2] =
    [("scrolls_left", Line::SCROLLS_LEFT), ("scrolls_right", Line::SCROLLS_RIGHT)];
const TIERS: [(&str, Tier); 2] = [("upper", Tier::Upper), ("lower", Tier::Lower)];

/// One of a side's three textures, by its place among them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Tier {
    Upper = 0,
    Lower = 2,
}

/// The effect of a line's special.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineEffect {
    pub action: Option<Action>,
    pub tag: u16,
    /// The action's offset is to be multiplied by the shortest such texture around its sectors.
    pub scale: Option<Tier>,
    /// It leads to another line with its tag: to its front for 1, and to its back for −1.
    pub beyond: Option<i32>,
    /// Flags for its line.
    pub flags: u16,
}

fn meaning<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == word).map(|&(_, meaning)| meaning)
}

/// The state of parsing one special's description.
struct EffectParser {
    effect: LineEffect,
    action: Action,
    deed: Option<Deed>,
    arguments: [i32; 5],
}

impl Specials {
    /// It is `None` if the phrase has a word with no meaning.
    pub(super) fn effect(&self, phrase: &str, arguments: [i32; 5]) -> Option<LineEffect> {
        let mut reading = EffectParser {
            effect: LineEffect::default(),
            action: Action::zeroed(),
            deed: None,
            arguments,
        };
        reading.read(phrase, self)?;
        let EffectParser { effect, mut action, deed, .. } = reading;
        // Hexen's way to say that a door stays open.
        if deed == Some(Deed::DOOR) && action.wait == 0 {
            action.flags &= !Action::RETURNS;
        }
        Some(LineEffect { action: deed.map(|deed| Action { deed, ..action }), ..effect })
    }
}

impl EffectParser {
    fn read(&mut self, phrase: &str, specials: &Specials) -> Option<()> {
        for word in phrase.split_whitespace() {
            if let Some(phrase) = specials.words.get(word) {
                self.read(phrase, specials)?;
            } else if let Some((argument, choices)) = word.split_once('?') {
                let choices = Vec::from_iter(choices.split('|'));
                let choice = self.factor(argument)?.unsigned_abs() as usize % choices.len();
                self.read(choices[choice], specials)?;
            } else if let Some((key, value)) = word.split_once('=') {
                self.set(key, value, specials)?;
            } else if let Some(index) = TRIGGERS.iter().position(|&trigger| trigger == word) {
                let ways = [
                    (Trigger::WALK, 0),
                    (Trigger::USE, 0),
                    (Trigger::SHOOT, 0),
                    (Trigger::USE, Action::LOCAL),
                ];
                let (trigger, local) = ways[index / 2];
                self.action.trigger = trigger;
                self.action.flags |= local | [0, Action::REPEATS][index % 2];
            } else if let Some(deed) = meaning(&DEEDS, word) {
                self.deed = Some(deed);
            } else if let Some(flag) = meaning(&FLAGS, word) {
                self.action.flags |= flag;
            } else if let Some(key) = meaning(&KEYS, word) {
                self.action.lock |= key;
            } else {
                self.effect.flags |= meaning(&SCROLLS, word)?;
            }
        }
        Some(())
    }

    fn set(&mut self, key: &str, value: &str, specials: &Specials) -> Option<()> {
        if key == "to" {
            self.action.goal = meaning(&GOALS, value)?;
            return Some(());
        } else if key == "beyond" {
            self.effect.beyond = Some(meaning(&[("front", 1), ("back", -1)], value)?);
            return Some(());
        }
        let number = self.sum(value)?;
        match key {
            "by" => self.action.offset = number.clamp(-32_767, 32_767) as i16,
            "speed" => self.action.speed = SPEED_STEP * number.clamp(1, MAX_SPEED),
            "wait" => self.action.wait = 2 * number.clamp(0, 32_767) as u16,
            "tag" => self.effect.tag = number as u16,
            "landing" if number == 0 => {}
            "landing" => self.effect.tag = BY_ID | number as u16,
            "lock" => {
                let lock = specials.locks.iter().find(|(_, numbers)| numbers.contains(&number));
                self.read(lock.map_or("", |(keys, _)| keys), specials)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn sum(&mut self, terms: &str) -> Option<i32> {
        terms.split('+').try_fold(0_i32, |sum, term| {
            let mut factors = term.split('*').map(|factor| self.factor(factor));
            let product = factors.try_fold(1_i32, |so_far, it| Some(so_far.saturating_mul(it?)));
            Some(sum.saturating_add(product?))
        })
    }

    fn factor(&mut self, word: &str) -> Option<i32> {
        if let Some(place) = word.strip_prefix('$') {
            self.arguments.get(place.parse::<usize>().ok()?.checked_sub(1)?).copied()
        } else if let Some(tier) = meaning(&TIERS, word) {
            self.effect.scale = Some(tier);
            Some(1)
        } else {
            word.parse().ok()
        }
    }
}
