//! Parses the description of a special in `specials.toml`.

use bytemuck::Zeroable;

use super::{Specials, TRIGGERS};
use crate::math::Cells;
use crate::pack::records::{Action, Change, Deed, Goal, Line, NOTHING, Trigger};

/// In a tag, it says that the rest is a landing's own id, and no sector's tag.
pub(crate) const BY_ID: u16 = 1 << 15;

/// An eighth of a unit in two of our tics.
const SPEED_STEP: Cells = Cells::lit("0.0009765625");
/// Just under a cell a tic.
const MAX_SPEED: i32 = 1023;

const DEEDS: [(&str, Deed); 14] = [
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
    ("elevator", Deed::ELEVATOR),
    ("change", Deed::CHANGE),
    ("line_teleport", Deed::LINE_TELEPORT),
];
const GOALS: [(&str, Goal); 15] = [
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
    ("ceiling", Goal::CEILING),
    ("next_ceiling_up", Goal::NEXT_CEILING_UP),
    ("next_ceiling_down", Goal::NEXT_CEILING_DOWN),
    ("front_floor", Goal::FRONT_FLOOR),
    ("shortest_texture", Goal::SHORTEST_TEXTURE),
];
const FLAGS: [(&str, u32); 17] = [
    ("returns", Action::RETURNS),
    ("cycles", Action::CYCLES),
    ("crushes", Action::CRUSHES),
    ("copies_front", Action::COPIES_FRONT),
    ("copies_neighbour", Action::COPIES_NEIGHBOUR),
    ("monsters", Action::MONSTERS),
    ("not_player", Action::NOT_PLAYER),
    ("copies_late", Action::COPIES_LATE),
    ("slows", Action::SLOWS),
    ("toggles", Action::TOGGLES),
    ("runs_its_course", Action::RUNS_ITS_COURSE),
    ("alternates", Action::ALTERNATES),
    ("ignores_tiles", Action::IGNORES_TILES),
    ("silent", Action::SILENT),
    ("reversed", Action::REVERSED),
    ("any_key", Action::ANY_KEY),
    ("exact_keys", Action::EXACT_KEYS),
];
const KEYS: [(&str, u8); 6] = [
    ("yellow", 1),
    ("blue", 2),
    ("red", 4),
    ("yellow_skull", 8),
    ("blue_skull", 16),
    ("red_skull", 32),
];
const DIRECTIONS: [(&str, i8); 2] = [("up", 1), ("down", -1)];
const CHANGES: [(&str, Change); 3] =
    [("copied", Change::COPIED), ("kept", Change::KEPT), ("cleared", Change::CLEARED)];
const SCROLLS: [(&str, u16); 2] =
    [("scrolls_left", Line::SCROLLS_LEFT), ("scrolls_right", Line::SCROLLS_RIGHT)];
const CONTROLS: [(&str, Control); 2] =
    [("displaces", Control::Displaces), ("accelerates", Control::Accelerates)];
const TRANSFERS: [(&str, Transfer); 16] = [
    ("floor_scroller", Transfer::FloorScroller),
    ("ceiling_scroller", Transfer::CeilingScroller),
    ("conveyor", Transfer::Conveyor),
    ("scrolling_conveyor", Transfer::ScrollingConveyor),
    ("wall_scroller", Transfer::WallScroller),
    ("own_offsets", Transfer::OwnOffsets),
    ("offsets", Transfer::Offsets),
    ("friction", Transfer::Friction),
    ("wind", Transfer::Wind),
    ("current", Transfer::Current),
    ("pusher", Transfer::Pusher),
    ("floor_light", Transfer::FloorLight),
    ("ceiling_light", Transfer::CeilingLight),
    ("heights", Transfer::Heights),
    ("sky", Transfer::Sky),
    ("mirrored_sky", Transfer::MirroredSky),
];

/// What a line gives to the sectors or the lines with its tag. A speed or a strength is the line's
/// own length and direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Transfer {
    FloorScroller,
    CeilingScroller,
    Conveyor,
    ScrollingConveyor,
    WallScroller,
    /// Its own front scrolls, by its offsets.
    OwnOffsets,
    /// Other lines scroll, by an eighth of its offsets.
    Offsets,
    Friction,
    Wind,
    Current,
    Pusher,
    FloorLight,
    CeilingLight,
    Heights,
    Sky,
    MirroredSky,
}

/// What the movement of a line's front sector does to the scroller that the line gives.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Control {
    #[default]
    Nothing,
    Displaces,
    Accelerates,
}

/// The effect of a line's special.
#[derive(Clone, Copy, Default)]
pub(crate) struct LineEffect {
    pub action: Option<Action>,
    /// What is to be that action's second.
    pub second: Option<Action>,
    pub tag: u16,
    pub transfer: Option<Transfer>,
    pub control: Control,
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
            action: Action { second: NOTHING, ..Action::zeroed() },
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
            } else if let Some(direction) = meaning(&DIRECTIONS, word) {
                self.action.direction = direction;
            } else if let Some(control) = meaning(&CONTROLS, word) {
                self.effect.control = control;
            } else {
                self.effect.flags |= meaning(&SCROLLS, word)?;
            }
        }
        Some(())
    }

    fn set(&mut self, key: &str, value: &str, specials: &Specials) -> Option<()> {
        match key {
            "to" => self.action.goal = meaning(&GOALS, value)?,
            "special" => self.action.change = meaning(&CHANGES, value)?,
            "transfer" => self.effect.transfer = Some(meaning(&TRANSFERS, value)?),
            "and" | "or" => {
                let second = specials.effect(value, self.arguments)?.action?;
                let otherwise = if key == "or" { Action::OTHERWISE } else { 0 };
                self.effect.second = Some(Action { flags: second.flags | otherwise, ..second });
            }
            _ => self.set_number(key, value, specials)?,
        }
        Some(())
    }

    fn set_number(&mut self, key: &str, value: &str, specials: &Specials) -> Option<()> {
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

    fn sum(&self, terms: &str) -> Option<i32> {
        terms.split('+').try_fold(0_i32, |sum, term| {
            let mut factors = term.split('*').map(|factor| self.factor(factor));
            let product = factors.try_fold(1_i32, |so_far, it| Some(so_far.saturating_mul(it?)));
            Some(sum.saturating_add(product?))
        })
    }

    fn factor(&self, word: &str) -> Option<i32> {
        if let Some(place) = word.strip_prefix('$') {
            self.arguments.get(place.parse::<usize>().ok()?.checked_sub(1)?).copied()
        } else {
            word.parse().ok()
        }
    }
}
