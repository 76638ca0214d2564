//! `game.toml`: what a game is called, its levels in order, and its interface.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::Spanned;

use crate::import::assets::GameAssets;
pub(crate) use crate::import::assets::built_in::MANIFEST;
use crate::import::assets::built_in::{built_in_file, built_in_files, built_in_text};
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, Position, printable, suggestion};
use crate::import::files::{self, Folder};
use crate::import::formats::tiled::{self, JSON_KINDS};
use crate::import::formats::truncation::ShownText;
use crate::import::rules::interface::{self, Interface};

/// The kinds of file that are always levels. One of the [`JSON_KINDS`] may be a level too.
pub(crate) const LEVEL_KINDS: [&str; 3] = ["lvl", "tmx", "udmf"];
pub(crate) const PALETTE_KINDS: [&str; 4] = ["gpl", "pal", "act", "lmp"];
const NO_LEVELS_FOLDER: &str = "levels go in the folder `levels`";
const MAX_LEVELS: usize = 1000;
/// Every pack of the game has them.
const MAX_CREDITS_BYTES: usize = 4000;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Manifest {
    name: Option<Spanned<String>>,
    ending: Option<Spanned<String>>,
    credits: Option<Spanned<String>>,
    pub levels: Option<Vec<Spanned<String>>>,
    secret_levels: Vec<Spanned<String>>,
    palette: Option<Spanned<String>>,
    /// It is read once the game's pictures are known.
    interface: Option<IgnoredAny>,
    /// What errors call it, and its text.
    #[serde(skip)]
    source: (String, String),
}

/// Where one of a game's levels is.
pub(crate) enum LevelFile {
    Own(PathBuf),
    BuiltIn(String),
}

/// Turns the backslashes of Windows paths, which TOML would take for escapes, into slashes.
fn with_slashes(text: &str) -> String {
    let is_path = |part: &str| {
        let mut kinds = LEVEL_KINDS.iter().chain(&JSON_KINDS).chain(&PALETTE_KINDS);
        files::folded(part).trim_start_matches(['.', '\\']).starts_with("levels\\")
            || kinds.any(|kind| files::has_extension(Path::new(part), kind))
    };
    let parts = text
        .split('"')
        .map(|part| if is_path(part) { part.replace('\\', "/") } else { part.into() });
    Vec::from_iter(parts).join("\"")
}

/// Whether a file that is found in a game's `folder` is a level.
pub(super) fn is_level(folder: &Folder, path: &Path) -> bool {
    let exists = |other: &Path| {
        let name = other.file_name().unwrap_or_default().to_string_lossy();
        folder.find(other.parent().unwrap_or(other), &name).is_ok_and(|found| found.is_some())
    };
    LEVEL_KINDS.iter().any(|kind| files::has_extension(path, kind))
        || tiled::is_json_map(path, exists, |path| folder.read(path))
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

fn too_many_levels(file: &str) -> Error {
    Error::named(file, format!("a game can have at most {MAX_LEVELS} levels"))
}

impl Manifest {
    pub fn parse(file: &str, text: &str) -> Result<Self, Error> {
        files::check_length(file, text)?;
        let manifest: Self = files::parse_toml(file, &with_slashes(text))?;
        if manifest.levels.as_ref().is_some_and(|levels| levels.len() > MAX_LEVELS) {
            return Err(too_many_levels(file));
        }
        Ok(Self { source: (file.into(), text.into()), ..manifest })
    }

    fn error_at(&self, reference: &Spanned<String>, cause: impl std::fmt::Display) -> Error {
        let (file, text) = &self.source;
        Error::named(file, cause)
            .at(Position::of_offset(text, reference.span().start))
            .quoting(text)
    }

    /// The game's name, if it gives one.
    pub fn name(&self) -> Option<String> {
        self.name.as_ref().map(|name| printable(name.as_ref()))
    }

    pub fn ending(&self) -> String {
        self.ending.as_ref().map(|text| printable(&one_line(text.as_ref()))).unwrap_or_default()
    }

    /// The indexes of its secret levels among the `files` of all its levels.
    pub fn secret_levels(&self, files: &[&Path], diagnostics: &mut Diagnostics) -> Vec<usize> {
        let index_of = |reference: &Spanned<String>| {
            let name = reference.as_ref().trim();
            let wanted = files::folded(name.rsplit('/').next().unwrap_or(name));
            let is_named = |file: &Path| {
                let names = [file.file_stem(), file.file_name()].into_iter().flatten();
                names.map(|it| files::folded(&it.to_string_lossy())).any(|it| it == wanted)
            };
            match files.iter().position(|file| is_named(file)) {
                Some(0) => Err(self.error_at(reference, "the first level cannot be a secret one")),
                Some(index) => Ok(index),
                None => {
                    let names = files.iter().filter_map(|file| file.file_stem()?.to_str());
                    let advice = suggestion(name, names);
                    let cause = format!("`{name}` is not one of the game's levels; {advice}");
                    Err(self.error_at(reference, cause))
                }
            }
        };
        self.secret_levels.iter().filter_map(|name| diagnostics.keep(index_of(name))).collect()
    }

    /// The lines of the credits, from the first that has a word to the last.
    pub fn credits(&self) -> Result<Vec<String>, Error> {
        let Some(credits) = &self.credits else { return Ok(Vec::new()) };
        let lines = Vec::from_iter(credits.as_ref().trim().lines().map(interface::one_line));
        if credits.as_ref().trim().chars().count().max(lines.join("\n").len()) > MAX_CREDITS_BYTES {
            let cause = format!("the credits can have at most {MAX_CREDITS_BYTES} letters");
            return Err(self.error_at(credits, cause));
        }
        Ok(lines)
    }

    /// The built-in interface with its changes, if it makes any and they have no faults.
    pub fn interface(&self, game: &GameAssets, diagnostics: &mut Diagnostics) -> Option<Interface> {
        self.interface?;
        let (file, text) = &self.source;
        let own = (&**file, &*with_slashes(text));
        let interface =
            diagnostics.keep(Interface::with_overrides(&built_in_text(MANIFEST), own))?;
        let paths = built_in_files("interface").chain(game.own.paths.keys().map(String::as_str));
        let sizes = paths.filter_map(|path| {
            let name = path.strip_prefix("interface/")?.strip_suffix(".png")?;
            let picture = game.picture(path, &game.palette).ok().flatten();
            Some((name, picture.map(|it| [it.width, it.height])))
        });
        let faults = interface.faults(own, &sizes.collect());
        let is_sound = faults.is_empty();
        faults.into_iter().for_each(|fault| diagnostics.fault(fault));
        is_sound.then_some(interface)
    }

    /// Says where the ending is cut, and the `title` if that is shown.
    pub fn warn_of_cuts(&self, title: Option<&str>, diagnostics: &mut Diagnostics) {
        if let Some(warning) = title.and_then(|title| ShownText::Title.cut(title)) {
            diagnostics.warn_at(&match &self.name {
                Some(name) => self.error_at(name, warning),
                None => Error::named(
                    &self.source.0,
                    format!("with no `name`, the game has its folder's: {warning}"),
                ),
            });
        }
        if let Some(ending) = &self.ending
            && let Some(warning) = ShownText::Story.cut(&one_line(ending.as_ref()))
        {
            diagnostics.warn_at(&self.error_at(ending, warning));
        }
    }

    /// The words of its comments, folded. A level that is named there is left out on purpose.
    pub fn words_in_comments(&self) -> HashSet<String> {
        let comments = self.source.1.lines().filter_map(|line| Some(line.split_once('#')?.1));
        let phrases =
            comments.flat_map(|comment| comment.split(['"', '\'', '`', ',', ':', ';', '/']));
        let words = phrases.flat_map(|phrase| phrase.split_whitespace().chain([phrase.trim()]));
        words.map(|word| files::folded(word.trim_end_matches('.'))).collect()
    }

    /// The palette that it names, or else a file in the game's folder that is called `palette`.
    pub fn palette(&self, folder: &Folder, root: &Path) -> Result<Option<PathBuf>, Error> {
        let Some(reference) = &self.palette else {
            let is_palette = |path: &PathBuf| {
                files::has_stem(path, "palette")
                    && PALETTE_KINDS.iter().any(|kind| files::has_extension(path, kind))
            };
            return match &Vec::from_iter(folder.entries(root).into_iter().filter(is_palette))[..] {
                [_, other, ..] => {
                    Err(Error::in_file(other, "the game has two palettes; name one in game.toml"))
                }
                found => Ok(found.first().cloned()),
            };
        };
        let found = folder
            .find(root, reference.as_ref())
            .map_err(|cause| self.error_at(reference, cause))?;
        found.map(Some).ok_or_else(|| {
            self.error_at(reference, format!("there is no file `{}`", reference.as_ref()))
        })
    }

    /// Each level that it lists or, if it has no list, each that is in `levels/`.
    pub fn level_files(&self, folder: &Folder, root: &Path) -> Vec<Result<LevelFile, Error>> {
        let subfolder = folder.find(root, "levels").ok().flatten();
        if let Some(link) = subfolder.as_ref().and_then(|subfolder| folder.check(subfolder).err()) {
            return vec![Err(link)];
        }
        let mut present =
            subfolder.as_ref().map(|subfolder| folder.entries(subfolder)).unwrap_or_default();
        present.retain(|path| !files::is_hidden(path) && is_level(folder, path));
        if present.len() > MAX_LEVELS {
            return vec![Err(too_many_levels(&self.source.0))];
        }
        let Some(listed) = &self.levels else {
            return present.into_iter().map(|path| Ok(LevelFile::Own(path))).collect();
        };
        let level_file = |name: &str| {
            let has_kind = LEVEL_KINDS
                .iter()
                .chain(&JSON_KINDS)
                .any(|kind| files::has_extension(Path::new(name), kind));
            let files = if has_kind {
                vec![name.into()]
            } else {
                Vec::from_iter(
                    LEVEL_KINDS.iter().chain(&JSON_KINDS).map(|kind| format!("{name}.{kind}")),
                )
            };
            let from = subfolder.as_deref().filter(|_| !name.contains(['/', '\\']));
            for from in from.into_iter().chain([root]) {
                let found = files.iter().filter_map(|file| folder.find(from, file).transpose());
                let mut found = found.collect::<Result<Vec<_>, _>>()?;
                found.retain(|path| has_kind || is_level(folder, path));
                match &found[..] {
                    [] => {}
                    [path] => return Ok(LevelFile::Own(path.clone())),
                    [one, other, ..] => {
                        return Err(format!(
                            "`{name}` could be {} or {}; give its extension",
                            one.display(),
                            other.display()
                        ));
                    }
                }
            }
            built_in_level(&files::folded(name)).map(LevelFile::BuiltIn).ok_or_else(|| {
                let names = present.iter().filter_map(|path| {
                    if has_kind { path.file_name() } else { path.file_stem() }?.to_str()
                });
                let advice = if present.is_empty() {
                    NO_LEVELS_FOLDER.into()
                } else {
                    suggestion(name, names)
                };
                format!("there is no level `{name}`; {advice}")
            })
        };
        // A folder that is missing is one fault, however many levels were to be in it.
        let mut is_said = false;
        let mut is_repeat = |cause: &str| {
            cause.ends_with(NO_LEVELS_FOLDER) && std::mem::replace(&mut is_said, true)
        };
        let level_files = listed.iter().filter_map(|name| match level_file(name.as_ref().trim()) {
            Err(cause) if is_repeat(&cause) => None,
            level_file => Some(level_file.map_err(|cause| self.error_at(name, cause))),
        });
        level_files.collect()
    }
}

/// The path of the built-in level of this name.
pub(super) fn built_in_level(name: &str) -> Option<String> {
    let paths = LEVEL_KINDS.map(|kind| format!("levels/{name}.{kind}"));
    paths.into_iter().find(|path| built_in_file(path).is_some())
}
