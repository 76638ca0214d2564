//! No flicker: each pixel of the view is written exactly once a frame, and no other pixel twice.

use fastrand::Rng;
use mode13::internals::{Area, DrawCommand, Ink, draw_with, keep_portable};
use mode13::{Colour, Engine, HEIGHT, Screen, Vga, WIDTH};

use crate::common::{built_in, frame, hold, play};
use crate::scenes::{YARD, anywhere, crowd, details};
use crate::sector_frames;

/// Counts writes. It has only the methods that a screen must have.
struct Counter {
    writes: Vec<[u8; WIDTH]>,
    vga: Vga,
}

impl Screen for Counter {
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        self.writes[y][x..][..pixels.len()].iter_mut().for_each(|count| *count += 1);
        self.vga.write(x, y, pixels);
    }

    fn set_dac(&mut self, first: u8, colours: &[Colour]) {
        self.vga.set_dac(first, colours);
    }
}

/// Draws a frame, and requires one write in the view and `outside` writes elsewhere.
fn draw_once(engine: &mut Engine, overlay: &[DrawCommand], outside: u8) -> Vga {
    let mut counter = Counter { writes: vec![[0; WIDTH]; HEIGHT], vga: Vga::new() };
    draw_with(engine, overlay, &mut counter, &mut ());
    let view = Area::of_view(engine.detail().view);
    for (y, row) in (0..).zip(&counter.writes) {
        for (x, &writes) in (0..).zip(row) {
            let is_in_view =
                (view.left..view.right).contains(&x) && (view.top..view.bottom).contains(&y);
            let expected = if is_in_view { 1 } else { outside };
            assert_eq!(writes, expected, "writes to pixel {x},{y} with {:?}", engine.detail());
        }
    }
    counter.vga
}

#[test]
fn each_pixel_is_written_once_on_every_path() {
    let overlay = [
        DrawCommand::Block {
            area: Area { left: -5, top: 60, right: 200, bottom: 210 },
            ink: Ink::Panel,
        },
        DrawCommand::Text { left: 290, top: -3, ink: Ink::Text, text: "over the edge" },
        DrawCommand::Veil { area: Area { left: 30, top: 0, right: 99, bottom: 190 } },
        DrawCommand::Logo { left: 40, top: 20 },
        DrawCommand::Heading { left: 10, top: 160, ink: Ink::Text, text: "on the bar" },
        DrawCommand::Text { left: 140, top: 95, ink: Ink::Accent, text: "in the middle" },
    ];
    let mut random = Rng::with_seed(1);
    let mut with_map = play(YARD);
    hold(&mut with_map, 40, |input| (input.map, input.fire) = (true, true));
    for (index, mut engine) in
        [built_in(), play(YARD), play(&crowd()), with_map].into_iter().enumerate()
    {
        engine.set_bare(index == 1);
        for (detail, portable) in details().flat_map(|detail| [(detail, false), (detail, true)]) {
            engine.set_detail(detail);
            keep_portable(&mut engine, portable);
            for overlay in [&[][..], &overlay] {
                engine.set_eye(Some(anywhere(&engine, &mut random))).unwrap();
                engine.forget_screen();
                draw_once(&mut engine, overlay, 1);
                draw_once(&mut engine, overlay, 0);
            }
        }
    }
}

#[test]
fn each_pixel_of_a_sector_map_is_written_once() {
    let (mut engine, mut random) =
        (crate::common::engine(sector_frames::gallery(20)), Rng::with_seed(2));
    engine.set_bare(false);
    let overlay = [DrawCommand::Veil { area: Area { left: 30, top: 0, right: 99, bottom: 190 } }];
    for (index, detail) in details().enumerate() {
        hold(&mut engine, 1, |input| input.map = index % 4 == 0);
        engine.set_detail(detail);
        engine.set_eye(Some(sector_frames::anywhere(&engine, &mut random))).unwrap();
        engine.forget_screen();
        draw_once(&mut engine, &overlay, 1);
        draw_once(&mut engine, &overlay, 0);
    }
}

#[test]
fn each_pixel_is_written_once_among_150_hunters_and_their_signs() {
    let mut engine = play(include_str!("../game/crowd.lvl"));
    engine.set_bare(false);
    for _ in 0..30 {
        hold(&mut engine, 8, |it| (it.fire, it.turn_left, it.weapon) = (true, true, Some(2)));
        engine.forget_screen();
        draw_once(&mut engine, &[], 1);
    }
    assert!(engine.tally().alarms > 140);
}

#[test]
fn the_surround_is_drawn_again_when_its_text_changes() {
    let mut engine = play(YARD);
    engine.set_detail(details().last().unwrap());
    let text = |text| [DrawCommand::Text { left: 4, top: 4, ink: Ink::Text, text }];
    let mut vga = draw_once(&mut engine, &text("one"), 1);
    draw_with(&mut engine, &text("two"), &mut vga, &mut ());
    engine.forget_screen();
    assert!(draw_once(&mut engine, &text("two"), 1) == vga);
}

#[test]
fn a_screen_with_no_fill_of_its_own_gets_the_same_picture() {
    let mut engine = play(YARD);
    engine.set_detail(details().find(|detail| detail.flat_floors).unwrap());
    assert!(draw_once(&mut engine, &[], 1) == frame(&mut engine));
}
