//! A game's own pictures, sounds and songs. They are all read when it is opened, so a file that is
//! saved later cannot change a game that is in play.

use std::collections::BTreeMap;
use std::path::Path;

use mode13_palette::Palette;

use crate::import::artist::Allowance;
use crate::import::error::printable;
use crate::import::files::{self, Folder};
use crate::import::image::{Fit, Image};
use crate::import::picture::Picture;
use crate::import::sounds::SoundBank;
use crate::import::{Error, Remarks};

/// Each folder of art, and the kind of file in it.
const SHELVES: [(&str, &str); 6] = [
    ("textures", "png"),
    ("sprites", "png"),
    ("weapons", "png"),
    ("interface", "png"),
    ("sounds", "wav"),
    ("music", "song"),
];
/// What people bring in place of those.
const FOREIGN_KINDS: [&str; 12] =
    ["jpg", "jpeg", "gif", "bmp", "pcx", "tga", "webp", "ogg", "mp3", "flac", "mid", "mod"];

/// Both are by such names as `textures/stone.png`, which are folded.
#[derive(Default)]
pub(super) struct Belongings {
    pub pictures: BTreeMap<String, Picture>,
    pub files: BTreeMap<String, Vec<u8>>,
}

/// What art is made to suit.
#[derive(Clone, Copy)]
pub(super) struct Needs<'a> {
    pub palette: &'a Palette,
    /// Whether it has colours that glow, which only an exact match should get.
    pub has_glow: bool,
    /// The text of the game's sector levels, which can show a texture at any size.
    pub sector_text: &'a str,
}

impl Belongings {
    pub fn read(folder: &Folder, root: &Path, needs: Needs, remarks: &mut Remarks) -> Self {
        let (mut own, allowance) = (Self::default(), Allowance::new());
        for (shelf, kind) in SHELVES {
            let found = folder.find(root, shelf).map_err(|cause| Error::in_file(root, cause));
            let found = remarks
                .keep(found)
                .flatten()
                .filter(|path| remarks.keep(folder.check(path)).is_some());
            for path in found
                .iter()
                .flat_map(|shelf| folder.entries(shelf))
                .filter(|path| !files::is_hidden(path))
            {
                if FOREIGN_KINDS.iter().any(|kind| files::has_extension(&path, kind)) {
                    remarks.warn(&path, format!("not used: the files in {shelf} are .{kind}"));
                } else if files::has_extension(&path, kind) {
                    let stem =
                        files::folded(&path.file_stem().unwrap_or_default().to_string_lossy());
                    let added = own.add(
                        &format!("{shelf}/{stem}.{kind}"),
                        (folder, &path),
                        (needs, &allowance),
                    );
                    remarks.keep(added).flatten().inspect(|warning| remarks.warn(&path, warning));
                }
                if allowance.is_overdrawn() {
                    return own;
                }
            }
        }
        own
    }

    /// Gives a warning, if there is one.
    fn add(
        &mut self,
        name: &str,
        (folder, path): (&Folder, &Path),
        (needs, allowance): (Needs, &Allowance),
    ) -> Result<Option<String>, Error> {
        let fault = |cause: &str| Error::in_file(path, cause);
        let spend = |bytes| {
            let most = Allowance::BYTES >> 20;
            allowance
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
            let image = Image::from_png(&bytes).map_err(|cause| fault(&cause))?;
            spend(image.width * image.height)?;
            let (image, warning) =
                image.suited_to(name.trim_end_matches(".png"), needs.sector_text);
            self.pictures
                .insert(name.into(), image.to_picture(needs.palette, Fit::of(needs.has_glow)));
            return Ok(warning);
        }
        match name.ends_with(".wav") {
            true => SoundBank::default().add_wav(&file, &bytes)?,
            false => SoundBank::default().add_song(&file, &files::decode_text(&bytes))?,
        }
        self.files.insert(name.into(), bytes);
        Ok(None)
    }
}
