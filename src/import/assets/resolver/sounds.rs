//! Finds effects and songs: in the source's own files, or else in the game's.

use super::{AssetResolver, parts};
use crate::adlib::Command;
use crate::import::assets::sounds::SoundBank;
use crate::import::assets::vswap::Vswap;
use crate::import::assets::wad::SoundData;
use crate::import::error::Error;

/// A byte of writes to the chip takes about as long to compress as so many texels to import.
const COMMAND_COST: usize = 32;

impl AssetResolver<'_> {
    pub fn add_effect(&self, name: &str, bank: &mut SoundBank) -> Result<(), Error> {
        if let Some(effect) = self.packed().and_then(|packed| packed.effect(name)) {
            self.spend(effect.samples.len() + size_of_val(effect.commands))?;
            bank.add_effect(effect.rate_hz(), effect.samples, effect.commands);
            return Ok(());
        }
        let (own, built_in) = parts(name);
        if let Some((samples, commands)) = self.effect_of_set(own) {
            self.spend(samples.len() + COMMAND_COST * size_of_val(&commands[..]))?;
            bank.add_effect(Vswap::SOUND_RATE, &samples, &commands);
            return Ok(());
        }
        match self.wad().and_then(|wad| wad.sound(own)) {
            Some(SoundData::Samples(rate_hz, samples)) => {
                return self.spend(samples.len()).map(|()| bank.add_effect(rate_hz, samples, &[]));
            }
            Some(SoundData::Wav(bytes)) => {
                self.spend(bytes.len())?;
                if bank.add_wav(name, bytes).is_ok() {
                    return Ok(());
                }
            }
            None => {}
        }
        let file = format!("sounds/{built_in}.wav");
        match self.game.file(&file) {
            Some(bytes) => self.spend(bytes.len()).and_then(|()| bank.add_wav(&file, bytes))?,
            None => bank.add_effect(Vswap::SOUND_RATE, &[], &[]),
        }
        Ok(())
    }

    /// The samples and the AdLib commands of a set's effect, if it has either.
    fn effect_of_set(&self, name: &str) -> Option<(Vec<u8>, Vec<Command>)> {
        if let Some(adlib) = name.strip_prefix("adlib ") {
            return Some((Vec::new(), self.audio?.effect(number(adlib)?)?));
        }
        let digitised = number(name)?;
        let samples = self.vswap().and_then(|vswap| vswap.sound(digitised));
        match (samples, self.audio.and_then(|audio| audio.effect(audio.adlib_form(digitised)?))) {
            (None, None) => None,
            (samples, commands) => {
                Some((samples.unwrap_or_default(), commands.unwrap_or_default()))
            }
        }
    }

    pub fn add_song(&self, name: &str, bank: &mut SoundBank) -> Result<(), Error> {
        if let Some(song) = self.packed().and_then(|packed| packed.song(name)) {
            return self.spend(size_of_val(song)).map(|()| bank.add_song(song));
        }
        let of_set = match self.audio.zip(number(parts(name).0)) {
            Some((audio, number)) => {
                audio.song(number, |bytes| self.spend(COMMAND_COST * bytes))?
            }
            None => None,
        };
        of_set.map_or_else(|| self.song(name), Ok).map(|song| bank.add_song(&song))
    }
}

fn number(name: &str) -> Option<usize> {
    name.parse::<u16>().ok().map(usize::from)
}
