//! Makes an animated GIF of a game as it is played.

use gif::{Encoder, EncodingError, Frame, Repeat};
use mode13::{Engine, HEIGHT, TICS_PER_SECOND, Vga, WIDTH};

/// A GIF's clock ticks 100 times a second, so this rate keeps exact time.
const FRAMES_A_SECOND: u64 = 20;
const FRAME_DELAY: u16 = 5;

/// The last frame stays for a second before the film begins again.
const LAST_DELAY: u16 = 100;

/// The header's byte for the shape of a pixel, and its value for VGA's 5:6: 64 × 5/6 − 15.
const ASPECT: (usize, u8) = (12, 38);

pub struct Film {
    encoder: Encoder<Vec<u8>>,
    screen: Box<Vga>,
    /// What the frames so far add up to.
    shown: Option<Box<Vga>>,
    tics: u64,
    frames: u64,
}

impl Film {
    pub fn new() -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, screen: Box::default(), shown: None, tics: 0, frames: 0 })
    }

    /// Takes a frame if one is due in this tic.
    pub fn tic(&mut self, engine: &mut Engine) -> Result<(), EncodingError> {
        self.tics += 1;
        if self.tics * FRAMES_A_SECOND <= self.frames * u64::from(TICS_PER_SECOND) {
            return Ok(());
        }
        self.frames += 1;
        engine.draw(&mut *self.screen, &mut ());
        self.add(FRAME_DELAY)
    }

    pub fn end_on(&mut self, screen: &Vga) -> Result<(), EncodingError> {
        self.screen.as_mut().clone_from(screen);
        self.add(LAST_DELAY)
    }

    /// Adds the rows that have changed. Each frame has its own colours, since flashes change them.
    fn add(&mut self, delay: u16) -> Result<(), EncodingError> {
        let (rows, dac) = (self.screen.memory(), self.screen.dac());
        let before = self.shown.as_ref().filter(|shown| shown.dac() == dac);
        let is_new = |&y: &usize| before.is_none_or(|before| before.memory()[y] != rows[y]);
        let [top, bottom] =
            [(0..HEIGHT).find(is_new), (0..HEIGHT).rfind(is_new)].map(Option::unwrap_or_default);
        self.encoder.write_frame(&Frame {
            delay,
            top: top as u16,
            width: WIDTH as u16,
            height: (bottom + 1 - top) as u16,
            palette: Some(dac.0.map(|colour| colour.to_rgb8()).as_flattened().to_vec()),
            buffer: rows[top..=bottom].as_flattened().into(),
            ..Frame::default()
        })?;
        self.shown = Some(self.screen.clone());
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        let mut bytes = self.encoder.into_inner()?;
        bytes[ASPECT.0] = ASPECT.1;
        Ok(bytes)
    }
}
