//! Gamepads. Threads wait on the system for their events, and each tic takes the sum of them all.
//!
//! `gilrs` cannot be built on Linux without `libudev-dev`, so there the devices are read by `evdev`.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mode13::shell::Gamepad;

#[cfg(target_os = "linux")]
use self::linux as system;
#[cfg(not(target_os = "linux"))]
use self::portable as system;

/// All that are plugged in. Its clones share them.
#[derive(Clone, Default)]
pub struct Gamepads(Arc<Mutex<Shared>>);

#[derive(Default)]
struct Shared {
    /// By the number of each one's [`Connection`].
    states: BTreeMap<u64, Gamepad>,
    connections_made: u64,
    /// The buttons that have gone down since the last tic, which may be up again.
    tapped: u16,
    has_lost_one: bool,
}

/// One gamepad, which is unplugged when this is dropped.
pub struct Connection {
    gamepads: Gamepads,
    number: u64,
}

impl Gamepads {
    /// Follows the system's gamepads from now on. A system that gives no access to them has none.
    pub fn listen(&self) {
        let gamepads = self.clone();
        std::thread::spawn(move || system::listen(&gamepads));
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn connect(&self) -> Connection {
        let mut shared = self.lock();
        let number = shared.connections_made;
        shared.connections_made += 1;
        shared.states.insert(number, Gamepad::default());
        Connection { gamepads: self.clone(), number }
    }

    /// While the window lacks the focus no tic comes, and what is pressed then is not for the game.
    pub fn forget_taps(&self) {
        self.lock().tapped = 0;
    }

    /// The state for a tic. After any gamepad is unplugged there is none for one tic, so that the
    /// game pauses even if an idle one is left.
    pub fn take(&self) -> Option<Gamepad> {
        let mut shared = self.lock();
        let tapped = Gamepad { buttons: std::mem::take(&mut shared.tapped), ..Gamepad::default() };
        let is_there = !std::mem::take(&mut shared.has_lost_one) && !shared.states.is_empty();
        is_there.then(|| shared.states.values().copied().fold(tapped, Gamepad::merged))
    }
}

impl Connection {
    pub fn report(&self, state: Gamepad) {
        let mut shared = self.gamepads.lock();
        let before = shared.states.insert(self.number, state).unwrap_or_default();
        shared.tapped |= state.buttons & !before.buttons;
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let mut shared = self.gamepads.lock();
        shared.states.remove(&self.number);
        shared.has_lost_one = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(buttons: u16) -> Gamepad {
        Gamepad { buttons, ..Gamepad::default() }
    }

    #[test]
    fn a_tap_between_two_tics_counts_for_one() {
        let gamepads = Gamepads::default();
        let connection = gamepads.connect();
        [0b01, 0b11, 0b10].into_iter().for_each(|buttons| connection.report(holding(buttons)));
        assert_eq!([gamepads.take(), gamepads.take()], [Some(holding(0b11)), Some(holding(0b10))]);
        [0b01, 0].into_iter().for_each(|buttons| connection.report(holding(buttons)));
        gamepads.forget_taps();
        assert_eq!(gamepads.take(), Some(holding(0)));
    }

    #[test]
    fn an_unplugged_gamepad_holds_nothing_down_and_the_others_go_on() {
        let gamepads = Gamepads::default();
        assert_eq!(gamepads.take(), None);
        let [first, second] = [0b01, 0b10].map(|buttons| {
            let connection = gamepads.connect();
            connection.report(holding(buttons));
            connection
        });
        assert_eq!(gamepads.take(), Some(holding(0b11)));
        drop(first);
        assert_eq!([gamepads.take(), gamepads.take()], [None, Some(holding(0b10))]);
        drop(second);
        assert_eq!([gamepads.take(), gamepads.take()], [None, None]);
    }
}
