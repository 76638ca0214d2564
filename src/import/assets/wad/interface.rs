//! A WAD's pictures for the screen: the status bar's, the menus' and the title.

use super::WadArt;
use super::patch::{self, PNG_SIGNATURE, Patch};
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::image::{Fit, Image};
use crate::import::assets::picture::{OffsetPicture, Picture};
use crate::vga::WIDTH;

/// Over three times the screen's width. Nothing larger is meant to be drawn at its own size.
const MAX_SIDE: usize = 1024;

impl WadArt {
    /// The picture in the lump `name`. Of one that is made for a wide screen, it is the middle.
    pub fn screen_picture(&self, name: &str, budget: &ArtBudget) -> Option<OffsetPicture> {
        let is_small = |(width, height): (usize, usize)| width.max(height) <= MAX_SIDE;
        let bytes = self.lump(name).filter(|bytes| patch::size(bytes).is_some_and(is_small))?;
        let Patch { picture, origin: [x, y] } = Patch::decode(bytes, &self.palette?, budget)?;
        Some(match picture.width.checked_sub(WIDTH) {
            Some(spare @ 1..) => {
                let picture = picture.part([spare / 2, 0], [WIDTH, picture.height]);
                OffsetPicture { picture, offset: [0, -y] }
            }
            _ => OffsetPicture { picture, offset: [-x, -y] },
        })
    }

    /// `TITLEPIC`, at the size of the screen.
    pub fn title_picture(&self) -> Option<Picture> {
        let (bytes, palette) = (self.lump("TITLEPIC")?, self.palette?);
        let image = if bytes.starts_with(PNG_SIGNATURE) {
            patch::size(bytes).and_then(|(width, height)| patch::area(width, height))?;
            Image::from_png(bytes).ok()?
        } else {
            Image::of_picture(&Patch::decode(bytes, &palette, &ArtBudget::new())?.picture, &palette)
        };
        Some(image.filling_the_screen().to_picture(&palette, Fit::AnyColour))
    }
}
