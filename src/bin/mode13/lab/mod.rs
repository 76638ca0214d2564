//! `mode13 lab`: scenes in which each idea of the engine can be watched and played with.
//!
//! They call the engine's own functions. The slower methods that they compare those with are here.

mod angles;
mod bsp;
mod cone;
mod keys;
mod rays;
mod sight;

use clap::ValueEnum;
use mode13::Palette;
use mode13::internals::Area;
use winit::event::MouseButton;

use self::keys::{Held, Key};
use crate::Failure;
use crate::diagram::{Canvas, Rgba, contains_pixel, width};
use crate::keys::{Control, Press};
use crate::pc::Picture;
use crate::window::Application;

/// The area that a scene draws in, between the tabs and the list of keys.
const STAGE: Area = Area { top: 13, bottom: 177, ..Area::SCREEN };
const NOTICE_TICS: u32 = 210;

#[derive(clap::Args)]
pub struct Arguments {
    /// The scene to begin with; Tab goes on to the next
    #[arg(default_value = "angles", ignore_case = true)]
    scene: SceneName,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum SceneName {
    /// Binary angles, and the table's sine, cosine and tangent
    Angles,
    /// Five ways to tell whether a wall is in the way
    Sight,
    /// A field of view, by a dot product
    Cone,
    /// Ray casting, marching and tracing, and the fisheye
    Rays,
    /// Building a BSP tree, and three orders of drawing
    Bsp,
}

trait Scene {
    /// Its keys, and what they do.
    fn keys(&self) -> &'static [(&'static str, &'static str)];

    /// A key has gone down, or is repeating.
    fn press(&mut self, key: Key);

    /// The pointer is at a pixel with its button down, which may have only just gone down.
    fn drag(&mut self, _pixel: (i16, i16), _is_new: bool) {}

    /// Advances by a 70th of a second, and returns whether the scene needs redrawing.
    fn tic(&mut self, _held: &Held) -> bool {
        false
    }

    /// Draws on an empty [`STAGE`].
    fn draw(&mut self, canvas: &mut Canvas);
}

pub struct Lab {
    /// In the order of [`SceneName`].
    scenes: [Box<dyn Scene>; 5],
    shown: usize,
    canvas: Canvas,
    picture: Box<Picture>,
    held: Held,
    is_dragging: bool,
    /// A line of text, and the tics for which it stays.
    notice: Option<(String, u32)>,
    is_stale: bool,
    has_focus: bool,
    /// What the list of keys says that Escape does.
    escape: &'static str,
    is_over: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    crate::window::run("The lab", &mut Lab::new(arguments.scene, fastrand::u64(..))?)
}

impl Lab {
    /// As the game's menu opens it.
    pub fn from_menu() -> Result<Self, Failure> {
        Ok(Self { escape: "back", ..Self::new(SceneName::Angles, fastrand::u64(..))? })
    }

    fn new(first: SceneName, seed: u64) -> Result<Self, Failure> {
        Ok(Self {
            scenes: [
                Box::new(angles::Dial::new()),
                Box::new(sight::Sight::new()),
                Box::new(cone::ViewCone::new(seed)),
                Box::new(rays::Rays::new()?),
                Box::new(bsp::Bsp::new()),
            ],
            shown: first as usize,
            canvas: Canvas::screen(&Palette::DEFAULT),
            picture: Picture::black(),
            held: Held::default(),
            is_dragging: false,
            notice: None,
            is_stale: true,
            has_focus: true,
            escape: "quit",
            is_over: false,
        })
    }

    /// The name of each scene, and where it is at the top of the screen.
    fn tabs() -> impl Iterator<Item = (&'static str, Area)> {
        ["Angles", "Sight", "Cone", "Rays", "BSP"].into_iter().scan(0, |left, name| {
            let area = Area::sized(*left, 0, width(name) + 12, STAGE.top - 1);
            *left = area.right;
            Some((name, area))
        })
    }

    fn draw(&mut self) {
        let canvas = &mut self.canvas;
        let scene = &mut self.scenes[self.shown];
        canvas.fill(Area::SCREEN, Rgba::PANEL);
        canvas.fill(STAGE.grown(1), Rgba::BORDER);
        canvas.fill(STAGE, Rgba::BACKGROUND);
        for (index, (name, area)) in Self::tabs().enumerate() {
            if index == self.shown {
                canvas.fill(area, Rgba::GOLD);
            }
            let colour = if index == self.shown { Rgba::BLACK } else { Rgba::MUTED };
            canvas.text(area.left + 6, 2, colour, name);
        }
        match &self.notice {
            Some((text, _)) => canvas.text_right(STAGE.right - 4, 2, Rgba::TEXT, text),
            None => {
                let keys = [("Tab", "next"), ("G", "picture"), ("Esc", self.escape)];
                list_keys(canvas, (182, 2), &keys);
            }
        }
        list_keys(canvas, (4, STAGE.bottom + 3), scene.keys());
        canvas.clipped(STAGE, |canvas| scene.draw(canvas));
    }

    fn handle_key(&mut self, key: Key) {
        let count = self.scenes.len();
        match key {
            Key::Next => self.shown = (self.shown + 1) % count,
            Key::Previous => self.shown = (self.shown + count - 1) % count,
            Key::Picture => {
                self.notice = Some((crate::shot::save_next(&self.canvas.to_vga()), NOTICE_TICS));
            }
            Key::Quit => self.is_over = true,
            _ => self.scenes[self.shown].press(key),
        }
        self.is_stale = true;
    }
}

fn list_keys(canvas: &mut Canvas, (first, mut top): (i16, i16), keys: &[(&str, &str)]) {
    let mut left = first;
    for (key, effect) in keys {
        if left + width(key) + width(effect) + 4 > STAGE.right - 2 {
            (left, top) = (first, top + 10);
        }
        debug_assert!(top + 8 <= Area::SCREEN.bottom, "no room for {key}");
        left = canvas.text(left, top, Rgba::GOLD, key);
        left = canvas.text(left + 3, top, Rgba::MUTED, effect) + 8;
    }
}

impl Application for Lab {
    fn advance(&mut self, fields: u32) {
        for _ in 0..fields {
            self.is_stale |= self.scenes[self.shown].tic(&self.held);
        }
        if let Some((text, left)) = self.notice.take() {
            self.notice = left.checked_sub(fields).map(|left| (text, left));
            self.is_stale |= self.notice.is_none();
        }
    }

    fn compose(&mut self) -> bool {
        std::mem::take(&mut self.is_stale) && {
            self.draw();
            self.picture.show(&self.canvas.to_vga())
        }
    }

    fn picture(&self) -> (&Picture, bool) {
        (&self.picture, false)
    }

    fn press(&mut self, press: Press) {
        let Some(key) = Key::of(press) else { return };
        self.held.press(press.control, key);
        if !press.is_repeat || key.repeats() {
            self.handle_key(key);
        }
    }

    fn release(&mut self, control: Control) {
        self.held.release(control);
        self.is_dragging &= control != Control::Button(MouseButton::Left);
    }

    fn click(&mut self, button: MouseButton, pixel: Option<(i16, i16)>, _: bool) {
        let Some(pixel) = pixel.filter(|_| button == MouseButton::Left) else { return };
        match Self::tabs().position(|(_, area)| contains_pixel(area, pixel)) {
            Some(index) => self.shown = index,
            None => {
                self.is_dragging = true;
                self.scenes[self.shown].drag(pixel, true);
            }
        }
        self.is_stale = true;
    }

    fn point(&mut self, pixel: (i16, i16)) {
        if self.is_dragging {
            self.scenes[self.shown].drag(pixel, false);
            self.is_stale = true;
        }
    }

    fn set_focus(&mut self, has_focus: bool) {
        (self.has_focus, self.held, self.is_dragging) = (has_focus, Held::default(), false);
    }

    fn is_running(&self) -> bool {
        self.has_focus
    }

    fn is_over(&self) -> bool {
        self.is_over
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagram::golden;

    #[test]
    fn each_scene_looks_as_the_manual_shows_it() {
        let pictures: [(_, _, &[Key], u32); 7] = [
            ("angles", SceneName::Angles, &[], 0),
            ("sight", SceneName::Sight, &[], 0),
            ("cone", SceneName::Cone, &[], 1),
            ("rays", SceneName::Rays, &[], 0),
            ("fisheye", SceneName::Rays, &[Key::Enter], 0),
            ("splits", SceneName::Bsp, &[Key::Right; 4], 0),
            ("orders", SceneName::Bsp, &[Key::Enter], 0),
        ];
        for (picture, scene, keys, tics) in pictures {
            let mut lab = Lab::new(scene, 13).unwrap();
            keys.iter().for_each(|&key| lab.handle_key(key));
            lab.advance(tics);
            assert!(lab.compose());
            golden::check(&format!("lab-{picture}"), &lab.canvas.to_vga());
        }
    }

    #[test]
    fn no_keys_or_clicks_upset_a_scene() {
        use winit::keyboard::KeyCode::*;
        let codes = [
            ArrowUp, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Space, Enter, KeyA, KeyD, Equal,
            Minus, Digit1, Digit3, Digit4, Digit5, Digit9,
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for &name in SceneName::value_variants() {
            let (mut lab, mut pictures) = (Lab::new(name, 1).unwrap(), 0);
            for _ in 0..400 {
                let control = Control::Key(codes[random.usize(..codes.len())]);
                let pixel = (random.i16(-50..370), random.i16(13..250));
                match random.u8(..8) {
                    0 => lab.click(MouseButton::Left, Some(pixel), false),
                    1 => lab.point(pixel),
                    2 => lab.set_focus(true),
                    _ => lab.press(Press::of(control, "")),
                }
                lab.advance(random.u32(..30));
                pictures += u32::from(lab.compose());
            }
            assert!(pictures > 40, "{name:?} changed {pictures} times");
        }
    }
}
