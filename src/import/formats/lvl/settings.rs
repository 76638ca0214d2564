//! What a level says about the whole of itself.

use fixed::types::U8F8;

use super::legend::Ground;
use super::words::{TextFault, known, number, once, prose};
use crate::import::assets::GameAssets;
use crate::import::formats::truncation::ShownText;
use crate::import::rules::AssetNames;
use crate::math::FieldOfView;

pub(crate) const SETTINGS: [&str; 8] =
    ["name", "intro", "music", "floor", "ceiling", "light", "fade", "fov"];

#[derive(Default)]
pub(crate) struct GridSettings {
    pub(super) name: Option<String>,
    pub(super) intro: Option<String>,
    pub(super) music: Option<String>,
    /// Per cent of full light that is lost with each cell of depth.
    pub(super) fade: Option<U8F8>,
    pub(super) field_of_view: Option<FieldOfView>,
    /// What a cell has where its symbol does not say.
    pub(super) ground: Ground,
}

impl GridSettings {
    /// The kind of text that a setting is, if it is one that is shown.
    pub fn text_of(key: &str) -> Option<ShownText> {
        let kinds = [("name", ShownText::Name), ("intro", ShownText::Story)];
        kinds.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, kind)| kind)
    }

    pub fn set<'t>(
        &mut self,
        key: &'t str,
        value: &'t str,
        game: &GameAssets,
    ) -> Result<(), TextFault<'t>> {
        match known("setting", key, SETTINGS)?.as_str() {
            "name" => once(&mut self.name, prose(value), key),
            "intro" => once(&mut self.intro, prose(value), key),
            "music" => once(&mut self.music, known("music", value, game.names_in("music"))?, key),
            "fade" => once(&mut self.fade, number("fade", value, 0..=50)?.to_num(), key),
            "fov" => {
                let degrees = number("the field of view", value, 45..=100)?;
                let field = FieldOfView::from_degrees(degrees).unwrap_or_default();
                once(&mut self.field_of_view, field, key)
            }
            name => self.ground.set(name, (key, value), game),
        }
    }
}
