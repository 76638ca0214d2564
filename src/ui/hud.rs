//! The status bar, and messages at the top of the view.

use crate::draw::{Area, DrawCommand, Ink, LINE_HEIGHT, TextBuffer, ViewSize, text_width, wrap};
use crate::game::Game;
use crate::pack::records::{AMMO_KINDS, NOTHING};
use crate::pack::{ArtSection, Pack};

const BAR_TOP: i16 = ViewSize::LARGEST_WITH_BAR.height() as i16;
const LABEL_TOP: i16 = BAR_TOP + 4;
/// The middle of the row of numerals and icons.
const VALUE_MIDDLE: i16 = BAR_TOP + 21;
const DIGIT_WIDTH: i16 = 10;

/// The middles of the bar's recessed panels.
const HEALTH: i16 = 34;
const AMMO: i16 = 101;
const GAUGE: i16 = 160;
const KEYS: i16 = 207;
const SCORE: i16 = 274;

const LOW_HEALTH: u16 = 25;
/// The most that shows of a message at one time.
const MESSAGE_LINES: usize = 3;
const MESSAGE_BYTES: usize = 160;
const MESSAGE_WIDTH: i16 = 292;
const KEY_TOKENS: [&str; 5] = ["{fire}", "{use}", "{sneak}", "{run}", "{map}"];

/// Up to `N` draw commands.
pub(crate) struct DrawCommands<'a, const N: usize> {
    commands: [DrawCommand<'a>; N],
    length: usize,
}

impl<'a, const N: usize> DrawCommands<'a, N> {
    pub fn new() -> Self {
        Self { commands: [DrawCommand::Logo { left: 0, top: 0 }; N], length: 0 }
    }

    pub fn as_slice(&self) -> &[DrawCommand<'a>] {
        &self.commands[..self.length]
    }

    /// What does not fit is left out.
    #[inline(never)]
    pub fn push(&mut self, command: DrawCommand<'a>) {
        if let Some(slot) = self.commands.get_mut(self.length) {
            (*slot, self.length) = (command, self.length + 1);
        }
    }

    #[inline(never)]
    fn label(&mut self, middle: i16, top: i16, ink: Ink, text: &'a str) {
        self.push(DrawCommand::Text { left: middle - text_width(text) / 2, top, ink, text });
    }

    /// A step of an animation, with the middle of its opaque part at `middle`.
    fn picture(&mut self, art: &ArtSection, animation: u16, step: u16, (x, y): (i16, i16)) {
        let Some(animation) = art.animations.get(usize::from(animation)) else { return };
        let index = animation.first_frame + step.min(animation.steps - 1) * animation.directions;
        let frame = &art.frames[usize::from(index)];
        let (width, height) =
            (i16::from(frame.right - frame.left), i16::from(frame.bottom - frame.top));
        self.push(DrawCommand::Picture {
            area: Area::sized(x - width / 2, y - height / 2, width, height),
            frame: index,
        });
    }

    /// A number that is too large for so many `digits` shows as all nines.
    fn number(&mut self, pack: &Pack, value: u32, digits: u32, middle: i16) {
        let mut value = value.min(10_u32.pow(digits) - 1);
        let count = value.checked_ilog10().unwrap_or(0) as i16 + 1;
        for place in 0..count {
            let x = middle + (count - 1) * DIGIT_WIDTH / 2 - place * DIGIT_WIDTH;
            self.picture(&pack.art, pack.config.digits, (value % 10) as u16, (x, VALUE_MIDDLE));
            value /= 10;
        }
    }
}

/// All that the status bar shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Readings {
    health: u16,
    /// Or the armour, in a game that has any.
    score: u32,
    /// The kind of ammunition, and how much there is.
    ammo: Option<(u8, u16)>,
    keys: u8,
    /// The step of its animation.
    gauge: u16,
}

impl Readings {
    pub fn of(game: &Game) -> Self {
        let config = game.pack.config;
        let inventory = &game.player.inventory;
        // With a knife in hand, what has been picked up still shows.
        let used =
            game.weapon().ammo.checked_sub(1).map(usize::from).filter(|&kind| kind < AMMO_KINDS);
        let kind = used.or_else(|| inventory.ammo.iter().position(|&shots| shots > 0));
        // Below a quarter of full light, it gets no harder to be seen.
        let steps = game
            .pack
            .art
            .animations
            .get(usize::from(config.gauge))
            .map_or(1, |animation| animation.steps);
        Self {
            health: inventory.health,
            score: if config.max_armour > 0 { inventory.armour.into() } else { inventory.score },
            ammo: kind.map(|kind| (kind as u8, inventory.ammo[kind])),
            keys: inventory.keys,
            gauge: (u32::from(game.visibility().saturating_sub(48)) * u32::from(steps) / 208)
                as u16,
        }
    }

    /// Without `has_bar` there is only what a fight needs, to go over the view.
    pub fn lay_out<'a>(&self, pack: &Pack, has_bar: bool) -> DrawCommands<'a, 24> {
        let art = &pack.art;
        let config = pack.config;
        let mut commands = DrawCommands::new();
        if has_bar {
            commands.picture(art, config.bar, 0, (80, BAR_TOP + 16));
            commands.picture(art, config.bar, 1, (240, BAR_TOP + 16));
            let health_ink = if self.health <= LOW_HEALTH { Ink::Warning } else { Ink::Text };
            for (middle, ink, text) in [
                (HEALTH, health_ink, "HEALTH"),
                (AMMO, Ink::Text, "SHOTS"),
                (KEYS, Ink::Text, "KEYS"),
                (SCORE, Ink::Text, if config.max_armour > 0 { "ARMOUR" } else { "SCORE" }),
            ] {
                commands.label(middle, LABEL_TOP, ink, text);
            }
            commands.number(pack, self.score, 7, SCORE);
        }
        commands.number(pack, self.health.into(), 3, HEALTH);
        if let Some((kind, shots)) = self.ammo {
            commands.number(pack, shots.into(), 3, AMMO + 10);
            commands.picture(
                art,
                config.ammo_icons[usize::from(kind)],
                0,
                (AMMO - 18, VALUE_MIDDLE),
            );
        }
        for (key, &icon) in
            (0..).zip(&config.key_icons).filter(|(key, _)| self.keys >> key & 1 != 0)
        {
            let has_three = config.key_icons[2] != NOTHING;
            let (across, down) =
                if has_three { (11 * key - 11, 0) } else { (14 * key - 7, 4 * key - 2) };
            commands.picture(art, icon, 0, (KEYS + across, VALUE_MIDDLE + down));
        }
        let middle = if has_bar { GAUGE } else { SCORE + 20 };
        commands.picture(art, config.gauge, self.gauge, (middle, BAR_TOP + 16));
        commands
    }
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
    fn write(&mut self, mut text: &str) -> bool {
        self.text = TextBuffer::new();
        let mut bytes = 0;
        while let Some(letter) = text.chars().next() {
            let is_next = |token: &&str| text.starts_with(token);
            let (shown, length) = match KEY_TOKENS.iter().position(is_next) {
                Some(key) => (self.key_names[key].as_str(), KEY_TOKENS[key].len()),
                None => (&text[..letter.len_utf8()], letter.len_utf8()),
            };
            self.text.push(shown);
            bytes += shown.len();
            text = &text[length..];
        }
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
    pub fn lay_out<'a, const N: usize>(&'a self, commands: &mut DrawCommands<'a, N>) {
        let top = 13;
        if self.tics_left == 0 {
            return;
        }
        for (number, line) in (0..).zip(wrap(self.text(), MESSAGE_WIDTH)) {
            let middle = Area::SCREEN.right / 2;
            let top = top + number * LINE_HEIGHT;
            let width = text_width(line) + 4;
            commands.push(DrawCommand::Veil {
                area: Area::sized(middle - width / 2, top - 1, width, LINE_HEIGHT),
            });
            commands.label(middle, top, Ink::Text, line);
        }
    }
}

#[cfg(all(test, feature = "import"))]
mod tests {
    use super::*;

    /// Each part that shows, until none does. All of each must be on the screen.
    fn parts(mut messages: Messages) -> Vec<String> {
        let mut parts = Vec::<String>::new();
        while !messages.text().is_empty() {
            let mut commands = DrawCommands::<{ 2 * MESSAGE_LINES + 1 }>::new();
            messages.lay_out(&mut commands);
            assert!(commands.as_slice().len() <= 2 * MESSAGE_LINES);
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
