//! Keys and buttons, by their PC scan codes.

/// A key by its position on the keyboard, or a mouse button.
///
/// Its number is a scan code of the IBM PC (set 1). Two keys for one thing, such as the two Shift
/// keys, have the same. Numbers from [`Key::FIRST_FREE`] are for a host's own keys and buttons.
///
/// ```
/// use mode13::shell::Key;
///
/// assert_eq!(Key::named("w"), Some(Key(0x11)));
/// assert_eq!(Key::ESCAPE.name(), "Esc");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub u8);

/// By scan code, from 1.
const NAMES: &str = "Esc 1 2 3 4 5 6 7 8 9 0 - = Backspace Tab Q W E R T Y U I O P [ ] Enter Ctrl \
    A S D F G H J K L ; ' ` Shift \\ Z X C V B N M , . / Shift * Alt Space Caps F1 F2 F3 F4 F5 F6 \
    F7 F8 F9 F10 Num Scroll Home Up PageUp Pad- Left Pad5 Right Pad+ End Down PageDown Insert \
    Delete SysRq ? < F11 F12";

/// From [`Key::LEFT_BUTTON`].
const MOUSE_NAMES: [&str; 4] = ["Mouse 1", "Mouse 2", "Mouse 3", "Wheel"];

impl Key {
    /// It always leads to the menu, so it cannot be bound.
    pub const ESCAPE: Self = Self(0x01);
    /// Backspace. While it is held, a letter gives its [`chord`](Self::chord).
    pub const BACKSPACE: Self = Self(0x0e);
    /// Either Enter.
    pub const ENTER: Self = Self(0x1c);
    /// Either Ctrl.
    pub const CTRL: Self = Self(0x1d);
    /// Either Shift.
    pub const SHIFT: Self = Self(0x2a);
    /// Either Alt.
    pub const ALT: Self = Self(0x38);
    /// The space bar.
    pub const SPACE: Self = Self(0x39);
    /// The up arrow.
    pub const UP: Self = Self(0x48);
    /// The left arrow.
    pub const LEFT: Self = Self(0x4b);
    /// The right arrow.
    pub const RIGHT: Self = Self(0x4d);
    /// The down arrow.
    pub const DOWN: Self = Self(0x50);
    /// Delete.
    pub const DELETE: Self = Self(0x53);
    /// The left button of the mouse.
    pub const LEFT_BUTTON: Self = Self(0x7a);
    /// The right one, which goes back in a menu.
    pub const RIGHT_BUTTON: Self = Self(0x7b);
    /// The middle one.
    pub const MIDDLE_BUTTON: Self = Self(0x7c);
    /// A notch of the wheel, in either direction.
    pub const WHEEL: Self = Self(0x7d);
    /// The first number that no PC keyboard sends.
    pub const FIRST_FREE: Self = Self(0x80);

    pub(super) const NONE: Self = Self(0);

    /// Its name on an American keyboard, or `?`.
    pub fn name(self) -> &'static str {
        let button = MOUSE_NAMES.get(usize::from(self.0.wrapping_sub(Self::LEFT_BUTTON.0)));
        let key = || NAMES.split(' ').nth(usize::from(self.0).wrapping_sub(1));
        button.copied().or_else(key).unwrap_or("?")
    }

    /// The key with this [`name`](Self::name), in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let mut keys = (1..Self::FIRST_FREE.0).map(Self);
        keys.find(|key| key.name().eq_ignore_ascii_case(name)).filter(|_| name != "?")
    }

    /// What it does if it is bound to no action, on an American keyboard.
    pub fn command(self) -> Option<Command> {
        Some(match self.name().as_bytes() {
            b"F1" => Command::Help,
            b"Q" => Command::Quit,
            b"-" | b"Pad-" => Command::SmallerView,
            b"=" | b"Pad+" => Command::LargerView,
            _ => return None,
        })
    }

    /// The same while Backspace is held. That is the modifier because Ctrl, Alt and Shift are held
    /// in play, and begin a browser's shortcuts.
    pub fn chord(self) -> Option<Command> {
        Some(match self.name().as_bytes() {
            b"P" => Command::Pause,
            b"H" => Command::Help,
            b"K" => Command::QuickSave,
            b"L" => Command::QuickLoad,
            b"O" => Command::HalfRays,
            b"V" => Command::FlatFloors,
            b"Y" => Command::FastWalls,
            _ => return None,
        })
    }

    /// The 5 to 9 of the top row, as weapons from 0. Only WADs have so many.
    pub(super) fn further_weapon(self) -> Option<u8> {
        matches!(self.0, 0x06..=0x0a).then(|| self.0 - 2)
    }

    /// These begin a chord, such as Alt+Enter, so they are not "any key".
    pub(super) fn is_modifier(self) -> bool {
        matches!(self, Self::CTRL | Self::SHIFT | Self::ALT)
    }
}

/// What a key that is bound to no action can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Pause with no menu, or play on.
    Pause,
    /// Open the help.
    Help,
    /// Quit, from the title, the main menu or a pause.
    Quit,
    /// Make the view one size smaller, or zoom out while the automap shows.
    SmallerView,
    /// Make it one size larger, or zoom in.
    LargerView,
    /// Turn [`Detail::half_rays`](crate::Detail::half_rays) on or off.
    HalfRays,
    /// Turn [`Detail::flat_floors`](crate::Detail::flat_floors) on or off.
    FlatFloors,
    /// Turn [`Detail::fast_walls`](crate::Detail::fast_walls) on or off.
    FastWalls,
    /// Something of the host's own. The shell does nothing.
    Host,
    /// Save in the quick slot.
    QuickSave,
    /// Load from it.
    QuickLoad,
}

impl Command {
    /// The keys of [`Key::command`] and [`Key::chord`], as the help lists them.
    pub(super) const HELP: &[(&str, &str)] = &[
        ("-", "Smaller view or map"),
        ("+", "Larger view or map"),
        ("Backspace+O", "Half the rays"),
        ("Backspace+V", "Flat floors"),
        ("Backspace+Y", "Fast walls"),
        ("Esc", "Menu"),
        ("Backspace+P", "Pause"),
        ("F1, Backspace+H", "Help"),
    ];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_named_key_has_the_name_of_its_scan_code() {
        let keys = [Key::BACKSPACE, Key::ENTER, Key::CTRL, Key::SHIFT, Key::ALT, Key::SPACE];
        assert_eq!(keys.map(Key::name), ["Backspace", "Enter", "Ctrl", "Shift", "Alt", "Space"]);
        let keys = [Key::UP, Key::LEFT, Key::RIGHT, Key::DOWN, Key::DELETE, Key::WHEEL];
        assert_eq!(keys.map(Key::name), ["Up", "Left", "Right", "Down", "Delete", "Wheel"]);
        assert_eq!((Key::FIRST_FREE.name(), Key::named("?")), ("?", None));
    }
}
