//! The options with which the program and the tools choose a map and a view of it.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use fixed::types::I16F16;

use crate::import::formats::wad;
use crate::import::{Error, Options, PackBuf, Source};
use crate::{Angle, Engine, FieldOfView, Pack, PlaceError, Point, Pose, Setup, Things};

/// What to open.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct SourceArgs {
    /// A game's folder; a .lvl, .tmx, .tmj or .udmf level; a pack; WADs, PK3s and resource folders
    /// in load order; a Wolfenstein 3D set, by its folder or one of its files, and then its mods;
    /// or a zip of one of those [default: the built-in game]
    #[arg(value_name = "SOURCE")]
    pub paths: Vec<PathBuf>,

    /// The palette of a Wolfenstein 3D set: 768 raw bytes, JASC-PAL or GIMP text, or its .EXE
    #[arg(long, value_name = "FILE")]
    pub palette: Option<PathBuf>,
}

impl SourceArgs {
    /// The options besides the paths.
    pub fn options(&self) -> Options {
        Options { palette: self.palette.clone() }
    }

    /// Opens the source, and prints its warnings on standard error.
    pub fn open(&self) -> Result<Source, Error> {
        let source = Source::open(&self.paths, &self.options())?;
        source.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
        Ok(source)
    }
}

/// Which map, and what is in it.
#[derive(Clone, Debug, clap::Args)]
pub struct MapArgs {
    /// What to open
    #[command(flatten)]
    pub source: SourceArgs,

    /// A map's name, or its number from 1 [default: the first]
    #[arg(long, value_name = "M")]
    pub map: Option<String>,

    /// The numbers after Doom's -warp
    #[arg(long, hide = true, value_delimiter = ',', conflicts_with = "map")]
    warp: Vec<u8>,

    /// Which things are there; decor is everything but monsters
    #[arg(long, default_value = "all", ignore_case = true, value_parser = things())]
    pub things: Things,
}

impl MapArgs {
    /// The source, and the index of the map in it.
    pub fn find(&self) -> Result<(Source, usize), Error> {
        let source = self.source.open()?;
        let names = match self.warp[..] {
            [episode, map, ..] => vec![format!("E{episode}M{map}")],
            [number] => vec![format!("MAP{number:02}"), format!("E{number}M1")],
            [] => Vec::from_iter(self.map.clone()),
        };
        let found = names.iter().map(|name| source.find_map(name));
        let index = found
            .reduce(|first, other| first.or_else(|fault| other.or(Err(fault))))
            .unwrap_or(Ok(0))?;
        Ok((source, index))
    }

    /// Whether a map was asked for.
    pub fn is_chosen(&self) -> bool {
        self.map.is_some() || !self.warp.is_empty()
    }

    /// The map's pack.
    pub fn pack(&self) -> Result<PackBuf, Error> {
        self.find().and_then(|(source, index)| source.pack(index))
    }

    /// The things that were asked for, on the hardest skill.
    pub fn setup(&self) -> Setup {
        Setup { things: self.things, ..Setup::default() }
    }
}

/// Where to look from.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct ViewArgs {
    /// Where the eye is, in cells east and south of a grid's corner, or in a sector map's own units
    /// east and north [default: the start]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = point)]
    pub at: Option<Point>,

    /// Degrees counter-clockwise from east [default: the start's]
    #[arg(long, value_name = "DEG", allow_hyphen_values = true, value_parser = angle)]
    pub angle: Option<Angle>,

    /// The field of view, from 45 to 100 degrees [default: the map's own]
    #[arg(long, value_name = "DEG", value_parser = field_of_view)]
    pub fov: Option<FieldOfView>,
}

impl ViewArgs {
    /// The place that was asked for, in cells.
    fn eye(&self, engine: &Engine) -> Option<Point> {
        let is_in_units = engine.game.pack.level.sector_map().is_some();
        self.at.map(|at| if is_in_units { wad::point(at.x, at.y) } else { at })
    }

    /// The options that would put the eye where it is now.
    pub fn of_eye(engine: &Engine) -> String {
        let Pose { position: Point { x, y }, facing } = engine.eye();
        let degrees = facing.degrees().round().to_num::<i32>().rem_euclid(360);
        match engine.game.pack.level.sector_map.is_empty() {
            true => format!("--at {x:.2},{y:.2} --angle {degrees}"),
            false => {
                let [east, north] = [x, -y].map(|cells| (cells.to_bits() + 512) >> 10);
                format!("--at {east},{north} --angle {degrees}")
            }
        }
    }

    /// Sets the field of view, and puts the eye exactly where it was asked for.
    pub fn place_eye(&self, engine: &mut Engine) -> Result<(), Error> {
        // With the player there too, the weapon and the gauge are as they would be. An eye may be
        // where a player cannot.
        self.place_player(engine).ok();
        let facing = engine.player().facing;
        let eye = self.eye(engine).map(|position| Pose { position, facing });
        engine.set_eye(eye).map_err(|cause| self.misplaced(engine, cause))
    }

    /// Sets the field of view, and puts the player as near as walls allow to the eye asked for.
    pub fn place_player(&self, engine: &mut Engine) -> Result<(), Error> {
        engine.set_field_of_view(self.fov.unwrap_or(engine.field_of_view()));
        let facing = self.angle.unwrap_or(engine.player().facing);
        engine.face(facing);
        let Some(eye) = self.eye(engine) else { return Ok(()) };
        let placed = engine.place_player(Pose { position: eye, facing });
        placed.map_err(|cause| self.misplaced(engine, cause))?;
        // With a wall just ahead, the player stays at the eye's own place.
        let position = eye.moved(facing, engine.game.pack.rules.eye_setback);
        engine.place_player(Pose { position, facing }).ok();
        Ok(())
    }

    fn misplaced(&self, engine: &Engine, cause: PlaceError) -> Error {
        let (Point { x, y }, level) = (self.at.unwrap_or_default(), engine.game.pack.level);
        let size = level.sector_map().map_or_else(
            || format!("the map is {}×{} cells", level.layout.width, level.layout.height),
            |sector_map| {
                let [west, north] = sector_map.header.first_block.map(|cell| 64 * i32::from(cell));
                let [across, down] = sector_map.header.blocks.map(|cells| 64 * i32::from(cells));
                format!("the map is from {west},{} to {},{}", -north - down, west + across, -north)
            },
        );
        Error::named(&format!("--at {x},{y}"), format!("{cause}; {size}"))
    }
}

fn things() -> impl TypedValueParser<Value = Things> {
    PossibleValuesParser::new(["none", "decor", "all"]).map(|name| match &*name.to_lowercase() {
        "none" => Things::None,
        "decor" => Things::Decor,
        _ => Things::All,
    })
}

fn number(text: &str) -> Result<I16F16, String> {
    I16F16::saturating_from_str(text.trim()).map_err(|_| format!("`{text}` is not a number"))
}

fn point(text: &str) -> Result<Point, String> {
    let (x, y) = text.split_once(',').ok_or("a place is two numbers and a comma, as in 2.5,7")?;
    Ok(Point { x: number(x)?, y: number(y)? })
}

fn angle(text: &str) -> Result<Angle, String> {
    let degrees: fixed::types::I48F16 =
        text.trim().parse().map_err(|_| format!("`{text}` is not a number"))?;
    Ok(Angle::from_fixed_degrees(degrees.rem_euclid_int(360).to_num()))
}

fn field_of_view(text: &str) -> Result<FieldOfView, String> {
    FieldOfView::from_degrees(number(text)?).ok_or_else(|| "it must be from 45 to 100".into())
}

/// An engine in `memory`, which is made as large as the pack needs.
pub fn start<'a>(pack: Pack<'a>, memory: &'a mut Vec<u8>, setup: Setup) -> Engine<'a> {
    memory.resize(Engine::memory_needed(&pack), 0);
    Engine::new(pack, memory, setup).expect("the memory is of the size that was asked for")
}
