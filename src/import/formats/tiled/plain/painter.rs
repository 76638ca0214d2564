//! Gathers what a plain map has in each cell, from its lowest layer up.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use super::pictures::{Look, Stack, TilePictures};
use super::roles::{FlatLayer, Role, start_rank};
use crate::import::assets::GameAssets;
use crate::import::files::folded;
use crate::import::formats::lvl::{CellSpec, Ground};
use crate::import::formats::tiled::cell_grid::{CellGrid, EMPTY, PlacementError, blend};
use crate::import::formats::tiled::description::{
    Description, Orientation, is_bare_texture, is_understood,
};
use crate::import::formats::tiled::layers::MAX_FAULTS_MET;
use crate::import::formats::tiled::model::{
    Chunk, Labels, LayerContents, Object, ObjectShape, TileRef, TiledMap,
};
use crate::import::formats::tiled::outline::TileCoords;
use crate::math::Angle;

/// The offset in the map's text of what passes a limit, and the cause.
pub(super) type LimitError = (usize, String);

#[derive(Default)]
pub(super) struct PlainCell {
    pub offset: usize,
    pub floor: Stack,
    pub wall: Stack,
    pub ceiling: Stack,
    pub sprite: Option<usize>,
    pub is_solid: bool,
    /// Whether a tile stands in it as a wall, even one whose picture is unknown.
    pub has_wall: bool,
    pub is_door: bool,
    /// What the classes of its tiles and objects say.
    pub spec: CellSpec,
    /// Whether those name the texture of its wall or door.
    pub names_texture: bool,
}

/// What a tile or an object is, in whichever layer.
struct Meaning {
    look: Option<Look>,
    spec: CellSpec,
    names_texture: bool,
    /// In place of its layer's.
    role: Option<Role>,
    is_solid: bool,
    /// How surely it is the start, and the way that the player then faces.
    start: Option<(u8, Angle)>,
}

pub(super) struct Painter<'a> {
    map: &'a TiledMap,
    game: &'a GameAssets,
    pub pictures: TilePictures<'a>,
    /// It has only the map's bounds so far.
    pub grid: CellGrid,
    pub cells: BTreeMap<TileCoords, PlainCell>,
    /// The first of the surest starts, with its rank.
    pub start: Option<(u8, TileCoords, Angle)>,
    /// The names or classes of the objects that are left out.
    pub left_out: BTreeSet<String>,
    /// Whether a tileset's marks have made any cell solid.
    pub has_solid_tiles: bool,
    pub has_loose_doors: bool,
    /// By GID.
    meanings: HashMap<u32, Rc<Meaning>>,
    faults_met: usize,
}

impl<'a> Painter<'a> {
    pub fn new(map: &'a TiledMap, game: &'a GameAssets, pictures: TilePictures<'a>) -> Self {
        Self {
            map,
            game,
            pictures,
            grid: CellGrid::new(map.size),
            cells: BTreeMap::new(),
            start: None,
            left_out: BTreeSet::new(),
            has_solid_tiles: false,
            has_loose_doors: false,
            meanings: HashMap::new(),
            faults_met: 0,
        }
    }

    pub fn layer(&mut self, flat: &FlatLayer, role: Role) -> Result<(), LimitError> {
        match &flat.layer.contents {
            LayerContents::Tiles(chunks) if role != Role::Unused => {
                let [right, down] = self.map.cells_of_shift(flat.shift);
                chunks.iter().flat_map(Chunk::tiles).try_for_each(|([x, y], gid, offset)| {
                    self.tile([x + right, y + down], gid, role, offset).map_err(|it| (offset, it))
                })
            }
            LayerContents::Objects(objects) => objects.iter().try_for_each(|object| {
                self.object(object, flat, role).map_err(|cause| (object.offset, cause))
            }),
            _ => Ok(()),
        }
    }

    fn tile(
        &mut self,
        coords: TileCoords,
        gid: u32,
        role: Role,
        offset: usize,
    ) -> Result<(), String> {
        let meaning = match (self.meanings.get(&gid), self.map.tilesets.resolve(gid)) {
            (Some(known), _) => known.clone(),
            (None, Some(tile)) => {
                let meaning = Rc::new(self.meaning(Some(&tile), None, Angle::ZERO)?);
                self.meanings.entry(gid).or_insert(meaning).clone()
            }
            (None, None) => return Ok(()),
        };
        self.put(coords, &meaning, role, offset)
    }

    fn object(&mut self, object: &Object, flat: &FlatLayer, role: Role) -> Result<(), String> {
        let (outline, labels) = (object.outline(flat.shift), &object.labels);
        let meaning = self.meaning(object.tile.as_ref(), Some(labels), outline.clockwise)?;
        let label = labels.name.as_ref().or(labels.class.as_ref());
        let role = match object.shape {
            ObjectShape::Text => return Ok(()),
            ObjectShape::Polyline => None,
            // The start is often hidden with the other marks that only a program reads.
            _ if meaning.start.is_some() => Some(Role::Start),
            _ if role == Role::Unused || !object.is_visible => None,
            _ if meaning.look.is_some() || meaning.spec != CellSpec::default() => Some(role),
            // A layer of obstacles may have named enemies too.
            ObjectShape::Rectangle
                if role.is_solid() && label.is_none() || meaning.role.is_some() =>
            {
                Some(Role::Collision)
            }
            _ => Some(role).filter(|&role| role == Role::Start && label.is_none()),
        };
        let Some(role) = role else {
            self.left_out.extend(label.map(|label| label.text.clone()));
            return Ok(());
        };
        let is_sprite = matches!(meaning.role.unwrap_or(role), Role::Sprite | Role::SolidSprite);
        let is_single = role == Role::Start
            || meaning.spec.thing.is_some()
            || is_sprite && meaning.look.is_some();
        let cells = match is_single {
            true => vec![outline.middle_cell(self.map.tile_size)],
            false => self.grid.cells_under(&outline, self.map.tile_size)?,
        };
        cells.into_iter().try_for_each(|coords| self.put(coords, &meaning, role, object.offset))
    }

    /// Of a `tile`, or of an object with its `own` labels.
    fn meaning(
        &mut self,
        tile: Option<&TileRef>,
        own: Option<&Labels>,
        clockwise: Angle,
    ) -> Result<Meaning, String> {
        let look = tile.map(|tile| self.pictures.look(tile)).transpose()?;
        let has_picture = matches!(look, Some(Look::Tile(_)));
        let mut description = tile.map(Description::of_tile).unwrap_or_default();
        let of_image = description.names.first().and_then(|name| start_rank(&name.text));
        if has_picture {
            description.names.clear();
        }
        own.into_iter().for_each(|labels| description.add(labels));
        let labels =
            Vec::from_iter(description.class.iter().chain(&description.names).map(|it| &*it.text));
        let rank = labels
            .iter()
            .filter_map(|label| start_rank(label))
            .chain(of_image.filter(|_| own.is_some()))
            .max();
        let role = labels.iter().find_map(|label| match (&*folded(label), Role::named(label)) {
            ("floor" | "ground" | "ceiling", role) if tile.is_some() => role,
            (_, Some(Role::Wall | Role::Collision)) => Some(Role::Wall),
            _ => None,
        });

        // A class that only happens to be the name of one of the game's textures does not hide a picture.
        let counts = |text: &str| {
            is_understood(text, self.game) && !(has_picture && is_bare_texture(text, self.game))
        };
        description.class = description.class.filter(|class| counts(&class.text));
        description.names.retain(|name| counts(&name.text));
        let orientation = Orientation::of(tile, clockwise);
        // Another program's properties may have our names.
        let without_properties = Description { properties: Vec::new(), ..description.clone() };
        let spec = self
            .spec(&description, orientation)
            .or_else(|| self.spec(&without_properties, orientation));
        let mut spec = spec.unwrap_or_default();

        let names_texture = spec.structure.as_ref().is_some_and(|(_, texture)| {
            description.texts().any(|it| folded(&it.text).contains(texture))
        });
        let start = match spec.start.take() {
            Some(facing) => Some((rank.unwrap_or(u8::MAX), facing)),
            None => rank.map(|rank| (rank, Angle::ZERO)),
        };
        let is_solid = tile.is_some_and(|tile| tile.tileset.solid.contains(&tile.id));
        Ok(Meaning { look, spec, names_texture, role, is_solid, start })
    }

    /// There is none if any part of it is at fault.
    fn spec(&mut self, description: &Description, orientation: Orientation) -> Option<CellSpec> {
        if self.faults_met > MAX_FAULTS_MET {
            return None;
        }
        let (spec, faults) = description.spec(orientation, self.game)?;
        self.faults_met += faults.len();
        faults.is_empty().then_some(spec)
    }

    /// What is outside the map is left out.
    fn put(
        &mut self,
        coords: TileCoords,
        meaning: &Meaning,
        role: Role,
        offset: usize,
    ) -> Result<(), String> {
        let Meaning { look, spec, .. } = meaning;
        let is_blank = matches!(look, Some(Look::Blank)) && *spec == CellSpec::default();
        if is_blank
            && !meaning.is_solid
            && meaning.role.is_none()
            && role != Role::Collision
            && meaning.start.is_none()
        {
            return Ok(());
        }
        match self.grid.put(coords, EMPTY, offset) {
            Ok(()) => {}
            Err(PlacementError::Limit(cause)) => return Err(cause),
            Err(PlacementError::Outside | PlacementError::Taken) => return Ok(()),
        }
        if let Some((rank, facing)) =
            meaning.start.or((role == Role::Start).then_some((0, Angle::ZERO)))
        {
            if self.start.is_none_or(|(best, ..)| rank > best) {
                self.start = Some((rank, coords, facing));
            }
            return Ok(());
        }
        let cell = self
            .cells
            .entry(coords)
            .or_insert_with(|| PlainCell { offset, ..PlainCell::default() });
        if *spec != CellSpec::default() {
            cell.spec = blend(&cell.spec, spec);
        }
        let is_shown_by_class = spec.thing.is_some()
            || spec.arrow.is_some()
            || !matches!(spec.ground, Ground { floor: None, ceiling: None, .. });
        let role = match meaning.role {
            _ if spec.structure.is_some() => {
                cell.names_texture = meaning.names_texture;
                Role::Wall
            }
            _ if is_shown_by_class || look.is_none() && role != Role::Collision => return Ok(()),
            Some(own) if look.is_some() && role != Role::Collision => own,
            _ if role == Role::Decal && cell.has_wall => Role::Wall,
            _ => role,
        };
        cell.is_solid |= role.is_solid() || meaning.is_solid;
        self.has_solid_tiles |= meaning.is_solid;
        cell.is_door |= role == Role::Door;
        cell.has_wall |= look.is_some() && matches!(role, Role::Wall | Role::Door);
        if let Some(Look::Tile(index)) = *look {
            match role {
                Role::Wall | Role::Door => self.pictures.push(&mut cell.wall, index),
                Role::Floor | Role::Decal => self.pictures.push(&mut cell.floor, index),
                Role::Ceiling => self.pictures.push(&mut cell.ceiling, index),
                Role::Sprite | Role::SolidSprite => cell.sprite = Some(index),
                Role::Collision | Role::Start | Role::Unused => {}
            }
        }
        Ok(())
    }
}
