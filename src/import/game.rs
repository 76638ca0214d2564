//! A game folder: its manifest, its levels and its art. The built-in one is `assets/`, embedded.

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::rulebook::Rulebook;
use super::{Error, files, lvl};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    name: String,
    ending: String,
    levels: Vec<String>,
}

pub(super) struct Game {
    manifest: Manifest,
    pub rules: Rulebook,
}

impl Game {
    pub fn built_in() -> Result<Self, Error> {
        Ok(Self {
            manifest: files::parse_toml("game.toml", &text("game.toml")?)?,
            rules: files::parse_toml("rules.toml", &text("rules.toml")?)?,
        })
    }

    pub fn name(&self) -> &str {
        &self.manifest.name
    }

    pub fn ending(&self) -> &str {
        &self.manifest.ending
    }

    pub fn levels(&self) -> Result<Vec<lvl::Level>, Error> {
        let parse = |name| {
            let file = format!("levels/{name}.lvl");
            lvl::Level::parse(&file, &text(&file)?, self)
        };
        self.manifest.levels.iter().map(parse).collect()
    }

    /// Those of its levels, in their order.
    pub fn demos(&self) -> impl Iterator<Item = &'static [u8]> {
        (1..=self.manifest.levels.len())
            .filter_map(|number| self.file(&format!("demos/{number}.demo")))
    }

    /// The names, without their extensions, of the files in a folder.
    pub fn names_in(&self, folder: &str) -> impl Iterator<Item = &'static str> + use<> {
        let files = BUILT_IN.get_dir(folder).into_iter().flat_map(Dir::files);
        files.filter_map(|file| file.path().file_stem()?.to_str())
    }

    pub fn file(&self, path: &str) -> Option<&'static [u8]> {
        BUILT_IN.get_file(path).map(|file| file.contents())
    }
}

fn text(path: &str) -> Result<String, Error> {
    let file =
        BUILT_IN.get_file(path).ok_or_else(|| Error::named(path, "the game has no such file"))?;
    Ok(files::decode_text(file.contents()))
}
