//! The table `interface`, as it is written in TOML. Places and sizes are in pixels.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use mode13_palette::Colour;
use serde::Deserialize;
use toml::Spanned;

use crate::import::error::printable;
use crate::import::files;
use crate::pack::records::{AMMO_KINDS, KEY_KINDS, TALLY_ROWS};

pub(crate) type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Interface {
    /// Whether a sign floats over a monster that has noticed something.
    pub signs: bool,
    pub name_on_automap: bool,
    pub skill_heading: Text,
    pub death_heading: Text,
    pub quit_heading: Text,
    pub help_heading: Text,
    pub effects_advice: Text,
    pub skills: Spanned<Vec<Skill>>,
    /// From the worst, or none for a game that gives no rank.
    pub ranks: Spanned<Vec<Text>>,
    pub help: Spanned<Vec<Topic>>,
    pub tally: Tally,
    pub colours: Colours,
    pub bar: Spanned<Vec<Spanned<Item>>>,
    /// Items over the view, placed from its centre.
    pub overlay: Spanned<Vec<Spanned<Item>>>,
    pub cursor: Spanned<Vec<Spanned<Item>>>,
}

impl Interface {
    /// Those of all its lists, the status bar's first.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        let lists = [&self.bar, &self.overlay, &self.cursor];
        lists.into_iter().flat_map(Spanned::get_ref).map(Spanned::get_ref)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Skill {
    pub name: Text,
    pub about: Text,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Topic {
    pub topic: Text,
    pub text: Text,
}

/// The name of each row. One with no name does not show.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    time: Text,
    kills: Text,
    treasure: Text,
    secrets: Text,
    alarms: Text,
    score: Text,
    knockouts: Text,
    bodies_found: Text,
}

impl Tally {
    pub fn rows(&self) -> [&Text; TALLY_ROWS] {
        [&self.time, &self.kills, &self.treasure, &self.secrets, &self.alarms, &self.score]
    }

    /// The rows that only a level with a rank has.
    pub fn stealth_rows(&self) -> [&Text; 2] {
        [&self.knockouts, &self.bodies_found]
    }
}

/// See [`Inks`](crate::pack::records::Inks). Each is such as `#ff8020`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Colours {
    text: Text,
    accent: Text,
    warning: Text,
    shadow: Text,
    panel: Text,
    edge: Text,
}

impl Colours {
    /// With their names, in the order of the inks.
    pub fn all(&self) -> [(&'static str, &Text); 6] {
        [
            ("text", &self.text),
            ("accent", &self.accent),
            ("warning", &self.warning),
            ("shadow", &self.shadow),
            ("panel", &self.panel),
            ("edge", &self.edge),
        ]
    }

    /// The place among the inks of the one with this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.all().iter().position(|(other, _)| *other == files::folded(name))
    }
}

/// Something on the status bar or over the view: a box, a text, a picture or a number.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Item {
    pub at: Spanned<[i16; 2]>,
    #[serde(rename = "box")]
    pub size: Option<Spanned<[u16; 2]>>,
    pub text: Option<Text>,
    /// With a `number`, its numerals.
    pub picture: Option<Text>,
    pub number: Option<Text>,
    /// How many the picture has, side by side.
    pub frames: Option<Spanned<u8>>,
    pub frame: Option<Spanned<FrameChoice>>,
    pub digits: Option<Spanned<u8>>,
    /// The width and the height that the picture is shrunk to fit.
    pub fit: Option<Spanned<[u8; 2]>>,
    #[serde(alias = "color")]
    pub colour: Option<Text>,
    #[serde(default)]
    pub align: Align,
    #[serde(default)]
    pub place: Place,
    #[serde(default)]
    pub when: BTreeMap<Text, Spanned<Values>>,
}

impl Item {
    pub fn frame_count(&self) -> usize {
        let usual = if self.number.is_some() { 10 } else { 1 };
        self.frames.as_ref().map_or(usual, |frames| usize::from(*frames.get_ref()))
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a frame's number from 0, or the name of a value")]
pub(crate) enum FrameChoice {
    Fixed(u8),
    Value(String),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Align {
    #[default]
    Left,
    #[serde(alias = "center")]
    Centre,
    Right,
}

/// Whether an item is on the status bar, or over a view that leaves no room for that.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Place {
    #[default]
    Bar,
    View,
    Both,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected true, false, a number or [least, most], from 0 to 65535")]
pub(crate) enum Values {
    AboveZero(bool),
    One(u16),
    Between([u16; 2]),
}

impl Values {
    pub fn range(&self) -> RangeInclusive<u16> {
        match *self {
            Self::AboveZero(true) => 1..=u16::MAX,
            Self::AboveZero(false) => 0..=0,
            Self::One(value) => value..=value,
            Self::Between([least, most]) => least..=most,
        }
    }
}

/// A picture that a level's rules name, so that its pack has it already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SharedPicture {
    Bar,
    Digits,
    Gauge,
    AmmoIcon(usize),
    KeyIcon(usize),
}

impl SharedPicture {
    pub fn all() -> impl Iterator<Item = (String, Self)> {
        let sheets = [("bar", Self::Bar), ("digits", Self::Digits), ("gauge", Self::Gauge)];
        let ammo = (0..AMMO_KINDS).map(|it| (format!("ammo_icon_{}", it + 1), Self::AmmoIcon(it)));
        let keys = (0..KEY_KINDS).map(|it| (format!("key_icon_{}", it + 1), Self::KeyIcon(it)));
        sheets.into_iter().map(|(name, sheet)| (name.into(), sheet)).chain(ammo).chain(keys)
    }

    pub fn named(name: &str) -> Option<Self> {
        let name = files::folded(name);
        Self::all().find(|(other, _)| *other == name).map(|(_, picture)| picture)
    }
}

/// The colour of such a text as `#ff8020`.
pub(crate) fn colour_of_hex(text: &str) -> Option<Colour> {
    let is_hex = |it: &&str| it.len() == 6 && it.bytes().all(|digit| digit.is_ascii_hexdigit());
    let [_, rgb @ ..] =
        u32::from_str_radix(text.strip_prefix('#').filter(is_hex)?, 16).ok()?.to_be_bytes();
    Some(Colour::from_rgb8(rgb))
}

/// A text as it is shown: on one line, in the font's letters.
pub(crate) fn one_line(text: &str) -> String {
    files::legible(&printable(&Vec::from_iter(text.split_whitespace()).join(" ")))
}
