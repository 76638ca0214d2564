//! The interface of some WADs: Doom's layout, with their own pictures.

use super::WadSet;
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::picture::Picture;
use crate::import::assets::wad::WadArt;
use crate::import::builder::interface::Description;
use crate::import::error::Error;
use crate::import::rules::interface::Interface;

/// Without its background or any of its tall numerals, the status bar is a plain one.
pub(super) fn of_art(art: &WadArt) -> Result<Interface, Error> {
    let budget = ArtBudget::new();
    let mut needed = (0..10).map(|digit| format!("STTNUM{digit}")).chain(["STBAR".into()]);
    let has_art = needed.all(|name| art.screen_picture(&name, &budget).is_some());
    Interface::of_format(include_str!("interface.toml"), has_art)
}

impl WadSet {
    pub fn interface(&self, has_title: bool) -> Description<'_> {
        let budget = ArtBudget::new();
        let pictures = move |name: &str| self.art.screen_picture(name, &budget);
        Description {
            title: has_title.then(|| self.art.title_picture()).flatten(),
            logo: self.logo(),
            ..Description::new(&self.interface, Box::new(pictures))
        }
    }

    /// WADs hide it with an empty picture, and the menus then write their name.
    pub fn logo(&self) -> Option<Picture> {
        let logo = self.art.screen_picture("M_DOOM", &ArtBudget::new())?.picture;
        (!logo.is_blank()).then_some(logo)
    }
}
