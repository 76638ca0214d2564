//! UDMF, the Universal Doom Map Format: a map as text. Unknown keys are ignored, as its
//! specification requires.

use std::sync::Arc;

use fixed::types::I48F16;

use super::native::{self, NativeValidator, SectorSettings};
use super::syntax::{self, UdmfBlock, UdmfFault};
use super::words::{self, Words};
use super::{
    DoomMap, LINE_FLAGS, Linedef, MapPart, NameId, Sectordef, Sidedef, ThingType, Thingdef, cells,
    point, skills,
};
use crate::import::assets::GameAssets;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, Position};
use crate::import::files::wad::name_of;
use crate::import::formats::wad::specials::{Dialect, Special};
use crate::math::{Angle, Point, Pose};
use crate::pack::records::{Action, Trigger};

/// A line may have several of these. The first is taken.
const ACTIVATIONS: [(&str, Trigger, u32); 8] = [
    ("playeruse", Trigger::USE, 0),
    ("playercross", Trigger::WALK, 0),
    ("anycross", Trigger::WALK, Action::MONSTERS),
    ("playerpush", Trigger::USE, 0),
    ("impact", Trigger::SHOOT, 0),
    ("missilecross", Trigger::SHOOT, 0),
    ("monstercross", Trigger::WALK, Action::NOT_PLAYER),
    ("monsteruse", Trigger::USE, Action::NOT_PLAYER),
];

const ACTION_FLAGS: [(&str, u32); 4] = [
    ("repeatspecial", Action::REPEATS),
    ("monstercross", Action::MONSTERS),
    ("monsteruse", Action::MONSTERS),
    ("monsteractivate", Action::MONSTERS),
];

const USUAL_LIGHT: i32 = 160;

/// More faults than this would not be shown.
const MAX_FAULTS: usize = 200;

/// The text that a map was read from.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only a check asks"))]
pub(crate) struct UdmfSource {
    /// What errors call it.
    pub file: String,
    pub text: Arc<str>,
    /// The offset of each thing's block, and of each line's.
    pub things: Vec<usize>,
    pub lines: Vec<usize>,
}

pub(crate) fn error_in(file: &str, text: &str, offset: usize, cause: &str) -> Error {
    Error::named(file, cause).at(Position::of_offset(text, offset)).quoting(text)
}

fn offset_of(part: &str, text: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

impl DoomMap {
    /// Errors call the text `file`. Every fault goes in `diagnostics`, but if the map's shape is in
    /// doubt the last of them is the result.
    pub fn from_udmf(
        file: &str,
        text: &str,
        game: &GameAssets,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let mut faults = Vec::new();
        let map = Self::read_udmf(file, text, game, &mut faults);
        faults.sort_by_key(|(part, _)| offset_of(part, text));
        faults.truncate(MAX_FAULTS);
        let error = |(part, cause): UdmfFault| error_in(file, text, offset_of(part, text), &cause);
        let map = map.ok_or_else(|| error(faults.pop().expect("with no map there is a fault")));
        for fault in faults {
            if !diagnostics.is_full() {
                diagnostics.fault(error(fault));
            }
        }
        map
    }

    fn read_udmf<'t>(
        file: &str,
        text: &'t str,
        game: &GameAssets,
        faults: &mut Vec<UdmfFault<'t>>,
    ) -> Option<Self> {
        let (globals, blocks) = syntax::parse(text).map_err(|fault| faults.push(fault)).ok()?;
        let Some(namespace) = globals.get("namespace") else {
            let example = "`namespace = \"mode13\";` or `namespace = \"doom\";`";
            faults.push((text, format!("a map begins with its namespace, as in {example}")));
            return None;
        };
        let (mut map, mut validator, mut is_whole) = (Self::default(), None, true);
        match namespace.text().to_lowercase().as_str() {
            "mode13" => {
                map.settings = Some(SectorSettings::read(&globals, game, faults));
                validator = Some(NativeValidator::new(&blocks, game));
            }
            "doom" | "heretic" | "strife" | "zdoomtranslated" | "boom" | "mbf" => {}
            _ => map.dialect = Dialect::Hexen,
        }
        for block in &blocks {
            if faults.len() >= MAX_FAULTS {
                return None;
            }
            let known = faults.len();
            let shape =
                validator.as_ref().map_or(Ok(()), |validator| validator.check(block, faults));
            let Err(fault) = shape.and_then(|()| map.add(block, game)) else { continue };
            // A key that is missing has most likely been misspelt, which has been reported.
            let is_said =
                |(part, _): &UdmfFault| block.fields.iter().any(|it| std::ptr::eq(it.key, *part));
            let is_echo = std::ptr::eq(fault.0, block.kind) && faults[known..].iter().any(is_said);
            if !is_echo && !faults[known..].contains(&fault) {
                faults.push(fault);
            }
            is_whole = false;
        }
        if validator.is_some() {
            words::check(&blocks, game, faults);
        }
        if is_whole && validator.is_some() {
            map.lamps = map.read_lamps(&blocks, game, faults);
        }
        let offsets = |kind| {
            let blocks = blocks.iter().filter(|block| block.kind.eq_ignore_ascii_case(kind));
            blocks.map(|block| offset_of(block.kind, text)).collect()
        };
        let (things, lines) = (offsets("thing"), offsets("linedef"));
        map.script = Some(UdmfSource { file: file.into(), text: text.into(), things, lines });
        is_whole.then_some(map)
    }

    fn add<'t>(&mut self, block: &UdmfBlock<'t>, game: &GameAssets) -> Result<(), UdmfFault<'t>> {
        let part = match block.kind.to_ascii_lowercase().as_str() {
            "vertex" => return place(block).map(|vertex| self.vertices.push(vertex)),
            "sidedef" => return self.add_side(block),
            "linedef" => self.add_line(block).map(|()| MapPart::Line(self.lines.len() - 1))?,
            "sector" => self.add_sector(block).map(|()| MapPart::Sector(self.sectors.len() - 1))?,
            "thing" => {
                self.add_thing(block, game).map(|()| MapPart::Thing(self.things.len() - 1))?
            }
            _ => return Ok(()),
        };
        if self.settings.is_some() {
            let words = Some(Words::read(block)?).filter(|words| *words != Words::default());
            self.words.extend(words.map(|words| (part, words)));
        }
        Ok(())
    }

    /// Our own names are in lower case, and a WAD's in upper.
    fn name(&self, block: &UdmfBlock, key: &str) -> Option<String> {
        let name = block.get(key)?.text();
        Some(if self.settings.is_some() { name.to_lowercase() } else { name_of(name.as_bytes()) })
    }

    fn texture(&mut self, block: &UdmfBlock, key: &str) -> Option<NameId> {
        self.name(block, key).and_then(|name| self.names.add_texture(&name))
    }

    fn add_line<'t>(&mut self, block: &UdmfBlock<'t>) -> Result<(), UdmfFault<'t>> {
        let mut arguments = [0; 5];
        for (argument, key) in arguments.iter_mut().zip(["arg0", "arg1", "arg2", "arg3", "arg4"]) {
            *argument = block.integer(key, 0)?;
        }
        if self.dialect == Dialect::Doom && arguments[0] == 0 {
            arguments[0] = block.integer("id", 0)?.max(0);
        }
        let exit = if self.settings.is_some() { words::exit_special(block)? } else { None };
        let number = exit.unwrap_or(block.integer("special", 0)?);
        let mut activation = None;
        for (key, trigger, who) in ACTIVATIONS {
            if number != 0 && activation.is_none() && block.flag(key)? {
                activation = Some((trigger, who | block.bits(&ACTION_FLAGS)?));
            }
        }
        let side = |key| block.integer(key, -1).map(|index| usize::try_from(index).ok());
        self.lines.push(Linedef {
            ends: [index(block, "v1")?, index(block, "v2")?],
            sides: [side("sidefront")?, side("sideback")?],
            flags: block.bits(&LINE_FLAGS)?,
            special: Special {
                number,
                arguments,
                activation,
                lock: block.integer("locknumber", 0)?,
            },
        });
        Ok(())
    }

    fn add_side<'t>(&mut self, block: &UdmfBlock<'t>) -> Result<(), UdmfFault<'t>> {
        let textures = native::WALL_KEYS.map(|key| self.texture(block, key));
        let offset = [block.integer("offsetx", 0)? as i16, block.integer("offsety", 0)? as i16];
        self.sides.push(Sidedef { sector: index(block, "sector")?, textures, offset });
        Ok(())
    }

    fn add_sector<'t>(&mut self, block: &UdmfBlock<'t>) -> Result<(), UdmfFault<'t>> {
        let flats = native::FLATS
            .map(|(key, usual)| self.texture(block, key).unwrap_or_else(|| self.names.add(usual)));
        let height = |key| block.get(key).map_or(Ok(I48F16::ZERO), units).map(cells);
        self.sectors.push(Sectordef {
            heights: [height("heightfloor")?, height("heightceiling")?],
            flats,
            light: block.integer("lightlevel", USUAL_LIGHT)?.clamp(0, 255) as u8,
            special: block.integer("special", 0)?,
            tag: block.integer("id", 0)?.max(0) as u16,
        });
        Ok(())
    }

    fn add_thing<'t>(
        &mut self,
        block: &UdmfBlock<'t>,
        game: &GameAssets,
    ) -> Result<(), UdmfFault<'t>> {
        let name = self.name(block, "name").filter(|_| self.settings.is_some());
        let mut what = match name.as_deref() {
            Some("start") => ThingType::Start,
            Some("landing") => ThingType::TeleportDestination,
            Some("arrow") if game.rules.thing("arrow").is_none() => ThingType::Arrow,
            Some(name) if game.rules.thing(name).is_none() => ThingType::Unused,
            Some(name) => ThingType::Named(self.names.add(name)),
            None => ThingType::of_number(block.needed("type")?.number()?.saturating_to_num()),
        };
        if what == ThingType::Start
            && self.dialect == Dialect::Hexen
            && block.integer("arg0", 0)? != 0
        {
            what = ThingType::Unused;
        }
        let skills = if self.settings.is_some() {
            native::skills(block)?
        } else {
            let on = |key| Ok(block.flag("single")? && block.flag(key)?);
            skills([on("skill1")? || on("skill2")?, on("skill3")?, on("skill4")?])
        };
        let degrees = block.get("angle").map_or(Ok(I48F16::ZERO), |angle| angle.number())?;
        let facing = Angle::from_fixed_degrees(degrees.rem_euclid_int(360).to_num());
        self.things.push(Thingdef {
            pose: Pose { position: place(block)?, facing },
            what,
            skills,
            is_deaf: block.flag("ambush")?,
            id: block.integer("id", 0)?.max(0) as u16,
        });
        Ok(())
    }
}

fn units(field: syntax::Field<'_>) -> Result<I48F16, UdmfFault<'_>> {
    field.within(-32_768..=32_768)
}

fn place<'t>(block: &UdmfBlock<'t>) -> Result<Point, UdmfFault<'t>> {
    Ok(point(units(block.needed("x")?)?, units(block.needed("y")?)?))
}

/// One that is negative is out of range like any other.
fn index<'t>(block: &UdmfBlock<'t>, key: &str) -> Result<usize, UdmfFault<'t>> {
    Ok(block.needed(key)?.number()?.checked_to_num().unwrap_or(usize::MAX))
}
