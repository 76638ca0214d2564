//! The level names, episode names and stories of a `DeHackEd` patch. Nothing else in one is used.
//!
//! Boom's patches name each string. The original form gives the lengths of an old text and of a new
//! one, and then both. Doom's level names begin with their slots, which is enough to know them by.
//!
//! ```text
//! [STRINGS]
//! HUSTR_E1M1 = E1M1: The \
//!              Yard
//!
//! Text 12 15
//! level 7: oldlevel 7: Cellar
//! ```

use std::collections::HashMap;

use super::slot::Slot;

/// How the lines at the top of every patch begin.
const HEADINGS: [&str; 3] = ["patch file for", "doom version", "patch format"];

/// What a string is for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    LevelName(Slot),
    EpisodeName(u8),
    /// What is told after this map, if it is left by the secret exit, or if it is not.
    Story(Slot, bool),
}

/// The strings of some patches, of which the later override the earlier.
#[derive(Default)]
pub(super) struct Strings(HashMap<Purpose, String>);

/// How much of a patch is used.
#[derive(PartialEq, Eq)]
pub(super) enum Used {
    Nothing,
    Part,
    All,
}

impl Strings {
    pub fn get(&self, purpose: Purpose) -> Option<&str> {
        self.0.get(&purpose).map(String::as_str)
    }

    pub fn read(&mut self, patch: &str) -> Used {
        let (mut of_doom, mut of_final_doom) = (Vec::new(), Vec::new());
        let (mut rest, mut is_in_strings, mut has_more) = (patch, false, false);
        while !rest.is_empty() {
            let line = take_line(&mut rest);
            let lower = line.to_lowercase();
            if line.is_empty() || line.starts_with('#') {
                continue;
            } else if let Some([old, new]) = text_lengths(&lower) {
                let purpose = level_named(take_letters(&mut rest, old)).map(Purpose::LevelName);
                let text = take_letters(&mut rest, new);
                has_more |= purpose.is_none();
                of_doom.extend(purpose.map(|purpose| (purpose, text.into())));
            } else if line.starts_with('[') {
                is_in_strings = lower.starts_with("[strings]");
            } else if let Some((key, start)) = line.split_once('=').filter(|_| is_in_strings) {
                let (key, text) = (key.trim().to_uppercase(), continued(start, &mut rest));
                match (purpose_of(&key), purpose_in_final_doom(&key)) {
                    (Some(purpose), _) => of_doom.push((purpose, text)),
                    (_, Some(purpose)) => of_final_doom.push((purpose, text)),
                    _ => has_more = true,
                }
            } else {
                has_more |= !HEADINGS.iter().any(|heading| lower.starts_with(heading));
            }
        }
        let is_used = !(of_doom.is_empty() && of_final_doom.is_empty());
        self.0.extend(of_final_doom.into_iter().chain(of_doom));
        match (is_used, has_more) {
            (false, _) => Used::Nothing,
            (true, true) => Used::Part,
            (true, false) => Used::All,
        }
    }
}

fn take_line<'t>(rest: &mut &'t str) -> &'t str {
    let line;
    (line, *rest) = rest.split_once('\n').unwrap_or((rest, ""));
    line.trim_matches(|letter: char| letter.is_whitespace() || letter == '\0')
}

fn take_letters<'t>(rest: &mut &'t str, count: usize) -> &'t str {
    let letters;
    (letters, *rest) = rest.split_at(rest.char_indices().nth(count).map_or(rest.len(), |it| it.0));
    letters
}

/// The whole of a string, each of whose lines but the last ends with a backslash.
fn continued(start: &str, rest: &mut &str) -> String {
    let (mut text, mut line) = (String::new(), start);
    while let Some(part) = line.strip_suffix('\\') {
        text += part;
        line = take_line(rest);
    }
    (text + line).replace("\\n", " ").replace("\\\"", "\"")
}

/// Those in a line such as `text 12 15`.
fn text_lengths(line: &str) -> Option<[usize; 2]> {
    let mut words = line.strip_prefix("text ")?.split_whitespace();
    Some([words.next()?.parse().ok()?, words.next()?.parse().ok()?])
}

/// The map whose name in Doom is `old`, as in `E1M1: …` or `level 7: …`.
fn level_named(old: &str) -> Option<Slot> {
    let (start, _) = old.split_once(':')?;
    slot_called(start.strip_prefix("level ").unwrap_or(start))
}

/// `E1M1`, or the number of a map of Doom II.
fn slot_called(name: &str) -> Option<Slot> {
    let slot = name.parse().map_or_else(|_| Slot::of(name), Slot::Numbered);
    (slot != Slot::Other).then_some(slot)
}

fn purpose_of(key: &str) -> Option<Purpose> {
    if let Some(name) = key.strip_prefix("HUSTR_") {
        return slot_called(name).map(Purpose::LevelName);
    } else if let Some(number) = key.strip_prefix("TXT_D1E") {
        return number.parse().ok().map(Purpose::EpisodeName);
    }
    let (slot, by_secret_exit) = match *key.strip_suffix("TEXT")?.as_bytes() {
        [b'E', digit @ b'1'..=b'9'] => (Slot::Episode(digit - b'0', 8), false),
        [b'C', b'1'] => (Slot::Numbered(6), false),
        [b'C', b'2'] => (Slot::Numbered(11), false),
        [b'C', b'3'] => (Slot::Numbered(20), false),
        [b'C', b'4'] => (Slot::Numbered(30), false),
        [b'C', b'5'] => (Slot::Numbered(15), true),
        [b'C', b'6'] => (Slot::Numbered(31), true),
        _ => return None,
    };
    Some(Purpose::Story(slot, by_secret_exit))
}

/// Plutonia's and TNT's strings, such as `PHUSTR_1` and `T1TEXT`, serve where a patch lacks Doom II's.
fn purpose_in_final_doom(key: &str) -> Option<Purpose> {
    let rest = key.strip_prefix(['P', 'T'])?;
    purpose_of(rest).or_else(|| purpose_of(&format!("C{rest}")))
}
