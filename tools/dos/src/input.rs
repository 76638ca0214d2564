//! Turns the keyboard's scan codes and the mouse's buttons into keys that go down and up.

use mode13::shell::Key;

use crate::pc::{Mouse, Pc};

/// The bit of a scan code that says that its key has gone up.
const RELEASE: u8 = 0x80;

pub enum Event {
    Press(Key),
    Release(Key),
}

pub struct Devices {
    /// For each [`Key`], a bit for each of the two keys that it may stand for.
    down: [u8; 128],
    /// Whether the last byte was the prefix of a grey key.
    is_extended: bool,
    /// Bytes that are yet to come of the Pause key's six.
    to_skip: u8,
    mouse: Option<Mouse>,
    /// A bit for each button that was last seen down.
    buttons: u8,
}

impl Devices {
    pub fn new() -> Self {
        Self { down: [0; 128], is_extended: false, to_skip: 0, mouse: Mouse::find(), buttons: 0 }
    }

    /// Counts that the mouse has moved to the right since the last call.
    pub fn mouse_motion(&self) -> i16 {
        self.mouse.as_ref().map_or(0, Mouse::motion)
    }

    pub fn next_event(&mut self, pc: &mut Pc) -> Option<Event> {
        loop {
            let byte = pc.key_byte().or_else(|| self.button_byte())?;
            if let Some(event) = self.follow(byte) {
                return Some(event);
            }
        }
    }

    /// What a keyboard would send, if a button that has changed were a key.
    fn button_byte(&mut self) -> Option<u8> {
        let number = (self.mouse.as_ref()?.buttons() ^ self.buttons).checked_ilog2()? as u8;
        let was_down = self.buttons >> number & 1;
        self.buttons ^= 1 << number;
        Some((Key::LEFT_BUTTON.0 + number) | (was_down * RELEASE))
    }

    fn follow(&mut self, byte: u8) -> Option<Event> {
        const LEFT_SHIFT: u8 = Key::SHIFT.0;
        const RIGHT_SHIFT: u8 = 0x36;
        let is_extended = core::mem::replace(&mut self.is_extended, byte == 0xe0);
        let (key, twin) = match (byte, byte & !RELEASE) {
            _ if self.to_skip > 0 => {
                self.to_skip -= 1;
                return None;
            }
            (0xe1, _) => {
                self.to_skip = 5;
                return None;
            }
            (0xe0, _) | (_, 0) => return None,
            // A keyboard wraps its grey keys in a made-up Shift, to undo Num Lock.
            (_, LEFT_SHIFT | RIGHT_SHIFT) if is_extended => return None,
            (_, RIGHT_SHIFT) => (Key::SHIFT, 2),
            (_, code) => (Key(code), 1 << u8::from(is_extended)),
        };
        let down = &mut self.down[usize::from(key.0)];
        if byte & RELEASE == 0 {
            *down |= twin;
            return Some(Event::Press(key));
        }
        *down &= !twin;
        (*down == 0).then_some(Event::Release(key))
    }
}
