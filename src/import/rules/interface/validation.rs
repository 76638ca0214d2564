//! Validates an interface: finds undefined names, and what the screen has no room for.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::Spanned;

use super::readings::{self, Value, value_named};
use super::schema::{
    FrameChoice, Interface, Item, Place, SharedPicture, Text, colour_of_hex, one_line,
};
use crate::draw::text_width;
use crate::import::error::suggestion;
use crate::import::files;
use crate::import::rules::SKILLS;
use crate::pack::records::{MAX_SHOWN_OVERLAY_WIDGETS, MAX_SHOWN_WIDGETS, RANKS, Reading, Widget};
use crate::shell::menu::text_limits::room;
use crate::ui::keys::KEY_TOKENS;
use crate::vga::{HEIGHT, WIDTH};

/// The width and the height of each picture in a game's folder `interface` or the built-in one, by
/// its name. One that could not be read has none.
pub(crate) type PictureSizes<'a> = BTreeMap<&'a str, Option<[usize; 2]>>;

const MAX_ITEMS: usize = 100;
const MAX_OVERLAY_ITEMS: usize = 24;
const MAX_CURSOR_ITEMS: usize = 12;
const MAX_CONDITIONS: usize = 4;
/// Each further one would multiply the work of counting the items that can show at once.
const COMPARED_CONDITIONS: usize = 2;
const MAX_LABEL_BYTES: usize = 40;

struct Validator<'a> {
    interface: &'a Interface,
    pictures: &'a PictureSizes<'a>,
    /// Each with the offset of the value at fault.
    faults: Vec<(usize, String)>,
}

pub(super) fn faults(interface: &Interface, pictures: &PictureSizes) -> Vec<(usize, String)> {
    let mut validator = Validator { interface, pictures, faults: Vec::new() };
    validator.words();
    validator.help();
    for (_, colour) in interface.colours.all() {
        let is_colour = colour_of_hex(colour.get_ref()).is_some();
        validator.require(is_colour, colour, "a colour is written as \"#ff8020\"");
    }
    validator.items(&interface.bar, MAX_ITEMS, MAX_SHOWN_WIDGETS);
    validator.items(&interface.overlay, MAX_OVERLAY_ITEMS, MAX_SHOWN_OVERLAY_WIDGETS);
    validator.items(&interface.cursor, MAX_CURSOR_ITEMS, MAX_CURSOR_ITEMS);
    validator.faults.sort();
    validator.faults
}

impl Validator<'_> {
    fn fault<T>(&mut self, value: &Spanned<T>, cause: impl Display) {
        self.faults.push((value.span().start, cause.to_string()));
    }

    fn require<T>(&mut self, holds: bool, value: &Spanned<T>, cause: impl Display) {
        if !holds {
            self.fault(value, cause);
        }
    }

    fn unknown<T>(&mut self, value: &Spanned<T>, kind: &str, name: &str, known: &[String]) {
        let advice = suggestion(name, known.iter().map(String::as_str));
        self.fault(value, format!("there is no {kind} `{name}`; {advice}"));
    }

    fn fits(&mut self, text: &Text, room: i16) {
        let width = text_width(&one_line(text.get_ref()));
        let cause =
            format!("this is {width} pixels wide, and there is room for {room}; shorten it");
        self.require(width <= room, text, cause);
    }

    fn words(&mut self) {
        let it = self.interface;
        for heading in [&it.skill_heading, &it.death_heading, &it.quit_heading, &it.help_heading] {
            self.fits(heading, room::HEADING);
        }
        self.fits(&it.effects_advice, room::FOOTER);
        let count = it.skills.get_ref().len();
        self.require(
            count == SKILLS,
            &it.skills,
            format!("a game has {SKILLS} skills, not {count}"),
        );
        for skill in it.skills.get_ref().iter().take(SKILLS) {
            self.require(
                !skill.name.get_ref().trim().is_empty(),
                &skill.name,
                "a skill needs a name",
            );
            self.fits(&skill.name, room::SKILL_NAME);
            self.fits(&skill.about, room::FOOTER);
        }
        it.tally.rows().into_iter().for_each(|name| self.fits(name, room::TALLY_NAME));
        for name in it.tally.stealth_rows() {
            self.fits(name, room::STEALTH_TALLY_NAME);
        }
        let count = it.ranks.get_ref().len();
        let cause = format!("a game has {RANKS} ranks or none, not {count}");
        self.require(count == RANKS || count == 0, &it.ranks, cause);
        for rank in it.ranks.get_ref().iter().take(RANKS) {
            self.require(!rank.get_ref().trim().is_empty(), rank, "a rank needs a name");
            self.fits(rank, room::RANK_NAME);
        }
    }

    fn help(&mut self) {
        let topics = &self.interface.help;
        self.require(!topics.get_ref().is_empty(), topics, "the help needs a topic");
        let (mut height, mut keyed_bytes) = (0, 0);
        for topic in topics.get_ref() {
            self.fits(&topic.topic, room::TOPIC_NAME);
            let text = one_line(topic.text.get_ref());
            self.require(!text.is_empty(), &topic.text, "a topic needs a text");
            for (start, _) in text.match_indices('{') {
                let word = text[start..].split_inclusive('}').next().unwrap_or_default();
                if word.ends_with('}') && !KEY_TOKENS.contains(&word) {
                    self.unknown(&topic.text, "key", word, &KEY_TOKENS.map(String::from));
                    break;
                }
            }
            if text.contains('{') {
                let most = room::KEYED_TOPIC_BYTES;
                let cause = format!("a text that names keys can have at most {most} letters");
                self.require(text.len() <= most, &topic.text, cause);
                keyed_bytes += text.len();
            }
            // The usual keys' names are about as long as the words between the braces.
            height += room::topic_height(&text.replace(['{', '}'], ""));
            if height > room::TOPICS_HEIGHT {
                return self.fault(&topic.text, "the help's page is full before the end of this");
            } else if keyed_bytes > room::KEYED_TOPICS_BYTES {
                let most = room::KEYED_TOPICS_BYTES;
                let cause =
                    format!("the texts that name keys can have at most {most} letters in all");
                return self.fault(&topic.text, cause);
            }
        }
    }

    fn items(&mut self, list: &Spanned<Vec<Spanned<Item>>>, most: usize, most_shown: usize) {
        let items = list.get_ref();
        if items.len() > most {
            return self.fault(list, format!("this list can have at most {most} items"));
        }
        items.iter().for_each(|item| self.item(item));
        for left_out in [Place::View, Place::Bar] {
            let items = items.iter().map(Spanned::get_ref).filter(|item| item.place != left_out);
            let shown = self.most_shown(&Vec::from_iter(items), 0);
            if shown > most_shown {
                let cause = format!("{shown} of these could show at once, and {most_shown} can");
                return self.fault(list, cause);
            }
        }
    }

    /// Items exclude each other if their first conditions do or, where those hold together, their
    /// next. The conditions before the one at index `depth` are taken to hold.
    fn most_shown(&self, items: &[&Item], depth: usize) -> usize {
        let (mut always, mut by_value) = (0, BTreeMap::<_, Vec<_>>::new());
        for &item in items {
            match item.when.iter().nth(depth).filter(|_| depth < COMPARED_CONDITIONS) {
                Some((name, values)) => {
                    let tests = by_value.entry(name.get_ref()).or_default();
                    tests.push((values.get_ref().range(), item));
                }
                None => always += self.widget_count(item),
            }
        }
        let most_at_once = |tests: Vec<(RangeInclusive<u16>, &Item)>| {
            let shown_at = |value: u16| {
                let passed = tests.iter().filter(|(range, _)| range.contains(&value));
                self.most_shown(&Vec::from_iter(passed.map(|&(_, item)| item)), depth + 1)
            };
            let starts = BTreeSet::from_iter(tests.iter().map(|(range, _)| *range.start()));
            starts.into_iter().map(shown_at).max().unwrap_or(0)
        };
        always + by_value.into_values().map(most_at_once).sum::<usize>()
    }

    /// A wide picture is drawn in two pieces.
    fn widget_count(&self, item: &Item) -> usize {
        let is_wide = item.picture.as_ref().is_some_and(|name| {
            SharedPicture::named(name.get_ref()) == Some(SharedPicture::Bar)
                || self.size(name).is_some_and(|[width, _]| {
                    width / item.frame_count().max(1) > usize::from(u8::MAX)
                })
        });
        1 + usize::from(is_wide)
    }

    fn size(&self, picture: &Text) -> Option<[usize; 2]> {
        *self.pictures.get(&*files::folded(picture.get_ref()))?
    }

    fn item(&mut self, whole: &Spanned<Item>) {
        let item = whole.get_ref();
        let is_number = item.number.is_some();
        let is_picture = item.picture.is_some() && !is_number;
        let kinds = [item.size.is_some(), item.text.is_some(), is_picture, is_number];
        if kinds.into_iter().filter(|&is| is).count() != 1 {
            return self.fault(whole, "an item has one of `box`, `text`, `picture` and `number`");
        }
        for (is_misplaced, key, kind) in [
            (item.frame.is_some() && !is_picture, "frame", "a picture"),
            (item.frames.is_some() && !is_picture, "frames", "a picture"),
            (item.fit.is_some() && !is_picture, "fit", "a picture"),
            (item.digits.is_some() && !is_number, "digits", "a number"),
            (item.colour.is_some() && item.picture.is_some(), "colour", "an item with no picture"),
        ] {
            self.require(!is_misplaced, whole, format!("`{key}` is only for {kind}"));
        }
        let [x, y] = item.at.get_ref().map(|it| usize::from(it.unsigned_abs()));
        let cause = format!("this is off the screen, which is {WIDTH}×{HEIGHT}");
        self.require(x <= WIDTH && y <= HEIGHT, &item.at, cause);
        if let Some(size) = &item.size {
            let [width, height] = size.get_ref().map(usize::from);
            let cause = format!("a box is at most {WIDTH}×{HEIGHT}");
            self.require(width <= WIDTH && height <= HEIGHT, size, cause);
        }
        if let Some(fit) = &item.fit {
            self.require(!fit.get_ref().contains(&0), fit, "`fit` is at least [1, 1]");
            let is_sheet = item.frame.is_some() || item.frames.is_some();
            self.require(!is_sheet, fit, "`fit` is only for a picture of one frame");
        }
        if let Some(text) = &item.text {
            let cause = format!("a text here can have at most {MAX_LABEL_BYTES} letters");
            self.require(one_line(text.get_ref()).len() <= MAX_LABEL_BYTES, text, cause);
        }
        if let Some(digits) = &item.digits {
            let is_valid = (1..=Widget::MAX_DIGITS).contains(&u16::from(*digits.get_ref()));
            self.require(is_valid, digits, format!("`digits` is 1 to {}", Widget::MAX_DIGITS));
        }
        if let Some(colour) = &item.colour
            && colour_of_hex(colour.get_ref()).is_none()
            && self.interface.colours.position(colour.get_ref()).is_none()
        {
            let names = self.interface.colours.all().map(|(name, _)| name);
            let known = Vec::from_iter(names.into_iter().chain(["#rrggbb"]).map(String::from));
            self.unknown(colour, "colour", colour.get_ref(), &known);
        }
        self.values(whole);
        item.picture.iter().for_each(|name| self.picture(item, name));
    }

    fn values(&mut self, whole: &Spanned<Item>) {
        let item = whole.get_ref();
        let is_light = |value| value == Value::Reading(Reading::LIGHT);
        let is_fixed = |value| !matches!(value, Value::Reading(_));
        if let Some(name) = &item.number {
            self.value(name, name.get_ref(), |value| !is_light(value) && !is_fixed(value));
        }
        if let Some(frame) = &item.frame
            && let FrameChoice::Value(name) = frame.get_ref()
        {
            self.value(frame, name, |value| !is_fixed(value));
        }
        if item.when.len() > MAX_CONDITIONS {
            return self.fault(whole, format!("`when` can test at most {MAX_CONDITIONS} values"));
        }
        for (name, values) in &item.when {
            self.value(name, name.get_ref(), |value| !is_light(value));
            let is_in_order = !values.get_ref().range().is_empty();
            self.require(is_in_order, values, "the least value comes first");
        }
    }

    fn value<T>(&mut self, place: &Spanned<T>, name: &str, is_allowed: impl Fn(Value) -> bool) {
        match value_named(name) {
            Some(value) if is_allowed(value) => {}
            Some(Value::Reading(_)) => self.fault(place, format!("`{name}` is only for `frame`")),
            Some(_) => self.fault(place, format!("`{name}` is only for `when`")),
            None => {
                let known = readings::all().filter(|&(_, value)| is_allowed(value));
                self.unknown(place, "value", name, &Vec::from_iter(known.map(|(name, _)| name)));
            }
        }
    }

    fn picture(&mut self, item: &Item, name: &Text) {
        if SharedPicture::named(name.get_ref()).is_some() {
            let cause = format!("`{}` has its own number of frames", name.get_ref());
            return item.frames.iter().for_each(|frames| self.fault(frames, &cause));
        } else if !self.pictures.contains_key(&*files::folded(name.get_ref())) {
            let own = self.pictures.keys().map(|&name| name.into());
            let known = Vec::from_iter(own.chain(SharedPicture::all().map(|(name, _)| name)));
            return self.unknown(name, "picture in `interface` called", name.get_ref(), &known);
        }
        let Some([width, height]) = self.size(name) else { return };
        let frames = item.frame_count();
        let widest = if item.number.is_some() { u8::MAX.into() } else { WIDTH };
        if frames == 0 || !width.is_multiple_of(frames) {
            let cause = format!("it is {width} pixels wide, so it is not {frames} equal frames");
            self.fault(name, cause);
        } else if width / frames > widest || height > HEIGHT {
            let width = width / frames;
            let cause = format!("a frame of it is {width}×{height}, and can be {widest}×{HEIGHT}");
            self.fault(name, cause);
        }
        if let Some(frame) = &item.frame
            && let FrameChoice::Fixed(number) = *frame.get_ref()
        {
            let cause = format!("frames are counted from 0, and `frames` is {frames}");
            self.require(usize::from(number) < frames, frame, cause);
        }
    }
}
