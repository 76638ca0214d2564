//! `mode13 music`: a song, as a WAV file.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use mode13::SAMPLE_RATE;
use mode13::cli::{Format, Song, SourceArgs, inputs, write_file};
use mode13::internals::Tune;

use crate::{Failure, progress, report};

/// The longest song that is written. That makes a file of 300 MiB.
const MAX_HOURS: u64 = 2;

#[derive(clap::Args)]
#[command(after_help = "SOURCE may also be one .song or .mid file.")]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArgs,

    /// A map's name, or its number from 1 [default: the first]
    #[arg(long, value_name = "M")]
    map: Option<String>,

    /// Which of the songs [default: map]
    #[arg(long, ignore_case = true)]
    song: Option<Choice>,

    /// The file to write
    #[arg(short, long, value_name = "FILE.wav")]
    output: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Choice {
    Map,
    Title,
    Ending,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let song = match &arguments.source.paths[..] {
        [path] if Song::is_file(path) => arguments.lone_song(path)?,
        _ => arguments.song_of_source()?,
    };
    if song.seconds() > MAX_HOURS * 3600 {
        return Err(format!("the song lasts over {MAX_HOURS} hours, so it is not written").into());
    }
    let bar = progress::bar(song.seconds() as usize, "Rendering");
    bar.set_message("seconds");
    let samples = song.render(|| bar.set_position(song.seconds().min(bar.position() + 1)));
    drop(bar);
    write_file(&arguments.output, &wav(&samples)?)?;
    // A pipe carries the sound itself.
    if !arguments.output.is_file() {
        return Ok(());
    }
    let seconds = samples.len().div_ceil(SAMPLE_RATE as usize);
    report(format_args!("{}: {}:{:02}", arguments.output.display(), seconds / 60, seconds % 60))
}

impl Arguments {
    fn lone_song(&self, path: &Path) -> Result<Song, Failure> {
        let file = path.display();
        if self.map.is_some() || self.song.is_some() {
            return Err(format!("{file}: this is one song, so it takes no --map or --song").into());
        }
        Format::Wav.check_output(&self.output, &[path.into()])?;
        Ok(Song::read(path)?.ok_or_else(|| format!("{file}: it has no music"))?)
    }

    fn song_of_source(&self) -> Result<Song, Failure> {
        let source = self.source.open()?;
        let map = self.map.as_deref().map_or(Ok(0), |map| source.find_map(map))?;
        Format::Wav.check_output(&self.output, inputs(&source))?;
        let (tune, owner) = match self.song.unwrap_or(Choice::Map) {
            Choice::Map => (Tune::Level, format!("map {}", map + 1)),
            Choice::Title => (Tune::Title, "the title screen".into()),
            Choice::Ending => (Tune::Ending, "the ending".into()),
        };
        let song = Song::of_pack(&source.pack(map)?.pack(), tune);
        Ok(song.ok_or_else(|| format!("{owner} has no music"))?)
    }
}

fn wav(samples: &[i16]) -> hound::Result<Vec<u8>> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Vec::new();
    let mut writer = hound::WavWriter::new(Cursor::new(&mut bytes), format)?;
    samples.iter().try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok(bytes)
}
