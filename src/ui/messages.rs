//! Messages at the top of the view.

use crate::draw::{Area, CommandList, DrawCommand, Ink, LINE_HEIGHT, TextBuffer, text_width, wrap};

/// The most that shows of a message at one time.
const MESSAGE_LINES: usize = 3;
/// The most draw commands that they take.
pub(crate) const MESSAGE_COMMANDS: usize = 2 * MESSAGE_LINES;
pub(crate) const MESSAGE_BYTES: usize = 160;
const MESSAGE_WIDTH: i16 = 292;
pub(crate) const KEY_TOKENS: [&str; 5] = ["{fire}", "{use}", "{sneak}", "{run}", "{map}"];

/// Adds `text` to `filled`, with the `names` of the keys in place of such words as `{fire}`. Gives the
/// bytes that this comes to, whether or not they fit.
#[inline(never)]
pub(crate) fn fill_in_keys(
    mut text: &str,
    names: [&str; KEY_TOKENS.len()],
    filled: &mut TextBuffer<MESSAGE_BYTES>,
) -> usize {
    let mut bytes = 0;
    while let Some(letter) = text.chars().next() {
        let is_next = |token: &&str| text.starts_with(token);
        let (shown, length) = match KEY_TOKENS.iter().position(is_next) {
            Some(key) => (names[key], KEY_TOKENS[key].len()),
            None => (&text[..letter.len_utf8()], letter.len_utf8()),
        };
        filled.push(shown);
        bytes += shown.len();
        text = &text[length..];
    }
    bytes
}

/// What the player is being told.
pub(crate) struct Messages<'t> {
    text: TextBuffer<MESSAGE_BYTES>,
    /// The parts of a long message that are still to come.
    rest: &'t str,
    tics_left: u16,
    key_names: [TextBuffer<12>; KEY_TOKENS.len()],
}

impl<'t> Messages<'t> {
    pub fn new() -> Self {
        let mut messages = Self {
            text: TextBuffer::new(),
            rest: "",
            tics_left: 0,
            key_names: [TextBuffer::new(); KEY_TOKENS.len()],
        };
        messages.set_key_names(["Ctrl", "Space", "C", "Shift", "Tab"]);
        messages
    }

    pub fn set_key_names(&mut self, names: [&str; KEY_TOKENS.len()]) {
        self.key_names = [TextBuffer::new(); KEY_TOKENS.len()];
        self.key_names.iter_mut().zip(names).for_each(|(line, name)| line.push(name));
    }

    /// Shows `text`, a part at a time if it is long.
    pub fn show(&mut self, text: &'t str) {
        let rest = self.show_part(text);
        // A note that comes between two parts does not end them.
        if !rest.is_empty() {
            self.rest = rest;
        }
    }

    /// Shows as many words of `text` as there is room for, for long enough to read them, and
    /// returns the others. A short note does not cut a hint off.
    #[inline(never)]
    pub fn show_part<'p>(&mut self, text: &'p str) -> &'p str {
        let tics = |text: &str| 120 + 5 * text.len().min(MESSAGE_BYTES) as u16;
        if self.tics_left > 2 * tics(text) {
            return "";
        }
        // The names of keys may be shorter than what stands for them.
        let mut part = &text[..text.floor_char_boundary(2 * MESSAGE_BYTES)];
        while !self.write(part) {
            let space = part.bytes().rposition(|byte| byte == b' ').filter(|&at| at > 0);
            part = &part[..part.floor_char_boundary(space.unwrap_or(part.len() - 1))];
        }
        self.tics_left = tics(part);
        &text[part.len()..]
    }

    /// Sets the text, with the names of keys for such as `{fire}`. Says whether there is room for
    /// it.
    fn write(&mut self, text: &str) -> bool {
        self.text = TextBuffer::new();
        let names = self.key_names.each_ref().map(TextBuffer::as_str);
        let bytes = fill_in_keys(text, names, &mut self.text);
        bytes <= MESSAGE_BYTES && wrap(self.text.as_str(), MESSAGE_WIDTH).count() <= MESSAGE_LINES
    }

    pub fn tic(&mut self) {
        self.tics_left = self.tics_left.saturating_sub(1);
        if self.tics_left == 0 && !self.rest.is_empty() {
            self.rest = self.show_part(self.rest);
        }
    }

    pub fn text(&self) -> &str {
        if self.tics_left > 0 { self.text.as_str() } else { "" }
    }

    /// Adds it at the top of the screen, clear of where a front end names its machine.
    pub fn lay_out<'a>(&'a self, commands: &mut CommandList<'a>) {
        let top = 13;
        if self.tics_left == 0 {
            return;
        }
        for (number, line) in (0..).zip(wrap(self.text(), MESSAGE_WIDTH)) {
            let (width, top) = (text_width(line), top + number * LINE_HEIGHT);
            let left = Area::SCREEN.right / 2 - width / 2;
            let area = Area::sized(left - 2, top - 1, width + 4, LINE_HEIGHT);
            commands.push(DrawCommand::Veil { area });
            commands.push(DrawCommand::Text { left, top, ink: Ink::Text, text: line });
        }
    }
}

#[cfg(all(test, feature = "import"))]
mod tests {
    use super::*;
    use crate::draw::CommandArray;

    /// Each part that shows, until none does. All of each must be on the screen.
    fn parts(mut messages: Messages) -> Vec<String> {
        let mut parts = Vec::<String>::new();
        while !messages.text().is_empty() {
            let mut commands = CommandArray::<{ MESSAGE_COMMANDS + 1 }>::new();
            messages.lay_out(&mut commands);
            assert!(commands.as_slice().len() <= MESSAGE_COMMANDS);
            assert!(commands.as_slice().iter().all(|command| Area::SCREEN.holds(command.area())));
            parts.push(messages.text().into());
            (0..messages.tics_left).for_each(|_| messages.tic());
        }
        parts
    }

    fn showing(text: &str) -> Messages<'_> {
        let mut messages = Messages::new();
        messages.show(text);
        messages
    }

    #[test]
    fn a_long_message_shows_a_part_at_a_time_and_loses_no_letter() {
        for text in ["Press {use} now. ".repeat(29), "W".repeat(500), "WWWWWWWWW ".repeat(16)] {
            let parts = parts(showing(&text));
            assert!(parts.len() > 1);
            assert_eq!(parts.concat(), text.replace("{use}", "Space"));
        }
    }

    #[test]
    fn a_note_between_two_parts_does_not_end_them() {
        let text = "word ".repeat(40) + "last";
        let mut messages = showing(&text);
        (1..messages.tics_left).for_each(|_| messages.tic());
        messages.show("Bread");
        let parts = parts(messages);
        assert!(parts[0] == "Bread" && parts[1].ends_with("last"), "{parts:?}");
    }

    #[test]
    fn only_a_keys_word_between_braces_is_replaced() {
        assert_eq!(parts(showing("map")), ["map"]);
        assert_eq!(parts(showing("{map} {jump} :}")), ["Tab {jump} :}"]);
    }
}
