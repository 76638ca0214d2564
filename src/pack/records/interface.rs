//! The interface section: a game's status bar, its pictures of the title and the ending,
//! and the words of its menus.
//!
//! It is made from the source whenever a pack is, so no save holds it.

use bytemuck::{Pod, Zeroable};

/// The most episodes that a new game offers.
pub const MAX_EPISODES: usize = 8;

/// The most widgets of the status bar that show at one time, its background colour aside.
pub const MAX_SHOWN_WIDGETS: usize = 27;

/// The most of [`Group::OVERLAY`] that do.
pub const MAX_SHOWN_OVERLAY_WIDGETS: usize = 4;

/// The rows that a tally can have: time, kills, treasure, secrets, alarms and score.
pub const TALLY_ROWS: usize = 6;

/// The ranks that a tally can give.
pub const RANKS: usize = 5;

/// What the menus and the widgets must know of a game.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct InterfaceConfig {
    /// The index of each episode's first map.
    pub first_maps: [u16; MAX_EPISODES],
    /// The animation that is the game's logo.
    pub logo: u16,
    /// The number of [`Reading::LIGHT`]'s values.
    pub light_steps: u16,
    /// The value of [`Reading::MAP`].
    pub map_number: u16,
    /// The text that is the first [`Phrase`]. Those before it are the widgets'.
    pub first_phrase: u16,
    /// Episodes to choose among, or zero.
    pub episodes: u8,
    /// Topics on the first page of the help.
    pub topics: u8,
    /// Rows of the tally that have a name. The others do not show.
    pub tally_rows: u8,
    /// 1 if [`Group::TITLE`] covers the screen, and else 0.
    pub has_title_picture: u8,
}

/// A text of the menus, or the first of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phrase {
    /// Over the skills.
    SkillHeading,
    /// Over the choices after a death.
    DeathHeading,
    /// Over the question whether to quit.
    QuitHeading,
    /// Over the first page of the help.
    HelpHeading,
    /// The line about the volume of effects.
    EffectsAdvice,
    /// Each skill's name, and a line about it.
    Skills,
    /// The name of each row of the tally.
    Tally = Self::Skills as isize + 2 * 4,
    /// Each episode's name, unless a picture shows it.
    Episodes = Self::Tally as isize + TALLY_ROWS as isize,
    /// Each topic's name, and its text.
    Topics = Self::Episodes as isize + MAX_EPISODES as isize,
}

/// A text that comes after the last of the [`Phrase::Topics`], or the first of several. A pack may
/// end before any of them, and they are then empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LatePhrase {
    /// The names of the tally's rows of knock-outs and of bodies found.
    Tally,
    /// Each rank's name, from the worst.
    Ranks = 2,
    /// Each line of the credits, to the end of the texts.
    Credits = Self::Ranks as isize + RANKS as isize,
}

/// One thing to draw. Later widgets cover earlier ones.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Widget {
    /// Pixels right and down from its group's origin, each within [`Widget::REACH`].
    pub at: [i16; 2],
    /// Each [`WidgetKind`] says what these are.
    pub content: [u16; 2],
    /// What it draws.
    pub kind: WidgetKind,
    /// When it is drawn.
    pub group: Group,
    /// The colour of a box or a text, or the [`Align`] of a picture or a number.
    pub style: u8,
    /// The value that it shows or tests.
    pub reading: Reading,
}

impl Widget {
    /// The limit of its place and its size, in pixels. Sums of a few of them fit in 16 bits.
    pub const REACH: u16 = 1024;
    /// The most digits in a number, so that its largest value fits in 32 bits.
    pub const MAX_DIGITS: u16 = 9;

    /// Whether its first content is the index of an animation.
    pub(crate) fn has_animation(&self) -> bool {
        ![WidgetKind::CONDITION, WidgetKind::BOX, WidgetKind::TEXT].contains(&self.kind)
    }
}

/// Which part of a widget is at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// Its top left corner.
    Left,
    /// The middle of a text's top edge, or of the opaque part of a picture or of each digit.
    Centre,
    /// Its top right corner.
    Right,
}

/// What a [`Widget`] draws, and what its content is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct WidgetKind(pub u8);

impl WidgetKind {
    /// Nothing. The next widget of another kind shows only if the reading is within these two values.
    pub const CONDITION: Self = Self(0);
    /// A filled rectangle: its width and its height.
    pub const BOX: Self = Self(1);
    /// A text, or [`NOTHING`](super::NOTHING) for the level's name, and its [`Align`].
    pub const TEXT: Self = Self(2);
    /// An animation, and a step of it to which the reading is added, wrapping.
    pub const PICTURE: Self = Self(3);
    /// The reading: an animation of ten numerals, and the most digits.
    pub const NUMBER: Self = Self(4);
}

/// Widgets that are drawn together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Group(pub u8);

impl Group {
    /// The status bar, from its top left corner.
    pub const BAR: Self = Self(0);
    /// What takes its place over a view that leaves no room for it.
    pub const VIEW: Self = Self(1);
    /// Over the automap, from its bottom left corner.
    pub const AUTOMAP: Self = Self(2);
    /// The mark beside a menu's chosen item.
    pub const CURSOR: Self = Self(3);
    /// The title picture.
    pub const TITLE: Self = Self(4);
    /// The ending's picture.
    pub const ENDING: Self = Self(5 + MAX_EPISODES as u8);
    /// Over a view of any size, from its centre. Its texts are on black.
    pub const OVERLAY: Self = Self(6 + MAX_EPISODES as u8);

    /// The name of the episode at an index below [`MAX_EPISODES`], from the middle of its left edge.
    pub const fn episode(index: u8) -> Self {
        Self(5 + index)
    }
}

/// A value that widgets show. The low four bits of some are an index: of a kind of ammunition, a key
/// or a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Reading(pub u8);

impl Reading {
    /// Always 0.
    pub const ZERO: Self = Self(0);
    /// The player's health.
    pub const HEALTH: Self = Self(1 << 4);
    /// The player's armour.
    pub const ARMOUR: Self = Self(2 << 4);
    /// The player's score.
    pub const SCORE: Self = Self(3 << 4);
    /// From 1, the kind of ammunition of the weapon in the hand. For a weapon that needs none it is
    /// the first kind that the player has, or 0.
    pub const AMMO_KIND: Self = Self(4 << 4);
    /// How much there is of that kind.
    pub const AMMO: Self = Self(5 << 4);
    /// 1 if the weapon in the hand needs ammunition.
    pub const USES_AMMO: Self = Self(6 << 4);
    /// The weapon in the hand, from 1.
    pub const WEAPON: Self = Self(7 << 4);
    /// 1 while nothing hurts the player.
    pub const SHIELD: Self = Self(8 << 4);
    /// How well the player can be seen, below [`InterfaceConfig::light_steps`].
    pub const LIGHT: Self = Self(9 << 4);
    /// The level's number.
    pub const MAP: Self = Self(10 << 4);
    /// With an index: how much there is of a kind of ammunition.
    pub const AMMO_OF: Self = Self(11 << 4);
    /// With an index: the most that can be carried.
    pub const MAX_AMMO_OF: Self = Self(12 << 4);
    /// With an index: 1 if the player has the key.
    pub const HAS_KEY: Self = Self(13 << 4);
    /// With an index: 1 if the player has the weapon.
    pub const HAS_WEAPON: Self = Self(14 << 4);
    /// 1 if the rules have stealth. The readings after it are this one with an index.
    pub const STEALTH: Self = Self(15 << 4);
    /// The coins that the player can throw.
    pub const COINS: Self = Self(15 << 4 | 1);
    /// 0 while all monsters are calm, 1 if one is suspicious, 2 if one searches, and 3 if one hunts.
    pub const DANGER: Self = Self(15 << 4 | 2);
    /// Where an alarm or a hit has just come from: 1 ahead, 2 right, 3 behind or 4 left. It is
    /// otherwise 0.
    pub const THREAT_SIDE: Self = Self(15 << 4 | 3);
    /// What the use key would do: 1 put out, 2 light, 3 knock out, 4 drag or 5 drop. It is otherwise 0.
    pub const USE: Self = Self(15 << 4 | 4);

    /// The same without its index, and that index.
    pub const fn parts(self) -> (Self, usize) {
        (Self(self.0 & 0xf0), self.0 as usize & 0xf)
    }
}
