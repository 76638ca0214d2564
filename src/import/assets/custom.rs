//! A game's custom assets: its own pictures, sounds and songs. All are read when it is opened, so
//! editing a file cannot change a running game.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use mode13_palette::Palette;

use super::budget::ArtBudget;
use super::image::{Fit, Fitter, Image};
use super::picture::Picture;
use super::sounds::midi::{MidiSong, READING_COST};
use super::sounds::{Score, SoundBank};
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, printable};
use crate::import::files::{self, Folder};

/// Each folder of art, with each kind of file in it.
pub(crate) const ART_FOLDERS: [(&str, &str); 7] = [
    ("textures", "png"),
    ("sprites", "png"),
    ("weapons", "png"),
    ("interface", "png"),
    ("sounds", "wav"),
    ("music", "song"),
    ("music", "mid"),
];

/// Several times as many as Freedoom has lumps.
const MAX_FILES: usize = 16_000;

/// All are by such names as `textures/stone.png`, which are folded.
#[derive(Default)]
pub(crate) struct CustomAssets {
    pub pictures: BTreeMap<String, Picture>,
    pub files: BTreeMap<String, Vec<u8>>,
    /// Where each is. An unreadable file is listed too, so that references to it cause no further
    /// errors.
    pub paths: BTreeMap<String, PathBuf>,
    /// Those that have been decoded or made for the tiles of Tiled maps, whose pictures have no paths.
    pub tile_pixels: usize,
}

/// The palette and the sizes that pictures are converted to.
#[derive(Clone, Copy)]
pub(crate) struct FitTarget<'a> {
    pub palette: &'a Palette,
    pub fit: Fit,
    /// The names in the game's sector levels, which can show a texture at any size.
    pub tiles: &'a HashSet<&'a str>,
}

/// Whether a texture is one of `names`, or is what one of them shows once it has been used.
pub(crate) fn is_among(texture: &str, names: &HashSet<&str>) -> bool {
    names.contains(texture) || texture.strip_suffix("_used").is_some_and(|it| names.contains(it))
}

impl CustomAssets {
    pub fn read(
        folder: &Folder,
        root: &Path,
        needs: FitTarget,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let (mut own, budget) = (Self::default(), ArtBudget::new());
        let mut fitter = Fitter::new(needs.palette, needs.fit);
        for (shelf, kind) in ART_FOLDERS {
            let found = folder.find(root, shelf).map_err(|cause| Error::in_file(root, cause));
            let found = diagnostics
                .keep(found)
                .flatten()
                .filter(|path| diagnostics.keep(folder.check(path)).is_some());
            for path in found
                .iter()
                .flat_map(|shelf| folder.entries(shelf))
                .filter(|path| !files::is_hidden(path))
            {
                if files::has_extension(&path, kind) {
                    if own.pictures.len() + own.files.len() == MAX_FILES {
                        let cause =
                            format!("a game can have at most {MAX_FILES} files of art and sound");
                        diagnostics.fault(Error::in_file(&path, cause));
                        return own;
                    }
                    let stem =
                        files::folded(&path.file_stem().unwrap_or_default().to_string_lossy());
                    let name = format!("{shelf}/{stem}.{kind}");
                    let added =
                        own.add(&name, (folder, &path), (needs.tiles, &mut fitter, &budget));
                    if let Some(warning) = diagnostics.keep(added).flatten() {
                        diagnostics.warn(&path, warning);
                    }
                    own.paths.entry(name).or_insert(path);
                }
                if budget.is_exceeded() || diagnostics.is_full() {
                    return own;
                }
            }
        }
        own
    }

    /// Those of a game whose only file is its title song, and a warning if there is one.
    #[cfg(feature = "cli")]
    pub fn of_title_song(path: &Path) -> Result<(Self, Option<String>), Error> {
        let kind = if files::has_extension(path, "song") { "song" } else { "mid" };
        let (mut own, mut fitter) =
            (Self::default(), Fitter::new(&Palette::DEFAULT, Fit::AnyColour));
        let needs = (&HashSet::new(), &mut fitter, &ArtBudget::new());
        let warning = own.add(&format!("music/title.{kind}"), (&Folder::default(), path), needs)?;
        Ok((own, warning))
    }

    /// Gives a warning, if there is one.
    fn add(
        &mut self,
        name: &str,
        (folder, path): (&Folder, &Path),
        (tiles, fitter, budget): (&HashSet<&str>, &mut Fitter, &ArtBudget),
    ) -> Result<Option<String>, Error> {
        let fault = |cause: &str| Error::in_file(path, cause);
        let spend = |bytes| {
            let most = ArtBudget::BYTES >> 20;
            budget
                .spend(bytes)
                .ok_or_else(|| fault(&format!("the game's art and sound come to over {most} MiB")))
        };
        if name.contains(['|', '@', '#']) || printable(name) != name {
            return Err(fault(
                "the name of a piece of art cannot have `|`, `@`, `#` or a control code in it",
            ));
        } else if self.pictures.contains_key(name) || self.files.contains_key(name) {
            return Err(fault("another file has this name, but for letter case or accents"));
        }
        let (bytes, file) = (folder.read(path)?, path.display().to_string());
        spend(bytes.len())?;
        if name.ends_with(".png") {
            // A small file can stand for a large picture, before scaling or after it.
            let pixels = Image::pixels_in_png(&bytes).map_err(|cause| fault(&cause))?;
            spend(pixels)?;
            let image = Image::from_png(&bytes).map_err(|cause| fault(&cause))?;
            let (image, warning) =
                image.suited_to(name.trim_end_matches(".png"), |stem| is_among(stem, tiles));
            spend((image.width * image.height).saturating_sub(pixels))?;
            self.pictures.insert(name.into(), fitter.picture_of(&image));
            return Ok(warning);
        }
        if name.ends_with(".mid") {
            spend(READING_COST * bytes.len().min(MidiSong::MAX_BYTES))?;
            let cause = MidiSong::read(&bytes).err();
            self.files.insert(name.into(), bytes);
            return Ok(cause.map(|cause| format!("{cause}, so it plays as silence")));
        }
        match name.ends_with(".wav") {
            true => SoundBank::default().add_wav(&file, &bytes)?,
            false => spend(Score::read(&file, &files::decode_text(&bytes))?.bytes_of_notes())?,
        }
        self.files.insert(name.into(), bytes);
        Ok(None)
    }
}
