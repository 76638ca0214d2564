//! One song by itself, played once through as the mixer plays it.

use std::path::Path;

use crate::adlib::registers::{CHANNELS, KEY, KEY_ON, RHYTHM};
use crate::adlib::{Command, Meaning, Sequence, TICKS_PER_SECOND};
use crate::import::assets::GameAssets;
use crate::import::assets::custom::CustomAssets;
use crate::import::assets::resolver::AssetResolver;
use crate::import::assets::sounds::{SoundBank, ticks_of};
use crate::import::builder::assembly::aligned;
use crate::import::{Error, files};
use crate::pack::records::Tune;
use crate::pack::sound::Sounds;
use crate::sound::{EmulatedCard, Mixer};
use crate::{Pack, SAMPLE_RATE};

/// The keys of the five drums, in `RHYTHM`.
const DRUM_KEYS: u8 = 0x1f;

/// A stranger's repeats can stand for any number of commands, of which so many are looked at.
const MAX_PLAYED: usize = 1 << 25;

/// The last notes may ring for so long. An instrument can have a release that never ends.
const TAIL_SECONDS: u32 = 5;

/// A sample that is nearer to zero, by 72 dB below full scale, counts as silence.
const QUIETEST_SAMPLE: u16 = 8;

/// A song that takes some time.
pub struct Song {
    commands: Vec<Command>,
    ticks: u64,
}

impl Song {
    fn new(commands: &[Command]) -> Option<Self> {
        let ticks = ticks_of(commands);
        (ticks > 0).then(|| Self { commands: commands.into(), ticks })
    }

    /// One of a pack's, unless that is silence.
    pub fn of_pack(pack: &Pack, tune: Tune) -> Option<Self> {
        Self::new(pack.sounds.song(crate::game::song_of(pack, tune)?))
    }

    /// Whether a file is named as one in a game's folder `music` is.
    pub fn is_file(path: &Path) -> bool {
        ["song", "mid", "midi"].iter().any(|kind| files::has_extension(path, kind))
            && !path.is_dir()
    }

    /// Reads such a file as a game's is read, and prints its warning on standard error.
    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        let (own, warning) = CustomAssets::of_title_song(path)?;
        if let Some(warning) = warning {
            eprintln!("warning: {}", Error::in_file(path, warning));
        }
        let (mut game, mut bank) = (GameAssets::plain()?, SoundBank::default());
        game.set_own(own);
        AssetResolver::new(&game, None).add_song("title", &mut bank)?;
        Ok(with_sounds(&bank, |sounds| Self::new(sounds.song(0))))
    }

    /// Its length, rounded up.
    pub fn seconds(&self) -> u64 {
        self.ticks.div_ceil(TICKS_PER_SECOND.into())
    }

    /// Its samples at [`SAMPLE_RATE`], until the last notes have died away. The chip has only one
    /// channel of output. `progress` is called for each second.
    pub fn render(&self, mut progress: impl FnMut()) -> Vec<i16> {
        let mut bank = SoundBank::default();
        bank.add_song(&Vec::from_iter(self.commands.iter().copied().chain(self.ending())));
        let (mut samples, mut frames) = (Vec::new(), vec![[0; 2]; SAMPLE_RATE as usize]);
        with_sounds(&bank, |sounds| {
            let (mut mixer, mut card) = (Mixer::new(Some(0)), EmulatedCard::new());
            for second in 1..=self.seconds() + u64::from(TAIL_SECONDS) {
                // In the last second, what still sounds is ended with no click.
                mixer.song.take_if(|_| second == self.seconds() + u64::from(TAIL_SECONDS));
                mixer.mix(sounds, Some(&mut card), &mut frames);
                samples.extend(frames.iter().map(|&[left, _]| left));
                progress();
            }
        });
        let own_length = self.ticks * u64::from(SAMPLE_RATE) / u64::from(TICKS_PER_SECOND);
        let last_heard = samples.iter().rposition(|it| it.unsigned_abs() >= QUIETEST_SAMPLE);
        samples.truncate(last_heard.map_or(0, |last| last + 1).max(own_length as usize));
        samples
    }

    /// Lets go of every key at the pitch that it has, and then waits instead of looping.
    fn ending(&self) -> impl Iterator<Item = Command> {
        let mut values = [0; 256];
        for meaning in Sequence::new(&self.commands).take(MAX_PLAYED) {
            if let Meaning::Write { register, value } = meaning {
                values[usize::from(register)] = value;
            }
        }
        let keys = (KEY..KEY + CHANNELS).map(|key| (key, KEY_ON)).chain([(RHYTHM, DRUM_KEYS)]);
        let releases = keys.map(move |(register, bits)| Meaning::Write {
            register,
            value: values[usize::from(register)] & !bits,
        });
        let second = Meaning::Wait { ticks: TICKS_PER_SECOND as u16 };
        releases.chain([second; TAIL_SECONDS as usize + 1]).map(Command::of)
    }
}

fn with_sounds<T>(bank: &SoundBank, work: impl FnOnce(&Sounds) -> T) -> T {
    let words = aligned(&bank.to_bytes());
    work(&Sounds::new(bytemuck::cast_slice(&words)).expect("a bank makes a sound section"))
}
