//! What the player may choose, and how a key changes each choice.

use crate::{Detail, Skill, ViewSize};

/// The PC that the game runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Machine {
    /// An 80286 at 12 MHz.
    Slow286,
    /// An 80286 at 25 MHz.
    Fast286,
    /// An 80386 at 40 MHz.
    Fast386,
    /// No limit.
    Turbo,
}

impl Machine {
    const ALL: [Self; 4] = [Self::Slow286, Self::Fast286, Self::Fast386, Self::Turbo];

    pub(super) const fn label(self) -> &'static str {
        match self {
            Self::Slow286 => "286, 12 MHz",
            Self::Fast286 => "286, 25 MHz",
            Self::Fast386 => "386, 40 MHz",
            Self::Turbo => "Turbo",
        }
    }
}

/// The player's choices. The menu gives the engine its detail and volumes; the rest are for the
/// front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// The PC.
    pub machine: Machine,
    /// The detail of the picture.
    pub detail: Detail,
    /// From 1 to 10.
    pub mouse_speed: u8,
    /// The volume of effects, from 0 to 10.
    pub effects: u8,
    /// The volume of music, from 0 to 10.
    pub music: u8,
    /// Whether the gaps between scan lines show.
    pub scan_lines: bool,
    /// The skill of the last new game.
    pub skill: Skill,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            machine: Machine::Fast286,
            detail: Detail::default(),
            mouse_speed: 5,
            effects: 8,
            music: 6,
            scan_lines: false,
            skill: Skill::new(2).unwrap_or(Skill::EASIEST),
        }
    }
}

/// A line of the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Machine,
    View,
    Rays,
    Floors,
    ScanLines,
    MouseSpeed,
    Effects,
    Music,
}

impl Setting {
    pub const ALL: [Self; 8] = [
        Self::Machine,
        Self::View,
        Self::Rays,
        Self::Floors,
        Self::ScanLines,
        Self::MouseSpeed,
        Self::Effects,
        Self::Music,
    ];

    /// Its name, and a line about it.
    pub const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Machine => ("Machine", "The game takes as long as it would on this PC"),
            Self::View => ("View size", "A smaller view is drawn sooner"),
            Self::Rays => ("Detail", "Low detail casts one ray for two columns"),
            Self::Floors => ("Floors", "Flat floors are quick, but hide the shadows"),
            Self::ScanLines => ("Scan lines", "The gaps that a monitor leaves between lines"),
            Self::MouseSpeed => ("Mouse speed", "Click in the game to turn with the mouse"),
            Self::Effects => ("Effects", "You can hear guards before you see them"),
            Self::Music => ("Music", "Left and Right change it"),
        }
    }
}

impl Options {
    /// The top of each slider.
    pub const MOST: u8 = 10;

    /// One step up or down. Sliders stop at their ends, and the rest go round.
    pub(super) fn step(&mut self, setting: Setting, up: bool) {
        let slide = |level: u8, least: u8| {
            level.saturating_add_signed(if up { 1 } else { -1 }).clamp(least, Self::MOST)
        };
        match setting {
            Setting::Machine => {
                let count = Machine::ALL.len();
                let step = if up { 1 } else { count - 1 };
                self.machine = Machine::ALL[(self.machine as usize + step) % count];
            }
            Setting::View => self.detail.view = resized(self.detail.view, up),
            Setting::Rays => self.detail.half_rays ^= true,
            Setting::Floors => self.detail.flat_floors ^= true,
            Setting::ScanLines => self.scan_lines ^= true,
            Setting::MouseSpeed => self.mouse_speed = slide(self.mouse_speed, 1),
            Setting::Effects => self.effects = slide(self.effects, 0),
            Setting::Music => self.music = slide(self.music, 0),
        }
    }

    /// One step up, or from the top to the bottom, so that a single button reaches every value.
    pub(super) fn cycle(&mut self, setting: Setting) {
        let mut before = *self;
        self.step(setting, true);
        if *self == before {
            self.step(setting, false);
            while *self != before {
                before = *self;
                self.step(setting, false);
            }
        }
    }
}

/// The next size up or down among the usual ones: twice as wide as tall, then all that the status
/// bar leaves, and then the whole screen.
pub fn resized(view: ViewSize, larger: bool) -> ViewSize {
    let mut sizes = (96..320)
        .step_by(16)
        .filter_map(|width| ViewSize::new(width, width / 2))
        .chain([ViewSize::LARGEST_WITH_BAR, ViewSize::FULL]);
    let area = |size: &ViewSize| size.width() * size.height();
    let next = if larger {
        sizes.find(|size| area(size) > area(&view))
    } else {
        sizes.rfind(|size| area(size) < area(&view))
    };
    next.unwrap_or(view)
}
