//! Finds effects and songs: in the source's own files, or else in the game's.

use super::{AssetResolver, parts};
use crate::import::assets::sounds::SoundBank;
use crate::import::assets::vswap::Vswap;
use crate::import::assets::wad::SoundData;
use crate::import::error::Error;

impl AssetResolver<'_> {
    pub fn add_effect(&self, name: &str, bank: &mut SoundBank) -> Result<(), Error> {
        if let Some(effect) = self.packed().and_then(|packed| packed.effect(name)) {
            self.spend(effect.samples.len() + size_of_val(effect.commands))?;
            bank.add_effect(effect.rate_hz(), effect.samples, effect.commands);
            return Ok(());
        }
        let (own, built_in) = parts(name);
        let of_set = own.parse::<u16>().ok().and_then(|number| self.vswap()?.sound(number.into()));
        let own = match &of_set {
            Some(samples) => Some(SoundData::Samples(Vswap::SOUND_RATE, samples)),
            None => self.wad().and_then(|wad| wad.sound(own)),
        };
        match own {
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

    pub fn add_song(&self, name: &str, bank: &mut SoundBank) -> Result<(), Error> {
        match self.packed().and_then(|packed| packed.song(name)) {
            Some(song) => self.spend(size_of_val(song)).map(|()| bank.add_song(song)),
            None => self.song(name).map(|song| bank.add_song(&song)),
        }
    }
}
