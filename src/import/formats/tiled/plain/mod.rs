//! A plain map: one that was drawn with tiles of its own, which have no classes of ours.
//!
//! The names of its layers say what is wall and what is floor, and its tiles' pictures are the
//! textures. Classes that mean something here still count. It may have been made for another
//! program, so whatever else it has is left out, and one warning tells it all.

mod finishing;
mod painter;
mod pictures;
mod roles;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use self::painter::Painter;
use self::pictures::{TilePictures, find_image};
use self::roles::{FlatLayer, Role};
use super::cell_grid::CellGrid;
use super::description::{Description, is_understood};
use super::model::{Labels, LayerContents, SOLID_KEYS, TileRef, TiledMap, Tileset};
use crate::import::assets::GameAssets;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::Folder;
use crate::import::formats::lvl::{GridSettings, SourceText};
use crate::import::wording::at_most;

/// The most of each kind that the warning names.
const MAX_NAMED: usize = 5;

/// Whether a map shows a tile that means nothing here, and that is no slip in a tileset of ours.
pub(super) fn is_plain(map: &TiledMap, folder: &Folder, game: &GameAssets) -> bool {
    let mut ours = HashMap::new();
    let mut is_plain = |tile: &TileRef, own: Option<&Labels>| {
        let mut description = Description::of_tile(tile);
        own.into_iter().for_each(|labels| description.add(labels));
        let TileRef { tileset, id, .. } = tile;
        let image = tileset.images.get(id);
        let in_sheet =
            tileset.sheet.as_ref().is_some_and(|it| it.tile_count.is_none_or(|count| *id < count));
        if !(in_sheet || image.is_some()) || !description.is_meaningless(game) {
            return false;
        }
        let has_picture = image.is_none_or(|image| find_image(folder, &image.file).is_ok());
        let is_unlabelled = description.class.is_none() && own.is_none_or(|it| it.name.is_none());
        is_unlabelled && has_picture
            || !*ours.entry(Rc::as_ptr(tileset)).or_insert_with(|| is_ours(tileset, game))
    };
    let mut seen = HashSet::new();
    FlatLayer::all(map).iter().filter(|flat| flat.is_visible).any(|flat| {
        match &flat.layer.contents {
            LayerContents::Objects(objects) => {
                objects.iter().filter(|it| it.is_visible).any(|object| {
                    object.tile.as_ref().is_some_and(|tile| is_plain(tile, Some(&object.labels)))
                })
            }
            _ => flat
                .gids()
                .filter(|&gid| seen.insert(gid))
                .any(|gid| map.tilesets.resolve(gid).is_some_and(|tile| is_plain(&tile, None))),
        }
    })
}

/// Whether most of the classes and the images' names in a tileset mean something here.
fn is_ours(tileset: &Tileset, game: &GameAssets) -> bool {
    let labels = tileset.tiles.values().filter_map(|it| it.class.as_ref().or(it.name.as_ref()));
    2 * labels.clone().filter(|label| is_understood(&label.text, game)).count() > labels.count()
}

/// The cells and the settings of the map at `path`. Its textures and scenery are added to `game`.
pub(super) fn paint(
    (map, path): (&TiledMap, &Path),
    document: &SourceText,
    folder: &Folder,
    game: &mut GameAssets,
    diagnostics: &mut Diagnostics,
) -> Result<(CellGrid, GridSettings), Error> {
    let mut settings = GridSettings::default();
    let refused =
        map.properties.iter().filter(|(key, it)| settings.set(key, &it.text, game).is_err());
    let unknown = map.unknown_keys.iter().map(String::as_str).filter(|it| !SOLID_KEYS.contains(it));
    let unused_keys = Vec::from_iter(refused.map(|&(key, _)| key).chain(unknown));

    let layers = FlatLayer::all(map);
    let roles = roles::roles(map, &layers);
    let mut painter = Painter::new(map, game, TilePictures::new(path, folder, game));
    let painted =
        layers.iter().zip(&roles).try_for_each(|(layer, &role)| painter.layer(layer, role));
    let scenery = painted.and_then(|()| painter.finish(map.tile_size[0], game));
    diagnostics.warn(path, warning(&painter, layers.iter().zip(roles), &unused_keys));

    let Painter { grid, pictures, .. } = painter;
    let (pixels, TilePictures { made, .. }) = (pictures.pixels(), pictures);
    game.own.tile_pixels = pixels;
    game.rules.things.extend(scenery.map_err(|(offset, cause)| document.error(offset, cause))?);
    game.own.pictures.extend(made);
    Ok((grid, settings))
}

fn quoted(names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    at_most(MAX_NAMED, names.into_iter().map(|name| format!("`{:.40}`", name.as_ref())))
}

/// Says how the map has been read.
fn warning<'m>(
    painter: &Painter,
    layers: impl Iterator<Item = (&'m FlatLayer<'m>, Role)>,
    unused_keys: &[&str],
) -> String {
    let layers = Vec::from_iter(layers);
    let with = |roles: &[Role]| {
        let layers = layers.iter().filter(|(flat, role)| roles.contains(role) && flat.has_tiles());
        quoted(layers.map(|(flat, _)| &flat.layer.name))
    };
    let clauses = |lists: &[(&str, Option<String>)]| {
        let clauses =
            lists.iter().filter_map(|(words, names)| Some(format!("{words} {}", names.as_ref()?)));
        Some(Vec::from_iter(clauses).join("; ")).filter(|text| !text.is_empty())
    };
    let read = clauses(&[
        ("walls from", painter.has_solid_tiles.then(|| "the tiles that collide".into())),
        ("walls from", with(&[Role::Wall, Role::Collision])),
        ("doors from", with(&[Role::Door])),
        ("floors from", with(&[Role::Floor, Role::Decal])),
    ]);
    let left_out = clauses(&[
        ("layers", with(&[Role::Unused])),
        ("objects", quoted(&painter.left_out)),
        ("doors", painter.has_loose_doors.then(|| "that are not between two walls".into())),
        ("properties", quoted(unused_keys)),
    ]);
    let unread = &painter.pictures.unread;
    let stand_ins = quoted(unread.keys()).zip(unread.values().next());
    let sentences = [
        Some("tiles with no class are read by their layers".to_owned() + &read.map(|it| format!(": {it}")).unwrap_or_default()),
        stand_ins.map(|(names, cause)| format!("The built-in art stands in for {names}: {cause}")),
        left_out.map(|left_out| format!("Left out: {left_out}")),
        painter.start.is_none().then(|| "No object is called `player`, so the start is near the middle".into()),
        Some("In Tiled, a Class such as `door`, `exit` or `watchman` gives a tile or an object a meaning".into()),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(". ")
}
