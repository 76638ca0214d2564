//! The browser's keys as the shell's, their names, and the usual bindings in a page.

use arrayvec::ArrayString;
use mode13::shell::{Action, Bindings, Key};

/// The places whose name in `settings.toml` is not their [`Key::name`], with their scan codes.
const RENAMED: [(&str, u8); 17] = [
    ("Escape", 0x01),
    ("Minus", 0x0c),
    ("Equal", 0x0d),
    ("BracketLeft", 0x1a),
    ("BracketRight", 0x1b),
    ("Semicolon", 0x27),
    ("Quote", 0x28),
    ("Backquote", 0x29),
    ("Backslash", 0x2b),
    ("Comma", 0x33),
    ("Period", 0x34),
    ("Slash", 0x35),
    ("Pad Multiply", 0x37),
    ("CapsLock", 0x3a),
    ("Pad Subtract", 0x4a),
    ("Pad Add", 0x4e),
    ("IntlBackslash", 0x56),
];

/// The places that have no scan code of their own, by their numbers from [`Key::FIRST_FREE`].
const FURTHER: [&str; 13] = [
    "Pad 0",
    "Pad 1",
    "Pad 2",
    "Pad 3",
    "Pad 4",
    "Pad 5",
    "Pad 6",
    "Pad 7",
    "Pad 8",
    "Pad 9",
    "Pad Decimal",
    "Pad Divide",
    "Pad Enter",
];

/// The key at a place, which is named as in `settings.toml`, in any letter case.
pub fn at_place(place: &str) -> Option<Key> {
    let is_it = |name: &str| name.eq_ignore_ascii_case(place);
    let renamed = RENAMED.iter().find(|(name, _)| is_it(name)).map(|&(_, code)| Key(code));
    let further = (Key::FIRST_FREE.0..).zip(FURTHER).find(|(_, name)| is_it(name));
    renamed.or(further.map(|(code, _)| Key(code))).or_else(|| Key::named(place))
}

/// What `settings.toml` calls a key.
pub fn place(key: Key) -> &'static str {
    RENAMED.iter().find(|&&(_, code)| code == key.0).map_or_else(|| name(key), |&(name, _)| name)
}

/// What is printed on a key of an American keyboard.
fn name(key: Key) -> &'static str {
    let index = key.0.checked_sub(Key::FIRST_FREE.0);
    index.and_then(|index| FURTHER.get(usize::from(index)).copied()).unwrap_or_else(|| key.name())
}

/// The key of a `KeyboardEvent.code`, such as `KeyW`, `ShiftLeft` or `Numpad4`.
pub fn of_code(code: &str) -> Option<Key> {
    let modifiers = [("Shift", Key::SHIFT), ("Control", Key::CTRL), ("Alt", Key::ALT)];
    if let Some((_, key)) = modifiers.into_iter().find(|(name, _)| code.starts_with(name)) {
        return Some(key);
    }
    if let Some(rest) = code.strip_prefix("Numpad") {
        let mut place = ArrayString::<32>::from("Pad ").ok()?;
        place.try_push_str(rest).ok()?;
        return at_place(&place);
    }
    let short = ["Key", "Digit", "Arrow"].iter().find_map(|kind| code.strip_prefix(kind));
    at_place(short.unwrap_or(code))
}

pub fn is_function_key(key: Key) -> bool {
    matches!(key.name().as_bytes(), [b'F', _, ..])
}

/// The shell's usual keys, without those that a browser acts on: Ctrl and Alt, which make shortcuts
/// of the keys that walk, and the function keys.
pub fn usual_bindings() -> Bindings {
    let mut bindings = Bindings::default();
    for key in Action::ALL.into_iter().flat_map(|action| Bindings::default().keys(action)) {
        if matches!(key, Key::CTRL | Key::ALT) || is_function_key(key) {
            bindings.unbind(key);
        }
    }
    bindings.bind(Action::Strafe, Z);
    bindings
}

const Z: Key = Key(0x2c);

/// What is printed on the player's keys, as far as the browser has told.
pub struct Layout {
    /// By scan code, a character of ASCII, or 0 where it is not known.
    labels: [u8; Key::FIRST_FREE.0 as usize],
}

impl Layout {
    pub const AMERICAN: Self = Self { labels: [0; _] };

    /// Takes note of what a key types with no modifier. Says whether that is news.
    pub fn learn(&mut self, key: Key, typed: char) -> bool {
        // The top row is known by its digits, even where they need Shift.
        let has_a_symbol = matches!(key.name().as_bytes(), [symbol] if !symbol.is_ascii_digit());
        let label = u8::try_from(typed.to_ascii_uppercase()).ok();
        let label = label.filter(|label| has_a_symbol && label.is_ascii_graphic());
        match (self.labels.get_mut(usize::from(key.0)), label) {
            (Some(known), Some(label)) => core::mem::replace(known, label) != label,
            _ => false,
        }
    }

    pub fn name(&self, key: Key) -> &str {
        let label = self.labels.get(usize::from(key.0)).filter(|&&label| label != 0);
        let label = label.and_then(|label| str::from_utf8(core::slice::from_ref(label)).ok());
        label.unwrap_or_else(|| name(key))
    }
}
