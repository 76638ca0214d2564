//! Messages over the view. Each kind has its own place, so that none hides another.
//!
//! ```text
//!          Game saved           the status: what the host says
//!              ?                guards' signs are all above the horizon
//!   - - - - - - - - - - - - -
//!            Bread              a note: a few words from the game
//!   Walk up to the door and     a hint: anything longer
//!   press Space to open it.
//! ```

use super::keys::{KEY_TOKENS, KeyNames};
use crate::draw::{
    Area, CommandList, DrawCommand, Ink, LINE_HEIGHT, TextBuffer, ViewSize, text_width, wrap,
};
use crate::math::{Cells, Point};

/// The most that shows of a hint at one time.
const HINT_LINES: usize = 3;
/// The most draw commands that they take, with the status and a note.
pub(crate) const MESSAGE_COMMANDS: usize = 2 * (HINT_LINES + 2);
pub(crate) const MESSAGE_BYTES: usize = 160;
/// The longest status or note. So many letters always fit on a line.
const LINE_BYTES: usize = 40;
const MESSAGE_WIDTH: i16 = 292;
/// Clear of where a front end names its machine.
const STATUS_TOP: i16 = 13;
const HINT_BOTTOM: i16 = ViewSize::LARGEST_WITH_BAR.height() as i16 - 1;
/// A hint ends once the player is so far from where it began.
const HINT_REACH: Cells = Cells::lit("8");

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

/// What the player is being told. Each has the tics for which it will still show.
pub(crate) struct Messages<'t> {
    status: TextBuffer<LINE_BYTES>,
    status_tics: u16,
    note: &'t str,
    note_tics: u16,
    hint: TextBuffer<MESSAGE_BYTES>,
    hint_tics: u16,
    /// The parts of a long hint that are still to come.
    rest: &'t str,
    /// Where the player was when the hint began, if it is about that place.
    place: Option<Point>,
    pub key_names: KeyNames,
}

fn tics_to_read(text: &str) -> u16 {
    120 + 5 * text.len().min(MESSAGE_BYTES) as u16
}

fn is_short(text: &str) -> bool {
    text.len() <= LINE_BYTES && !text.as_bytes().contains(&b'{')
}

impl<'t> Messages<'t> {
    pub fn new() -> Self {
        Self {
            status: TextBuffer::new(),
            status_tics: 0,
            note: "",
            note_tics: 0,
            hint: TextBuffer::new(),
            hint_tics: 0,
            rest: "",
            place: None,
            key_names: KeyNames::new(["Ctrl", "Space", "C", "Shift", "Tab", "Q"]),
        }
    }

    /// Shows what the game tells a player who is at `place`, a part at a time if it is long.
    #[inline(never)]
    pub fn show(&mut self, text: &'t str, place: Point) {
        if is_short(text) {
            (self.note, self.note_tics) = (text, tics_to_read(text));
        } else {
            (self.rest, self.place) = (self.show_part(text), Some(place));
        }
    }

    /// Shows what the host says. If that is long, it takes the place of the hint.
    #[inline(never)]
    pub fn show_status(&mut self, text: &str) {
        if is_short(text) {
            self.status = TextBuffer::new();
            self.status.push(text);
            self.status_tics = tics_to_read(text);
        } else {
            self.show_part(text);
            (self.rest, self.place) = ("", None);
        }
    }

    /// Makes a hint of as many words of `text` as there is room for, and returns the others.
    #[inline(never)]
    fn show_part<'p>(&mut self, text: &'p str) -> &'p str {
        // The names of keys may be shorter than what stands for them.
        let mut part = &text[..text.floor_char_boundary(2 * MESSAGE_BYTES)];
        while !self.write(part) {
            let space = part.bytes().rposition(|byte| byte == b' ').filter(|&at| at > 0);
            part = &part[..part.floor_char_boundary(space.unwrap_or(part.len() - 1))];
        }
        self.hint_tics = tics_to_read(part);
        &text[part.len()..]
    }

    /// Sets the hint, with the names of keys for such as `{fire}`. Says whether there is room for
    /// it.
    fn write(&mut self, text: &str) -> bool {
        self.hint = TextBuffer::new();
        let bytes = fill_in_keys(text, self.key_names.all(), &mut self.hint);
        bytes <= MESSAGE_BYTES && wrap(self.hint.as_str(), MESSAGE_WIDTH).count() <= HINT_LINES
    }

    /// Moves on by a tic, after which the player is at `place`.
    pub fn tic(&mut self, place: Point) {
        self.status_tics = self.status_tics.saturating_sub(1);
        self.note_tics = self.note_tics.saturating_sub(1);
        if self.hint_tics > 0 {
            self.age_hint(place);
        }
    }

    #[inline(never)]
    fn age_hint(&mut self, place: Point) {
        self.hint_tics -= 1;
        if self.place.is_some_and(|start| start.spacing(place) > HINT_REACH) {
            self.hint_tics = 0;
        } else if self.hint_tics == 0 && !self.rest.is_empty() {
            self.rest = self.show_part(self.rest);
        }
    }

    /// The one that will show for longest. It is empty if none shows.
    pub fn text(&self) -> &str {
        let all = [
            (self.status.as_str(), self.status_tics),
            (self.note, self.note_tics),
            (self.hint.as_str(), self.hint_tics),
        ];
        let showing = all.into_iter().filter(|&(_, tics)| tics > 0);
        showing.max_by_key(|&(_, tics)| tics).map_or("", |(text, _)| text)
    }

    #[inline(never)]
    pub fn lay_out<'a>(&'a self, view: Area, commands: &mut CommandList<'a>) {
        if self.status_tics > 0 {
            let text = self.status.as_str();
            let left = (Area::SCREEN.right - text_width(text)) / 2;
            let line = DrawCommand::Text { left, top: STATUS_TOP, ink: Ink::Accent, text };
            commands.push_on_black(line);
        }
        // Within the view a hint costs least, as the border is then not drawn again.
        let fits = view.right - view.left >= MESSAGE_WIDTH + 4;
        let mut top = if fits { HINT_BOTTOM.min(view.bottom) } else { HINT_BOTTOM };
        if self.hint_tics > 0 {
            let mut lines = [""; HINT_LINES];
            let wrapped = wrap(self.hint.as_str(), MESSAGE_WIDTH);
            lines.iter_mut().zip(wrapped).for_each(|(line, text)| *line = text);
            for line in lines.into_iter().rev().filter(|line| !line.is_empty()) {
                top -= LINE_HEIGHT;
                lay_out_line(line, top, Ink::Text, commands);
            }
        }
        if self.note_tics > 0 && !self.note.is_empty() {
            lay_out_line(self.note, top - LINE_HEIGHT - 1, Ink::Accent, commands);
        }
    }
}

#[inline(never)]
fn lay_out_line<'a>(text: &'a str, top: i16, ink: Ink, commands: &mut CommandList<'a>) {
    let width = text_width(text);
    let left = Area::SCREEN.right / 2 - width / 2;
    let area = Area::sized(left - 2, top - 1, width + 4, LINE_HEIGHT);
    commands.push(DrawCommand::Veil { area });
    commands.push(DrawCommand::Text { left, top, ink, text });
}

#[cfg(all(test, feature = "import"))]
mod tests {
    use super::*;
    use crate::draw::CommandArray;

    /// A place so many cells east of where messages begin.
    fn east(cells: u8) -> Point {
        Point::centre_of(cells, 0)
    }

    /// Each line that shows, with its area, from the top. All must be on the screen.
    fn lines(messages: &Messages) -> Vec<(Area, String)> {
        let mut commands = CommandArray::<{ MESSAGE_COMMANDS + 1 }>::new();
        messages.lay_out(Area::SCREEN, &mut commands);
        assert!(commands.as_slice().len() <= MESSAGE_COMMANDS);
        assert!(commands.as_slice().iter().all(|command| Area::SCREEN.holds(command.area())));
        let mut lines = Vec::from_iter(commands.as_slice().iter().filter_map(|it| match *it {
            DrawCommand::Text { text, .. } => Some((it.area(), text.to_owned())),
            _ => None,
        }));
        lines.sort_by_key(|(area, _)| area.top);
        lines
    }

    /// Each part of the hint that shows, until none does.
    fn parts(mut messages: Messages) -> Vec<String> {
        let mut parts = Vec::<String>::new();
        while messages.hint_tics > 0 {
            assert!(!lines(&messages).is_empty());
            parts.push(messages.hint.as_str().into());
            (0..messages.hint_tics).for_each(|_| messages.tic(east(0)));
        }
        parts
    }

    fn showing(text: &str) -> Messages<'_> {
        let mut messages = Messages::new();
        messages.show(text, east(0));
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
    fn the_status_a_note_and_a_hint_show_together_and_the_games_are_below_the_horizon() {
        let text = "word ".repeat(40) + "last";
        let mut messages = showing(&text);
        messages.show_status("Game saved");
        messages.show("Bread", east(0));
        let lines = lines(&messages);
        assert_eq!([&lines[0].1, &lines[1].1, &lines[2].1[..4]], ["Game saved", "Bread", "word"]);
        assert!(lines.windows(2).all(|pair| pair[0].0.bottom <= pair[1].0.top));
        assert!(lines[1].0.top > 100 && lines[4].0.bottom <= 168);
        assert_eq!(parts(messages).concat(), text);
    }

    #[test]
    fn a_hint_and_its_later_parts_end_when_the_player_has_left_its_place() {
        let text = "word ".repeat(80);
        let mut messages = showing(&text);
        messages.tic(east(7));
        assert!(messages.text().starts_with("word"));
        messages.tic(east(9));
        messages.tic(east(0));
        assert_eq!(messages.text(), "");
    }

    #[test]
    fn only_a_keys_word_between_braces_is_replaced() {
        assert_eq!(showing("map").text(), "map");
        assert_eq!(showing("{map} {throw} {jump} :}").text(), "Tab Q {jump} :}");
    }
}
