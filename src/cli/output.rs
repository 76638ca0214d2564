//! Checks where a command's output is to go, before the work that makes it begins.

use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::Saved;
use crate::import::formats::album;
use crate::import::source::game::MANIFEST;
use crate::import::{Error, files};
use crate::pack::records::Header;

/// Extensions by which systems and people know a file, a line for each family. An output may have
/// its own format's, or any that is not here.
const KNOWN_EXTENSIONS: &str = "\
    pack pak demo dem sav cfg lvl udmf song toml tmx tsx tx tmj gpl pal act \
    wad iwad pwad lmp deh bex pk3 pk7 wl1 wl3 wl6 sod sdm \
    png gif jpg jpeg bmp pcx ppm tga tif tiff webp avif ico svg psd xcf \
    wav mid midi mp3 ogg flac mp4 mkv mov avi webm \
    zip 7z rar tar gz tgz bz2 xz zst iso img \
    exe com ovl dll so dylib wasm app msi apk deb rpm bat cmd ps1 sh \
    txt md pdf doc docx odt rtf html htm css xml json yaml yml ini csv xls xlsx \
    rs c h cpp asm py js ts";

/// The folders of a game whose pictures and sounds are its art.
const ART_FOLDERS: [&str; 6] = ["levels", "textures", "sprites", "weapons", "interface", "sounds"];

/// What a command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A picture.
    Png,
    /// An animation.
    Gif,
    /// The pack of one map.
    Pack,
    /// The packs of a game.
    Album,
    /// A recorded run.
    Demo,
    /// A WAD.
    Wad,
    /// Sound.
    Wav,
}

impl Format {
    fn name(self) -> &'static str {
        match self {
            Self::Png => "a PNG",
            Self::Gif => "a GIF",
            Self::Pack | Self::Album => "a pack",
            Self::Demo => "a demo",
            Self::Wad => "a WAD",
            Self::Wav => "a WAV",
        }
    }

    /// The usual one comes first.
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Png => &["png"],
            Self::Gif => &["gif"],
            Self::Pack => &["pack", "pak"],
            Self::Album => &["pack", "pak", "zip"],
            Self::Demo => &["demo", "dem"],
            Self::Wad => &["wad", "iwad", "pwad"],
            Self::Wav => &["wav"],
        }
    }

    /// Why the file at `path` must not give way to a new one of this format, if it must not.
    fn reason_to_keep(self, path: &Path) -> Option<String> {
        let is_of_the_format = match self {
            Self::Png | Self::Wav if is_art_of_a_game(path) => {
                return Some("this is a game's art".into());
            }
            Self::Wad if files::begins_with(path, b"IWAD") => {
                return Some("this is an IWAD".into());
            }
            Self::Png => files::begins_with(path, b"\x89PNG"),
            Self::Gif => files::begins_with(path, b"GIF8"),
            Self::Pack | Self::Album => {
                files::begins_with(path, &Header::MAGIC) || album::is_album(path)
            }
            Self::Demo => files::read(path)
                .is_ok_and(|bytes| Saved::new(&bytes).is_ok_and(|saved| saved.is_demo())),
            Self::Wad => files::begins_with(path, b"PWAD"),
            Self::Wav => files::first_bytes(path, 12).get(8..) == Some(b"WAVE"),
        };
        (!is_of_the_format).then(|| format!("this is not {}", self.name()))
    }

    /// Refuses a `path` that cannot be written, whose name claims another format, or where there is
    /// one of `inputs` or a file of another kind. A device or a pipe is always accepted.
    pub fn check_output(self, path: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
        let refusal = |cause: String| Err(Error::in_file(path, cause));
        let found = path.metadata().ok();
        match &found {
            Some(found) if found.is_dir() => {
                return refusal("cannot be written: it is a folder".into());
            }
            Some(found) if !found.is_file() => return Ok(()),
            _ => {}
        }
        if let Some(found) = found {
            let is_it = |input: &PathBuf| {
                input.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
            };
            let reason = if inputs.iter().any(is_it) {
                Some("this is an input".into())
            } else if found.permissions().readonly() {
                Some("this is read-only".into())
            } else if found.len() > 0 {
                self.reason_to_keep(path)
            } else {
                None
            };
            if let Some(reason) = reason {
                return refusal(format!("{reason}, so it will not be overwritten"));
            }
        }
        let has = |extension: &&str| files::has_extension(path, extension);
        if let Some(claimed) = KNOWN_EXTENSIONS.split(' ').find(has)
            && !self.extensions().contains(&claimed)
        {
            let (name, usual) = (self.name(), self.extensions()[0]);
            return refusal(format!(
                "the output is {name}, so name it .{usual} and not .{claimed}"
            ));
        }
        let trial = AtomicWriteFile::open(files::resolved(path)).and_then(AtomicWriteFile::discard);
        trial.map_err(|error| files::cannot_write(path, &error))
    }
}

fn is_art_of_a_game(path: &Path) -> bool {
    let path = files::resolved(path);
    let is_called = |path: &Path, name: &str| {
        path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    let folder = path.parent().filter(|it| ART_FOLDERS.iter().any(|name| is_called(it, name)));
    let beside = folder.and_then(Path::parent).and_then(|root| files::list(root).ok());
    beside.is_some_and(|files| files.iter().any(|file| is_called(file, MANIFEST)))
}
