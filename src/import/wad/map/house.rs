//! Our own namespace of UDMF, for levels with the built-in art and rules. They are written by hand,
//! so whatever would be passed over in a WAD is an error here.

use fixed::types::U1F15;

use super::syntax::{Block, Fault, Field, known};
use super::udmf::LINE_FLAGS;
use super::{Dialect, Special, What, cells};
use crate::import::error::printable;
use crate::import::game::Game;
use crate::import::wad::specials::Specials;
use crate::math::Cells;
use crate::render::FieldOfView;

pub(super) const WALL_KEYS: [&str; 3] = ["texturetop", "texturemiddle", "texturebottom"];
/// Each key, and what a sector has without it.
pub(super) const FLATS: [(&str, &str); 2] =
    [("texturefloor", "floor_flagstone"), ("textureceiling", "ceiling_stone")];

const SETTINGS: &str =
    "namespace comment title intro music sky fieldofview aspect eyeheight gleam shading";

/// The keys of each kind of block, but for a line's flags and a `comment`.
const KEYS: [(&str, &str); 5] = [
    ("vertex", "x y"),
    ("linedef", "v1 v2 sidefront sideback twosided special id arg0"),
    ("sidedef", "sector texturetop texturemiddle texturebottom offsetx offsety"),
    ("sector", "heightfloor heightceiling texturefloor textureceiling lightlevel special id"),
    ("thing", "x y angle name type id ambush skill1 skill2 skill3 skill4 skill5 single coop dm"),
];

const USUAL_SKY: &str = "#485878";

/// What holds for all of a map. A level in our namespace chooses most of it.
#[derive(Clone)]
pub(in crate::import::wad) struct Settings {
    pub title: Option<String>,
    pub intro: String,
    pub music: Option<String>,
    pub sky: String,
    pub field_of_view: FieldOfView,
    pub aspect: U1F15,
    pub eye_height: Cells,
    /// Zero if nothing is shaded.
    pub gleam: u8,
    /// Whether pixels are sampled at their centres.
    pub is_centred: bool,
    /// The player's.
    pub radius: Cells,
    /// Per cent by which the player is faster than usual.
    pub haste: u8,
}

impl Settings {
    pub(super) fn read<'t>(globals: &Block<'t>, game: &Game) -> Result<Self, Fault<'t>> {
        check_keys(globals, "setting", &Vec::from_iter(SETTINGS.split(' ')))?;
        let prose = |key| {
            let words = globals.get(key)?.text();
            Some(printable(&Vec::from_iter(words.split_whitespace()).join(" ")))
        };
        let number = |key, range| globals.get(key).map(|field| field.within(range)).transpose();
        let aspect = globals.get("aspect").map(|field| {
            let aspect = field.value.parse().ok();
            let limits = U1F15::lit("0.5")..=U1F15::lit("1.25");
            aspect.filter(|it| limits.contains(it)).ok_or_else(|| field.fault("from 0.5 to 1.25"))
        });
        let song =
            |field: Field<'t>| known("music", (field.value, &field.text()), game.names_in("music"));
        let gleam = number("gleam", 1..=255)?.map_or(20, |gleam| gleam.to_num());
        Ok(Self {
            title: prose("title"),
            intro: prose("intro").unwrap_or_default(),
            music: globals.get("music").map(song).transpose()?,
            sky: globals.get("sky").map_or(Ok(USUAL_SKY.into()), |sky| texture(sky, &[], game))?,
            field_of_view: number("fieldofview", 45..=100)?
                .and_then(|degrees| FieldOfView::from_degrees(degrees.to_num()))
                .unwrap_or_default(),
            // A VGA pixel is 1.2 times as tall as it is wide.
            aspect: aspect.unwrap_or(Ok(U1F15::ONE / U1F15::lit("1.2")))?,
            eye_height: number("eyeheight", 1..=55)?.map_or(cells(32), cells),
            gleam: if globals.get("shading").map_or(Ok(true), Field::truth)? { gleam } else { 0 },
            is_centred: true,
            radius: Cells::lit("0.28"),
            haste: 0,
        })
    }
}

fn check_keys<'t>(block: &Block<'t>, what: &str, keys: &[&str]) -> Result<(), Fault<'t>> {
    for (index, &Field { key, .. }) in block.fields.iter().enumerate() {
        known(what, (key, key), keys.iter().copied())?;
        if block.fields[..index].iter().any(|other| other.key.eq_ignore_ascii_case(key)) {
            return Err((key, format!("`{key}` is given twice")));
        }
    }
    Ok(())
}

/// The name of a built-in texture, a colour, or one of `others`.
fn texture<'t>(field: Field<'t>, others: &[&str], game: &Game) -> Result<String, Fault<'t>> {
    let name = field.text().to_lowercase();
    match name.strip_prefix('#') {
        Some(digits) if digits.len() == 6 && digits.chars().all(|it| it.is_ascii_hexdigit()) => {
            Ok(name)
        }
        Some(_) => Err(field.fault("a colour of six digits, as in \"#80a0ff\"")),
        None => {
            let textures = game.names_in("textures").map(|name| -> &str { name });
            known("texture", (field.value, &name), textures.chain(others.iter().copied()))
        }
    }
}

/// Makes sure that every key, name, index and special means something.
pub(super) fn check<'t>(blocks: &[Block<'t>], game: &Game) -> Result<(), Fault<'t>> {
    let of_kind = |kind| blocks.iter().filter(move |block| block.kind.eq_ignore_ascii_case(kind));
    for block in blocks {
        known("block", (block.kind, block.kind), KEYS.map(|(kind, _)| kind))?;
    }
    for (kind, keys) in KEYS {
        let flags = LINE_FLAGS.iter().map(|&(key, _)| key).filter(|_| kind == "linedef");
        let keys = Vec::from_iter(keys.split(' ').chain(flags).chain(["comment"]));
        let what = format!("{kind} key");
        of_kind(kind).try_for_each(|block| check_keys(block, &what, &keys))?;
    }
    let [vertices, sides, sectors] =
        ["vertex", "sidedef", "sector"].map(|kind| (kind, of_kind(kind).count()));
    let specials = Specials::standard();

    for line in of_kind("linedef") {
        check_index(line.needed("v1")?, vertices)?;
        check_index(line.needed("v2")?, vertices)?;
        if line.integer("v1", 0)? == line.integer("v2", 0)? {
            return Err((line.kind, "this line ends at the vertex where it starts".into()));
        }
        check_index(line.needed("sidefront")?, sides)?;
        if line.integer("sideback", -1)? != -1 {
            check_index(line.needed("sideback")?, sides)?;
        }
        let special =
            Special { number: line.integer("special", 0)?, arguments: [0; 5], activation: None };
        if specials.line(Dialect::Doom, special).is_none() {
            return Err(line.needed("special")?.fault("one of Doom's or Boom's that mode13 has"));
        }
    }
    for side in of_kind("sidedef") {
        check_index(side.needed("sector")?, sectors)?;
        for field in WALL_KEYS.iter().filter_map(|key| side.get(key)) {
            texture(field, &["-"], game)?;
        }
    }
    for sector in of_kind("sector") {
        for field in FLATS.iter().filter_map(|(key, _)| sector.get(key)) {
            texture(field, &["sky", "f_sky1"], game)?;
        }
        if specials.sector(Dialect::Doom, sector.integer("special", 0)?).is_none() {
            return Err(sector.needed("special")?.fault("one of Doom's or Boom's"));
        }
    }
    of_kind("thing").try_for_each(|thing| check_thing(thing, game))
}

fn check_index<'t>(field: Field<'t>, (kind, count): (&str, usize)) -> Result<(), Fault<'t>> {
    let index = field.number()?;
    if index >= 0 && index < count && index.frac() == 0 {
        return Ok(());
    }
    let choices = match count {
        0 => "the map has none".into(),
        _ => format!("they are numbered from 0 to {}", count - 1),
    };
    Err((field.value, format!("there is no {kind} {index}; {choices}")))
}

/// A start or a landing may have Doom's number instead of a name.
fn check_thing<'t>(thing: &Block<'t>, game: &Game) -> Result<(), Fault<'t>> {
    let by_number = What::of_number(thing.integer("type", 0)?.try_into().unwrap_or(0));
    if thing.get("name").is_some() || matches!(by_number, What::Numbered(_)) {
        let (name, names) = (thing.needed("name")?, game.rules.thing_names());
        known("thing", (name.value, &name.text()), names.chain(["start", "landing"]))?;
    }
    Ok(())
}

/// The skills that are said to be true or, if none is, all that are not said to be false.
pub(super) fn skills<'t>(thing: &Block<'t>) -> Result<u8, Fault<'t>> {
    let (mut on, mut off) = (0, 0);
    for (skill, key) in ["skill1", "skill2", "skill3", "skill4"].into_iter().enumerate() {
        if let Some(field) = thing.get(key) {
            *(if field.truth()? { &mut on } else { &mut off }) |= 1 << skill;
        }
    }
    let is_for_one_player = thing.get("single").map_or(Ok(true), Field::truth)?;
    Ok(u8::from(is_for_one_player) * if on == 0 { 0b1111 & !off } else { on })
}
