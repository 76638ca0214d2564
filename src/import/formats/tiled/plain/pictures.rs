//! Cuts a plain map's tiles out of their images, and makes textures and sprites of them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::hash::Fnv;
use crate::import::assets::GameAssets;
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::image::{Fit, Fitter, Image};
use crate::import::assets::picture::Picture;
use crate::import::files::Folder;
use crate::import::formats::tiled::model::{ImageFile, TileRef};
use crate::import::formats::tiled::reader::find_file;
use crate::pack::records::TEXTURE_SIZE as SIDE;

/// Different tiles in one map, where each way to flip one counts.
const MAX_TILES: usize = 4096;
/// That are decoded, cut out or made for one map: twice those of the largest image.
const MAX_PIXELS: usize = 128 << 20;
/// Tiles that show through one another in a cell.
const MAX_STACK: usize = 4;

/// The indexes of the tiles that show in a cell, from the lowest up.
pub(super) type Stack = Vec<usize>;

struct Tile {
    /// At the size of a texture, and flipped.
    picture: Picture,
    /// In the pixels of its image.
    size: [usize; 2],
    /// It stays the same when the image is redrawn, so saves keep their textures.
    id: u64,
    is_opaque: bool,
}

/// What a tile looks like.
#[derive(Clone, Copy)]
pub(super) enum Look {
    /// It is transparent all over.
    Blank,
    /// Its image cannot be read, or has no such tile.
    Unknown,
    /// The tile at this index.
    Tile(usize),
}

pub(super) struct TilePictures<'a> {
    folder: &'a Folder,
    fitter: Fitter<'a>,
    /// That of the map, which keeps its textures apart from those of a game's other maps.
    map_name: String,
    images: HashMap<(PathBuf, String), Option<Rc<Image>>>,
    tiles: Vec<Tile>,
    /// By a tileset's address, a tile's id and its flips.
    looks: HashMap<(usize, u32, [bool; 3]), Look>,
    /// Those of the game's earlier maps, and those of this one.
    pixels: [usize; 2],
    /// Why each image, by its reference, is not used.
    pub unread: BTreeMap<String, String>,
    /// By such paths as `textures/name.png`.
    pub made: BTreeMap<String, Picture>,
}

/// The file that an image is in. A path from its maker's machine may lead nowhere here, so it is
/// also looked for beside the file that names it.
pub(super) fn find_image(folder: &Folder, file: &ImageFile) -> Result<PathBuf, String> {
    let name = file.reference.rsplit(['/', '\\']).next().unwrap_or_default();
    match [&file.reference, name].map(|reference| find_file(folder, &file.folder, reference)) {
        [Ok(Some(path)), _] | [_, Ok(Some(path))] => Ok(path),
        [Err(cause), _] => Err(cause),
        _ => Err("there is no such file".into()),
    }
}

impl<'a> TilePictures<'a> {
    pub fn new(map: &Path, folder: &'a Folder, game: &'a GameAssets) -> Self {
        Self {
            folder,
            fitter: Fitter::new(&game.palette, Fit::of(game.has_glow())),
            map_name: map.file_stem().unwrap_or_default().to_string_lossy().into(),
            images: HashMap::new(),
            tiles: Vec::new(),
            looks: HashMap::new(),
            pixels: [game.own.tile_pixels, 0],
            unread: BTreeMap::new(),
            made: BTreeMap::new(),
        }
    }

    /// Those that have been handled for all of the game's maps so far.
    pub fn pixels(&self) -> usize {
        self.pixels.iter().sum()
    }

    fn spend(&mut self, pixels: usize) -> Result<(), String> {
        self.pixels[1] += pixels;
        if self.pixels[1] > MAX_PIXELS || self.pixels() > ArtBudget::BYTES {
            let [map, game] = [MAX_PIXELS, ArtBudget::BYTES].map(|most| most >> 20);
            let most = format!("{map} MiB for a map, and {game} MiB for a game");
            return Err(format!("images and their tiles can come to at most {most}"));
        }
        Ok(())
    }

    fn image(&mut self, file: &ImageFile) -> Result<Option<Rc<Image>>, String> {
        let key = (file.folder.clone(), file.reference.clone());
        if let Some(known) = self.images.get(&key) {
            return Ok(known.clone());
        }
        let bytes = find_image(self.folder, file)
            .and_then(|path| self.folder.read(&path).map_err(|error| error.to_string()));
        self.spend(bytes.as_deref().map_or(0, |bytes| Image::pixels_in_png(bytes).unwrap_or(0)))?;
        let image = bytes.and_then(|bytes| Image::from_png(&bytes));
        let image = image.map_err(|cause| self.unread.insert(file.reference.clone(), cause));
        Ok(self.images.entry(key).or_insert(image.ok().map(Rc::new)).clone())
    }

    pub fn look(&mut self, tile: &TileRef) -> Result<Look, String> {
        let key = (Rc::as_ptr(&tile.tileset).addr(), tile.id, tile.flips);
        if let Some(&known) = self.looks.get(&key) {
            return Ok(known);
        } else if self.looks.len() == MAX_TILES {
            return Err(format!("a map can show at most {MAX_TILES} different tiles"));
        }
        let look = match self.cut_out(tile)? {
            None => Look::Unknown,
            Some(tile) if tile.picture.pixels().iter().all(Option::is_none) => Look::Blank,
            Some(tile) => {
                self.tiles.push(tile);
                Look::Tile(self.tiles.len() - 1)
            }
        };
        Ok(*self.looks.entry(key).or_insert(look))
    }

    fn cut_out(
        &mut self,
        &TileRef { ref tileset, id, flips }: &TileRef,
    ) -> Result<Option<Tile>, String> {
        let own = tileset.images.get(&id);
        let Some(file) = own.map(|it| &it.file).or(tileset.sheet.as_ref().map(|it| &it.file))
        else {
            return Ok(None);
        };
        let Some(image) = self.image(file)? else { return Ok(None) };
        let (corner, size) = match (own, &tileset.sheet) {
            (Some(own), _) => (own.corner.map(u64::from), own.size.map(u64::from)),
            (None, Some(sheet)) => {
                let [margin, spacing] = [sheet.margin, sheet.spacing].map(u64::from);
                let size = tileset.tile_size.map(u64::from);
                let fit =
                    (image.width as u64 + spacing).saturating_sub(margin) / (size[0] + spacing);
                let columns = sheet.columns.map_or(fit.max(1), |columns| columns.get().into());
                let place = [u64::from(id) % columns, u64::from(id) / columns];
                ([0, 1].map(|axis| margin + place[axis] * (size[axis] + spacing)), size)
            }
            (None, None) => return Ok(None),
        };
        let Some(part) = image.cut_out(corner, size, file.clear_colour) else { return Ok(None) };
        self.spend(part.width * part.height + SIDE * SIDE)?;
        let upright = self.fitter.picture_of(&part.scaled(SIDE, SIDE));
        let [is_transposed, mirrors_x, mirrors_y] = flips;
        let picture = Picture::from_fn(SIDE, SIDE, |x, y| {
            let mirrored = |at, mirrors| if mirrors { SIDE - 1 - at } else { at };
            let (x, y) = (mirrored(x, mirrors_x), mirrored(y, mirrors_y));
            if is_transposed { upright.get(y, x) } else { upright.get(x, y) }
        });
        let mut hash = Fnv::new();
        let name = tileset.name.as_ref().map_or("", |name| &name.text);
        hash.write(
            format!("{} {name} {} {id} {flips:?}", self.map_name, file.reference).as_bytes(),
        );
        let size =
            if is_transposed { [part.height, part.width] } else { [part.width, part.height] };
        let is_opaque = picture.pixels().iter().all(Option::is_some);
        Ok(Some(Tile { picture, size, id: hash.finish(), is_opaque }))
    }

    /// Lays the tile at `index` over a stack.
    pub fn push(&self, stack: &mut Stack, index: usize) {
        if self.tiles[index].is_opaque {
            stack.clear();
        } else if stack.len() == MAX_STACK {
            stack.remove(1);
        }
        stack.push(index);
    }

    /// Keeps the picture that `make` makes of a `stack`, in a `folder` of art, and gives its name.
    fn keep(
        &mut self,
        folder: &str,
        stack: &[usize],
        make: impl FnOnce(&[Tile]) -> Picture,
    ) -> Result<String, String> {
        let mut hash = Fnv::new();
        stack.iter().for_each(|&index| hash.write(&self.tiles[index].id.to_le_bytes()));
        let name = format!("tile_{:016x}", hash.finish());
        let path = format!("{folder}/{name}.png");
        if !self.made.contains_key(&path) {
            self.spend(SIDE * SIDE)?;
            self.made.insert(path, make(&self.tiles));
        }
        Ok(name)
    }

    /// The name of a texture for each of `stacks` that has any tile. Beyond the `most` commonest, a
    /// stack loses its upper tiles until it is one of those, or else is shown as the commonest.
    pub fn textures(
        &mut self,
        stacks: &[&Stack],
        most: usize,
    ) -> Result<Vec<Option<String>>, String> {
        let mut counts = BTreeMap::<&[usize], usize>::new();
        for stack in stacks.iter().filter(|stack| !stack.is_empty()) {
            *counts.entry(stack).or_default() += 1;
        }
        let mut kept = Vec::from_iter(counts);
        kept.sort_by_key(|&(_, count)| Reverse(count));
        let mut names = HashMap::new();
        for &(stack, _) in kept.iter().take(most) {
            names.insert(stack, self.keep("textures", stack, |tiles| composite(tiles, stack))?);
        }
        let name = |stack: &&Stack| {
            let lower = (1..=stack.len()).rev().find_map(|height| names.get(&stack[..height]));
            stack.first().and_then(|_| lower.or(names.get(kept.first()?.0))).cloned()
        };
        Ok(stacks.iter().map(name).collect())
    }

    /// The name of a sprite of the tile at `index`. It stands on the floor and keeps its shape, and is
    /// no larger than a cell, whose side is so many pixels of its image.
    pub fn sprite(&mut self, index: usize, cell_side: u32) -> Result<String, String> {
        self.keep("sprites", &[index], |tiles| {
            let Tile { picture, size, .. } = &tiles[index];
            let longest = size[0].max(size[1]).max(cell_side as usize);
            let [width, height] = size.map(|side| (side * SIDE / longest).max(1));
            let pixel = |x, y| picture.get(x * SIDE / width, y * SIDE / height);
            let figure = Picture::from_fn(width, height, pixel).fitted(SIDE);
            let mut sprite = Picture::blank();
            sprite.draw(
                &figure,
                [(SIDE - figure.width) / 2, SIDE - figure.height].map(|it| it as i32),
            );
            sprite
        })
    }
}

/// What is still transparent gets the commonest colour of the rest.
fn composite(tiles: &[Tile], stack: &[usize]) -> Picture {
    let mut picture = Picture::blank();
    stack.iter().for_each(|&index| picture.draw(&tiles[index].picture, [0, 0]));
    let mut uses = [0; 256];
    picture.pixels().iter().flatten().for_each(|&colour| uses[usize::from(colour)] += 1);
    let commonest = (0..=u8::MAX).max_by_key(|&colour| uses[usize::from(colour)]);
    Picture::from_fn(SIDE, SIDE, |x, y| picture.get(x, y).or(commonest))
}
