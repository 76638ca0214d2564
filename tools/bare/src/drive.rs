//! All that the checks of the 1992 rules know of how to run the engine.
//!
//! The static library and the meter share it. Generic code is scanned, and stack is measured, only
//! if it is reached from here: call each new entry point of the engine in [`play`].

use core::hint::black_box;

use mode13::internals::{Area, DrawCommand, Ink, Tune, draw_with, play_tune};
use mode13::raycast::{
    Block, Flat, Lighting, Map, Raycaster, ShadeTables, Side, Sprite, SpriteImage, Texture, View,
    cast,
};
use mode13::shell::{Host, Key, Prepared, Shell, Slot, Start};
use mode13::{
    Angle, Cells, Detail, Engine, FieldOfView, Input, Pack, Point, Pose, Probe, Saved, Screen,
    Setup, ViewSize,
};

/// Long enough to open a door and walk through it, and then to look all round.
const WALKING_TICS: u32 = 100;
const TURNING_TICS: u32 = 36;

/// The scan code of F1.
const HELP: Key = Key(0x3b);

const OVERLAY: [DrawCommand; 4] = [
    DrawCommand::Veil { area: Area::SCREEN },
    DrawCommand::Logo { left: 40, top: 10 },
    DrawCommand::Block { area: Area { left: 4, top: 4, right: 200, bottom: 120 }, ink: Ink::Panel },
    DrawCommand::Text { left: 8, top: 90, ink: Ink::Text, text: "Over the view and around it" },
];

/// Checks `pack` and begins its level, with everything in it.
pub fn start<'a>(pack: &'a [u8], memory: &'a mut [u8]) -> Option<Engine<'a>> {
    Engine::new(Pack::new(pack).ok()?, memory, Setup::default()).ok()
}

/// Checks `pack` and `saved`, and goes on with the saved game.
pub fn resume<'a>(pack: &'a [u8], memory: &'a mut [u8], saved: &[u8]) -> Option<Engine<'a>> {
    Engine::load(Pack::new(pack).ok()?, memory, &Saved::new(saved).ok()?).ok()
}

/// Plays a little at every setting of detail.
pub fn play(engine: &mut Engine, screen: &mut impl Screen, probe: &mut impl Probe) {
    let start = engine.player();
    for (field_of_view, detail) in settings() {
        engine.place_player(start).expect("the player has stood there");
        engine.set_field_of_view(field_of_view);
        engine.set_detail(detail);
        engine.forget_screen();
        for tic in 0..WALKING_TICS + TURNING_TICS {
            // Hidden from the optimiser, which would drop the code for what is never pressed.
            engine.tic(black_box(input(tic)), probe);
            engine.draw(screen, probe);
        }
        draw_with(engine, black_box(&OVERLAY), screen, probe);
    }
    browse(engine, screen, probe);
    play_tune(engine, black_box(Some(Tune::Title)));
    engine.mix(black_box(&mut [[0; 2]; 64]));
    engine.save(0, &mut |bytes| _ = black_box(bytes));
    black_box(engine.state_hash());
}

/// A host whose only level is the one in play.
struct OneLevel;

impl Host for OneLevel {
    type Error = &'static str;

    fn prepare(&mut self, start: Start) -> Result<Prepared, Self::Error> {
        matches!(start, Start::Map(..)).then_some(Prepared::Ready).ok_or("there is only a map")
    }

    fn next_map(&mut self, _: usize, _: bool) -> Option<usize> {
        None
    }

    fn slot(&mut self, _: usize) -> Slot {
        black_box(Slot::EMPTY)
    }

    fn save(&mut self, _: usize, engine: &Engine, map: usize) -> Result<(), Self::Error> {
        engine.save(map as u16, &mut |bytes| _ = black_box(bytes));
        Ok(())
    }
}

/// Runs a shell over the game, from the title through pages of the menus.
#[inline(never)]
fn browse(engine: &mut Engine, screen: &mut impl Screen, probe: &mut impl Probe) {
    let host = &mut OneLevel;
    let mut shell = Shell::new(host);
    let shell = shell.as_mut().expect("the host has a first map");
    let keys = [Key::ENTER, Key::ENTER, Key::ESCAPE, Key::DOWN, HELP, Key::RIGHT, Key::ESCAPE];
    for key in keys.into_iter().cycle().take(100) {
        if shell.start().is_some() {
            black_box(shell.suspend());
            shell.enter(engine, 0, host);
        }
        shell.press(black_box(key), engine, host);
        shell.release(key);
        for _ in 0..4 {
            black_box(shell.tic(engine, host, probe));
        }
        shell.draw(engine, screen, probe);
    }
}

/// A map of the caller's own, for `mode13::raycast`.
struct OwnMap([[u8; 8]; 4]);

impl Map for OwnMap {
    fn size(&self) -> (usize, usize) {
        (8, 4)
    }

    #[inline(always)]
    fn block(&self, column: usize, row: usize) -> Block {
        match self.0[row % 4][column % 8] {
            b'#' => Block::Wall(0),
            b'+' => {
                Block::Door { texture: 0, jamb: None, facing: Side::West, gap: Cells::ONE >> 1 }
            }
            _ => Block::Empty,
        }
    }
}

/// Makes art, and casts and draws with no pack, at every setting of detail.
pub fn raycast(shades: &ShadeTables, screen: &mut impl Screen) -> Option<()> {
    let map = black_box(OwnMap([*b"########", *b"#...+..#", *b"#...#...", *b"########"]));
    let pixels = black_box(&[0, 1, 2, 3]);
    let textures = [Texture::new(pixels, 2).ok()?];
    let flats = [Flat::new(pixels, 2).ok()?];
    let mut posts = [0; SpriteImage::MAX_BYTES];
    let image = SpriteImage::new(pixels, 2, 0, &mut posts).ok()?;
    let sprites = [Sprite::new(Point::centre_of(3, 1), &image)];
    let eye = Pose { position: Point::centre_of(1, 1), facing: Angle::ZERO };
    let mut view = View::new(eye, &textures);
    view.flats = &flats;
    view.sprites = &sprites;
    view.lighting = Some(Lighting::new(shades));

    let mut memory = [0; Raycaster::MEMORY];
    let mut raycaster = Raycaster::new(&mut memory);
    for setting in settings() {
        (view.field_of_view, view.detail) = setting;
        raycaster.draw(&map, black_box(&view), screen).ok()?;
        black_box(raycaster.depths().max());
    }
    black_box(cast(&map, black_box(eye))).ok()?.map(drop)
}

fn settings() -> impl Iterator<Item = (FieldOfView, Detail)> {
    (0..32).map(|choices: u8| {
        let [widest, smallest, half_rays, flat_floors, fast_walls] =
            [1, 2, 4, 8, 16].map(|bit| choices & bit != 0);
        let mut detail = Detail::default();
        (detail.half_rays, detail.flat_floors) = (half_rays, flat_floors);
        detail.fast_walls = fast_walls;
        if smallest {
            detail.view = ViewSize::new(80, 32).expect("that is a size of view");
        }
        (if widest { FieldOfView::WIDEST } else { FieldOfView::NARROWEST }, detail)
    })
}

fn input(tic: u32) -> Input {
    let mut input = Input::default();
    input.operate = tic == 0;
    input.fire = tic % 50 == 10;
    input.map = tic % 64 < 2;
    input.forward = tic < WALKING_TICS;
    if !input.forward {
        input.turn = Angle::from_degrees(10);
    }
    input
}
