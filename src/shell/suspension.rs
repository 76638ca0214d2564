//! Stops a game between two levels and goes on with it, perhaps in another program.

use super::host::{Host, Start};
use super::menu::Scene;
use super::progression::Shell;
use super::settings::{BYTES_BEFORE_GAMEPAD, Settings};
use crate::Setup;
use crate::codec::{Decoder, Field};

const SCENES: [Scene; 3] = [Scene::Title, Scene::Intro, Scene::Play];

impl Shell {
    /// The length of [`Self::suspend`]: 128, and more with the feature `gamepad`.
    pub const SUSPENDED_BYTES: usize = 128 + Settings::BYTES - BYTES_BEFORE_GAMEPAD;

    /// All that the game must remember while [`Self::start`] asks for a level, as plain bytes. The DOS
    /// program passes them to another executable. They are for the same release only.
    pub fn suspend(&self) -> Option<[u8; Self::SUSPENDED_BYTES]> {
        let (start, scene) = self.start().and(self.next)?;
        let (kind, number, setup) = match start {
            Start::Map(map, setup) => (0_u8, map, setup),
            Start::Slot(slot) => (1, slot, Setup::default()),
            Start::Demo(demo) => (2, demo, Setup::default()),
        };
        let mut bytes = [0; Self::SUSPENDED_BYTES];
        let mut free = &mut bytes[..];
        let sink = &mut |part: &[u8]| {
            if let Some(place) = free.split_off_mut(..part.len()) {
                place.copy_from_slice(part);
            }
        };
        sink(&self.settings().to_bytes());
        (SCENES.iter().position(|&it| it == scene).unwrap_or(0) as u8).put(sink);
        kind.put(sink);
        (number as u32).put(sink);
        setup.put(sink);
        self.demos_shown.put(sink);
        Some(bytes)
    }

    /// The game that was suspended as `bytes`, if they are such. It asks for the same level, which the
    /// host is not asked to prepare again, and fades in.
    pub fn resume(bytes: &[u8], host: &impl Host) -> Option<Self> {
        let (settings, rest) = bytes.split_at_checked(Settings::BYTES)?;
        let settings = Settings::from_bytes(settings)?;
        let mut decoder = Decoder::Slice(rest);
        let scene = *SCENES.get(usize::from(decoder.read::<u8>()?))?;
        let kind: u8 = decoder.read()?;
        let number = decoder.read::<u32>()? as usize;
        let setup = decoder.read()?;
        let start = [Start::Map(number, setup), Start::Slot(number), Start::Demo(number)];
        let start = *start.get(usize::from(kind))?;
        let demos_shown = decoder.read()?;
        let mut shell = Self::before(start, scene, settings, host);
        shell.demos_shown = demos_shown;
        shell.fade_in();
        Some(shell)
    }
}
