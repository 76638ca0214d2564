//! Compiles the items of a status bar, an overlay or a cursor into widgets.

use std::ops::RangeInclusive;

use super::{Compiler, animations_of};
use crate::draw::glyph;
use crate::import::assets::picture::{OffsetPicture, Picture};
use crate::import::rules::interface::{
    Align, FrameChoice, Item, Place, SharedPicture, Value, colour_of_hex, one_line, value_named,
};
use crate::pack::records::{self, Group, NOTHING, Reading, Widget, WidgetKind};
use crate::vga::{HEIGHT, WIDTH};

const USUAL_DIGITS: u8 = 3;

/// A picture that is wider than a frame can be has two pieces, side by side.
struct Piece {
    /// From the picture's top left corner.
    offset: [i16; 2],
    animation: u16,
    first_step: u16,
}

impl Compiler<'_> {
    pub(super) fn add_bar(&mut self) {
        for (index, item) in self.description.interface.bar.get_ref().iter().enumerate() {
            let item = item.get_ref();
            self.add_item(
                item,
                match item.place {
                    Place::Bar => &[Group::BAR],
                    Place::View => &[Group::VIEW],
                    Place::Both => &[Group::BAR, Group::VIEW],
                },
            );
            if index == 0 && self.is_background(item) {
                self.put_box_under_background();
            }
        }
    }

    /// Whether the first item is a picture that always shows, and that nothing else shares.
    fn is_background(&self, item: &Item) -> bool {
        let shared = |item: &Item| SharedPicture::named(item.picture.as_ref()?.get_ref());
        let mut others = self.description.interface.items().skip(1);
        let is_its_own = shared(item).is_none_or(|it| {
            it == SharedPicture::Bar && others.all(|other| shared(other) != Some(it))
        });
        is_its_own
            && (item.place, item.align) == (Place::Bar, Align::Left)
            && self.widgets.iter().all(|widget| widget.kind == WidgetKind::PICTURE)
    }

    /// A bar's background is often mostly of one colour, and a pack is smaller with a box of that.
    fn put_box_under_background(&mut self) {
        let mut pieces = Vec::from_iter(animations_of(&self.widgets));
        pieces.dedup();
        if let (Some(&first), Some(last)) = (self.widgets.first(), self.widgets.last())
            && let Some(record) = self.animations.record(last.content[0])
            && let Some(style) = self.animations.take_out_background(&pieces)
        {
            let width = last.at[0].abs_diff(first.at[0]) + u16::from(record.width);
            let content = [width, record.height.into()];
            self.widgets.insert(0, Widget { content, kind: WidgetKind::BOX, style, ..first });
        }
    }

    /// An item is left out if the rules say that it never shows, or the source lacks its picture.
    pub(super) fn add_item(&mut self, item: &Item, groups: &[Group]) {
        let mut conditions = Vec::new();
        for (name, values) in &item.when {
            let range = values.get_ref().range();
            match value_named(name.get_ref()) {
                Some(Value::Reading(Reading::DANGER))
                    if !self.shared.has_monsters && !range.contains(&0) =>
                {
                    return;
                }
                Some(Value::Reading(reading)) => conditions.push(condition(reading, range)),
                Some(Value::MaxArmour) if range.contains(&self.shared.max_armour) => {}
                Some(Value::KeyKinds) if range.contains(&self.key_kinds()) => {}
                _ => return,
            }
        }
        let is_in_reach = |it: &Widget| it.at.iter().all(|it| it.unsigned_abs() <= Widget::REACH);
        for shown in self.widgets_of(item).into_iter().filter(is_in_reach) {
            for &group in groups {
                let all = conditions.iter().chain([&shown]);
                self.widgets.extend(all.map(|&widget| Widget { group, ..widget }));
            }
        }
    }

    fn key_kinds(&self) -> u16 {
        let last = self.shared.key_icons.iter().rposition(|&icon| icon != NOTHING);
        last.map_or(0, |last| last as u16 + 1)
    }

    fn widgets_of(&mut self, item: &Item) -> Vec<Widget> {
        let align = match item.align {
            Align::Left => records::Align::Left,
            Align::Centre => records::Align::Centre,
            Align::Right => records::Align::Right,
        };
        let [x, y] = *item.at.get_ref();
        let style = self.colour_of(item);
        let plain = Widget { at: [x, y], style, ..condition(Reading::ZERO, 0..=0) };
        if let Some(size) = &item.size {
            let content @ [width, height] = *size.get_ref();
            let top = if item.align == Align::Centre { y - height as i16 / 2 } else { y };
            let at = [x - width as i16 * align as i16 / 2, top];
            return vec![Widget { at, content, kind: WidgetKind::BOX, ..plain }];
        } else if let Some(text) = &item.text {
            let content = [self.texts.len() as u16, align as u16];
            self.texts.push(one_line(text.get_ref()));
            return vec![Widget { content, kind: WidgetKind::TEXT, ..plain }];
        }
        let pieces = self.pieces(item).unwrap_or_default();
        let pieces = self.shrunk(item, &pieces).map_or(pieces, |piece| vec![piece]);
        let Some(last) = pieces.last() else { return Vec::new() };
        let Some(record) = self.animations.record(last.animation) else { return Vec::new() };
        let moved = |[right, down]: [i16; 2]| [x.saturating_add(right), y.saturating_add(down)];

        if let Some(name) = &item.number {
            let digits = item.digits.as_ref().map_or(USUAL_DIGITS, |digits| *digits.get_ref());
            return vec![Widget {
                at: moved(pieces[0].offset),
                content: [pieces[0].animation, digits.into()],
                kind: WidgetKind::NUMBER,
                style: align as u8,
                reading: reading_named(name.get_ref()),
                ..plain
            }];
        }
        let (reading, step) = match item.frame.as_ref().map(toml::Spanned::get_ref) {
            Some(FrameChoice::Value(name)) => (reading_named(name), 0),
            Some(&FrameChoice::Fixed(step)) => (Reading::ZERO, step.into()),
            None => (Reading::ZERO, 0_u16),
        };
        if reading == Reading::LIGHT {
            self.config.light_steps = self.config.light_steps.max(record.steps);
        }
        // Weapons are counted from 1, and frames from 0.
        let step = step.wrapping_sub((reading == Reading::WEAPON).into());
        let width = last.offset[0] - pieces[0].offset[0] + i16::from(record.width);
        let (style, [left, top]) = match (item.align, pieces.len()) {
            (Align::Centre, 1) => (records::Align::Centre, [0, 0]),
            (Align::Centre, _) => (records::Align::Left, [width / 2, i16::from(record.height) / 2]),
            _ => (records::Align::Left, [width * align as i16 / 2, 0]),
        };
        let widget = |&Piece { offset: [right, down], animation, first_step }: &Piece| Widget {
            at: moved([right - left, down - top]),
            content: [animation, step.wrapping_add(first_step)],
            kind: WidgetKind::PICTURE,
            style: style as u8,
            reading,
            ..plain
        };
        pieces.iter().map(widget).collect()
    }

    /// The item's picture, made as small as its `fit` asks.
    fn shrunk(&mut self, item: &Item, pieces: &[Piece]) -> Option<Piece> {
        let size = item.fit.as_ref()?.get_ref().map(usize::from);
        let mut whole = Picture::clear(WIDTH, u8::MAX.into());
        for piece in pieces {
            let (_, steps) = self.animations.0.get(usize::from(piece.animation))?;
            let left = piece.offset[0] - pieces[0].offset[0];
            whole.draw(steps.get(usize::from(piece.first_step))?, [left.into(), 0]);
        }
        let offset = pieces.first()?.offset;
        let animation = self.animations.add(vec![whole.shrunk_to(size)]);
        Some(Piece { offset, animation, first_step: 0 })
    }

    fn colour_of(&self, item: &Item) -> u8 {
        let name = item.colour.as_ref().map_or("text", |name| name.get_ref());
        let inks = bytemuck::bytes_of(&self.inks);
        let ink = self.description.interface.colours.position(name).map(|ink| inks[ink]);
        ink.or_else(|| Some(self.palette.nearest(colour_of_hex(name)?))).unwrap_or(self.inks.text)
    }

    fn pieces(&mut self, item: &Item) -> Option<Vec<Piece>> {
        let whole = |animation| Piece { offset: [0; 2], animation, first_step: 0 };
        let Some(name) = item.picture.as_ref().map(toml::Spanned::get_ref) else {
            let numerals =
                ('0'..='9').map(|it| numeral(it, self.colour_of(item), self.inks.shadow));
            let numerals = numerals.collect();
            return Some(vec![whole(self.animations.add(numerals))]);
        };
        let shared = self.shared;
        Some(match SharedPicture::named(name) {
            Some(SharedPicture::Bar) => {
                let right =
                    Piece { offset: [WIDTH as i16 / 2, 0], first_step: 1, ..whole(shared.bar) };
                vec![whole(shared.bar), right]
            }
            Some(SharedPicture::Digits) => vec![whole(shared.digits)],
            Some(SharedPicture::Gauge) => vec![whole(shared.gauge)],
            Some(SharedPicture::AmmoIcon(kind)) => vec![whole(shared.ammo_icons[kind])],
            Some(SharedPicture::KeyIcon(kind)) => vec![whole(shared.key_icons[kind])],
            None => {
                let (frames, offset) = self.own_frames(name, item.frame_count())?;
                let [right, down] = if item.align == Align::Centre { [0; 2] } else { offset };
                let piece =
                    |(left, animation)| Piece { offset: [left + right, down], ..whole(animation) };
                self.animations.add_in_pieces(&frames).into_iter().map(piece).collect()
            }
        })
    }

    /// Frames of one size, and how far their corner is from the item's place. They are side by side
    /// in one picture, unless its name has a `#`, which stands for the number of each.
    fn own_frames(&self, name: &str, count: usize) -> Option<(Vec<Picture>, [i16; 2])> {
        let find = &self.description.pictures;
        let frames: Vec<OffsetPicture> = if name.contains('#') {
            let numbered = (0..count).map(|number| find(&name.replace('#', &number.to_string())));
            numbered.collect::<Option<_>>()?
        } else {
            let OffsetPicture { picture, offset } = find(name)?;
            let width = picture.width.checked_div(count).filter(|&width| width > 0)?;
            let frames = picture.frames(width, picture.height).take(count);
            frames.map(|picture| OffsetPicture { picture, offset }).collect()
        };
        let corner = [0, 1].map(|axis| frames.iter().map(|it| it.offset[axis]).min().unwrap_or(0));
        let from_corner = |frame: &OffsetPicture| [0, 1].map(|it| frame.offset[it] - corner[it]);
        let ends = frames.iter().map(|frame| {
            let [left, top] = from_corner(frame).map(|it| it as usize);
            [left + frame.picture.width, top + frame.picture.height]
        });
        let [width, height] = ends.reduce(|all, it| [all[0].max(it[0]), all[1].max(it[1])])?;
        let in_common_box = |frame: &OffsetPicture| {
            let mut picture = Picture::clear(width.min(WIDTH), height.min(HEIGHT));
            picture.draw(&frame.picture, from_corner(frame));
            picture
        };
        let reach = i32::from(Widget::REACH);
        let corner = corner.map(|it| it.clamp(-2 * reach, 2 * reach) as i16);
        Some((frames.iter().map(in_common_box).collect(), corner))
    }
}

fn condition(reading: Reading, range: RangeInclusive<u16>) -> Widget {
    Widget {
        at: [0; 2],
        content: [*range.start(), *range.end()],
        kind: WidgetKind::CONDITION,
        group: Group::BAR,
        style: 0,
        reading,
    }
}

fn reading_named(name: &str) -> Reading {
    if let Some(Value::Reading(reading)) = value_named(name) { reading } else { Reading::ZERO }
}

/// One of the font's, at twice its size and with a shadow.
fn numeral(digit: char, ink: u8, shadow: u8) -> Picture {
    let mut picture = Picture::clear(12, 16);
    for (colour, shift) in [(shadow, 1), (ink, 0)] {
        for (x, y) in glyph(digit).dots() {
            let dot = Picture::from_fn(2, 2, |_, _| Some(colour));
            picture.draw(&dot, [x, y].map(|it| 2 * it as i32 + shift));
        }
    }
    picture
}
