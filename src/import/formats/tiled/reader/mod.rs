//! Reads a map, and the tilesets and templates that it refers to, and validates them against the
//! limits.

mod attributes;
mod images;
mod layers;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(super) use self::layers::MAX_TILES;
use super::element::Element;
use super::model::{Labels, Object, TiledMap, Tileset, Tilesets};
use super::outline::Anchor;
use super::spanned_text::SpannedText;
use super::syntax::Syntax;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::{self, Folder};
use crate::import::formats::lvl::{CLAUSES, SETTINGS, SourceText, TextFault};
use crate::pack::records::MAX_SIDE;

/// For a map with all its tilesets and templates.
const MAX_BYTES: usize = 32 << 20;
const MAX_FILES: usize = 1000;
const MAX_WARNINGS: usize = 50;
const MAX_TILESETS: usize = 100;
/// Objects, and tiles that a tileset describes.
const MAX_DESCRIPTIONS: usize = 100_000;

struct MapReader<'a> {
    folder: &'a Folder,
    diagnostics: &'a mut Diagnostics,
    /// The files that have been read.
    tilesets: HashMap<PathBuf, Rc<Tileset>>,
    templates: HashMap<PathBuf, Rc<Object>>,
    /// The names of the unknown properties that have been reported.
    unknown_keys: HashSet<String>,
    used: Usage,
}

/// How much of each limit has been used.
#[derive(Default)]
struct Usage {
    warnings: usize,
    bytes: usize,
    layers: usize,
    tiles: usize,
    descriptions: usize,
}

/// The file that is being read.
struct File<'t> {
    folder: &'t Path,
    document: &'t Rc<SourceText>,
    syntax: Syntax,
}

enum ReadError<'t> {
    /// In the file that is being read.
    Here(TextFault<'t>),
    /// In one that it refers to.
    Elsewhere(Error),
}

impl<'t> From<TextFault<'t>> for ReadError<'t> {
    fn from(fault: TextFault<'t>) -> Self {
        Self::Here(fault)
    }
}

type Read<'t, T> = Result<T, ReadError<'t>>;

/// Reads the outermost element of one kind of file.
type ReadRoot<'a, T> = for<'t> fn(&mut MapReader<'a>, &File, &Element<'t>) -> Read<'t, T>;

pub(super) fn read_map(
    path: &Path,
    document: &Rc<SourceText>,
    folder: &Folder,
    diagnostics: &mut Diagnostics,
) -> Result<TiledMap, Error> {
    let mut reader = MapReader {
        folder,
        diagnostics,
        tilesets: HashMap::new(),
        templates: HashMap::new(),
        unknown_keys: HashSet::new(),
        used: Usage::default(),
    };
    reader.file(path, document, "map", MapReader::map)
}

impl<'a> MapReader<'a> {
    /// Warns about a `part` of the file.
    fn warn(&mut self, file: &File, part: &str, text: impl std::fmt::Display) {
        self.used.warnings += 1;
        if self.used.warnings <= MAX_WARNINGS {
            self.diagnostics.warn_at(&file.document.error(file.document.offset_of(part), text));
        }
    }

    /// Reads a file whose outermost element must be `kind`.
    fn file<T>(
        &mut self,
        path: &Path,
        document: &Rc<SourceText>,
        kind: &str,
        read: ReadRoot<'a, T>,
    ) -> Result<T, Error> {
        self.used.bytes += document.text.len();
        if self.used.bytes > MAX_BYTES {
            let most = MAX_BYTES >> 20;
            let cause = format!("a map with its tilesets and templates can be at most {most} MiB");
            return Err(Error::in_file(path, cause));
        }
        let locate = |(part, cause): TextFault| document.error(document.offset_of(part), cause);
        let syntax = Syntax::of(&document.text);
        let root = syntax.parse(&document.text, kind).map_err(locate)?;
        let file = File { folder: path.parent().unwrap_or(path), document, syntax };
        read(self, &file, &root).map_err(|error| match error {
            ReadError::Here(fault) => locate(fault),
            ReadError::Elsewhere(error) => error,
        })
    }

    /// Reads the file that `written` refers to, unless it is in the `cache`. Maps refer to templates
    /// and both refer to tilesets, so there can be no cycle.
    fn follow<'t, T>(
        &mut self,
        file: &File,
        written: &'t str,
        kind: &str,
        cache: fn(&mut Self) -> &mut HashMap<PathBuf, Rc<T>>,
        read: ReadRoot<'a, T>,
    ) -> Read<'t, Rc<T>> {
        let reference = file.syntax.unescaped(written)?;
        let path = find_file(self.folder, file.folder, &reference).map_err(|it| (written, it))?;
        let path = path.ok_or_else(|| (written, format!("there is no {kind} `{reference}`")))?;
        if let Some(known) = cache(self).get(&path) {
            return Ok(known.clone());
        } else if self.tilesets.len() + self.templates.len() >= MAX_FILES {
            return Err((written, format!("a map can refer to at most {MAX_FILES} files")).into());
        }
        let text = files::decode_text(&self.folder.read(&path).map_err(ReadError::Elsewhere)?);
        let document = Rc::new(SourceText::new(&path.display().to_string(), &text));
        let value = self.file(&path, &document, kind, read).map_err(ReadError::Elsewhere)?;
        Ok(cache(self).entry(path).or_insert(Rc::new(value)).clone())
    }

    fn map<'t>(&mut self, file: &File, map: &Element<'t>) -> Read<'t, TiledMap> {
        if let Some(other) = map.get("orientation").filter(|&it| it != "orthogonal") {
            let cause = format!("the map is {other}; in Tiled, make its orientation orthogonal");
            return Err((other, cause).into());
        }
        let is_infinite = matches!(map.get("infinite"), Some("1" | "true"));
        let size = if is_infinite { None } else { Some(size_in_tiles(map)?) };
        let tile_size = attributes::tile_size(map)?;
        let properties = self.properties(file, map, &SETTINGS)?;
        let tilesets = self.tilesets(file, map)?;
        let layers = self.layers(file, map, &tilesets, is_infinite)?;
        let unknown_keys = self.unknown_keys.drain().collect();
        Ok(TiledMap { size, tile_size, properties, unknown_keys, tilesets, layers })
    }

    fn template<'t>(&mut self, file: &File, template: &Element<'t>) -> Read<'t, Object> {
        let object = template.each("object").next();
        let object = object.ok_or((template.place, "the template has no object".into()))?;
        if let Some(other) = object.get("template") {
            return Err((other, "a template cannot have a template of its own".into()).into());
        }
        let tilesets = self.tilesets(file, template)?;
        self.object(file, object, &tilesets)
    }

    fn tilesets<'t>(&mut self, file: &File, parent: &Element<'t>) -> Read<'t, Tilesets> {
        let mut tilesets = Vec::new();
        for element in parent.each("tileset") {
            if tilesets.len() == MAX_TILESETS {
                let cause = format!("a map can have at most {MAX_TILESETS} tilesets");
                return Err((element.place, cause).into());
            }
            let first_gid: u32 = element.whole("firstgid")?;
            let tileset = match element.get("source") {
                Some(source) => {
                    self.follow(file, source, "tileset", |it| &mut it.tilesets, Self::tileset)?
                }
                None => Rc::new(self.tileset(file, element)?),
            };
            tilesets.push((first_gid, tileset));
        }
        tilesets.sort_by_key(|&(first_gid, _)| first_gid);
        Ok(Tilesets(tilesets))
    }

    fn tileset<'t>(&mut self, file: &File, tileset: &Element<'t>) -> Read<'t, Tileset> {
        let tile_size = attributes::tile_size(tileset)?;
        let name = file.spanned(tileset.get("name"))?;
        self.properties(file, tileset, &[])?;
        if let Some(animation) = tileset.each("tile").flat_map(|tile| tile.each("animation")).next()
        {
            self.warn(file, animation.place, "the animations of tiles are not used");
        }
        let image = |of: &Element<'t>| of.each("image").next()?.get("source");
        let name_of = |image: Option<&'t str>| image.map(|path| file.stem(path)).transpose();
        // The image of a tileset of one tile is that tile's.
        let only_image = image(tileset).filter(|_| tileset.get("tilecount") == Some("1"));
        let (mut tiles, mut images, mut solid) = (HashMap::new(), HashMap::new(), HashSet::new());
        if only_image.is_some() {
            tiles.insert(0, self.labels(file, &Element::default(), name_of(only_image)?)?);
        }
        for tile in tileset.each("tile") {
            let id = tile.whole("id")?;
            tiles.insert(id, self.labels(file, tile, name_of(image(tile).or(only_image))?)?);
            images.extend(file.tile_image(tile).map(|image| (id, image)));
            solid.extend(images::is_solid(tile).then_some(id));
        }
        tiles.retain(|_, labels| !labels.is_empty());
        let anchor = Anchor::of_alignment(tileset.get("objectalignment"));
        Ok(Tileset { name, tile_size, anchor, tiles, sheet: file.sheet(tileset), images, solid })
    }

    fn labels<'t>(
        &mut self,
        file: &File,
        of: &Element<'t>,
        name: Option<Rc<SpannedText>>,
    ) -> Result<Labels, TextFault<'t>> {
        self.used.descriptions += 1;
        if self.used.descriptions > MAX_DESCRIPTIONS {
            let cause = format!("a map can have at most {MAX_DESCRIPTIONS} objects");
            return Err((of.place, cause + " and kinds of tile"));
        }
        Ok(Labels {
            class: file.spanned(of.get("class").or(of.get("type")))?,
            properties: self.properties(file, of, &CLAUSES)?,
            name,
        })
    }
}

/// The file that `reference` means in the folder `from`, if there is one.
pub(super) fn find_file(
    folder: &Folder,
    from: &Path,
    reference: &str,
) -> Result<Option<PathBuf>, String> {
    // What is in a zip does not exist on disk. A pipe or a device would block for ever.
    Ok(folder.find(from, reference)?.filter(|path| path.is_file() || !path.exists()))
}

/// The width and height of a finite map, or of one of its layers.
fn size_in_tiles<'t>(of: &Element<'t>) -> Result<[u32; 2], TextFault<'t>> {
    let side = |name, what| match of.whole::<u64>(name)? {
        side if (1..=MAX_SIDE as u64).contains(&side) => Ok(side as u32),
        _ => Err((of.need(name)?, format!("a map has from 1 to {MAX_SIDE} {what}"))),
    };
    Ok([side("width", "columns")?, side("height", "rows")?])
}
