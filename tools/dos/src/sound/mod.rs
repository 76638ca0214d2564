//! Plays the game's sound on the best that the PC has.
//!
//! | | First choice | Or else | Or else |
//! |---|---|---|---|
//! | Music | The AdLib card | | |
//! | An effect | Its samples, on the Sound Blaster | Its commands, on the AdLib card | Its tones, on the PC speaker |

mod cards;
mod mixer;
mod sample_cache;
mod summing;
mod tones;

use mode13::Engine;
use mode13::adlib::gain_of;
use mode13::shell::Settings;

pub use self::cards::CardSound;
use crate::pc::{Running, Speaker};

/// A level's sound.
pub struct Sound<'t, 'm> {
    /// The level's [`crate::names::TONES`].
    pub tones: &'m [u16],
    pub cards: Option<Running<'t, CardSound<'m>>>,
}

impl Sound<'_, '_> {
    /// Follows the game's song, and plays the effects that have begun since the last call.
    #[inline(never)]
    pub fn follow(&mut self, engine: &mut Engine, settings: &Settings, speaker: &mut Speaker) {
        if let Some(cards) = &mut self.cards {
            cards.change(|cards| cards.play_song(engine.song(), gain_of(settings.music)));
        }
        engine.take_effects(|effect, loudness| {
            let gain = (u32::from(loudness) * u32::from(gain_of(settings.effects)) / 256) as u16;
            let play = |cards: &mut CardSound| cards.play_effect(effect.into(), gain);
            if !self.cards.as_mut().is_some_and(|cards| cards.change(play)) {
                tones::play(self.tones, effect, loudness, speaker, settings.effects);
            }
        });
    }
}
