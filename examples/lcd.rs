//! Feeds a 16-bit colour display strip by strip, with no frame buffer at all:
//! `cargo run --example lcd --no-default-features -- lcd.bmp`
//!
//! The pack is embedded, the memory is an array, and `Panel` is all that a small LCD offers: say where,
//! and then send pixels. Here a BMP file stands in for the glass.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};

use mode13::{Colour, Engine, HEIGHT, Input, Pack, Screen, Setup, WIDTH};

/// Made by `mode13 pack room.lvl --mute -o room.pack`.
static PACK: &[u8] = mode13::include_pack!("room.pack");

trait Panel {
    fn move_to(&mut self, x: usize, y: usize);
    /// Five bits of red, six of green and five of blue.
    fn send(&mut self, pixel: u16);
}

/// The panel has no DAC, so this looks each pixel up on its way there.
struct Lcd<P> {
    panel: P,
    colours: [u16; 256],
    has_new_colours: bool,
}

impl<P: Panel> Screen for Lcd<P> {
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        self.panel.move_to(x, y);
        pixels.iter().for_each(|&pixel| self.panel.send(self.colours[usize::from(pixel)]));
    }

    fn set_dac(&mut self, first: u8, colours: &[Colour]) {
        for (entry, colour) in self.colours[first.into()..].iter_mut().zip(colours) {
            let [red, green, blue] = colour.channels().map(u16::from);
            let pixel = (red >> 1) << 11 | green << 5 | blue >> 1;
            self.has_new_colours |= std::mem::replace(entry, pixel) != pixel;
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut memory = [0; 24 * 1024];
    let mut engine = Engine::new(Pack::new(PACK)?, &mut memory, Setup::default())?;
    let panel = Bitmap::create(&std::env::args().nth(1).unwrap_or("lcd.bmp".into()))?;
    let mut lcd = Lcd { panel, colours: [0; 256], has_new_colours: false };

    let mut input = Input::default();
    input.forward = true;
    for _ in 0..3 {
        (0..7).for_each(|_| engine.tic(input, &mut ()));
        engine.draw(&mut lcd, &mut ());
        // The status bar is drawn only when it changes, so it has missed a flash or a fade.
        if std::mem::take(&mut lcd.has_new_colours) {
            engine.forget_screen();
        }
    }
    Ok(())
}

struct Bitmap(File);

impl Bitmap {
    const HEADER_BYTES: i32 = 66;

    fn create(path: &str) -> std::io::Result<Self> {
        let (width, height, bytes) = (WIDTH as i32, HEIGHT as i32, 2 * (WIDTH * HEIGHT) as i32);
        let sizes = [Self::HEADER_BYTES + bytes, 0, Self::HEADER_BYTES, 40, width, -height];
        let format = [16 << 16 | 1, 3, bytes, 0, 0, 0, 0, 0xf800, 0x07e0, 0x001f];
        let mut file = File::create(path)?;
        file.write_all(b"BM")?;
        sizes.iter().chain(&format).try_for_each(|field| file.write_all(&field.to_le_bytes()))?;
        Ok(Self(file))
    }
}

impl Panel for Bitmap {
    fn move_to(&mut self, x: usize, y: usize) {
        let offset = Self::HEADER_BYTES as usize + 2 * (y * WIDTH + x);
        self.0.seek(SeekFrom::Start(offset as u64)).expect("the file is open");
    }

    fn send(&mut self, pixel: u16) {
        self.0.write_all(&pixel.to_le_bytes()).expect("the disk has room");
    }
}
