//! Native UDMF: the `mode13` namespace, for levels with the built-in art and rules. They are
//! written by hand, so whatever would be ignored in a WAD is an error here.

use fixed::types::U1F15;

use super::syntax::{Field, UdmfBlock, UdmfFault, known};
use super::{LINE_FLAGS, ThingType, cells};
use crate::import::assets::GameAssets;
use crate::import::builder::triggers::EFFECT_WORDS;
use crate::import::error::printable;
use crate::import::formats::wad::specials::{Dialect, Special, Specials};
use crate::import::rules::AssetNames;
use crate::math::{Cells, FieldOfView};

pub(super) const WALL_KEYS: [&str; 3] = ["texturetop", "texturemiddle", "texturebottom"];
/// Each key, and what a sector has without it.
pub(super) const FLATS: [(&str, &str); 2] =
    [("texturefloor", "floor_flagstone"), ("textureceiling", "ceiling_stone")];

const SETTINGS: &str =
    "namespace comment title intro music sky fieldofview aspect eyeheight gleam shading";

/// The keys of each kind of block, but for a line's flags, effects and a `comment`.
const KEYS: [(&str, &str); 5] = [
    ("vertex", "x y"),
    ("linedef", "v1 v2 sidefront sideback twosided special id arg0 switch exit secretexit"),
    ("sidedef", "sector texturetop texturemiddle texturebottom offsetx offsety"),
    (
        "sector",
        "heightfloor heightceiling texturefloor textureceiling lightlevel lamp lightout special id tag",
    ),
    (
        "thing",
        "x y angle name type lamp id ambush skill1 skill2 skill3 skill4 skill5 single coop dm tag patrol",
    ),
];

const USUAL_SKY: &str = "#485878";

/// What holds for all of a map. A level in our namespace chooses most of it.
#[derive(Clone)]
pub(crate) struct SectorSettings {
    pub title: Option<String>,
    pub intro: String,
    pub music: Option<String>,
    pub sky: String,
    pub field_of_view: FieldOfView,
    pub aspect: U1F15,
    pub eye_height: Cells,
    /// Zero if nothing is shaded.
    pub distance_lighting: u8,
    /// Whether pixels are sampled at their centres.
    pub is_centred: bool,
    /// The player's.
    pub radius: Cells,
    /// Per cent by which the player is faster than usual.
    pub haste: u8,
}

impl SectorSettings {
    /// A setting that has a fault is left as it usually is.
    pub(super) fn read<'t>(
        globals: &UdmfBlock<'t>,
        game: &GameAssets,
        faults: &mut Vec<UdmfFault<'t>>,
    ) -> Self {
        check_keys(globals, "setting", &Vec::from_iter(SETTINGS.split(' ')), faults);
        let prose = |key| {
            let words = globals.get(key)?.text();
            Some(printable(&Vec::from_iter(words.split_whitespace()).join(" ")))
        };
        let [distance_lighting, degrees, eye_height] =
            [("gleam", 1..=255), ("fieldofview", 45..=100), ("eyeheight", 1..=55)]
                .map(|(key, range)| keep(globals.get(key).map(|it| it.within(range)), faults));
        let aspect = globals.get("aspect").map(|field| {
            let aspect = field.value.parse().ok();
            let limits = U1F15::lit("0.5")..=U1F15::lit("1.25");
            aspect.filter(|it| limits.contains(it)).ok_or_else(|| field.fault("from 0.5 to 1.25"))
        });
        let song =
            |field: Field<'t>| known("music", (field.value, &field.text()), game.names_in("music"));
        let (sky, shading) = (globals.get("sky"), globals.get("shading").map(Field::truth));
        let distance_lighting =
            distance_lighting.map_or(20, |distance_lighting| distance_lighting.to_num());
        Self {
            title: prose("title"),
            intro: prose("intro").unwrap_or_default(),
            music: keep(globals.get("music").map(song), faults),
            sky: keep(sky.map(|sky| texture(sky, &[], game)), faults).unwrap_or(USUAL_SKY.into()),
            field_of_view: degrees
                .and_then(|degrees| FieldOfView::from_degrees(degrees.to_num()))
                .unwrap_or_default(),
            // A VGA pixel is 1.2 times as tall as it is wide.
            aspect: keep(aspect, faults).unwrap_or(U1F15::ONE / U1F15::lit("1.2")),
            eye_height: eye_height.map_or(cells(32), cells),
            distance_lighting: if keep(shading, faults).unwrap_or(true) {
                distance_lighting
            } else {
                0
            },
            is_centred: true,
            radius: Cells::lit("0.28"),
            haste: 0,
        }
    }
}

fn keep<'t, T>(
    read: Option<Result<T, UdmfFault<'t>>>,
    faults: &mut Vec<UdmfFault<'t>>,
) -> Option<T> {
    read?.map_err(|fault| faults.push(fault)).ok()
}

fn check_keys<'t>(
    block: &UdmfBlock<'t>,
    what: &str,
    keys: &[&str],
    faults: &mut Vec<UdmfFault<'t>>,
) {
    // Fields beyond twice the number of keys are not checked: there are errors to report already.
    for (index, &Field { key, .. }) in block.fields.iter().enumerate().take(2 * keys.len()) {
        if let Err(fault) = known(what, (key, key), keys.iter().copied()) {
            faults.push(fault);
        } else if block.fields[..index].iter().any(|other| other.key.eq_ignore_ascii_case(key)) {
            faults.push((key, format!("`{key}` is given twice")));
        }
    }
}

/// The name of a built-in texture, a colour, or one of `others`.
fn texture<'t>(
    field: Field<'t>,
    others: &[&str],
    game: &GameAssets,
) -> Result<String, UdmfFault<'t>> {
    let name = field.text().to_lowercase();
    match name.strip_prefix('#') {
        Some(digits) if digits.len() == 6 && digits.chars().all(|it| it.is_ascii_hexdigit()) => {
            Ok(name)
        }
        Some(_) => Err(field.fault("a colour of six digits, as in \"#80a0ff\"")),
        None if others.contains(&&*name) || game.has_name("textures", &name) => Ok(name),
        None => {
            let textures = game.names_in("textures").map(|name| -> &str { name });
            known("texture", (field.value, &name), textures.chain(others.iter().copied()))
        }
    }
}

/// What the blocks of a map may refer to.
pub(super) struct NativeValidator<'g> {
    game: &'g GameAssets,
    /// The kinds of block that have indexes, and how many there are of each. The counts are unknown
    /// if a block's kind is misspelt.
    counts: [(&'static str, Option<usize>); 3],
}

impl<'g> NativeValidator<'g> {
    pub fn new(blocks: &[UdmfBlock], game: &'g GameAssets) -> Self {
        let count = |kind| blocks.iter().filter(|it| it.kind.eq_ignore_ascii_case(kind)).count();
        let are_known = KEYS.iter().map(|&(kind, _)| count(kind)).sum::<usize>() == blocks.len();
        let counted = |kind| (kind, are_known.then(|| count(kind)));
        Self { game, counts: ["vertex", "sidedef", "sector"].map(counted) }
    }

    /// Makes sure that every key, name, index and special of a block means something. It fails with
    /// a fault that leaves the map's shape in doubt, and puts the others in `faults`.
    pub fn check<'t>(
        &self,
        block: &UdmfBlock<'t>,
        faults: &mut Vec<UdmfFault<'t>>,
    ) -> Result<(), UdmfFault<'t>> {
        let kind = known("block", (block.kind, block.kind), KEYS.map(|(kind, _)| kind))?;
        let keys =
            KEYS.iter().filter(|(own, _)| *own == kind).flat_map(|(_, keys)| keys.split(' '));
        let flags = LINE_FLAGS.iter().map(|&(key, _)| key).filter(|_| kind == "linedef");
        let is_trigger = !matches!(&*kind, "vertex" | "sidedef");
        let effects = EFFECT_WORDS.into_iter().chain(["say"]).filter(|_| is_trigger);
        let keys = Vec::from_iter(keys.chain(flags).chain(effects).chain(["comment"]));
        check_keys(block, &format!("{kind} key"), &keys, faults);

        let (game, specials, [vertices, sides, sectors]) =
            (self.game, Specials::standard(), self.counts);
        match kind.as_str() {
            "linedef" => {
                let number = block.integer("special", 0)?;
                let special = Special::of_doom(number, 0);
                if specials.line(Dialect::Doom, special).is_none() {
                    faults.push(
                        block.needed("special")?.fault("one of Doom's or Boom's that mode13 has"),
                    );
                }
                check_index(block.needed("v1")?, vertices)?;
                check_index(block.needed("v2")?, vertices)?;
                if block.integer("v1", 0)? == block.integer("v2", 0)? {
                    return Err((
                        block.kind,
                        "this line ends at the vertex where it starts".into(),
                    ));
                }
                check_index(block.needed("sidefront")?, sides)?;
                if block.integer("sideback", -1)? != -1 {
                    check_index(block.needed("sideback")?, sides)?;
                }
            }
            "sidedef" => {
                let fields = WALL_KEYS.iter().filter_map(|key| block.get(key));
                faults.extend(fields.filter_map(|field| texture(field, &["-"], game).err()));
                check_index(block.needed("sector")?, sectors)?;
            }
            "sector" => {
                let fields = FLATS.iter().filter_map(|(key, _)| block.get(key));
                faults.extend(fields.filter_map(|it| texture(it, &["sky", "f_sky1"], game).err()));
                if specials.sector(Dialect::Doom, block.integer("special", 0)?).is_none() {
                    faults.push(block.needed("special")?.fault("one of Doom's or Boom's"));
                }
            }
            "thing" => {
                // A start or a landing may have Doom's number instead of a name.
                let by_number =
                    ThingType::of_number(block.integer("type", 0)?.try_into().unwrap_or(0));
                if block.get("name").is_some() || matches!(by_number, ThingType::Numbered(_)) {
                    let name = block.needed("name")?;
                    let names = game.rules.thing_names().chain(["start", "landing", "arrow"]);
                    faults.extend(known("thing", (name.value, &name.text()), names).err());
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn check_index<'t>(
    field: Field<'t>,
    (kind, count): (&str, Option<usize>),
) -> Result<(), UdmfFault<'t>> {
    let index = field.number()?;
    let Some(count) = count else { return Ok(()) };
    if index >= 0 && index < count && index.frac() == 0 {
        return Ok(());
    }
    let choices = match count {
        0 => "the map has none".into(),
        _ => format!("they are numbered from 0 to {}", count - 1),
    };
    Err((field.value, format!("there is no {kind} {index}; {choices}")))
}

/// The skills that are said to be true or, if none is, all that are not said to be false.
pub(super) fn skills<'t>(thing: &UdmfBlock<'t>) -> Result<u8, UdmfFault<'t>> {
    let (mut on, mut off) = (0, 0);
    for (skill, key) in ["skill1", "skill2", "skill3", "skill4"].into_iter().enumerate() {
        if let Some(field) = thing.get(key) {
            *(if field.truth()? { &mut on } else { &mut off }) |= 1 << skill;
        }
    }
    let is_for_one_player = thing.get("single").map_or(Ok(true), Field::truth)?;
    Ok(u8::from(is_for_one_player) * if on == 0 { 0b1111 & !off } else { on })
}
