//! The lines of the options, and how a key changes each.

use crate::ViewSize;
use crate::shell::settings::{Machine, Settings};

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

const TOGGLE_ADVICE: &str = "A toggle stays on until you press it again";

/// A line of the options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Setting {
    Machine,
    View,
    Rays,
    Walls,
    Floors,
    ScanLines,
    Brightness,
    FullScreen,
    Sneak,
    Run,
    MouseSpeed,
    /// It takes the place of the mouse's while a gamepad is in use.
    #[cfg(feature = "gamepad")]
    StickSpeed,
    Effects,
    Music,
}

impl Setting {
    pub const ALL: [Self; 13] = [
        Self::Machine,
        Self::View,
        Self::Rays,
        Self::Walls,
        Self::Floors,
        Self::ScanLines,
        Self::Brightness,
        Self::FullScreen,
        Self::Sneak,
        Self::Run,
        Self::MouseSpeed,
        Self::Effects,
        Self::Music,
    ];

    /// Its name, and a line about it. That about effects is the game's own.
    pub const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Machine => ("Machine", "The game takes as long as it would on this PC"),
            Self::View => ("View size", "A smaller view is drawn sooner"),
            Self::Rays => ("Detail", "Low detail casts one ray for two columns"),
            Self::Walls => ("Walls", "Fast walls have rougher edges and textures"),
            Self::Floors => ("Floors", "Flat floors are quick, but hide the shadows"),
            Self::ScanLines => ("Scan lines", "The gaps that a monitor leaves between lines"),
            Self::Brightness => ("Brightness", "Guards see you no better and no worse"),
            Self::FullScreen => ("Full screen", "The picture fills the monitor"),
            Self::Sneak => ("Sneak", TOGGLE_ADVICE),
            Self::Run => ("Run", TOGGLE_ADVICE),
            Self::MouseSpeed => ("Mouse speed", "Click in the game to turn with the mouse"),
            #[cfg(feature = "gamepad")]
            Self::StickSpeed => ("Stick speed", "How fast a stick turns you"),
            Self::Effects => ("Effects", ""),
            Self::Music => ("Music", "Left and Right change it"),
        }
    }
}

impl Settings {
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
            Setting::Walls => self.detail.fast_walls ^= true,
            Setting::Floors => self.detail.flat_floors ^= true,
            Setting::ScanLines => self.scan_lines ^= true,
            Setting::Brightness => self.brightness = slide(self.brightness, 0),
            Setting::FullScreen => self.full_screen ^= true,
            Setting::Sneak => self.toggles_sneak ^= true,
            Setting::Run => self.toggles_run ^= true,
            Setting::MouseSpeed => self.mouse_speed = slide(self.mouse_speed, 1),
            #[cfg(feature = "gamepad")]
            Setting::StickSpeed => self.gamepad.stick_speed = slide(self.gamepad.stick_speed, 1),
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
