//! Checks a map and the files that it refers to against the limits, and makes copies for the crate.
//!
//! A copy has only what gives a level its meaning. In it, a reference is the number of another copy,
//! a text is the number of a quote, and tiles are CSV.

mod attributes;
mod layers;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tiled::ObjectAlignment;

pub(super) use self::layers::{Block, MAX_TILES, Sheet};
use super::quotes::{Quotes, stem};
use super::xml::{Element, unescaped};
use crate::import::diagnostics::Remarks;
use crate::import::error::Error;
use crate::import::files::{self, Folder};
use crate::import::formats::lvl::{CLAUSES, Document, Fault, SETTINGS};
use crate::pack::records::MAX_SIDE;

/// For a map with all its tilesets and templates.
const MAX_BYTES: usize = 32 << 20;
const MAX_FILES: usize = 1000;
const MAX_WARNINGS: usize = 50;
const MAX_TILESETS: usize = 100;
/// Objects, and tiles that a tileset describes.
const MAX_DESCRIPTIONS: usize = 100_000;

#[derive(Default)]
pub(super) struct Screened {
    /// The map's own is the last.
    pub copies: Vec<String>,
    pub quotes: Quotes,
    /// By the `id` of each layer in the copy. That of an object is its offset in the map's text.
    pub sheets: Vec<Sheet>,
}

struct Screen<'a> {
    folder: &'a Folder,
    remarks: &'a mut Remarks,
    done: Screened,
    /// The number of the copy of each file, by its path and its outermost element.
    numbers: HashMap<(PathBuf, &'static str), usize>,
    /// The names of the properties that have been remarked on.
    strangers: HashSet<String>,
    /// What has been used of each limit.
    warnings: usize,
    bytes: usize,
    tiles: usize,
    descriptions: usize,
}

/// The file that is being screened.
struct File<'t> {
    folder: &'t Path,
    document: &'t Rc<Document>,
}

/// Why screening ends.
enum Stop<'t> {
    Here(Fault<'t>),
    Elsewhere(Error),
}

impl<'t> From<Fault<'t>> for Stop<'t> {
    fn from(fault: Fault<'t>) -> Self {
        Self::Here(fault)
    }
}

/// The XML that stands for something in a copy.
type Copied<'t> = Result<String, Stop<'t>>;

impl Screened {
    pub fn of_map(
        path: &Path,
        document: &Rc<Document>,
        folder: &Folder,
        remarks: &mut Remarks,
    ) -> Result<Self, Error> {
        let mut screen = Screen {
            folder,
            remarks,
            done: Self::default(),
            numbers: HashMap::new(),
            strangers: HashSet::new(),
            warnings: 0,
            bytes: 0,
            tiles: 0,
            descriptions: 0,
        };
        screen.file(path, document, "map").map(|_| screen.done)
    }
}

impl Screen<'_> {
    /// Warns of a `part` of the file.
    fn warn(&mut self, file: &File, part: &str, text: impl std::fmt::Display) {
        self.warnings += 1;
        if self.warnings <= MAX_WARNINGS {
            self.remarks.warn_of(&file.document.error(file.document.offset_of(part), text));
        }
    }

    /// Copies a file whose outermost element must be `kind`, and gives the copy's number.
    fn file(&mut self, path: &Path, document: &Rc<Document>, kind: &str) -> Result<usize, Error> {
        self.bytes += document.text.len();
        if self.bytes > MAX_BYTES {
            let most = MAX_BYTES >> 20;
            let cause = format!("a map with its tilesets and templates can be at most {most} MiB");
            return Err(Error::in_file(path, cause));
        } else if document.text.trim_start().starts_with('{') {
            let cause = format!("this {kind} is JSON, which is not read; in Tiled, save it as XML");
            return Err(Error::in_file(path, cause + " (.tmx, .tsx or .tx)"));
        }
        let file = File { folder: path.parent().unwrap_or(path), document };
        let copy = Element::parse(&document.text).map_err(Stop::Here).and_then(|root| match kind {
            _ if root.name != kind => {
                Err((root.name, format!("a Tiled {kind} begins with `<{kind}>`")).into())
            }
            "map" => self.map(&file, &root),
            "tileset" => self.tileset(&file, &root, ""),
            _ => self.template(&file, &root),
        });
        self.done.copies.push(copy.map_err(|stop| match stop {
            Stop::Here((part, cause)) => document.error(document.offset_of(part), cause),
            Stop::Elsewhere(error) => error,
        })?);
        Ok(self.done.copies.len() - 1)
    }

    /// The number of the copy of the file that `written` refers to. Maps refer to templates and both
    /// refer to tilesets, so there can be no circle.
    fn follow<'t>(
        &mut self,
        file: &File,
        written: &'t str,
        kind: &'static str,
    ) -> Result<usize, Stop<'t>> {
        let reference = unescaped(written)?;
        let found = self.folder.find(file.folder, &reference).map_err(|cause| (written, cause))?;
        // What is in a zip does not exist on disk. A pipe or a device would be waited on for ever.
        let path = found.filter(|path| path.is_file() || !path.exists());
        let path = path.ok_or_else(|| (written, format!("there is no {kind} `{reference}`")))?;
        if let Some(&number) = self.numbers.get(&(path.clone(), kind)) {
            return Ok(number);
        } else if self.numbers.len() >= MAX_FILES {
            return Err((written, format!("a map can refer to at most {MAX_FILES} files")).into());
        }
        let text = files::decode_text(&self.folder.read(&path).map_err(Stop::Elsewhere)?);
        let document = Rc::new(Document::new(&path.display().to_string(), &text));
        let number = self.file(&path, &document, kind).map_err(Stop::Elsewhere)?;
        self.numbers.insert((path, kind), number);
        Ok(number)
    }

    fn map<'t>(&mut self, file: &File, map: &Element<'t>) -> Copied<'t> {
        if let Some(other) = map.get("orientation").filter(|&it| it != "orthogonal") {
            let cause = format!("the map is {other}; in Tiled, make its orientation orthogonal");
            return Err((other, cause).into());
        }
        let is_infinite = map.get("infinite") == Some("1");
        let sides =
            if is_infinite { String::from(r#" width="1" height="1""#) } else { sides(map)? };
        Ok(format!(
            r#"<map version="1" orientation="orthogonal" infinite="{}"{sides}{}>{}{}{}</map>"#,
            u8::from(is_infinite),
            attributes::tile_size(map)?,
            self.properties(file, map, &SETTINGS)?,
            self.tilesets(file, map)?,
            self.layers(file, map, is_infinite)?,
        ))
    }

    fn template<'t>(&mut self, file: &File, template: &Element<'t>) -> Copied<'t> {
        let object = template.each("object").next();
        let object = object.ok_or((template.name, "the template has no object".into()))?;
        if let Some(other) = object.get("template") {
            return Err((other, "a template cannot have a template of its own".into()).into());
        }
        let (tilesets, object) = (self.tilesets(file, template)?, self.object(file, object)?);
        Ok(format!("<template>{tilesets}{object}</template>"))
    }

    fn tilesets<'t>(&mut self, file: &File, parent: &Element<'t>) -> Copied<'t> {
        let mut copies = Vec::new();
        for tileset in parent.each("tileset") {
            if copies.len() == MAX_TILESETS {
                let cause = format!("a map can have at most {MAX_TILESETS} tilesets");
                return Err((tileset.name, cause).into());
            }
            let first: u32 = tileset.whole("firstgid")?;
            let own = format!(r#" firstgid="{first}""#);
            let copy = match tileset.get("source") {
                Some(source) => {
                    format!(r#"<tileset{own} source="{}"/>"#, self.follow(file, source, "tileset")?)
                }
                None => self.tileset(file, tileset, &own)?,
            };
            copies.push((first, copy));
        }
        copies.sort_by_key(|&(first, _)| first);
        Ok(copies.into_iter().map(|(_, copy)| copy).collect())
    }

    /// With no count and no image of its own, the crate makes no tiles but those that are described.
    fn tileset<'t>(&mut self, file: &File, tileset: &Element<'t>, first: &str) -> Copied<'t> {
        let alignment = tileset.get("objectalignment").and_then(|it| it.parse().ok());
        let mut copy = format!(
            r#"<tileset{first} tilecount="0" columns="0" objectalignment="{}"{}{}>"#,
            alignment.unwrap_or(ObjectAlignment::Unspecified),
            attributes::tile_size(tileset)?,
            self.quoted(file, "name", tileset.get("name"))?,
        );
        self.properties(file, tileset, &[])?;
        if let Some(animation) = tileset.each("tile").flat_map(|tile| tile.each("animation")).next()
        {
            self.warn(file, animation.name, "the animations of tiles are not used");
        }
        let image = |of: &Element<'t>| of.each("image").next()?.get("source").map(stem);
        // The image of a tileset of one tile is that tile's.
        let whole = image(tileset).filter(|_| tileset.get("tilecount") == Some("1"));
        if whole.is_some() {
            copy += &self.tile(file, &Element::default(), 0, whole)?;
        }
        for tile in tileset.each("tile") {
            copy += &self.tile(file, tile, tile.whole("id")?, image(tile).or(whole))?;
        }
        Ok(copy + "</tileset>")
    }

    fn tile<'t>(
        &mut self,
        file: &File,
        tile: &Element<'t>,
        id: u32,
        image: Option<&'t str>,
    ) -> Copied<'t> {
        let (class, properties) = self.description(file, tile)?;
        let image = match self.quoted(file, "source", image)? {
            source if source.is_empty() => source,
            source => format!(r#"<image{source} width="1" height="1"/>"#),
        };
        Ok(format!(r#"<tile id="{id}"{class}>{properties}{image}</tile>"#))
    }

    /// The class and the properties of a tile or an object.
    fn description<'t>(
        &mut self,
        file: &File,
        of: &Element<'t>,
    ) -> Result<(String, String), Fault<'t>> {
        self.descriptions += 1;
        if self.descriptions > MAX_DESCRIPTIONS {
            let cause = format!("a map can have at most {MAX_DESCRIPTIONS} objects");
            return Err((of.name, cause + " and kinds of tile"));
        }
        let class = self.quoted(file, "type", of.get("class").or(of.get("type")))?;
        Ok((class, self.properties(file, of, &CLAUSES)?))
    }
}

/// The width and height of a map that is not infinite, or of one of its layers.
fn sides<'t>(of: &Element<'t>) -> Result<String, Fault<'t>> {
    let side = |name, what| match of.whole::<u64>(name)? {
        side if (1..=MAX_SIDE as u64).contains(&side) => Ok(format!(r#" {name}="{side}""#)),
        _ => Err((of.need(name)?, format!("a map has from 1 to {MAX_SIDE} {what}"))),
    };
    Ok(side("width", "columns")? + &side("height", "rows")?)
}
