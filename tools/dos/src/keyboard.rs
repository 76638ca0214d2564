//! Keys by their places, which are the scan codes of the first PC.

use mode13::internals::menu::MenuKey;

/// A scan code. Two keys for one thing, such as the two of Ctrl or of each arrow, have the same.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Place(pub u8);

/// By scan code, from 1.
const NAMES: &str = "Esc 1 2 3 4 5 6 7 8 9 0 - = Backspace Tab Q W E R T Y U I O P [ ] Enter Ctrl \
    A S D F G H J K L ; ' ` Shift \\ Z X C V B N M , . / Shift * Alt Space Caps F1 F2 F3 F4 F5 F6 \
    F7 F8 F9 F10 Num Scroll Home Up PageUp Pad- Left Pad5 Right Pad+ End Down PageDown Insert \
    Delete SysRq ? < F11 F12";

const BUTTONS: [&str; 3] = ["Mouse 1", "Mouse 2", "Mouse 3"];

const BACKSPACE: u8 = 0x0e;
const Q: u8 = 0x10;
const P: u8 = 0x19;
const ENTER: u8 = 0x1c;
const H: u8 = 0x23;
const SPACE: u8 = 0x39;
const F1: u8 = 0x3b;
const DELETE: u8 = 0x53;

impl Place {
    pub const NONE: Self = Self(0);
    pub const ESCAPE: Self = Self(0x01);
    pub const MINUS: Self = Self(0x0c);
    pub const PLUS: Self = Self(0x0d);
    pub const O: Self = Self(0x18);
    pub const V: Self = Self(0x2f);
    const CTRL: Self = Self(0x1d);
    const SHIFT: Self = Self(0x2a);
    const ALT: Self = Self(0x38);
    /// No key has these codes.
    const FIRST_BUTTON: u8 = 0x7a;

    pub fn button(number: u8) -> Self {
        Self(Self::FIRST_BUTTON + number)
    }

    /// As on an American keyboard.
    pub fn name(self) -> &'static str {
        let button = BUTTONS.get(usize::from(self.0.wrapping_sub(Self::FIRST_BUTTON)));
        let key = || NAMES.split(' ').nth(usize::from(self.0).wrapping_sub(1));
        button.copied().or_else(key).unwrap_or("?")
    }

    pub fn named(name: &str) -> Option<Self> {
        let key =
            NAMES.split(' ').position(|other| other == name).map(|index| Self(index as u8 + 1));
        key.or_else(|| Some(Self::button(BUTTONS.iter().position(|&other| other == name)? as u8)))
    }

    /// The 5 to 9 of the top row, as weapons from 0.
    pub fn further_weapon(self) -> Option<u8> {
        matches!(self.0, 0x06..=0x0a).then(|| self.0 - 2)
    }

    pub fn is_modifier(self) -> bool {
        matches!(self, Self::CTRL | Self::SHIFT | Self::ALT)
    }

    /// What it means in a menu, whatever it is bound to.
    pub fn menu_key(self) -> Option<MenuKey> {
        Some(match self.0 {
            0x48 => MenuKey::Up,
            0x50 => MenuKey::Down,
            0x4b => MenuKey::Left,
            0x4d => MenuKey::Right,
            ENTER | SPACE => MenuKey::Choose,
            BACKSPACE | DELETE => MenuKey::Clear,
            _ if self == Self::ESCAPE || self == Self::button(1) => MenuKey::Back,
            _ => return None,
        })
    }

    /// What it does if it is bound to nothing.
    pub fn command(self) -> Option<MenuKey> {
        Some(match self.0 {
            P => MenuKey::Pause,
            H | F1 => MenuKey::Help,
            Q => MenuKey::Quit,
            _ if self == Self::ESCAPE => MenuKey::Back,
            _ => return None,
        })
    }
}

/// Which keys are down.
pub struct Keyboard {
    /// For each place, a bit for each of the keys that it may stand for.
    down: [u8; 128],
    is_extended: bool,
    /// Bytes that are yet to come of the Pause key's six.
    to_skip: u8,
}

/// A key has gone down.
pub struct Press {
    pub place: Place,
    /// Whether it was down already.
    pub is_repeat: bool,
}

impl Keyboard {
    pub fn new() -> Self {
        Self { down: [0; 128], is_extended: false, to_skip: 0 }
    }

    pub fn is_down(&self, place: Place) -> bool {
        self.down[usize::from(place.0) % 128] != 0
    }

    /// Follows a byte from the keyboard, or one that is made up for a button of the mouse.
    pub fn follow(&mut self, byte: u8) -> Option<Press> {
        const RIGHT_SHIFT: u8 = 0x36;
        const RELEASE: u8 = 0x80;
        let is_extended = core::mem::replace(&mut self.is_extended, byte == 0xe0);
        let (place, twin) = match (byte, byte & !RELEASE) {
            _ if self.to_skip > 0 => {
                self.to_skip -= 1;
                return None;
            }
            (0xe1, _) => {
                self.to_skip = 5;
                return None;
            }
            // A keyboard wraps its grey keys in a made-up Shift, to undo Num Lock.
            (0xe0, _) | (_, 0) => return None,
            (_, 0x2a | RIGHT_SHIFT) if is_extended => return None,
            (_, RIGHT_SHIFT) => (Place::SHIFT, 2),
            (_, code) => (Place(code), 1 << u8::from(is_extended)),
        };
        let down = &mut self.down[usize::from(place.0)];
        let is_repeat = *down & twin != 0;
        *down = if byte & RELEASE == 0 { *down | twin } else { *down & !twin };
        (byte & RELEASE == 0).then_some(Press { place, is_repeat })
    }
}
