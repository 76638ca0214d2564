//! A game folder: its manifest, rules, levels and art. The built-in one is `assets/`, embedded, and
//! every other inherits from that whatever it does not have itself.

mod belongings;
mod level;
mod manifest;
mod strays;
mod texts;
mod unused;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use include_dir::{Dir, include_dir};
use mode13_palette::{GLOWING, Palette};

use self::belongings::{Belongings, Needs, SHELVES};
pub(super) use self::level::Level;
pub(super) use self::manifest::LEVEL_KINDS;
pub(crate) use self::manifest::MANIFEST;
use self::manifest::{Home, Manifest};
use self::strays::{MOST_NAMED, Search, Stray};
pub(super) use self::texts::{Text, last_words};
use super::error::printable;
use super::files::{self, Folder};
use super::image::{Fit, Image};
use super::picture::Picture;
use super::rulebook::Rulebook;
use super::{Error, Remarks, palettes};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");
const RULES: &str = "rules.toml";

pub(super) struct Game {
    /// A lone level's has none.
    pub name: Option<String>,
    /// Whether its manifest gives that name. If not, it is its folder's.
    pub has_stated_name: bool,
    ending: String,
    pub rules: Rulebook,
    pub palette: Palette,
    own: Belongings,
    /// For each folder of art, its own and the built-in names there, in order.
    names: HashMap<&'static str, Vec<String>>,
}

/// A file of the built-in game.
pub fn built_in_file(path: &str) -> Option<&'static [u8]> {
    BUILT_IN.get_file(path).map(|file| file.contents())
}

/// The paths of the built-in game's files in one of its folders.
fn built_in_files<'a>(folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let files = BUILT_IN.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| file.path().to_str())
}

fn built_in_text(path: &str) -> String {
    files::decode_text(built_in_file(path).unwrap_or_default())
}

/// The path of the built-in level of this name.
fn built_in_level(name: &str) -> Option<String> {
    let paths = LEVEL_KINDS.map(|kind| format!("levels/{name}.{kind}"));
    paths.into_iter().find(|path| built_in_file(path).is_some())
}

fn names_of_art(own: &Belongings) -> HashMap<&'static str, Vec<String>> {
    let names_in = |folder| {
        let built_in = built_in_files(folder).map(Path::new);
        let own = own.paths.keys().map(Path::new);
        let paths = built_in.chain(own.filter(|path| path.starts_with(folder)));
        let names = BTreeSet::from_iter(paths.filter_map(|path| path.file_stem()?.to_str()));
        names.into_iter().map(String::from).collect()
    };
    SHELVES.map(|(folder, _)| (folder, names_in(folder))).into()
}

/// A built-in picture, fitted to `palette`. Every map of a source asks for much the same ones, so the
/// last fitting of each is kept.
fn built_in_picture(path: &str, palette: &Palette) -> Result<Option<Picture>, Error> {
    static FITTED: Mutex<BTreeMap<String, (Palette, Picture)>> = Mutex::new(BTreeMap::new());
    let fitted = || FITTED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, picture)) = fitted().get(path).filter(|(its, _)| its == palette) {
        return Ok(Some(picture.clone()));
    }
    // Another spelling of a path, such as a save may have, finds the same file. Only one is kept.
    let Some(file) = BUILT_IN.get_file(path) else { return Ok(None) };
    let image = Image::from_png(file.contents()).map_err(|cause| Error::named(path, cause))?;
    let picture = image.to_picture(palette, Fit::AnyColour);
    fitted().insert(file.path().to_string_lossy().into(), (*palette, picture.clone()));
    Ok(Some(picture))
}

/// Names the first of them, and counts the rest.
fn warn_of_strays(root: &Path, strays: &[Stray], remarks: &mut Remarks) {
    for (path, cause) in strays.iter().take(MOST_NAMED) {
        remarks.warn(path, format!("not used: {cause}"));
    }
    if strays.len() > MOST_NAMED {
        remarks.warn(root, format!("{} more files are not used", strays.len() - MOST_NAMED));
    }
}

/// `--map` and saved games find a level by its name.
fn warn_of_namesakes(levels: &[Level], paths: &[&Path], remarks: &mut Remarks) {
    let mut firsts = HashMap::new();
    for (level, &path) in levels.iter().zip(paths) {
        let first = *firsts.entry(files::folded(level.name())).or_insert(path);
        if first != path {
            let (name, first) = (level.name(), first.display());
            remarks.warn(path, format!("{first} is called `{name}` too, and both are played"));
        }
    }
}

/// The path and the text of each level that can be read. Errors call the game `manifest`.
fn texts_of(
    homes: Vec<Result<Home, Error>>,
    folder: &Folder,
    manifest: &Path,
    remarks: &mut Remarks,
) -> Result<Vec<(PathBuf, String)>, Error> {
    let (mut texts, mut bytes) = (Vec::new(), 0);
    for home in homes {
        let text = remarks.keep(home.and_then(|home| match home {
            Home::Own(path) => folder.read(&path).map(|bytes| (path, files::decode_text(&bytes))),
            Home::BuiltIn(path) => Ok((path.clone().into(), built_in_text(&path))),
        }));
        bytes += text.as_ref().map_or(0, |(_, text)| text.len() as u64);
        texts.extend(text);
        if bytes > files::MAX_FILE_BYTES {
            let most = files::MAX_FILE_BYTES >> 20;
            return Err(Error::in_file(manifest, format!("its levels come to over {most} MiB")));
        }
    }
    Ok(texts)
}

impl Game {
    /// The built-in art and rules, for levels that belong to no game.
    pub fn plain() -> Result<Self, Error> {
        let rules = files::parse_toml(RULES, &built_in_text(RULES))?;
        Ok(Self {
            name: None,
            has_stated_name: false,
            ending: String::new(),
            rules,
            palette: Palette::DEFAULT,
            own: Belongings::default(),
            names: names_of_art(&Belongings::default()),
        })
    }

    pub fn built_in(remarks: &mut Remarks) -> Result<(Self, Vec<Level>), Error> {
        let manifest = Manifest::parse(MANIFEST, &built_in_text(MANIFEST))?;
        let game = Self { name: manifest.name(), ending: manifest.ending(), ..Self::plain()? };
        let paths =
            manifest.levels.iter().flatten().filter_map(|name| built_in_level(name.as_ref()));
        let levels = paths.map(|path| {
            Level::parse(
                Path::new(&path),
                &built_in_text(&path),
                &Folder::default(),
                &game,
                remarks,
            )
        });
        let levels = levels.collect::<Result<_, _>>()?;
        Ok((game, levels))
    }

    /// The game at `root`, with those of its levels that can be read, or else with `only` that one.
    pub fn open(
        folder: &Folder,
        root: &Path,
        only: Option<&Path>,
        remarks: &mut Remarks,
    ) -> Result<(Self, Vec<Level>), Error> {
        let text_of = |path: &Path| folder.read(path).map(|bytes| files::decode_text(&bytes));
        let find = |name| folder.find(root, name).map_err(|cause| Error::in_file(root, cause));
        let path = find(MANIFEST)?
            .ok_or_else(|| Error::in_file(root, "a game's folder needs a game.toml"))?;
        // With a manifest that cannot be read, every level is still checked.
        let file = path.display().to_string();
        let manifest = remarks.keep(Manifest::parse(&file, &text_of(&path)?));
        let is_readable = manifest.is_some();
        let manifest = manifest.map_or_else(|| Manifest::parse(&file, ""), Ok)?;

        let homes = only
            .map_or_else(|| manifest.homes(folder, root), |path| vec![Ok(Home::Own(path.into()))]);
        let is_empty = homes.is_empty();
        let texts = texts_of(homes, folder, &path, remarks)?;
        let palette = manifest.palette(folder, root);
        let palette = if is_readable { remarks.keep(palette) } else { palette.ok() };
        let rules = find(RULES)?;

        // What a faulty manifest was meant to name is not known.
        if is_readable && palette.is_some() {
            let others = palette.iter().flatten().chain(&rules).chain([&path]);
            let read = texts.iter().map(|(path, _)| path).chain(others).map(PathBuf::as_path);
            let is_whole = only.is_none() && remarks.faults.is_empty();
            let excused = is_whole.then(|| manifest.words_in_comments());
            let strays = Search { folder, root, read: read.collect(), excused }.strays();
            warn_of_strays(root, &strays, remarks);
        }
        if is_empty && is_readable {
            let cause = "the game has no levels; they go in the folder `levels`";
            return Err(Error::in_file(&path, cause));
        }

        let mut game = Self::plain()?;
        if let Some(path) = palette.flatten() {
            let palette = folder.read(&path).and_then(|bytes| palettes::of_a_game(&path, &bytes));
            game.palette = remarks.keep(palette).unwrap_or(game.palette);
        }
        let sectors = texts.iter().filter(|(path, _)| files::has_extension(path, "udmf"));
        let sectors = Vec::from_iter(sectors.map(|(_, text)| files::folded(text)));
        let tiles = HashSet::from_iter(sectors.iter().flat_map(|text| text.split('"')));
        let needs = Needs { palette: &game.palette, fit: Fit::of(game.has_glow()), tiles: &tiles };
        game.own = Belongings::read(folder, root, needs, remarks);
        game.names = names_of_art(&game.own);

        if let Some(path) = rules {
            let (file, text) = (path.display().to_string(), text_of(&path)?);
            match Rulebook::amended(&built_in_text(RULES), (&file, &text), &game, remarks) {
                Ok(rules) => game.rules = rules,
                Err(fault) => {
                    game.rules.doubt_all_in(&text, fault.clone());
                    remarks.fault(fault);
                }
            }
        }
        let real = Path::new(".").join(root).canonicalize().unwrap_or(root.into());
        let folder_name = || printable(&real.file_name().unwrap_or_default().to_string_lossy());
        game.has_stated_name = only.is_none() && manifest.name().is_some();
        game.name = only.is_none().then(|| manifest.name().unwrap_or_else(folder_name));
        game.ending = manifest.ending();
        let is_titled = is_readable && !game.has_own_logo();
        manifest.warn_of_cuts(game.name.as_deref().filter(|_| is_titled), remarks);

        let mut levels = Vec::new();
        for (path, text) in &texts {
            let level = Level::parse(path, text, folder, &game, remarks);
            levels.extend(remarks.keep(level.map_err(|error| error.quoting(text))));
        }
        // A fault may hide the very line that uses a file.
        if only.is_none() && remarks.faults.is_empty() {
            let paths = Vec::from_iter(texts.iter().map(|(path, _)| path.as_path()));
            warn_of_namesakes(&levels, &paths, remarks);
            warn_of_strays(root, &unused::find(&game, &levels, &tiles), remarks);
        }
        remarks.drop_repeats();
        Ok((game, levels))
    }

    /// A palette keeps the colours that glow only if it leaves them as they are.
    pub fn has_glow(&self) -> bool {
        GLOWING.map(usize::from).all(|index| self.palette.0[index] == Palette::DEFAULT.0[index])
    }

    pub fn has_own_logo(&self) -> bool {
        self.own.pictures.contains_key("interface/logo.png")
    }

    /// The demos of the built-in levels, in their order.
    pub fn demos() -> impl Iterator<Item = &'static [u8]> {
        (1..).map_while(|number| built_in_file(&format!("demos/{number}.demo")))
    }

    /// The names, without their extensions, of the files in a folder.
    pub fn names_in<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.names.get(folder).into_iter().flatten().map(String::as_str)
    }

    /// Whether `name` is one of [`Self::names_in`] a folder, which is found without trying each.
    pub fn has_name(&self, folder: &str, name: &str) -> bool {
        let names = self.names.get(folder);
        names.is_some_and(|names| names.binary_search_by(|other| other.as_str().cmp(name)).is_ok())
    }

    /// Whether it has a file with such a name as `sprites/barrel.png`.
    pub fn has(&self, path: &str) -> bool {
        self.own.paths.contains_key(path) || built_in_file(path).is_some()
    }

    /// A sound or a song.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.own.files.get(path).map(Vec::as_slice).or(built_in_file(path))
    }

    /// Its own pictures are in its own palette. A built-in one is fitted to whichever is asked for.
    pub fn picture(
        &self,
        path: &str,
        palette: &Palette,
    ) -> Result<Option<Cow<'_, Picture>>, Error> {
        if let Some(own) = self.own.pictures.get(path) {
            return Ok(Some(Cow::Borrowed(own)));
        }
        Ok(built_in_picture(path, palette)?.map(Cow::Owned))
    }
}
